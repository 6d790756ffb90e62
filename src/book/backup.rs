//! Backing proven results up to the positions that lead to them.

use super::entry::{BookEntry, Proven};
use super::error::BookResult;
use super::key::Images;
use super::positions::Book;
use crate::game::{Outcome, Point, Position, Stone};

impl Book {
    /// Carries this position's proof to every stored position that it decides, by any order of moves.
    pub(super) fn back_up(&mut self, position: &Position) -> BookResult {
        let mut proven = vec![position.clone()];
        while let Some(child) = proven.pop() {
            let Some(result) = self.entry(&child)?.and_then(|entry| entry.proven()) else { continue };
            for (parent, _) in self.parents(&child)? {
                let result = match result.for_last_mover() {
                    win @ Proven::Win(_) => Some(win),
                    _ => self.result_of_every_move(&parent)?,
                };
                if let Some(result) = result
                    && self.edit(&parent, |entry| entry.take_value(&BookEntry::of_proof(result)))?
                {
                    proven.push(parent);
                }
            }
        }
        Ok(())
    }

    /// The stored positions that lead to this one, each with its legal move.
    pub(super) fn parents(&self, child: &Position) -> BookResult<Vec<(Position, Point)>> {
        let Some(images) = Images::of(child) else { return Ok(Vec::new()) };
        let (mover, mut parents) = (child.to_move().opponent(), Vec::new());
        for &(point, _) in child.stones().iter().filter(|&&(_, stone)| stone == Stone::Live(mover)) {
            if self.get_bytes(images.key_before(point).as_bytes())?.is_some() {
                let mut parent = child.clone();
                parent.remove(point);
                parent.set_to_move(mover);
                parents.extend(parent.is_legal(point, mover).then_some((parent, point)));
            }
        }
        Ok(parents)
    }

    /// A loss or a draw, if every legal move is proven to be one, or leaves the opponent a five.
    fn result_of_every_move(&self, position: &Position) -> BookResult<Option<Proven>> {
        let Some(images) = Images::of(position) else { return Ok(None) };
        let (mut longest, mut can_draw) = (Some(0), false);
        for point in position.free_points().filter(|&point| position.is_legal(point, position.to_move())) {
            let stored = self.get(&images.key_after(point))?.and_then(|after| after.proven());
            match stored.map(Proven::for_last_mover).or_else(|| loss_at_once(position, point)) {
                Some(Proven::Loss(plies)) => longest = longest.zip(plies).map(|(one, other)| one.max(other)),
                Some(Proven::Draw) => can_draw = true,
                _ => return Ok(None),
            }
        }
        Ok(Some(if can_draw { Proven::Draw } else { Proven::Loss(longest) }))
    }
}

fn loss_at_once(position: &Position, point: Point) -> Option<Proven> {
    let mut after = position.clone();
    after.play(point).ok().filter(|()| position.outcome_of(point).is_none())?;
    let makes_five = |reply| matches!(after.outcome_of(reply), Some(Outcome::Five { .. }));
    let is_played_on = after.stones().len() != position.stones_at_draw();
    (is_played_on && after.free_points().any(makes_five)).then_some(Proven::Loss(Some(2)))
}
