//! The time that each player has used.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::app::setup::Player;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::app) struct GameClock {
    pub(in crate::app) game: [Duration; 2],
    pub(in crate::app) turn: Duration,
    /// Whose time is passing.
    #[serde(skip)]
    pub(in crate::app) running: Option<Player>,
}

impl GameClock {
    pub(super) fn advance(&mut self, elapsed: Duration) {
        if let Some(player) = self.running {
            self.game[player] = self.game[player].saturating_add(elapsed);
            self.turn = self.turn.saturating_add(elapsed);
        }
    }

    pub(super) fn end_turn(&mut self) {
        (self.running, self.turn) = (None, Duration::ZERO);
    }
}
