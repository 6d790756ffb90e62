//! Iterative deepening over the root's moves.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::node::{Node, NodeKind};
use super::searcher::Searcher;
use super::time_manager::Stability;
use super::vcf::Look;
use super::{MAX_DEPTH, PLY};
use crate::board::{Rank, Square};
use crate::eval::{LOGIT, Outlook, Score};

/// Once the result is forced, this many more iterations look for a quicker win or a longer defence.
const ITERATIONS_AFTER_A_PROOF: u32 = 4;

/// A first move, and what the search has learned of it.
#[derive(Clone, Debug)]
pub(crate) struct RootMove {
    /// The move itself and the play expected after it.
    pub(crate) line: Vec<Square>,
    /// From the last time that the move was among the best.
    pub(crate) score: Score,
    /// The last iteration in which it was searched, and the score or bound that came back.
    latest: (u32, Score),
    /// The policy's, and less once the move has been the best.
    surprise: i32,
    /// The least that it scores, once it is proven to win.
    pub(super) proven_win: Option<Score>,
    /// The best that it can score, once it is proven to lose.
    proven_loss: Option<Score>,
    nodes: u64,
}

/// Told of the best moves after each iteration.
type Reporter<'a, S> = &'a mut dyn FnMut(&S, &[RootMove]);

impl Searcher<'_> {
    /// Known wins, the quickest first; then the transposition table's move; then the rest in the policy's order.
    pub(super) fn rank_root(&mut self, squares: &[Square]) -> Vec<RootMove> {
        let Outlook { value: score, risk } = self.space.evaluator.outlook(&self.board);
        self.space.frames.iter_mut().for_each(|frame| frame.killer = None);
        let frame = &mut self.space.frames[0];
        // With this surprise, no first move is favoured in its evaluation.
        (frame.static_eval, frame.risk, frame.surprise) = (Some(score), risk, LOGIT);
        squares.clone_into(&mut self.space.frames[0].moves.squares);
        self.rank_moves(0, self.depth_of(MAX_DEPTH));
        let mut moves: Vec<_> = std::iter::from_fn(|| self.space.frames[0].moves.next())
            .map(|choice| RootMove {
                line: vec![choice.square],
                score,
                latest: (0, score),
                surprise: choice.surprise,
                proven_win: None,
                proven_loss: None,
                nodes: 0,
            })
            .collect();
        let tt_move = self.shared.table.probe(self.board.key(), 0).and_then(|entry| entry.best);
        self.mark_known_wins(&mut moves, Look::Thorough);
        moves.sort_by_key(|root| (Reverse(root.proven_win), Some(root.line[0]) != tt_move));
        moves
    }

    /// Leaves the best moves first. Only the main thread has a `report`, and only it decides when to end.
    pub(super) fn deepen(&mut self, moves: &mut [RootMove], mut report: Option<Reporter<Self>>) {
        let (task, mut stability, mut iterations_since_proof) = (self.shared.task, Stability::default(), 0);
        let lines = task.lines.clamp(1, moves.len());
        self.owes_win = report.is_some() && task.promised.is_some_and(|promised| moves[0].score < promised);
        for depth in 1..=MAX_DEPTH {
            // A helper that has fallen behind catches up.
            if depth <= self.shared.depth.load(Relaxed) {
                continue;
            }
            // A short search cannot spare the nodes of a wide VCF.
            if self.looks_wide_at(self.depth_of(depth)) && !self.looks_wide_at(self.depth_of(depth - 1)) {
                self.mark_known_wins(moves, Look::Wide);
            }
            for line in 0..lines {
                self.search_aspiring(&mut moves[line..], depth);
                if self.aborted {
                    moves[..lines].sort_by_key(|root| Reverse(root.score));
                    return;
                }
            }
            moves[..lines].sort_by_key(|root| Reverse(root.score));
            self.finished_depth = depth;
            self.owes_win &= task.promised.is_some_and(|promised| moves[0].score < promised);
            // A caller in a hurry plays the first report that it gets, so none comes while a promised win is missing.
            if self.owes_win && !self.is_over() {
                continue;
            }
            let is_last = task.depth.is_some_and(|limit| depth >= limit);
            let Some(report) = &mut report else { if is_last { return } else { continue } };
            self.shared.depth.store(depth, Relaxed);
            report(self, &moves[..lines]);

            let best = &moves[0];
            iterations_since_proof = if best.score.is_forced() { iterations_since_proof + 1 } else { 0 };
            let effort = best.nodes as f64 / self.nodes.max(1) as f64;
            let instability = stability.record(best.line[0], best.score, effort, self.parameters);
            let has_time = task.time.is_none_or(|time| time.has_time_to_deepen(instability));
            let has_nodes = task.soft_nodes.is_none_or(|limit| self.nodes < limit && !best.score.is_forced());
            if is_last || !has_time || !has_nodes || self.is_over() || self.is_settled(moves, iterations_since_proof) {
                return;
            }
        }
    }

    fn is_settled(&self, moves: &[RootMove], iterations_since_proof: u32) -> bool {
        let is_proven = |root: &RootMove| {
            let plies = root.score.forced_plies().map(i32::unsigned_abs);
            plies.is_some_and(|plies| plies <= 3 || iterations_since_proof > ITERATIONS_AFTER_A_PROOF)
        };
        let is_only_move = !moves[0].score.is_forced() && moves[1..].iter().all(|root| root.proven_loss.is_some());
        moves.iter().take(self.shared.task.lines.max(1)).all(is_proven)
            || is_only_move && !self.shared.task.scores_forced_moves
            || self.finished_depth as usize > 2 * self.room() + 8
    }

    /// Brings the best of `moves` to the front, trying an aspiration window around the last score first.
    fn search_aspiring(&mut self, moves: &mut [RootMove], depth: u32) {
        let (mut margin, expected) = (self.parameters.aspiration, moves[0].score);
        let mut node = Node {
            alpha: -Score::INFINITE,
            beta: Score::INFINITE,
            depth: self.depth_of(depth),
            ply: 0,
            kind: NodeKind::Pv,
        };
        let least_depth = (node.depth - 3 * PLY).max(PLY);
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
                // A move that fails high is likely to be played whatever its exact score is.
                node.depth = (node.depth - self.parameters.aspiration_reduction).max(least_depth);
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
            if searched > 0 && best_score > -Score::HOPELESS && self.prunes_at_root(root, node) {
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
            root.latest = (self.finished_depth + 1, score);
            if score.is_loss() && score < node.beta {
                root.proven_loss = Some(score);
            }
            if score > node.alpha {
                (node.alpha, root.score) = (score, score);
                root.proven_win = Some(score).filter(|score| score.is_win());
                root.surprise = root.surprise * self.parameters.root_surprise_kept / 64;
                // A fail high brings no line, so the last one stands, should time run out before the wider search.
                if score < node.beta || score.is_forced() {
                    root.line.truncate(1);
                    root.line.extend_from_slice(&self.space.frames[1].principal_variation);
                }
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

    /// Policy pruning. It spares the moves that may win outright, which a network never sees in training, and all
    /// moves while a promised win is missing.
    fn prunes_at_root(&self, root: &RootMove, node: Node) -> bool {
        let rank = self.board.cell(root.line[0]).rank(self.board.to_move());
        let may_win = root.proven_win.is_some() || rank >= Rank::FourThree || rank == Rank::DoubleThree;
        let limit = self.parameters.policy_pruning_limit(node) + self.parameters.policy_limit_at_root;
        root.surprise > limit && !may_win && !self.owes_win
    }

    fn search_root_move(&mut self, root: &RootMove, node: Node, searched: u32) -> Score {
        let square = root.line[0];
        self.space.frames[1].principal_variation.clear();
        if self.board.cell(square).rank(self.board.to_move()) == Rank::Five {
            return Score::win_in(1);
        }
        let reduction = (searched > 0).then(|| {
            self.parameters.late_move_reduction(node, root.surprise, searched) + self.parameters.reduction_at_root
        });
        let score = self.search_move(node, square, node.depth - PLY, reduction);
        // A shallow search may not get to the end of a win that a deeper one has proven.
        let Some(win) = root.proven_win.filter(|&win| win > score) else { return score };
        root.line[1..].clone_into(&mut self.space.frames[1].principal_variation);
        win
    }

    pub(super) fn alternatives(&self, moves: &[RootMove]) -> Vec<(Square, Score)> {
        let is_fresh = |root: &&RootMove| root.latest.0 >= self.finished_depth;
        moves[1..].iter().filter(is_fresh).map(|root| (root.line[0], root.latest.1)).collect()
    }
}
