//! Picks games from a collection.

use std::ops::RangeInclusive;

use super::{Hints, NodeId, Record, RecordError, read_pasted};
use crate::game::{Color, Point, Position, Rule, Size, Stone, Symmetry};

/// A game passes if it meets every condition that is set.
#[derive(Debug, Default)]
pub(crate) struct Filter {
    /// Each is a set of words, or parts of them, that one player's name must hold.
    pub(crate) players: Vec<String>,
    /// A rule, or a part of an opening rule's name.
    pub(crate) rule: Option<String>,
    pub(crate) years: Option<RangeInclusive<u16>>,
    /// The winner, or none for a draw.
    pub(crate) result: Option<Option<Color>>,
    /// Moves, whose position must come up in some variation, in any orientation and by any order of moves.
    pub(crate) position: Option<String>,
    /// Those moves' position on each size of board met so far; none where they don't fit.
    positions: Vec<(Size, Option<Position>)>,
}

impl Filter {
    pub(crate) fn is_set(&self) -> bool {
        let conditions = [self.rule.is_some(), self.years.is_some(), self.result.is_some(), self.position.is_some()];
        !self.players.is_empty() || conditions.contains(&true)
    }

    /// Refuses moves that can be played on no board.
    pub(crate) fn check(&self) -> Result<(), RecordError> {
        let Some(moves) = &self.position else { return Ok(()) };
        position_on(moves, Size::square(Size::MAX_SIDE)?).map(drop)
    }

    pub(crate) fn passes(&mut self, record: &Record) -> bool {
        self.players.iter().all(|wanted| has_player(record, wanted))
            && self.rule.as_ref().is_none_or(|wanted| has_rule(record, wanted))
            && self.years.as_ref().is_none_or(|years| record.year().is_some_and(|year| years.contains(&year)))
            && self.result.is_none_or(|winner| record.result.is_some_and(|result| result.winner() == winner))
            && self.has_position(record)
    }

    fn has_position(&mut self, record: &Record) -> bool {
        let Some(moves) = &self.position else { return true };
        if self.positions.iter().all(|&(size, _)| size != record.size) {
            self.positions.push((record.size, position_on(moves, record.size).ok()));
        }
        let mut wanted = self.positions.iter().filter(|(size, _)| *size == record.size).flat_map(|(_, wanted)| wanted);
        wanted.any(|wanted| Symmetry::of(record.size).any(|symmetry| reaches(record, wanted, symmetry)))
    }
}

fn position_on(moves: &str, size: Size) -> Result<Position, RecordError> {
    let record = read_pasted(moves, Hints { size: Some(size), ..Hints::default() })?.records.swap_remove(0);
    Ok(record.position_at(record.end())?)
}

fn has_player(record: &Record, wanted: &str) -> bool {
    let wanted = wanted.to_lowercase().replace(',', " ");
    let mut names = [&record.black, &record.white].into_iter().flatten().map(|name| name.to_lowercase());
    names.any(|name| wanted.split_whitespace().all(|word| name.contains(word)))
}

fn has_rule(record: &Record, wanted: &str) -> bool {
    if let Ok(rule) = wanted.parse::<Rule>() {
        return record.rule == rule;
    }
    let plain = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    record.property(Record::ROOT, "RU").is_some_and(|stated| plain(stated).contains(&plain(wanted)))
}

/// Follows only the lines whose every stone is one of the wanted ones, so most games are left after a move or two.
fn reaches(record: &Record, wanted: &Position, symmetry: Symmetry) -> bool {
    let is_wanted = |(point, color): (Point, Option<Color>)| {
        color.is_some_and(|color| wanted.at(symmetry.apply(point, record.size)) == Some(Stone::Live(color)))
    };
    let mut pending: Vec<(NodeId, usize)> = vec![(Record::ROOT, 0)];
    while let Some((node, before)) = pending.pop() {
        let played = record.move_at(node).and_then(|played| Some((played.point?, Some(played.color))));
        let mut stones = record.set_up(node).iter().copied().chain(played);
        let after = before + stones.clone().count();
        if stones.all(is_wanted) {
            if after == wanted.stones().len() {
                return true;
            }
            pending.extend(record.children(node).map(|child| (child, after)));
        }
    }
    false
}
