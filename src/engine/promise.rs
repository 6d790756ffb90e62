//! A win that the engine has announced, and so owes at its next move.

use super::Report;
use crate::eval::Score;
use crate::game::{Position, Stone};

pub(super) struct Promise {
    /// With the winning move played.
    position: Position,
    /// From the next move on.
    plies: usize,
}

impl Promise {
    pub(super) fn made_by(report: &Report, position: &Position) -> Option<Self> {
        let plies = report.lines[0].forced.filter(|&plies| plies >= 3)? as usize - 2;
        let mut position = position.clone();
        position.play(report.best_move()).ok()?;
        Some(Self { position, plies })
    }

    /// The least that `now` must score, if it is the promised position after some reply. Managers may send the stones
    /// in any order.
    pub(super) fn owed_in(&self, now: &Position) -> Option<Score> {
        let then = &self.position;
        let is_same_game = (now.size(), now.rule()) == (then.size(), then.rule())
            && now.to_move() != then.to_move()
            && now.stones().len() == then.stones().len() + 1
            && then.stones().iter().all(|&(point, stone)| now.at(point) == Some(stone));
        let is_reply = |&(point, stone): &(_, Stone)| then.is_free(point) && stone == Stone::Live(then.to_move());
        (is_same_game && now.stones().iter().any(is_reply)).then(|| Score::win_in(self.plies))
    }
}
