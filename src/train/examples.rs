//! A stretch of a game as the network's inputs.
//!
//! Each position is given as its difference from the one before, as the search's accumulator would follow it. So a
//! cell that stays the same is worked out once, forwards and backwards, for all the positions that hold it.

use std::ops::Range;

use super::dataset::Stretch;
use super::targets::{Target, win_probabilities};
use crate::board::{Board, Situation, Square};
use crate::eval::features::{Offsets, rows_of};
use crate::game::{Position, Rule, Size};
use crate::search::has_vcf;

/// An index into [`Examples::cells`].
pub(super) type CellId = u32;
/// Stands for every cell that adds nothing.
const INACTIVE: CellId = 0;

pub(super) struct Example {
    /// What differs from the example before, or from the empty board.
    pub(super) exchanges: Range<usize>,
    /// 0 for Black.
    pub(super) mover: usize,
    pub(super) win_probability: f32,
    /// The same by the position's own search alone.
    pub(super) searched: f32,
    pub(super) is_drawn: bool,
    /// The search finds that win itself, and asks the value only how good a position is without one. So such an example
    /// teaches only the policy.
    pub(super) has_vcf: bool,
    /// Those that the search would consider; none if there is no best one to learn.
    pub(super) moves: Range<usize>,
    /// Indices into those moves, the best first, with probabilities that add up to 1.
    pub(super) policy: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Exchange {
    pub(super) square: Square,
    pub(super) old: CellId,
    pub(super) new: CellId,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) square: Square,
    pub(super) cell: CellId,
    pub(super) offsets: [u8; 2],
}

#[derive(Default)]
pub(super) struct Examples {
    pub(super) size: Size,
    /// The rows of each state that a cell has had, in Black's view and in White's. The first is `INACTIVE`.
    pub(super) cells: Vec<[[u16; 6]; 2]>,
    pub(super) exchanges: Vec<Exchange>,
    pub(super) moves: Vec<Move>,
    pub(super) policy: Vec<(usize, f32)>,
    pub(super) list: Vec<Example>,
    /// Each square's state in the latest example.
    present: Vec<CellId>,
    /// The moves of the latest example.
    squares: Vec<Square>,
    /// The board's turns at the latest example.
    turns: usize,
}

/// A board for each rule and size, since replaying a game is cheaper than laying out a board.
#[derive(Default)]
pub(super) struct Boards(Vec<((Rule, Size), Board)>);

impl Boards {
    pub(super) fn empty(&mut self, rule: Rule, size: Size) -> &mut Board {
        let index = self.0.iter().position(|(kind, _)| *kind == (rule, size)).unwrap_or_else(|| {
            self.0.push(((rule, size), Board::new(&Position::new(size, rule))));
            self.0.len() - 1
        });
        let board = &mut self.0[index].1;
        while board.turns() > 0 {
            board.unmake();
        }
        board
    }
}

impl Examples {
    pub(super) fn clear(&mut self, size: Size) {
        self.cells.clear();
        self.cells.push([[0; 6]; 2]);
        self.exchanges.clear();
        self.moves.clear();
        self.policy.clear();
        self.list.clear();
        self.present.clear();
        self.present.resize(Square::COUNT, INACTIVE);
        (self.size, self.turns) = (size, 0);
    }

    pub(super) fn fill(&mut self, stretch: &Stretch, boards: &mut Boards) {
        self.clear(stretch.game.size);
        let variation = &stretch.game.variations[stretch.variation];
        let (board, probabilities) = (boards.empty(stretch.game.rule, stretch.game.size), win_probabilities(variation));
        variation.moves_before(stretch.steps.start).for_each(|square| board.make(square));
        for index in stretch.steps.clone() {
            let step = &variation.steps[index];
            self.add(board, &Target::of_step(step, probabilities[index], variation.is_drawn()));
            board.make(step.played);
        }
    }

    /// Adds nothing for a forced reply or a static win, which the search never evaluates.
    pub(super) fn add(&mut self, board: &mut Board, target: &Target) {
        if board.situation() != Situation::Open {
            return;
        }
        let (exchanges, first_move, first_target) = (self.follow(board), self.moves.len(), self.policy.len());
        if !target.policy.is_empty() {
            self.add_policy(board, &target.policy);
        }
        self.list.push(Example {
            exchanges,
            mover: board.to_move() as usize,
            win_probability: target.win_probability,
            searched: target.searched,
            is_drawn: target.is_drawn,
            has_vcf: target.searched >= 1.0 && has_vcf(board),
            moves: first_move..self.moves.len(),
            policy: first_target..self.policy.len(),
        });
    }

    /// Records the cells that differ from the latest example's.
    fn follow(&mut self, board: &Board) -> Range<usize> {
        let (first, mut is_done) = (self.exchanges.len(), [false; Square::COUNT]);
        for change in board.changes_since(std::mem::replace(&mut self.turns, board.turns())) {
            let (square, cell) = (change.square(), board.cell(change.square()));
            if !std::mem::replace(&mut is_done[square.index()], true) {
                let new = if cell.is_active() { self.cells.len() as CellId } else { INACTIVE };
                self.cells.extend(cell.is_active().then(|| rows_of(cell)));
                let old = std::mem::replace(&mut self.present[square.index()], new);
                self.exchanges.push(Exchange { square, old, new });
            }
        }
        first..self.exchanges.len()
    }

    /// Adds nothing if the best move is not one that the search would consider.
    fn add_policy(&mut self, board: &mut Board, weights: &[(Square, f32)]) {
        if board.defences(&mut self.squares).is_none() {
            board.add_candidates(&mut self.squares);
            board.retain_legal(&mut self.squares);
        }
        if !self.squares.contains(&weights[0].0) {
            return;
        }
        let first = self.policy.len();
        let place = |square| self.squares.iter().position(|&listed| listed == square);
        self.policy.extend(weights.iter().filter_map(|&(square, weight)| Some((place(square)?, weight))));
        let sum: f32 = self.policy[first..].iter().map(|(_, weight)| weight).sum();
        self.policy[first..].iter_mut().for_each(|(_, weight)| *weight /= sum);
        let offsets = Offsets::on(board);
        let describe =
            |&square: &Square| Move { square, cell: self.present[square.index()], offsets: offsets.of(square) };
        self.moves.extend(self.squares.iter().map(describe));
    }
}
