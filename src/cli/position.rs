//! The arguments by which a subcommand takes a position: a record of any format, pasted moves, or stones by colour.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use super::collection::Collection;
use super::pick::PickArguments;
use super::remark::remark;
use crate::game::{Color, Position, Rule, Size};
use crate::input;
use crate::record::{self, Hints, NodeId, Reading, Record, RecordError};

/// What a record may not say itself.
#[derive(Args, Clone, Copy)]
pub(super) struct RecordArguments {
    /// freestyle, standard, renju, caro, caro-overline or the protocol's number [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15, where the record stores none [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// The encoding of a file's text, such as gbk, shift_jis or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

/// Takes the web's names, and Windows' numbers for the code pages that the web knows by name only.
pub(super) fn parse_encoding(name: &str) -> Result<&'static Encoding, String> {
    let name = name.to_ascii_lowercase();
    let label = match name.trim_start_matches("cp") {
        "932" => "shift_jis".to_owned(),
        "936" => "gbk".to_owned(),
        "949" => "euc-kr".to_owned(),
        "950" => "big5".to_owned(),
        number if number.starts_with("125") => format!("windows-{number}"),
        _ => name.clone(),
    };
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| "use a name such as utf-8, gbk, big5, shift_jis, windows-1251 or windows-1252".to_owned())
}

impl RecordArguments {
    pub(super) fn hints(self) -> Hints {
        Hints { rule: self.rule, size: self.size, encoding: self.encoding }
    }

    /// Reads a file, `-` for standard input, or the argument's own text, and tells what was assumed.
    pub(super) fn read(self, source: &Path) -> Result<Vec<Record>> {
        Ok(self.take(source, record::read_bytes)?.records)
    }

    /// As [`Self::read`], but hands over one game at a time, so that a database need not fit in memory.
    pub(super) fn scan(self, source: &Path, mut visit: impl FnMut(Record) -> ControlFlow<()>) -> Result<Reading> {
        let mut reading = self.take(source, |bytes, hints| record::scan_bytes(bytes, hints, &mut visit))?;
        let _ = reading.records.drain(..).try_for_each(visit);
        Ok(reading)
    }

    fn take(self, source: &Path, read: impl FnOnce(&[u8], Hints) -> Result<Reading, RecordError>) -> Result<Reading> {
        let hints = self.hints();
        let (name, reading) = match source.to_str() {
            Some(text) if is_typed(source) => ("moves".into(), record::read_pasted(text, hints)?),
            text => {
                let name = if text == Some("-") { "standard input".into() } else { source.to_string_lossy() };
                let reading = input::load(source).and_then(|bytes| read(&bytes, hints));
                (name.clone(), reading.with_context(|| name.into_owned())?)
            }
        };
        for note in &reading.notes {
            let flag = ["rule", "encoding"].into_iter().find(|flag| note.starts_with(&format!("no {flag} ")));
            remark(format!("note: {name}: {note}{}", flag.map(|flag| format!(" (see --{flag})")).unwrap_or_default()));
        }
        Ok(reading)
    }
}

/// The arguments as sources of games. Moves that were not quoted arrive as many arguments, and are one game.
pub(super) fn sources(arguments: &[PathBuf]) -> Vec<PathBuf> {
    let is_piece = |word: &PathBuf| is_typed(word) && word.to_str().is_some_and(record::is_one_move_at_most);
    if arguments.iter().all(is_piece) { vec![joined(arguments)] } else { arguments.to_vec() }
}

fn joined(words: &[PathBuf]) -> PathBuf {
    words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ").into()
}

/// Whether the argument is the record itself, and not the name of its file.
pub(super) fn is_typed(source: &Path) -> bool {
    source.to_str().is_some_and(|text| text != "-" && !source.exists() && !looks_like_path(text))
}

/// The node of the main line that holds the position after this many moves, if there are that many.
pub(super) fn node_after(record: &Record, count: usize) -> Result<NodeId> {
    let moves: Vec<_> = record.main_line().filter(|&node| record.move_at(node).is_some()).collect();
    match moves.get(count) {
        Some(&next) => Ok(record.parent(next).unwrap_or(Record::ROOT)),
        None if count == moves.len() => Ok(record.end()),
        None => Err(anyhow!("--after {count}: the game has only {} moves", moves.len())),
    }
}

/// A missing file should be reported as one, not as a bad move.
fn looks_like_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphabetic()) && end != "pass"
    });
    let has_folder = text.trim_end_matches("1/2-1/2").contains(['/', '\\']);
    !text.contains([';', '\n']) && !record::is_link(text) && (has_extension || has_folder)
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Side {
    Black,
    White,
}

/// Flatten this into a subcommand's arguments.
#[derive(Args)]
pub(super) struct PositionArguments {
    /// A record of any format, a link, `-` for standard input, or moves such as h8i9 or `Kagetsu g7`
    #[arg(value_name = "POSITION")]
    position: Vec<PathBuf>,
    #[command(flatten)]
    record: RecordArguments,
    /// Take the position after this many moves of the main line [default: all]
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    /// Black stones to set up
    #[arg(long, value_name = "CELLS")]
    black: Option<String>,
    /// White stones to set up
    #[arg(long, value_name = "CELLS")]
    white: Option<String>,
    /// The side to move [default: the next in turn; in a set-up, white if black has more stones]
    #[arg(long, value_name = "COLOR", ignore_case = true)]
    to_move: Option<Side>,
    #[command(flatten)]
    pick: PickArguments,
}

impl PositionArguments {
    /// Whether the user gave moves, a record or stones. With none, the position is the empty board.
    pub(super) fn is_given(&self) -> bool {
        !self.position.is_empty() || self.black.is_some() || self.white.is_some()
    }

    /// The arguments that may name a file.
    pub(super) fn sources(&self) -> &[PathBuf] {
        &self.position
    }

    pub(super) fn position(&self) -> Result<Position> {
        let (record, node) = self.place_in(self.chosen_game()?)?;
        Ok(record.position_at(node)?)
    }

    /// Every game that is picked. Words that are all typed moves make one game.
    pub(super) fn collection(&self) -> Result<Collection> {
        let is_moves = |word: &PathBuf| is_typed(word) && !word.to_str().is_some_and(record::is_link);
        let sources = if self.position.iter().all(is_moves) { &vec![joined(&self.position)] } else { &self.position };
        ensure!(sources.len() < 2 || !sources.iter().any(is_moves), "give files or moves, not both");
        Collection::read(sources, self.record, &self.pick)
    }

    /// What decides the position, besides the game.
    pub(super) fn settings(&self) -> String {
        format!("{:?}", (self.after, &self.black, &self.white, self.to_move))
    }

    /// The game with any set-up, and the node of its main line that holds the position.
    pub(super) fn place_in(&self, record: Record) -> Result<(Record, NodeId)> {
        let node = self.after.map_or(Ok(record.end()), |after| node_after(&record, after))?;
        if self.black.is_none() && self.white.is_none() && self.to_move.is_none() {
            return Ok((record, node));
        }
        let record = Record::from_position(&self.set_up(record.position_at(node)?)?);
        let end = record.end();
        Ok((record, end))
    }

    fn chosen_game(&self) -> Result<Record> {
        match self.position.as_slice() {
            [source] => self.pick.one(self.record, source),
            words if words.iter().any(|word| word.is_file()) => bail!("give one record at a time"),
            words => self.pick.one(self.record, &joined(words)),
        }
    }

    fn set_up(&self, mut position: Position) -> Result<Position> {
        for (cells, color) in [(&self.black, Color::Black), (&self.white, Color::White)] {
            let Some(cells) = cells else { continue };
            for point in record::parse_moves(cells, position.size()).with_context(|| format!("--{color}"))? {
                position.place(point, color).with_context(|| format!("--{color}"))?;
            }
        }
        position.set_to_move(match self.to_move {
            Some(Side::Black) => Color::Black,
            Some(Side::White) => Color::White,
            None => record::turn_by_count(&position),
        });
        Ok(position)
    }
}
