//! Puzzles: positions in which the side to move has a forced win. They are found in games, stored as proofs, and played.

mod find;
#[allow(dead_code, reason = "the browser board's, which may be left out")]
mod play;
mod prove;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub(crate) use find::{Wanted, find_puzzles};
#[allow(unused_imports, reason = "the browser board's, which may be left out")]
pub(crate) use play::{Answer, Refutation};
use serde_json::{Value, json};

use super::lines::names;
use super::twins;
use crate::game::{Color, Point, Position, Stone};
use crate::proof::{Attack, Proof};
use crate::record::{self, Record, RecordError, move_names};

/// The puzzles that come with the program, as `scripts/make-puzzles` writes them.
#[allow(dead_code, reason = "the browser board's, which may be left out")]
pub(crate) const SHIPPED: &str = include_str!("shipped.sgf");

/// What a puzzle adds to the root of a proof: the winner's moves, and the move of a game that missed the win.
const LENGTH: &str = "FL";
const MISSED: &str = "FM";
/// Each grade, and the most moves that the winner needs in it.
const GRADES: [(&str, usize); 5] = [("beginner", 3), ("easy", 4), ("medium", 6), ("hard", 9), ("expert", usize::MAX)];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub(crate) id: String,
    /// The side to move wins.
    pub(crate) position: Position,
    /// Only a win by fours counts.
    pub(crate) fours_only: bool,
    /// The winner's moves through to the five, against the longest defence.
    pub(crate) length: Option<usize>,
    /// What was played here in a game that missed the win.
    pub(crate) missed: Option<Point>,
    /// The game and the move that it comes from.
    pub(crate) source: Option<String>,
    proof: Option<Attack>,
}

impl Puzzle {
    /// A proof or another tree that begins with a set-up poses its start, and any other record its end.
    /// `number` serves where the record has no name.
    #[allow(dead_code, reason = "the browser board's, which may be left out")]
    pub(crate) fn from_record(record: &Record, number: usize) -> Result<Self, RecordError> {
        let start =
            record.main_line().take_while(|&node| record.move_at(node).is_none()).last().unwrap_or(Record::ROOT);
        let start = record.position_at(start)?;
        let position = if start.stones().is_empty() { record.position_at(record.end())? } else { start };
        if position.standing_outcome().is_some() {
            return Err(RecordError::new(format!("puzzle {number}: the game is over")));
        }
        let property = |name| record.property(Record::ROOT, name).map(str::trim);
        // Any other tree may hold wrong tries beside the solution.
        let proof = property("FP").and_then(|_| Proof::from_record(record).ok());
        Ok(Self {
            id: property("GN").map_or_else(|| number.to_string(), str::to_owned),
            fours_only: property(record::PUZZLE_KIND).is_some_and(|kind| kind.eq_ignore_ascii_case("vcf")),
            length: property(LENGTH).and_then(|moves| moves.parse().ok()),
            missed: property(MISSED).and_then(|cell| Point::parse(cell, record.size).ok()),
            source: property("SO").map(str::to_owned),
            proof: proof.filter(|proof| proof.position == position).map(|proof| proof.first),
            position,
        })
    }

    pub(crate) fn grade(&self) -> Option<&'static str> {
        let length = self.length?;
        GRADES.iter().find(|&&(_, most)| length <= most).map(|&(grade, _)| grade)
    }

    /// The proof, which `verify` accepts, with the task in its root.
    pub(crate) fn to_record(&self) -> Record {
        let proof = self.proof.clone().map(|first| Proof { position: self.position.clone(), first });
        let mut record = proof.map_or_else(|| Record::from_position(&self.position), |proof| proof.to_record());
        let task = self.length.zip(self.grade()).map(|(moves, grade)| format!(" in {moves} moves ({grade})"));
        let missed = self.missed.map(|point| point.name(record.size));
        let story = missed.as_ref().map(|cell| format!(" The game went on with {cell}."));
        let side = if self.position.to_move() == Color::Black { "Black" } else { "White" };
        record.set_comment(
            Record::ROOT,
            &format!("{side} to win{}.{}", task.unwrap_or_default(), story.unwrap_or_default()),
        );
        let length = self.length.map(|moves| moves.to_string());
        for (name, value) in
            [("GN", Some(self.id.clone())), (LENGTH, length), (MISSED, missed), ("SO", self.source.clone())]
        {
            value.inspect(|value| record.add_property(Record::ROOT, name, value));
        }
        record
    }

    /// A line of `solve --file`, with the solution.
    pub(crate) fn json(&self) -> Value {
        let size = self.position.size();
        let stones = |color| {
            let own = self.position.stones().iter().filter(|(_, stone)| *stone == Stone::Live(color));
            move_names(&own.map(|&(point, _)| point).collect::<Vec<_>>(), size)
        };
        json!({
            "id": self.id,
            "kind": if self.proof.as_ref().map_or(self.fours_only, is_by_fours) { "vcf" } else { "vct" },
            "rule": self.position.rule().name(),
            "size": if size.width() == size.height() { json!(size.width()) } else { json!(size.to_string()) },
            "black": stones(Color::Black),
            "white": stones(Color::White),
            "to_move": self.position.to_move().to_string(),
            "length": self.length,
            "grade": self.grade(),
            "missed": self.missed.map(|point| point.name(size)),
            "source": self.source,
            "line": self.proof.as_ref().map(|proof| names(&proof.main_line(), size)),
        })
    }
}

/// Only a move that is no four needs an answer to a pass.
fn is_by_fours(attack: &Attack) -> bool {
    attack.default.is_none() && attack.answers.iter().all(|(_, answer)| is_by_fours(answer))
}

/// The missed wins first, and then by length. A position that comes again, in any orientation, is dropped.
pub(crate) fn arrange(puzzles: &mut Vec<Puzzle>) {
    puzzles.sort_by_key(|puzzle| (puzzle.missed.is_none(), puzzle.length));
    let mut seen = HashSet::new();
    puzzles.retain(|puzzle| seen.insert(puzzle.id.clone()));
}

/// A name that a position keeps in any orientation and from any game, so that progress can be kept by it.
fn id_of(position: &Position) -> String {
    let mut bytes = format!("{} {} {}", position.rule(), position.size(), position.to_move()).into_bytes();
    bytes.extend(twins::canonical_stones(position).into_iter().flat_map(|(at, own)| [at.x, at.y, own.into()]));
    format!("{:08x}-{}", crc32fast::hash(&bytes), position.stones().len())
}
