//! Principal-variation search below the root, up to the point where a node must try its moves.

use super::searcher::Searcher;
use super::transposition::{Bound, Entry};
use super::{Depth, MAX_PLY};
use crate::board::{Situation, Square};
use crate::eval::Score;

/// What is asked of a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) ply: usize,
    pub(super) kind: NodeKind,
}

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeKind {
    /// On the principal variation, with an open window.
    Pv,
    /// Some move should reach beta.
    Cut,
    /// No move should pass alpha.
    All,
}

impl Node {
    pub(super) fn is_pv(self) -> bool {
        self.kind == NodeKind::Pv
    }

    /// The position after the first move, with the same window.
    pub(super) fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            NodeKind::Pv => NodeKind::Pv,
            NodeKind::Cut => NodeKind::All,
            NodeKind::All => NodeKind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, kind }
    }

    /// The position after a later move, with a null window that asks only whether it passes alpha.
    pub(super) fn null_window(self, depth: Depth) -> Self {
        Self { alpha: -self.alpha - 1, beta: -self.alpha, depth, ply: self.ply + 1, kind: NodeKind::Cut }
    }
}

impl Searcher<'_> {
    pub(super) fn search(&mut self, mut node: Node) -> Score {
        if node.is_pv() {
            self.space.frames[node.ply].principal_variation.clear();
        }
        if self.room() == 0 || self.aborted || node.ply >= MAX_PLY {
            return Score::DRAW;
        }
        match self.board.situation() {
            Situation::Won { first, plies } => return self.claim_static_win(node, first, plies),
            Situation::FacingFour => return self.block_four(node),
            Situation::Open => {}
        }

        // Mate-distance pruning: no five comes sooner than three plies from an open position.
        node.alpha = node.alpha.max(Score::loss_in(node.ply + 4));
        node.beta = node.beta.min(Score::win_in(node.ply + 3));
        if node.alpha >= node.beta {
            return node.alpha;
        }

        let entry = self.shared.table.probe(self.board.key(), node.ply);
        if let Some(entry) = entry
            && !node.is_pv()
            && (entry.depth >= node.depth || entry.is_proof())
            && entry.decides(node.alpha, node.beta)
        {
            return entry.score;
        }
        let static_eval = entry.and_then(|entry| entry.static_eval);
        let static_eval = static_eval.unwrap_or_else(|| self.space.evaluator.value(&self.board));
        let score = self.decide_without_moves(node, static_eval, entry);
        let score = score.unwrap_or_else(|| self.search_moves(node, static_eval, entry));
        match entry {
            Some(proof) if proof.proves_more_than(score) => self.claim_proof(node, proof),
            _ => score,
        }
    }

    /// A shallow search may not get to the end of a result that a deeper one has proven.
    fn claim_proof(&mut self, node: Node, proof: Entry) -> Score {
        if node.is_pv() {
            let variation = &mut self.space.frames[node.ply].principal_variation;
            variation.clear();
            variation.extend(proof.best.filter(|&square| self.board.cell(square).is_free()));
        }
        proof.score
    }

    fn claim_static_win(&mut self, node: Node, first: Square, plies: usize) -> Score {
        if node.is_pv() {
            self.space.frames[node.ply].principal_variation.push(first);
        }
        self.win_within(plies, node.ply).unwrap_or(Score::DRAW)
    }

    /// The forced reply to a four is extended: it is played even at the leaves, with no probe or evaluation.
    fn block_four(&mut self, mut node: Node) -> Score {
        let mut best = self.loss_within(2, node.ply);
        for block in self.board.blocks() {
            self.shared.table.prefetch(self.board.key_after(block));
            self.make(block);
            let score = -self.search(node.child(node.depth - self.parameters.block_cost));
            self.board.unmake();
            best = best.max(score);
            if score > node.alpha && node.is_pv() {
                self.update_pv(node.ply, block);
            }
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        best
    }

    /// Settles a leaf by standing pat or by a VCF, which is this game's quiescence search. An inner node far above its
    /// window is settled by reverse futility pruning, and one far below it by razoring.
    fn decide_without_moves(&mut self, node: Node, static_eval: Score, entry: Option<Entry>) -> Option<Score> {
        let estimate = match entry {
            Some(entry) if entry.decides(static_eval, static_eval) && !entry.score.is_forced() => entry.score,
            _ => static_eval,
        };
        let is_threatened = self.board.is_threatened();
        let is_leaf = node.depth <= -self.parameters.defence_past_horizon * i32::from(is_threatened);
        let may_prune = !node.is_pv() && !node.alpha.is_win() && !node.beta.is_loss();
        let is_high = if is_leaf {
            estimate >= node.beta
        } else {
            may_prune && estimate - self.parameters.reverse_futility_margin(node, is_threatened) >= node.beta
        };
        let is_low = is_leaf || may_prune && estimate + self.parameters.razoring_margin(node) <= node.alpha;
        if !is_high && !is_low {
            return None;
        }
        if let Some(proof) = entry.filter(Entry::is_proof) {
            return Some(self.claim_proof(node, proof));
        }
        if !is_high && let Some((score, four)) = self.vcf(node.ply) {
            if node.is_pv() {
                self.space.frames[node.ply].principal_variation.push(four);
            }
            return Some(score);
        }
        if entry.is_none() {
            let static_eval = Some(static_eval);
            let entry = Entry { score: estimate, static_eval, best: None, depth: 0, bound: Bound::None };
            self.shared.table.store(self.board.key(), node.ply, entry);
        }
        if is_high && !is_leaf && !node.beta.is_forced() {
            // No search backs the margin, so only part of it is claimed.
            return Some(estimate - (estimate - node.beta) * self.parameters.futility_caution / 64);
        }
        Some(estimate)
    }
}
