//! The arguments by which a subcommand takes a position: a record of any format, pasted moves, or stones by colour.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};

use super::collection::Collection;
use super::pick::PickArguments;
use super::sources::{RecordArguments, is_typed, joined};
use crate::game::{Color, Position};
use crate::record::{self, NodeId, Record};

/// The node of the main line that holds the position after this many moves, if there are that many.
pub(super) fn node_after(record: &Record, count: usize) -> Result<NodeId> {
    let moves: Vec<_> = record.main_line().filter(|&node| record.move_at(node).is_some()).collect();
    match moves.get(count) {
        Some(&next) => Ok(record.parent(next).unwrap_or(Record::ROOT)),
        None if count == moves.len() => Ok(record.end()),
        None => Err(anyhow!("--after {count}: the game has only {} moves", moves.len())),
    }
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
