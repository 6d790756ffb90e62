//! A stretch of a game as the network's inputs.
//!
//! Each position is given as its difference from an earlier one, as the search's accumulator would follow it. So a
//! cell that stays the same is worked out once, forwards and backwards, for all the positions that hold it.

use std::ops::Range;

use super::dataset::Stretch;
use super::targets::{Target, ValueTarget, win_probabilities};
use crate::board::{Board, Situation, Square};
use crate::eval::features::{Offsets, rows_of};
use crate::game::{Position, Rule, Size};
use crate::search::InnerLabel;

/// An index into [`Examples::cells`].
pub(super) type CellId = u32;
/// Stands for every cell that adds nothing.
const INACTIVE: CellId = 0;

pub(super) struct Example {
    /// The earlier example that this one differs from; None for the empty board.
    pub(super) parent: Option<usize>,
    pub(super) exchanges: Range<usize>,
    /// 0 for Black.
    pub(super) mover: usize,
    pub(super) value: ValueTarget,
    /// Those that the search would consider; none if there is no best one to learn.
    pub(super) moves: Range<usize>,
    /// Indices into those moves, the best first, with probabilities that add up to 1.
    pub(super) policy: Range<usize>,
    pub(super) policy_weight: f32,
    pub(super) is_step: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Exchange {
    square: Square,
    pub(super) old: CellId,
    pub(super) new: CellId,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) cell: CellId,
    pub(super) offsets: [u8; 2],
}

#[derive(Default)]
pub(super) struct Examples {
    /// The rows of each state that a cell has had, in Black's view and in White's. The first is `INACTIVE`.
    pub(super) cells: Vec<[[u16; 6]; 2]>,
    pub(super) exchanges: Vec<Exchange>,
    pub(super) moves: Vec<Move>,
    pub(super) policy: Vec<(usize, f32)>,
    pub(super) list: Vec<Example>,
    /// Each square's state in the latest example.
    present: Vec<CellId>,
    /// The moves of the latest example.
    pub(super) squares: Vec<Square>,
    /// The example that the next one will differ from, and the board's turns there.
    parent: Option<(usize, usize)>,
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
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.cells.push([[0; 6]; 2]);
        self.exchanges.clear();
        self.moves.clear();
        self.policy.clear();
        self.list.clear();
        self.present.clear();
        self.present.resize(Square::COUNT, INACTIVE);
        self.parent = None;
    }

    /// Leaves out the inner labels unless `with_inner`.
    pub(super) fn fill(&mut self, stretch: &Stretch, boards: &mut Boards, with_inner: bool) {
        self.clear();
        let variation = &stretch.game.variations[stretch.variation];
        let (board, probabilities) = (boards.empty(stretch.game.rule, stretch.game.size), win_probabilities(variation));
        variation.moves_before(stretch.steps.start).for_each(|square| board.make(square));
        for index in stretch.steps.clone() {
            let step = &variation.steps[index];
            if self.add(board, &Target::of_step(step, probabilities[index])) {
                self.parent = Some((self.list.len() - 1, board.turns()));
            }
            if with_inner {
                self.add_inner(board, &step.inner);
            }
            board.make(step.played);
        }
    }

    /// Walks the labels as a tree, so that each differs from the nearest labelled position above it.
    fn add_inner(&mut self, board: &mut Board, labels: &[InnerLabel]) {
        let mut labels: Vec<_> = labels.iter().collect();
        labels.sort_unstable_by_key(|label| &label.path);
        self.add_subtree(board, &labels, 0);
    }

    /// The first `played` moves of each label's path are on the board.
    fn add_subtree(&mut self, board: &mut Board, mut labels: &[&InnerLabel], played: usize) {
        while let [label, rest @ ..] = labels {
            let (parent, first, path) = (self.parent, self.exchanges.len(), &label.path[played..]);
            path.iter().for_each(|&square| board.make(square));
            if self.add(board, &Target::of_inner(label)) {
                self.parent = Some((self.list.len() - 1, board.turns()));
            }
            let (own, below) =
                (first..self.exchanges.len(), rest.partition_point(|it| it.path.starts_with(&label.path)));
            self.add_subtree(board, &rest[..below], label.path.len());
            path.iter().for_each(|_| board.unmake());
            self.exchanges[own].iter().for_each(|undone| self.present[undone.square.index()] = undone.old);
            (self.parent, labels) = (parent, &rest[below..]);
        }
    }

    /// False for a forced reply or a static win, which the search never evaluates.
    pub(super) fn add(&mut self, board: &mut Board, target: &Target) -> bool {
        if board.situation() != Situation::Open {
            return false;
        }
        let (exchanges, first_move, first_target) = (self.follow(board), self.moves.len(), self.policy.len());
        if !target.policy.is_empty() {
            self.add_policy(board, &target.policy);
        }
        self.list.push(Example {
            parent: self.parent.map(|(example, _)| example),
            exchanges,
            mover: board.to_move() as usize,
            value: target.value,
            moves: first_move..self.moves.len(),
            policy: first_target..self.policy.len(),
            policy_weight: target.policy_weight,
            is_step: target.is_step,
        });
        true
    }

    /// Records the cells that differ from the parent's.
    fn follow(&mut self, board: &Board) -> Range<usize> {
        let (first, mut is_done) = (self.exchanges.len(), [false; Square::COUNT]);
        for change in board.changes_since(self.parent.map_or(0, |(_, turns)| turns)) {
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
        let describe = |&square: &Square| Move { cell: self.present[square.index()], offsets: offsets.of(square) };
        self.moves.extend(self.squares.iter().map(describe));
    }
}
