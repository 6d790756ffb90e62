use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::engine::Limits;
use crate::game::testing::cell;
use crate::game::{Position, Rule, Size};

#[test]
fn every_step_of_every_rule_gets_a_legal_turn() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut engine = Engine::new();
    for (rule, size, millis) in
        OpeningRule::ALL.into_iter().flat_map(|rule| [(rule, 9, 0), (rule, 15, 0), (rule, 15, 40)])
    {
        let mut opening = Opening::new(rule, Size::square(size).unwrap(), Rule::Renju).unwrap();
        while !opening.is_done() {
            let mut played = opening.clone();
            for action in play_turn(&mut engine, &opening, Duration::from_millis(millis), &Stop::new(), &mut random) {
                assert_eq!(played.seat_to_act(), opening.seat_to_act());
                played.apply(action).unwrap();
            }
            assert!(played.is_done() || played.seat_to_act() != opening.seat_to_act());
            opening.apply(*opening.legal_actions().choose(&mut random).unwrap()).unwrap();
        }
    }
}

#[test]
fn stopped_turns_end_and_swap2_openings_vary() {
    let stop = Stop::new();
    stop.stop();
    let opening = Opening::swap2_after(&[], Size::default(), Rule::Standard).unwrap();
    let turn =
        |seed| play_turn(&mut Engine::new(), &opening, Duration::MAX, &stop, &mut ChaCha8Rng::seed_from_u64(seed));
    assert_eq!((0..10).map(|seed| format!("{:?}", turn(seed))).collect::<HashSet<_>>().len(), 10);
}

const NODES: u64 = 100_000;

fn turn(opening: &Opening, nodes: u64, seed: u64) -> Vec<Action> {
    let (mut engine, stop) = (Engine::new(), Stop::new());
    judged_turn(Judge::with_nodes(&mut engine, nodes, &stop), opening, &mut ChaCha8Rng::seed_from_u64(seed))
}

/// The opening after these stones, with nobody swapping.
fn laid(rule: OpeningRule, cells: &str) -> Opening {
    let mut opening = Opening::new(rule, Size::default(), Rule::Renju).unwrap();
    for name in cells.split_whitespace() {
        if let Step::ChooseColor { .. } = opening.step() {
            opening.apply(Action::Take(opening.color_of(opening.seat_to_act()))).unwrap();
        }
        opening.apply(Action::Place(cell(name))).unwrap();
    }
    opening
}

fn then(mut opening: Opening, actions: &[Action]) -> Opening {
    actions.iter().for_each(|&action| opening.apply(action).unwrap());
    opening
}

/// How far from level one plain search finds the position.
fn imbalance(position: &Position, nodes: u64) -> f64 {
    let report = Engine::new().search(position, &Limits::default().nodes(nodes), &Stop::new(), |_| {}).unwrap();
    (report.lines[0].win_rate - LEVEL).abs()
}

#[test]
fn swap2_takes_the_better_colour() {
    let cases = [
        ("h8 a1 i9", Color::Black),
        ("a1 h8 o15", Color::White),
        ("h8 a1 i8 a15 i9", Color::Black),
        ("a1 h8 o15 i9 a15", Color::White),
    ];
    for (stones, better) in cases {
        let points: Vec<_> = stones.split(' ').map(cell).collect();
        let opening = Opening::swap2_after(&points, Size::default(), Rule::Standard).unwrap();
        assert_eq!(turn(&opening, NODES, 0), [Action::Take(better)], "{stones}");
    }
}

#[test]
fn swap2_openings_are_nearer_level_than_random_stones() {
    let start = Opening::swap2_after(&[], Size::default(), Rule::Standard).unwrap();
    let total = |nodes| {
        let openings = (0..8).map(|seed| then(start.clone(), &turn(&start, nodes, seed)));
        openings.map(|opening| imbalance(opening.position(), NODES)).sum::<f64>()
    };
    let (chosen, random) = (total(2 * NODES), total(0));
    assert!(chosen < 8.0 * 0.1 && chosen < random / 2.0, "{chosen} against {random}");
}

#[test]
fn white_keeps_the_weakest_fifth_move() {
    let offers = ["i8", "a15"].map(|name| Action::Offer(cell(name)));
    assert_eq!(turn(&then(laid(OpeningRule::Rif, "h8 h9 i9 g7"), &offers), NODES, 0), [Action::Keep(cell("a15"))]);
}

#[test]
fn a_wasted_fourth_move_is_punished() {
    let soosyrv = laid(OpeningRule::Soosyrv8, "h8 h9 i9 a1");
    assert!(matches!(turn(&soosyrv, NODES, 0)[..], [Action::Declare(6..=8)]));
    let actions = turn(&then(soosyrv, &[Action::Declare(1)]), NODES, 0);
    assert!(matches!(actions[..], [Action::Take(Color::Black), Action::Offer(_)]), "{actions:?}");
}
