//! The arguments by which a subcommand takes a position: a record of any format, pasted moves, or stones by colour.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueEnum};

use super::remark::remark;
use crate::game::{Color, Position, Rule, Size};
use crate::input;
use crate::record::{self, Hints, NodeId, Reading, Record};

/// What a record may not say itself.
#[derive(Args, Clone, Copy)]
pub(super) struct RecordArguments {
    /// freestyle, standard, renju, caro, caro-overline or the protocol's number [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15, where the record stores none [default: 15]
    #[arg(long)]
    size: Option<Size>,
}

impl RecordArguments {
    /// Reads a file, `-` for standard input, or the argument's own text, and tells what was assumed.
    pub(super) fn read(self, source: &Path) -> Result<Vec<Record>> {
        let hints = Hints { rule: self.rule, size: self.size, encoding: None };
        let read = || record::read_bytes(&input::load(source)?, hints);
        let (name, Reading { records, notes }) = match source.to_str() {
            Some("-") => ("standard input".into(), read().context("standard input")?),
            Some(text) if !source.exists() && !looks_like_path(text) => {
                ("moves".into(), record::read_pasted(text, hints)?)
            }
            _ => (source.to_string_lossy(), read().with_context(|| source.display().to_string())?),
        };
        for note in notes {
            let flag = if note.starts_with("no rule") { " (see --rule)" } else { "" };
            remark(format!("note: {name}: {note}{flag}"));
        }
        Ok(records)
    }
}

/// A missing file should be reported as one, not as a bad move.
fn looks_like_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphabetic()) && end != "pass"
    });
    !text.contains([';', '\n']) && (has_extension || text.contains(['/', '\\']))
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Black,
    White,
}

/// Flatten this into a subcommand's arguments.
#[derive(Args)]
pub(super) struct PositionArguments {
    /// A record (psq, rec, SGF, RenLib or a move list), `-` for standard input, or moves such as h8i9
    #[arg(value_name = "POSITION")]
    position: Vec<std::path::PathBuf>,
    #[command(flatten)]
    record: RecordArguments,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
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
}

impl PositionArguments {
    /// Whether the user gave moves, a record or stones. With none, the position is the empty board.
    pub(super) fn is_given(&self) -> bool {
        !self.position.is_empty() || self.black.is_some() || self.white.is_some()
    }

    /// The arguments that may name a file.
    pub(super) fn sources(&self) -> &[std::path::PathBuf] {
        &self.position
    }

    pub(super) fn position(&self) -> Result<Position> {
        let (record, node) = self.record()?;
        Ok(record.position_at(node)?)
    }

    /// The chosen game, and the node of its main line that holds the position.
    pub(super) fn record(&self) -> Result<(Record, NodeId)> {
        let record = self.chosen_game()?;
        let node = self.chosen_node(&record)?;
        if self.black.is_none() && self.white.is_none() && self.to_move.is_none() {
            return Ok((record, node));
        }
        let record = Record::from_position(&self.set_up(record.position_at(node)?)?);
        let end = record.end();
        Ok((record, end))
    }

    fn chosen_game(&self) -> Result<Record> {
        let mut records = match self.position.as_slice() {
            [source] => self.record.read(source)?,
            // Moves that were not quoted arrive as many arguments.
            words if words.len() > 1 && words.iter().any(|word| word.is_file()) => bail!("give one record at a time"),
            words => {
                let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
                self.record.read(Path::new(&words.join(" ")))?
            }
        };
        let count = records.len();
        match self.game {
            None if count > 1 => bail!("the record holds {count} games: choose one with --game"),
            Some(game) if game == 0 || game > count => bail!("--game {game}: the games are numbered from 1 to {count}"),
            game => Ok(records.swap_remove(game.unwrap_or(1) - 1)),
        }
    }

    fn chosen_node(&self, record: &Record) -> Result<NodeId> {
        let Some(after) = self.after else { return Ok(record.end()) };
        let moves: Vec<_> = record.main_line().filter(|&node| record.move_at(node).is_some()).collect();
        match moves.get(after) {
            Some(&next) => Ok(record.parent(next).unwrap_or(Record::ROOT)),
            None if after == moves.len() => Ok(record.end()),
            None => Err(anyhow!("--after {after}: the game has only {} moves", moves.len())),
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
