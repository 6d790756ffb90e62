//! Iterative deepening over the root's moves.

use std::cmp::Reverse;

use super::node::{Node, NodeKind};
use super::searcher::Searcher;
use super::{Depth, MAX_DEPTH, PLY};
use crate::board::{Rank, Square};
use crate::eval::Score;

/// Once the result is forced, this many more iterations look for a quicker win or a longer defence.
const ITERATIONS_AFTER_A_PROOF: u32 = 4;

/// A first move, and what the search has learned of it.
#[derive(Clone, Debug)]
pub(crate) struct RootMove {
    /// The move itself and the play expected after it.
    pub(crate) line: Vec<Square>,
    /// From the last time that the move was among the best.
    pub(crate) score: Score,
    surprise: i32,
    /// The best that it can score, once it is proven to lose.
    proven_loss: Option<Score>,
    nodes: u64,
}

/// Told of the best moves after each iteration.
type Reporter<'a, W> = &'a mut dyn FnMut(&W, &[RootMove]);

/// What the iterations so far say about how settled the best move is.
#[derive(Default)]
struct Trend {
    best: Option<(Square, Score)>,
    /// The changes of the best move, the older ones counting less.
    changes: f64,
    iterations_since_proof: u32,
}

impl Trend {
    /// Returns the factor for the time plan's soft limit.
    fn record(&mut self, best: &RootMove, all_nodes: u64) -> f64 {
        let (square, score) = self.best.replace((best.line[0], best.score)).unwrap_or((best.line[0], best.score));
        self.changes = 0.6 * self.changes + f64::from(square != best.line[0]);
        self.iterations_since_proof = if best.score.is_forced() { self.iterations_since_proof + 1 } else { 0 };
        let fall = (1.0 + f64::from(score - best.score) / 150.0).clamp(0.85, 1.6);
        let effort_elsewhere = 1.0 - best.nodes as f64 / all_nodes.max(1) as f64;
        fall * (0.85 + 0.5 * self.changes) * (0.6 + 1.1 * effort_elsewhere)
    }
}

impl Searcher<'_> {
    /// The moves in the policy's order, each with the static score.
    pub(super) fn rank_root(&mut self, squares: &[Square]) -> Vec<RootMove> {
        let score = self.space.evaluator.value(&self.board);
        self.space.frames.iter_mut().for_each(|frame| frame.killer = None);
        squares.clone_into(&mut self.space.frames[0].moves.squares);
        self.rank_moves(0);
        let mut moves: Vec<_> = std::iter::from_fn(|| self.space.frames[0].moves.next())
            .map(|choice| RootMove {
                line: vec![choice.square],
                score,
                surprise: choice.surprise,
                proven_loss: None,
                nodes: 0,
            })
            .collect();
        let known = self.shared.table.probe(self.board.key(), 0).and_then(|entry| entry.best);
        let wins = |square| self.board.cell(square).rank(self.board.to_move()) == Rank::Five;
        moves.sort_by_key(|root| (!wins(root.line[0]), Some(root.line[0]) != known));
        moves
    }

    /// The win that an earlier search has proven from here, if its first move is among these.
    pub(super) fn known_win(&self, moves: &[RootMove]) -> Option<RootMove> {
        let entry =
            self.shared.table.probe(self.board.key(), 0).filter(|entry| entry.is_proof() && entry.score.is_win())?;
        let root = moves.iter().find(|root| Some(root.line[0]) == entry.best)?;
        Some(RootMove { score: entry.score, ..root.clone() })
    }

    /// Leaves the best moves first. Only the main thread has a `report`, and only it decides when to end.
    pub(super) fn deepen(&mut self, moves: &mut [RootMove], mut report: Option<Reporter<Self>>) {
        let (task, mut trend) = (self.shared.task, Trend::default());
        let lines = task.lines.clamp(1, moves.len());
        for depth in 1..=task.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            for line in 0..lines {
                self.search_aspiring(&mut moves[line..], depth);
                if self.aborted {
                    moves[..lines].sort_by_key(|root| Reverse(root.score));
                    return;
                }
            }
            moves[..lines].sort_by_key(|root| Reverse(root.score));
            self.finished_depth = depth;
            let Some(report) = &mut report else { continue };
            report(self, &moves[..lines]);
            let instability = trend.record(&moves[0], self.nodes);
            let has_time = task.clock.is_none_or(|clock| clock.has_time_to_deepen(instability));
            if !has_time || self.shared.is_over() || self.is_settled(moves, lines, &trend) {
                return;
            }
        }
    }

    fn is_settled(&self, moves: &[RootMove], lines: usize, trend: &Trend) -> bool {
        let is_proven = |root: &RootMove| {
            let plies = root.score.forced_plies().map(i32::unsigned_abs);
            plies.is_some_and(|plies| plies <= 3 || trend.iterations_since_proof > ITERATIONS_AFTER_A_PROOF)
        };
        let is_only_move = !moves[0].score.is_forced() && moves[1..].iter().all(|root| root.proven_loss.is_some());
        moves[..lines].iter().all(is_proven)
            || is_only_move && !self.shared.task.scores_forced_moves
            || self.finished_depth as usize > 2 * self.room() + 8
    }

    /// Brings the best of `moves` to the front, trying an aspiration window around the last score first.
    fn search_aspiring(&mut self, moves: &mut [RootMove], depth: u32) {
        let (mut margin, expected) = (self.parameters.aspiration, moves[0].score);
        let mut node = Node {
            alpha: -Score::INFINITE,
            beta: Score::INFINITE,
            depth: depth as Depth * PLY,
            ply: 0,
            kind: NodeKind::Pv,
        };
        if depth > 3 && !expected.is_forced() {
            margin += (expected - Score::DRAW).abs() / 12;
            (node.alpha, node.beta) = (expected - margin, expected + margin);
        }
        loop {
            let score = self.search_root(moves, node);
            margin *= 2;
            if self.aborted {
                return;
            } else if score <= node.alpha {
                node.alpha = if score.is_forced() { -Score::INFINITE } else { (score - margin).max(-Score::INFINITE) };
            } else if score >= node.beta {
                node.beta = if score.is_forced() { Score::INFINITE } else { (score + margin).min(Score::INFINITE) };
            } else {
                return;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> Score {
        let (mut best_score, mut searched) = (-Score::INFINITE, 0);
        for index in 0..moves.len() {
            let root = &mut moves[index];
            if let Some(loss) = root.proven_loss.filter(|&loss| loss <= node.alpha) {
                best_score = best_score.max(loss);
                continue;
            }
            if searched > 0
                && best_score > -Score::HOPELESS
                && root.surprise > self.parameters.policy_pruning_limit(node) + self.parameters.policy_limit_at_root
            {
                continue;
            }
            let nodes_before = self.nodes;
            let score = self.search_root_move(root, node, searched);
            root.nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            searched += 1;
            best_score = best_score.max(score);
            if score.is_loss() && score < node.beta {
                root.proven_loss = Some(score);
            }
            if score > node.alpha {
                (node.alpha, root.score) = (score, score);
                root.line.truncate(1);
                root.line.extend_from_slice(&self.space.frames[1].principal_variation);
                moves[..=index].rotate_right(1);
                if score >= node.beta {
                    break;
                }
            }
        }
        // Should time run out before the wider search, a move that is known to lose must not be left in front.
        if moves[0].proven_loss.is_some()
            && let Some(hope) = moves.iter().position(|root| root.proven_loss.is_none())
        {
            moves[..=hope].rotate_right(1);
        }
        best_score
    }

    fn search_root_move(&mut self, root: &RootMove, node: Node, searched: u32) -> Score {
        let square = root.line[0];
        self.space.frames[1].principal_variation.clear();
        if self.board.cell(square).rank(self.board.to_move()) == Rank::Five {
            return Score::win_in(1);
        }
        let reduction = (searched > 0).then(|| self.parameters.late_move_reduction(node, root.surprise, searched));
        self.search_move(node, square, node.depth - PLY, reduction)
    }
}
