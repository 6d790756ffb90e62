//! Short ways for tests to write a 15x15 position, and the settings of property tests.

use proptest::test_runner::{Config, RngSeed};

use super::{Color, Point, Position, Rule, Size};

pub(crate) fn cell(name: &str) -> Point {
    Point::parse(name, Size::default()).unwrap()
}

/// Stones by colour, separated by spaces, with Black to move.
pub(crate) fn set_up(rule: Rule, black: &str, white: &str) -> Position {
    let mut position = Position::new(Size::default(), rule);
    for (names, color) in [(black, Color::Black), (white, Color::White)] {
        for name in names.split_whitespace() {
            position.place(cell(name), color).unwrap();
        }
    }
    position
}

/// Moves in turn, separated by spaces.
pub(crate) fn played(rule: Rule, moves: &str) -> Position {
    let mut position = Position::new(Size::default(), rule);
    for name in moves.split_whitespace() {
        position.play(cell(name)).unwrap();
    }
    position
}

/// Tries the same cases on every run, and writes no file.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
