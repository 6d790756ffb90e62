//! The evaluation of a position or a move, for one side.

use std::fmt;

use crate::engine::Line;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Evaluation {
    /// The expected result from 0 to 1, a draw counting half.
    pub(crate) win_rate: f64,
    /// Plies to the end when it is forced: positive for a win, negative for a loss.
    pub(crate) forced: Option<i32>,
}

impl Evaluation {
    pub(super) const DRAW: Self = Self { win_rate: 0.5, forced: None };
    /// Lost by all signs, but not proven so.
    pub(super) const HOPELESS: Self = Self { win_rate: 0.0, forced: None };

    pub(super) fn of(line: &Line) -> Self {
        line.forced.map_or(Self { win_rate: line.win_rate, forced: None }, Self::forced_in)
    }

    pub(super) fn forced_in(plies: i32) -> Self {
        Self { win_rate: if plies > 0 { 1.0 } else { 0.0 }, forced: Some(plies) }
    }

    /// The evaluation of the move that led to this position, to the side that made it.
    pub(super) fn to_last_mover(self) -> Self {
        Self { win_rate: 1.0 - self.win_rate, forced: self.forced.map(|plies| -plies - plies.signum()) }
    }

    /// A proof outranks any estimate, a quick win a slow one, and a long defence a short one.
    pub(super) fn is_better_than(self, other: Self) -> bool {
        let rank = |eval: Self| (eval.forced.map_or((0, 0), |plies| (plies.signum(), -plies)), eval.win_rate);
        rank(self) > rank(other)
    }

    pub(crate) fn is_win(self) -> bool {
        self.forced.is_some_and(|plies| plies > 0)
    }

    pub(crate) fn is_loss(self) -> bool {
        self.forced.is_some_and(|plies| plies < 0)
    }
}

/// `61.5%`, `win in 7` or `loss in 4`.
impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match self.forced {
            Some(plies @ 1..) => format!("win in {plies}"),
            Some(plies) => format!("loss in {}", -plies),
            None => percent(self.win_rate),
        })
    }
}

pub(super) fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

/// Four decimals, for JSON.
pub(super) fn rounded(rate: f64) -> f64 {
    (rate * 1e4).round() / 1e4
}
