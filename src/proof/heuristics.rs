//! Initial proof and disproof numbers, as in df-pn+. They steer the search, and no verdict rests on them.

use super::killers::Killers;
use super::transposition::{Edge, ProofNumbers};
use crate::board::{Board, Class, Rank, Square};

const FRESH: ProofNumbers = ProofNumbers { proof: 1.0, disproof: 1.0 };

// A move's promise is the logarithm of its relative chance of being the one that wins.
/// For the move that last won after the attacker's previous one.
const FOLLOW_UP_PROMISE: f32 = 1.0;
/// For a three or a four that takes in the attacker's previous stone.
const CONNECTED_PROMISE: f32 = 0.8;
/// A move's doubt grows by these powers of how far it falls short of all the moves together, and of the best.
const DOUBT_BY_SHARE: f32 = 0.3;
const DOUBT_BY_GAP: f32 = 0.2;
/// A move is harder to refute by this power of its chance.
const DISPROOF_BY_PROMISE: f32 = 0.3;
/// For every other move, when one is known to win a position like this.
const DOUBT_BESIDE_HINT: f32 = 10.0;
/// A four seldom does more than put off the end.
const DOUBT_OF_COUNTER_FOUR: f32 = 3.0;

/// The block of a four.
pub(super) fn forced(square: Square) -> Edge {
    Edge { square, doubt: 1.0, numbers: FRESH }
}

pub(super) fn defences(board: &Board, squares: &[Square]) -> Box<[Edge]> {
    let is_four = |square| board.cell(square).rank(board.to_move()) >= Rank::Four;
    let doubt = |square| if is_four(square) { DOUBT_OF_COUNTER_FOUR } else { 1.0 };
    squares.iter().map(|&square| Edge { square, doubt: doubt(square), numbers: FRESH }).collect()
}

/// Whether the move makes at least an open two, or two closed ones.
pub(super) fn builds_something(board: &Board, square: Square) -> bool {
    let classes = board.cell(square).classes(board.to_move());
    classes.iter().map(|&class| u8::from(class >= Class::Two) + u8::from(class >= Class::OpenTwo)).sum::<u8>() >= 2
}

pub(super) fn attacks(board: &Board, squares: &[Square], killers: &Killers, plan: u64) -> Box<[Edge]> {
    let hint = killers.for_plan(plan).filter(|hint| squares.contains(hint));
    let follow_up = killers.follow_up(board);
    let bonus = |square| if Some(square) == follow_up { FOLLOW_UP_PROMISE } else { 0.0 };
    let promises: Vec<f32> = squares.iter().map(|&square| promise(board, square) + bonus(square)).collect();
    let best = promises.iter().copied().fold(0.0, f32::max);
    let total = promises.iter().map(|promise| promise.exp()).sum::<f32>().ln();
    let edge = |(&square, promise): (&Square, f32)| {
        let doubt = (DOUBT_BY_SHARE * (total - promise) + DOUBT_BY_GAP * (best - promise)).exp();
        let doubt = hint.map_or(doubt, |hint| if hint == square { 1.0 } else { doubt * DOUBT_BESIDE_HINT });
        let numbers =
            ProofNumbers { proof: first_proof(board, square), disproof: (DISPROOF_BY_PROMISE * promise).exp() };
        Edge { square, doubt, numbers }
    };
    squares.iter().zip(promises).map(edge).collect()
}

/// Grows with the number of defences that such a move leaves.
fn first_proof(board: &Board, square: Square) -> f32 {
    let cell = board.cell(square);
    if cell.rank(board.to_move()) >= Rank::Four {
        1.5
    } else if cell.classes(board.to_move()).into_iter().any(Class::is_open_three) {
        2.5
    } else {
        4.0
    }
}

fn promise(board: &Board, square: Square) -> f32 {
    let (cell, attacker) = (board.cell(square), board.to_move());
    let made: f32 = cell.classes(attacker).into_iter().map(promise_of_making).sum();
    let spoilt: f32 = cell.classes(attacker.opponent()).into_iter().map(promise_of_spoiling).sum();
    let line = board.recent_move(1).and_then(|previous| square.line_to(previous));
    let is_connected =
        line.is_some_and(|(direction, steps)| steps.abs() <= 4 && cell.class(attacker, direction) >= Class::Three);
    made + spoilt + if is_connected { CONNECTED_PROMISE } else { 0.0 }
}

fn promise_of_making(class: Class) -> f32 {
    match class {
        Class::Dead | Class::Foul => 0.0,
        Class::One => 0.1,
        Class::OpenOne => 0.3,
        Class::Two => 0.6,
        Class::OpenTwo => 1.3,
        Class::WideTwo => 1.5,
        Class::Three => 1.8,
        Class::OpenThree => 2.8,
        Class::WideThree => 3.0,
        Class::Four | Class::OpenFour | Class::Five => 2.5,
    }
}

fn promise_of_spoiling(class: Class) -> f32 {
    match class {
        Class::OpenThree | Class::WideThree => 0.3,
        Class::Four => 0.5,
        _ => 0.0,
    }
}
