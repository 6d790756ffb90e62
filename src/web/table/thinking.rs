//! The engine's turn in a game, or a hint for a person's.

use std::thread;
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;

use super::course::Course;
use super::game::Game;
use super::setup::{Hand, Mode};
use super::tic_tac_toe;
use crate::engine::{Engine, Limits, Stop};
use crate::game::Size;
use crate::opening_play::play_turn;
use crate::web::wire::Act;
use crate::web::worker::Job;

const HINT_TIME: Duration = Duration::from_secs(1);
/// Two engines take at least this long a move, so that people can follow them.
const WATCHABLE_PACE: Duration = Duration::from_millis(400);
/// An opening turn takes at most this share of the game's clock.
const OPENING_SHARE: u32 = 10;

/// Finds the acts of whoever is to move.
pub(super) fn job(game: &Game) -> Job<Vec<Act>> {
    let (course, setup) = (game.course.clone(), &game.sheet.setup);
    let is_hint = game.awaited() != Some(Hand::Engine);
    let level = if is_hint { Engine::FULL_STRENGTH } else { setup.levels[course.actor()] };
    let wanted = if is_hint { setup.think_time().min(HINT_TIME) } else { setup.think_time() };
    // The rest of a move's time is the reserve for a busy machine.
    let time = game.move_time_left().map_or(wanted, |left| wanted.min(left / 2));
    let game_time = game.game_time_left();
    let paced = game.mode() == Mode::Engines && game_time.is_none();
    let earliest = Instant::now() + if paced { time.min(WATCHABLE_PACE) } else { Duration::ZERO };

    Box::new(move |engine, stop, tell| {
        // A weak level must not learn from the table of a hint or of a stronger opponent.
        if level < Engine::FULL_STRENGTH {
            engine.clear();
        }
        engine.set_strength(level);
        engine.set_variety((!is_hint).then(rand::random));
        let acts = choose(engine, &course, time, game_time, stop);
        while Instant::now() < earliest && !stop.is_stopped() {
            thread::sleep(Duration::from_millis(10));
        }
        tell(acts);
    })
}

fn choose(engine: &mut Engine, course: &Course, time: Duration, game_time: Option<Duration>, stop: &Stop) -> Vec<Act> {
    let random = &mut rand::rng();
    if course.unclaimed.is_some() {
        return vec![Act::Claim];
    }
    if !course.opening.is_done() {
        let time = game_time.map_or(time, |left| time.min(left / OPENING_SHARE));
        return play_turn(engine, &course.opening, time, stop, random).into_iter().map(Act::from).collect();
    }
    let point = if course.position.size() == Size::TIC_TAC_TOE {
        tic_tac_toe::best_moves(&course.position).choose(random).copied()
    } else {
        let limits = Limits::default().turn_time(time);
        let limits = game_time.into_iter().fold(limits, |limits, left| limits.game_time(left, Duration::ZERO));
        engine.search(&course.position, &limits, stop, |_| {}).ok().map(|report| report.best_move())
    };
    vec![Act::Place(point.expect("a game that goes on has a free cell").into())]
}
