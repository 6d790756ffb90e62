//! Game records, read and written.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::str::FromStr;

use super::Error;
use crate::analysis::diagram;
use crate::game::{Color, Point, Position, Rule, Size};
use crate::record::{self, CodePage, Format, GameResult, Hints};
use crate::save::save_whole;

/// A game, or a tree of variations, with whatever else its file held.
///
/// ```
/// use fivefold::{ReadOptions, Record, RecordFormat, Rule};
///
/// let sgf = b"(;GM[4]SZ[15]RU[Renju]PB[Ann];B[hh](;W[ig];B[ji])(;W[hg]))";
/// let record = Record::parse(sgf, ReadOptions::default())?.records.remove(0);
/// assert_eq!(record.position()?.rule(), Rule::Renju);
/// assert_eq!(record.to_bytes(RecordFormat::Pos)?, b"h8i9j7\n");
/// assert_eq!(record.variations().count(), 2);
///
/// let mut position = record.position()?;
/// position.undo();
/// assert_eq!(Record::from(&position).to_bytes("pos".parse()?)?, b"h8i9\n");
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(pub(super) record::Record);

/// What the caller knows of a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions(pub(super) Hints);

impl ReadOptions {
    /// Overrides the file's own rule.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self(Hints { rule: Some(rule), ..self.0 })
    }

    /// Serves where the file stores no size.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self(Hints { size: Some(size), ..self.0 })
    }

    /// The code page of a file that does not name its own, such as `gbk` or `windows-1252`.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        let refusal = |advice| Error::record(format_args!("`{label}` is not a text encoding: {advice}"));
        let encoding = record::parse_encoding(label).map_err(refusal)?;
        Ok(Self(Hints { encoding: Some(encoding), ..self.0 }))
    }
}

/// The content of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Never empty.
    pub records: Vec<Record>,
    /// What was assumed or left out, for the user.
    pub notes: Vec<String>,
}

/// A format that records are written in. Only SGF holds everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFormat {
    /// The main line as `h8i9`.
    Pos,
    /// Piskvork's.
    Psq,
    /// Smart Game Format.
    Sgf,
    /// RenLib's.
    Lib,
    /// Yixin-Board's.
    Sav,
    /// A diagram of the main line.
    Svg,
}

impl RecordFormat {
    fn inner(self) -> Format {
        match self {
            Self::Pos => Format::Pos,
            Self::Psq => Format::Psq,
            Self::Sgf => Format::Sgf,
            Self::Lib => Format::Lib(CodePage::Any),
            Self::Sav => Format::Sav,
            Self::Svg => Format::Svg,
        }
    }
}

/// Reads the usual extension of its files.
impl FromStr for RecordFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let all = [Self::Pos, Self::Psq, Self::Sgf, Self::Lib, Self::Sav, Self::Svg];
        let found = all.into_iter().find(|format| text.eq_ignore_ascii_case(format.inner().name()));
        let names = || all.map(|format| format.inner().name()).join(", ");
        found.ok_or_else(|| Error::record(format_args!("`{text}` is not a format of records: use one of {}", names())))
    }
}

impl Record {
    /// Reads a file in any format that `fivefold convert` reads. The content tells which.
    pub fn load(path: impl AsRef<Path>, options: ReadOptions) -> Result<Reading, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(Error::file(path))?;
        let reading = record::load(file).map_err(Error::record).and_then(|bytes| Self::parse(&bytes, options));
        reading.map_err(|cause| Error::record(format_args!("{}: {cause}", path.display())))
    }

    /// As [`Self::load`], from a file's content.
    pub fn parse(bytes: &[u8], options: ReadOptions) -> Result<Reading, Error> {
        let reading = record::read_bytes(bytes, options.0).map_err(Error::record)?;
        Ok(Reading { records: reading.records.into_iter().map(Self).collect(), notes: reading.notes })
    }

    /// The content of a file in this format.
    pub fn to_bytes(&self, format: RecordFormat) -> Result<Vec<u8>, Error> {
        Ok(record::export(&self.0, format.inner()).map_err(Error::record)?.bytes)
    }

    /// Writes a file in the format that its extension names, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let format = path.extension().unwrap_or(path.as_os_str()).to_string_lossy().parse()?;
        save_whole(path, &self.to_bytes(format)?).map_err(Error::file(path))
    }

    /// The position at the end of the main line. [`Position::undo`] leads back through it.
    pub fn position(&self) -> Result<Position, Error> {
        Ok(self.0.position_at(self.0.end())?)
    }

    /// The moves of the main line, without the stones that were set up. A pass has no point.
    pub fn moves(&self) -> impl Iterator<Item = (Option<Point>, Color)> {
        self.0.main_line().filter_map(|node| self.0.move_at(node)).map(|played| (played.point, played.color))
    }

    /// Each line from the start to a leaf as a record of its own, the main line first.
    pub fn variations(&self) -> impl Iterator<Item = Self> {
        let tree = &self.0;
        let after = |&leaf: &record::NodeId| {
            let fork =
                std::iter::successors(Some(leaf), |&node| tree.parent(node)).find_map(|it| tree.next_sibling(it));
            std::iter::successors(fork, |&node| tree.children(node).next()).last()
        };
        std::iter::successors(Some(tree.end()), after).map(|leaf| Self(tree.line_to(leaf)))
    }

    /// The name of this side's player.
    pub fn player(&self, color: Color) -> Option<&str> {
        if color == Color::Black { self.0.black.as_deref() } else { self.0.white.as_deref() }
    }

    /// Names this side's player.
    pub fn set_player(&mut self, color: Color, name: &str) {
        *(if color == Color::Black { &mut self.0.black } else { &mut self.0.white }) = Some(name.into());
    }

    /// Black's points, if the result is recorded: 1, a half or 0.
    pub fn black_score(&self) -> Option<f64> {
        self.0.result.map(|result| match result {
            GameResult::Draw => 0.5,
            GameResult::Win(winner, _) => f64::from(winner == Color::Black),
        })
    }
}

/// By moves if the stones were played in turn, or else by a set-up. A finished game has its result.
impl From<&Position> for Record {
    fn from(position: &Position) -> Self {
        let mut record = record::Record::from_position(position);
        let won = |winner| GameResult::Win(winner, record::Manner::Plain);
        record.result = position.outcome().map(|outcome| outcome.winner().map_or(GameResult::Draw, won));
        Self(record)
    }
}

impl Position {
    /// The position after a list of moves, Black's first, such as `h8i9`, `1. H8 2. I9` or `7,7 8,6`.
    pub fn from_moves(size: Size, rule: Rule, moves: &str) -> Result<Self, Error> {
        let mut position = Self::new(size, rule);
        record::parse_moves(moves, size)
            .map_err(Error::record)?
            .into_iter()
            .try_for_each(|point| position.play(point))?;
        Ok(position)
    }
}

/// A diagram in plain text: `X` is Black, `O` White and `!` a foul.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&diagram(self, self.history().next_back().map(|(point, _)| point)))
    }
}
