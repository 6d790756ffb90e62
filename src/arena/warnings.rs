//! What the user is told while games are played.

use std::collections::{HashMap, HashSet};

use super::game::PlayedGame;
use super::notes::MOST_COMPLAINTS;
use super::result::Termination;

/// Remembers each engine's complaints, so that none is shown twice.
#[derive(Default)]
pub(super) struct Warnings {
    shown: HashMap<usize, HashSet<String>>,
}

impl Warnings {
    /// The game's new complaints, and why it was forfeited if it was.
    pub(super) fn about(&mut self, game: &PlayedGame, names: &[String]) -> Vec<String> {
        let result = &game.result;
        let mut lines = Vec::new();
        for (&engine, complaints) in result.engines.iter().zip(&game.complaints) {
            let shown = self.shown.entry(engine).or_default();
            for complaint in complaints {
                // A complaint about `time_left` comes with another number each time.
                if shown.len() < MOST_COMPLAINTS && shown.insert(complaint.replace(|c: char| c.is_ascii_digit(), "")) {
                    lines.push(format!("warning: {} said {complaint}", names[engine]));
                }
            }
        }
        if matches!(result.ending, Termination::Forfeit(_)) {
            let [black, white] = result.engines.map(|engine| &names[engine]);
            lines.push(format!("game {}, {black} - {white}: {}", result.number, result.reason));
        }
        lines
    }
}
