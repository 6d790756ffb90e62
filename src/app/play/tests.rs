use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::app::setup::Fouls;
use crate::game::opening::{NamedOpening, OpeningRule};
use crate::game::testing::cell;
use crate::game::{Rule, Size};

fn people() -> Setup {
    Setup { mode: Mode::People, ..Setup::default() }
}

fn place(name: &str) -> Act {
    Act::Place(cell(name).into())
}

fn new_game(setup: Setup) -> Result<Game, Notice> {
    Game::new(setup, 0, &mut ChaCha20Rng::seed_from_u64(1))
}

fn game_after(setup: Setup, moves: &str) -> Game {
    let mut game = new_game(setup).unwrap();
    moves.split_whitespace().for_each(|name| game.act(place(name)).unwrap());
    game
}

/// Black's h8 would be a double three.
fn before_a_foul(fouls: Fouls) -> Game {
    game_after(Setup { rule: Rule::Renju, fouls, ..people() }, "f8 a1 g8 a3 h6 a5 h7 a7")
}

#[test]
fn a_foul_is_refused_or_loses_as_agreed() {
    let mut game = before_a_foul(Fouls::Refuse);
    assert_eq!(game.act(place("h8")), Err(Notice::Forbidden("doubleThree")));
    assert!(game.course.position.is_free(cell("h8")));

    let mut game = before_a_foul(Fouls::Lose);
    game.act(place("h8")).unwrap();
    assert_eq!(game.verdict(), Some(GameVerdict { winner: Some(1), reason: "doubleThree" }));
}

#[test]
fn a_foul_can_be_claimed_only_before_white_moves() {
    let mut game = before_a_foul(Fouls::Claim);
    game.act(place("h8")).unwrap();
    assert_eq!(game.verdict(), None);
    let mut claimed = game.clone();
    claimed.act(Act::Claim).unwrap();
    assert_eq!(claimed.verdict().unwrap().winner, Some(1));

    game.act(place("a9")).unwrap();
    game.act(place("o1")).unwrap();
    assert_eq!(game.act(Act::Claim), Err(Notice::NoFoul));
}

#[test]
fn a_late_stone_avoids_occupied_and_forbidden_points() {
    let game = before_a_foul(Fouls::Lose);
    assert_eq!(game.course.default_act([7.2, 7.1]), Some(place("i8")));
}

#[test]
fn every_named_opening_starts_under_every_opening_rule() {
    for (named, opening) in NamedOpening::ALL.into_iter().flat_map(|named| OpeningRule::ALL.map(|rule| (named, rule))) {
        let game = game_after(Setup { rule: Rule::Renju, opening, named: Some(named.code.into()), ..people() }, "");
        assert_eq!(NamedOpening::of(&game.course.position), Some(named), "{opening}");
        assert_eq!(game.undo_target(Hand::Host), Err(Notice::NothingToUndo));
    }
}

#[test]
fn any_game_reopens_as_it_was_and_redo_reverses_undo() {
    let random = &mut ChaCha8Rng::seed_from_u64(7);
    for opening in OpeningRule::ALL.repeat(4) {
        let mode = *[Mode::Engine, Mode::People].choose(random).unwrap();
        let size = Size::square(9).unwrap();
        let mut game = game_after(Setup { rule: Rule::Renju, size, opening, mode, first: Some(0), ..people() }, "");
        while game.verdict().is_none() {
            let decision = game.course.opening.legal_actions().choose(random).map(|&action| action.into());
            let pointer = [(); 2].map(|()| random.random_range(0.0..8.0));
            let Some(act) = decision.or_else(|| game.course.default_act(pointer)) else { break };
            game.act(act).unwrap();

            let sheet: Scoresheet = serde_json::from_str(&serde_json::to_string(&game.sheet).unwrap()).unwrap();
            let mut copy = Game::open(sheet).unwrap();
            copy.undo(Hand::Host).unwrap();
            assert_eq!(copy.awaited(), Some(Hand::Host));
            copy.redo().unwrap();
            assert_eq!((&copy.course.position, copy.course.actor()), (&game.course.position, game.course.actor()));
            assert_eq!(copy.verdict(), game.verdict());
        }
    }
}

#[test]
fn terms_beyond_a_limit_are_refused_by_name() {
    let refusal = |setup| new_game(setup).unwrap_err();
    assert_eq!(refusal(Setup { levels: [3, 9], ..people() }), Notice::invalid("a level must be from 1 to 8, not 9"));
    assert!(refusal(Setup { first: Some(2), ..people() }).cause().contains("first player"));
    assert!(refusal(Setup { names: ["名".repeat(41), String::new()], ..people() }).cause().contains("to 40"));
    assert!(refusal(Setup { think_ms: 600_001, ..people() }).cause().contains("to 600000"));
    let tiny = Setup { size: Size::square(8).unwrap(), opening: OpeningRule::Rif, ..people() };
    assert_eq!(refusal(tiny), Notice::BoardTooSmall(9));
}
