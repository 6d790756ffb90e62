//! A game whose moves the book has counted.

use super::key::moves_to;
use super::positions::GAME_PREFIX;
use crate::game::{Color, Point, Rule, Size};
use crate::record::{GameResult, Record};

/// The book keeps each game that it has counted as a key of its own.
pub(super) struct CountedGame {
    pub(super) rule: Rule,
    pub(super) size: Size,
    /// None if the result is not known, and `Some(None)` for a draw.
    pub(super) winner: Option<Option<Color>>,
    /// Of the players, the date and all the moves, to tell apart games that begin alike.
    checksum: u32,
    pub(super) moves: Vec<Point>,
}

impl CountedGame {
    const WINNERS: [Option<Option<Color>>; 4] = [None, Some(None), Some(Some(Color::Black)), Some(Some(Color::White))];

    pub(super) fn of(record: &Record, max_stones: usize) -> Option<Self> {
        let is_one_line = record.main_line().count() == record.node_count();
        let mut end = record.position_at(record.end()).ok().filter(|_| record.result.is_some() || is_one_line)?;
        let mut moves = moves_to(&end).filter(|moves| !moves.is_empty())?;
        let on_the_board = end.undo().and_then(|last| end.outcome_of(last)).map(|outcome| outcome.winner());
        let stated = record.result.map(|result| match result {
            GameResult::Draw => None,
            GameResult::Win(winner, _) => Some(winner),
        });
        let mut checksum = crc32fast::Hasher::new();
        let date = record.property(Record::ROOT, "DT");
        for text in [record.black.as_deref(), record.white.as_deref(), date] {
            checksum.update(text.unwrap_or_default().as_bytes());
            checksum.update(&[0]);
        }
        moves.iter().for_each(|point| checksum.update(&[point.x, point.y]));
        moves.truncate(max_stones);
        let (rule, size) = (record.rule, record.size);
        Some(Self { rule, size, winner: stated.or(on_the_board), checksum: checksum.finalize(), moves })
    }

    pub(super) fn key(&self) -> Vec<u8> {
        let winner = Self::WINNERS.iter().position(|&winner| winner == self.winner).unwrap_or(0) as u8;
        let mut key = vec![GAME_PREFIX, self.rule.code(), self.size.width() as u8, self.size.height() as u8, winner];
        key.extend(self.checksum.to_le_bytes());
        key.extend(self.moves.iter().flat_map(|point| [point.x, point.y]));
        key
    }

    pub(super) fn from_key(key: &[u8]) -> Option<Self> {
        let (&[_, rule, width, height, winner], rest) = key.split_first_chunk()?;
        let (checksum, cells) = rest.split_first_chunk()?;
        Some(Self {
            rule: Rule::from_code(rule)?,
            size: Size::new(width.into(), height.into()).ok()?,
            winner: *Self::WINNERS.get(usize::from(winner))?,
            checksum: u32::from_le_bytes(*checksum),
            moves: cells.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect(),
        })
    }
}
