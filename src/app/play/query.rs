//! The engine's turn in a game, or a hint for a person's.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::course::Course;
use super::game::Game;
use super::tic_tac_toe;
use crate::app::setup::{Hand, Player, Setup};
use crate::app::wire::Act;
use crate::engine::{Engine, Limits, Stop};
use crate::opening_play::play_turn;

const HINT_TIME: Duration = Duration::from_secs(1);
/// An opening turn takes at most this share of the game's clock.
const OPENING_SHARE: u32 = 10;

/// Asks for the acts of whoever is to move.
#[derive(Serialize, Deserialize)]
pub(crate) struct TurnQuery {
    pub(in crate::app) setup: Setup,
    opener: Player,
    acts: Vec<Act>,
    is_hint: bool,
    time: Duration,
    game_time: Option<Duration>,
    /// 32 bits, since JavaScript would round a larger number.
    seed: u32,
}

impl TurnQuery {
    pub(super) fn new(game: &Game, seed: u32) -> Self {
        let (sheet, is_hint) = (&game.sheet, game.awaited() != Some(Hand::Engine));
        let wanted = if is_hint { sheet.setup.think_time().min(HINT_TIME) } else { sheet.setup.think_time() };
        Self {
            setup: sheet.setup.clone(),
            opener: sheet.opener,
            acts: sheet.acts.clone(),
            // The rest of a move's time is the reserve for a busy machine.
            time: game.move_time_left().map_or(wanted, |left| wanted.min(left / 2)),
            game_time: game.game_time_left(),
            is_hint,
            seed,
        }
    }

    /// None only if the query is not of a game that goes on.
    pub(in crate::app) fn run(self, engine: &mut Engine, stop: &Stop) -> Option<Vec<Act>> {
        let course = Course::replay(&self.setup, self.opener, &self.acts).ok()?;
        let random = &mut ChaCha8Rng::seed_from_u64(self.seed.into());
        let level = if self.is_hint { Engine::FULL_STRENGTH } else { self.setup.levels[course.actor()] };
        // A weak level must not learn from the transposition table of a hint or of a stronger opponent.
        if level < Engine::FULL_STRENGTH {
            engine.clear();
        }
        engine.set_strength(level);
        engine.set_variety((!self.is_hint).then(|| random.random()));

        if course.unclaimed.is_some() {
            return Some(vec![Act::Claim]);
        }
        if !course.opening.is_done() {
            let time = self.game_time.map_or(self.time, |left| self.time.min(left / OPENING_SHARE));
            return Some(play_turn(engine, &course.opening, time, stop, random).into_iter().map(Act::from).collect());
        }
        let point = if self.setup.tic_tac_toe {
            *tic_tac_toe::best_moves(&course.position).choose(random)?
        } else {
            let limits = Limits::default().turn_time(self.time);
            let limits = self.game_time.into_iter().fold(limits, |limits, left| limits.game_time(left, Duration::ZERO));
            engine.search(&course.position, &limits, stop, |_| {}).ok()?.best_move()
        };
        Some(vec![Act::Place(point.into())])
    }
}
