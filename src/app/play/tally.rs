//! The running score between two players.

use super::game::Game;
use crate::app::setup::{Hand, Mode, Player, Setup};

/// What makes a player the same from one game to the next.
#[derive(PartialEq)]
enum Identity {
    /// At tic-tac-toe the engine has no levels.
    Engine(Option<u8>),
    Named(String),
    Unnamed(Mode),
}

impl Identity {
    fn of(setup: &Setup, player: Player) -> Self {
        match (setup.mode.hands()[player], setup.name(player)) {
            (Hand::Engine, _) => Self::Engine((!setup.tic_tac_toe).then_some(setup.levels[player])),
            (_, Some(name)) => Self::Named(name.to_lowercase()),
            (_, None) => Self::Unnamed(setup.mode),
        }
    }
}

/// Wins for each player of `setup`, and draws, among the games between the same two in either order.
pub(super) fn tally<'a>(setup: &Setup, games: impl Iterator<Item = &'a Game>) -> [usize; 3] {
    let players = [0, 1].map(|player| Identity::of(setup, player));
    let mut tally = [0; 3];
    for game in games.filter(|game| game.sheet.setup.tic_tac_toe == setup.tic_tac_toe) {
        let is_seated =
            |&first: &Player| [first, 1 - first].map(|each| Identity::of(&game.sheet.setup, each)) == players;
        if let (Some(verdict), Some(first)) = (game.verdict(), [0, 1].into_iter().find(is_seated)) {
            tally[verdict.winner.map_or(2, |winner| usize::from(winner != first))] += 1;
        }
    }
    tally
}
