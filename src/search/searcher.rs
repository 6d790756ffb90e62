//! One thread's state during a search.

use std::sync::atomic::Ordering::Relaxed;

use super::correction::Corrections;
use super::history::{History, PatternHistory, pattern};
use super::ordering::MoveList;
use super::{Depth, MAX_PLY, PLY, Parameters, Shared};
use crate::board::{Board, Cell, Square};
use crate::eval::{Advice, Bonuses, Evaluator, Kernels, Risk, Score, Weights};

/// A search looks at its limits once in this many nodes.
const NODES_PER_POLL: u64 = 256;
/// The first iteration may run this far past any limit, so that even a move made at once has seen the threats.
const NODES_FOR_A_FIRST_LOOK: u64 = 4096;
/// The look for a promised win may run this far when time is up, and this far past a node or depth limit.
const NODES_FOR_A_PROMISE: u64 = 12_000;
const SPARE_NODES_FOR_A_PROMISE: u64 = 1_000_000;

/// What a thread keeps from one search to the next.
pub(crate) struct Workspace {
    pub(super) evaluator: Evaluator,
    pub(super) history: History,
    pub(super) patterns: PatternHistory,
    pub(super) corrections: Corrections,
    pub(super) frames: Vec<Frame>,
    /// A stack of the fours that the leaves have yet to try.
    pub(super) fours: Vec<Square>,
    pub(super) kernels: Kernels,
    /// The last search's, since the next position is seldom far from it.
    pub(super) board: Option<Board>,
    /// The other root moves of the last search's last iteration, each with the most that it can score.
    pub(crate) alternatives: Vec<(Square, Score)>,
}

impl Workspace {
    pub(crate) fn new(weights: Weights, kernels: Kernels) -> Self {
        let frames = std::iter::repeat_with(Frame::default).take(MAX_PLY + 3).collect();
        Self {
            evaluator: Evaluator::new(weights, kernels),
            history: History::new(),
            patterns: PatternHistory::new(),
            corrections: Corrections::new(),
            frames,
            fours: Vec::new(),
            kernels,
            board: None,
            alternatives: Vec::new(),
        }
    }
}

/// What belongs to one ply of the line being searched.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) moves: MoveList,
    pub(super) tried: Vec<Square>,
    pub(super) principal_variation: Vec<Square>,
    /// The move that last refuted a sibling.
    pub(super) killer: Option<Square>,
    /// None where the move is forced.
    pub(super) static_eval: Option<Score>,
    /// Goes with `static_eval`.
    pub(super) risk: Risk,
    /// That of the move being searched; 0 where it is forced.
    pub(super) surprise: i32,
    /// The nodes at this ply that have cut off under the present grandparent.
    pub(super) cutoffs: i32,
}

pub(super) struct Searcher<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) parameters: &'a Parameters,
    pub(super) board: Board,
    pub(super) space: &'a mut Workspace,
    /// 0 for the main thread.
    number: i32,
    pub(super) nodes: u64,
    /// Once set, every score on the way back to the root is meaningless.
    pub(super) aborted: bool,
    /// The last iteration that this thread finished.
    pub(super) finished_depth: u32,
    /// Whether the win that was promised has yet to be found again.
    pub(super) owes_win: bool,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, board: Board, space: &'a mut Workspace, number: i32) -> Self {
        Self {
            shared,
            parameters: &shared.task.parameters,
            board,
            space,
            number,
            nodes: 0,
            aborted: false,
            finished_depth: 0,
            owes_win: false,
        }
    }

    /// Each helper searches an iteration a different part of a ply deeper, so that the threads' trees differ, and what
    /// a helper stores is deep enough for the main thread.
    pub(super) fn depth_of(&self, iteration: u32) -> Depth {
        iteration as Depth * PLY + self.number * 40 % (3 * PLY / 2 + 1)
    }

    /// Enters the position after a move.
    #[inline]
    pub(super) fn make(&mut self, square: Square) {
        self.board.make(square);
        self.count_node();
    }

    #[inline]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_POLL) {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        self.shared.nodes.fetch_add(NODES_PER_POLL, Relaxed);
        self.aborted |= (self.finished_depth > 0 || self.nodes > NODES_FOR_A_FIRST_LOOK) && self.is_over();
    }

    /// Whether a hard limit is reached, or the search was stopped.
    pub(super) fn is_over(&self) -> bool {
        let task = self.shared.task;
        let mut node_limit = task.nodes;
        if self.owes_win {
            if self.nodes <= NODES_FOR_A_PROMISE {
                return false;
            }
            let past_depth = task.depth.filter(|&limit| self.finished_depth >= limit).map(|_| 0);
            node_limit = past_depth.or(node_limit).map(|limit| limit.saturating_add(SPARE_NODES_FOR_A_PROMISE));
        }
        self.shared.finished.load(Relaxed)
            || task.stop.is_stopped()
            || node_limit.is_some_and(|limit| self.shared.nodes.load(Relaxed) >= limit)
            || task.time.is_some_and(|time| time.is_out())
    }

    /// The nodes that `Shared::nodes` does not hold yet.
    pub(super) fn unreported_nodes(&self) -> u64 {
        self.nodes % NODES_PER_POLL
    }

    /// The stones that may still be played before the game is drawn.
    pub(super) fn room(&self) -> usize {
        self.shared.last_stone.saturating_sub(self.board.stones())
    }

    /// The score of a five that is `plies` away, unless the draw comes first.
    pub(super) fn win_within(&self, plies: usize, ply: usize) -> Option<Score> {
        (plies <= self.room()).then(|| Score::win_in(ply + plies))
    }

    /// The score of the opponent's five that is `plies` away, or of the draw that comes first.
    pub(super) fn loss_within(&self, plies: usize, ply: usize) -> Score {
        self.win_within(plies, ply).map_or(Score::DRAW, |win| -win)
    }

    /// Gives the frame's moves their logits: the policy's, moved by what has worked in this search.
    pub(super) fn rank_moves(&mut self, ply: usize, depth: Depth) {
        let Workspace { evaluator, history, patterns, frames, kernels, .. } = &mut *self.space;
        let (threat, Frame { moves, killer, .. }) = (frames[ply + 1].killer, &mut frames[ply]);
        moves.logits.clear();
        let extras = [
            (*killer, self.parameters.killer_bonus),
            (threat, self.parameters.killer_bonus_of_opponent),
            (history.reply(&self.board, 0), self.parameters.counter_move_bonus),
            (history.reply(&self.board, 1), self.parameters.follow_up_bonus),
        ];
        // Lent to the history for the call, which costs less than testing every move against them.
        let lend = |bonuses: &mut Bonuses, sign: i32| {
            for (square, bonus) in extras {
                square.inspect(|square| bonuses[square.index()] += (sign * bonus) as i16);
            }
        };
        let bonuses = &mut history.bonuses[self.board.to_move() as usize];
        lend(bonuses, 1);
        let reach = self.parameters.policy_reach + self.parameters.policy_reach_per_ply * depth.max(0) / PLY;
        let (mover, parameters) = (self.board.to_move(), self.parameters);
        let by_cell = |cell: &Cell| patterns.bonus(pattern(mover, cell), parameters);
        evaluator.advised_policy(&self.board, &moves.squares, &Advice { bonuses, reach, by_cell }, &mut moves.logits);
        lend(bonuses, -1);
        kernels.run(
            #[inline(always)]
            |_| moves.seal(),
        );
    }

    /// Makes this ply's principal variation the move and then the next ply's.
    pub(super) fn update_pv(&mut self, ply: usize, square: Square) {
        if let [frame, next, ..] = &mut self.space.frames[ply..] {
            frame.principal_variation.clear();
            frame.principal_variation.push(square);
            frame.principal_variation.extend_from_slice(&next.principal_variation);
        }
    }
}
