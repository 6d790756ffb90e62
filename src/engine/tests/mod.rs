mod wins;

use std::time::Duration;

use super::*;
use crate::board::tests::random_positions;
use crate::game::{Color, Outcome, Point, Rule, Size};

fn position(rule: Rule, moves: &str) -> Position {
    let mut position = Position::new(Size::default(), rule);
    moves.split(' ').for_each(|name| position.play(Point::parse(name, Size::default()).unwrap()).unwrap());
    position
}

fn think(engine: &mut Engine, position: &Position, limits: Limits) -> Report {
    engine.search(position, &limits, &Stop::new(), |_| {}).unwrap()
}

fn open_game() -> Position {
    position(Rule::Freestyle, "d3 c7 f8 c8")
}

/// Plays on until the referee ends the game.
fn finish(mut position: Position, mut choose: impl FnMut(&Position) -> Point) -> Option<Color> {
    while position.stones().len() < position.stones_at_draw() {
        let point = choose(&position);
        let outcome = position.outcome_of(point);
        position.play(point).unwrap();
        if outcome.is_some() {
            return outcome.as_ref().and_then(Outcome::winner);
        }
    }
    None
}

#[test]
fn every_level_plays_a_legal_move_whenever_there_is_one() {
    let mut engine = Engine::new();
    for (index, position) in random_positions(22, 240).enumerate() {
        engine.set_strength(index as u8 % 8 + 1);
        let best = think(&mut engine, &position, Limits::default().nodes(500)).best_move();
        let is_legal = |point| position.is_legal(point, position.to_move());
        assert!(position.is_free(best) && (is_legal(best) || !position.free_points().any(is_legal)), "{position:?}");
    }
}

#[test]
fn a_node_limit_repeats_exactly_on_either_instruction_set() {
    let mut engines = [Engine::new(), Engine::new()];
    engines[1].use_portable_kernels();
    let [fast, portable] = engines.map(|mut engine| think(&mut engine, &open_game(), Limits::default().nodes(20_000)));
    assert_eq!((fast.lines, fast.nodes), (portable.lines, portable.nodes));
}

#[test]
fn a_search_that_is_cut_short_keeps_a_line_for_its_last_best_move() {
    let mut compared = 0;
    for nodes in (1_000..12_000).step_by(256) {
        let (mut last, limits) = (Vec::new(), Limits::default().nodes(nodes));
        let keep = |report: &Report| last.clone_from(&report.lines[0].moves);
        let report = Engine::new().search(&open_game(), &limits, &Stop::new(), keep).unwrap();
        if last.len() > 1 && last[0] == report.best_move() {
            assert!(report.lines[0].moves.len() > 1, "{nodes} nodes");
            compared += 1;
        }
    }
    assert!(compared > 10);
}

#[test]
fn the_shortest_win_is_taken_and_a_forced_move_is_not_pondered() {
    let mut engine = Engine::new();
    let open_three = position(Rule::Freestyle, "h8 a1 i8 a3 j8 a5");
    assert_eq!(think(&mut engine, &open_three, Limits::default()).lines[0].forced, Some(3));
    let facing_four = position(Rule::Freestyle, "h8 g8 i8 a3 j8 a5 k8");
    let report = think(&mut engine, &facing_four, Limits::default().turn_time(Duration::from_secs(600)));
    assert_eq!((report.best_move().name(Size::default()).as_str(), report.depth), ("l8", 1));
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    // After White's g9 only g8 blocks, and there Black has two open threes.
    let trap = |rule| position(rule, "h8 g5 i8 g6 h9 g7 g4 a1 i10");
    let forced = |rule| think(&mut Engine::new(), &trap(rule), Limits::default().depth(4)).lines[0].forced;
    assert_eq!(forced(Rule::Renju), Some(3));
    assert_ne!(forced(Rule::Freestyle), Some(3));
}

#[test]
fn several_threads_give_distinct_lines_best_first_without_the_excluded_move() {
    let mut engine = Engine::new();
    engine.set_threads(3);
    let best = think(&mut engine, &open_game(), Limits::default().depth(6)).best_move();
    let lines = think(&mut engine, &open_game(), Limits::default().depth(6).lines(5).exclude([best])).lines;
    let moves: std::collections::HashSet<_> = lines.iter().map(|line| line.moves[0]).chain([best]).collect();
    assert_eq!(moves.len(), 6);
    assert!(lines.is_sorted_by(|one, other| one.score >= other.score));
}

#[test]
fn a_higher_level_beats_a_lower_one_and_neither_strays_from_the_stones() {
    let wins = (0..10).filter(|&seed| {
        let strong = Color::BOTH[seed % 2];
        let mut engine = Engine::new();
        engine.set_variety(Some(seed as u64));
        let winner = finish(open_game(), |now| {
            engine.set_strength(if now.to_move() == strong { 5 } else { 1 });
            let point = think(&mut engine, now, Limits::default()).best_move();
            assert!(now.stones().iter().any(|(stone, _)| stone.distance(point) <= 3));
            point
        });
        winner == Some(strong)
    });
    assert!(wins.count() >= 9);
}

#[test]
fn variety_follows_its_seed() {
    let reply = |seed| {
        let mut engine = Engine::new();
        engine.set_variety(Some(seed));
        think(&mut engine, &position(Rule::Freestyle, "h8"), Limits::default().depth(4)).best_move()
    };
    assert_eq!(reply(1), reply(1));
    assert!((2..12).any(|seed| reply(seed) != reply(1)));
}
