//! Principal-variation search below the root, up to the point where a node must try its moves.

use super::parameters as tuned;
use super::searcher::Searcher;
use super::transposition::{Bound, Entry};
use super::{Depth, MAX_PLY, PLY};
use crate::board::{Situation, Square};
use crate::eval::Score;

/// What is asked of a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) ply: usize,
    pub(super) kind: Kind,
}

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// On the best line, with an open window.
    Principal,
    /// Some move should reach beta.
    Cut,
    /// No move should pass alpha.
    All,
}

impl Node {
    pub(super) fn is_principal(self) -> bool {
        self.kind == Kind::Principal
    }

    fn cut_margin(self, is_threatened: bool) -> i32 {
        let margin = tuned::cut_margin()
            + tuned::cut_margin_per_ply() * self.depth.max(0) / PLY
            + tuned::cut_margin_threatened() * i32::from(is_threatened)
            + tuned::cut_margin_at_all_node() * i32::from(self.kind == Kind::All);
        self.widened(margin)
    }

    fn razor_margin(self) -> i32 {
        self.widened(tuned::razor_margin() + tuned::razor_margin_per_ply() * self.depth.max(0) / PLY)
    }

    /// Scores swing more in a lopsided game.
    fn widened(self, margin: i32) -> i32 {
        let lead = (self.beta - Score::DRAW).abs().min(2_000);
        (margin + margin * lead / 64 * tuned::margin_growth() / 1_000).max(0)
    }

    /// The position after the first move, with the same window.
    pub(super) fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, kind }
    }

    /// The position after a later move, asked only whether it passes alpha.
    pub(super) fn scout(self, depth: Depth) -> Self {
        Self { alpha: -self.alpha - 1, beta: -self.alpha, depth, ply: self.ply + 1, kind: Kind::Cut }
    }
}

impl Searcher<'_> {
    pub(super) fn search(&mut self, mut node: Node) -> Score {
        if node.is_principal() {
            self.space.frames[node.ply].principal_line.clear();
        }
        if self.room() == 0 || self.aborted || node.ply >= MAX_PLY {
            return Score::DRAW;
        }
        match self.board.situation() {
            Situation::Won { first, plies } => return self.claim_static_win(node, first, plies),
            Situation::FacingFour => return self.block_four(node),
            Situation::Open => {}
        }

        // No five comes sooner than three plies from an open position.
        node.alpha = node.alpha.max(Score::loss_in(node.ply + 4));
        node.beta = node.beta.min(Score::win_in(node.ply + 3));
        if node.alpha >= node.beta {
            return node.alpha;
        }

        let entry = self.shared.table.probe(self.board.key(), node.ply);
        if let Some(entry) = entry
            && !node.is_principal()
            && (entry.depth >= node.depth || entry.is_proof())
            && entry.decides(node.alpha, node.beta)
        {
            return entry.score;
        }
        let static_score = entry.map_or_else(|| self.space.evaluator.value(&self.board), |entry| entry.static_score);
        self.decide_without_moves(node, static_score, entry)
            .unwrap_or_else(|| self.search_moves(node, static_score, entry))
    }

    fn claim_static_win(&mut self, node: Node, first: Square, plies: usize) -> Score {
        if node.is_principal() {
            self.space.frames[node.ply].principal_line.push(first);
        }
        self.win_within(plies, node.ply).unwrap_or(Score::DRAW)
    }

    /// A forced reply is played even at the leaves, and needs neither the table nor a static score.
    fn block_four(&mut self, mut node: Node) -> Score {
        let mut best = self.loss_within(2, node.ply);
        for block in self.board.blocks() {
            self.shared.table.prefetch(self.board.key_after(block));
            self.make(block);
            let score = -self.search(node.child(node.depth - tuned::block_cost()));
            self.board.unmake();
            best = best.max(score);
            if score > node.alpha && node.is_principal() {
                self.extend_line(node.ply, block);
            }
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        best
    }

    /// Settles a leaf, and a node whose score lies so far outside the window that its depth would hardly bring it back.
    fn decide_without_moves(&mut self, node: Node, static_score: Score, entry: Option<Entry>) -> Option<Score> {
        let estimate = match entry {
            Some(entry) if entry.decides(static_score, static_score) && !entry.score.is_forced() => entry.score,
            _ => static_score,
        };
        let is_threatened = self.board.is_threatened();
        let is_leaf = node.depth <= -tuned::defence_past_horizon() * i32::from(is_threatened);
        let may_prune = !node.is_principal() && !node.alpha.is_win() && !node.beta.is_loss();
        let is_high = if is_leaf {
            estimate >= node.beta
        } else {
            may_prune && estimate - node.cut_margin(is_threatened) >= node.beta
        };
        let is_low = is_leaf || may_prune && estimate + node.razor_margin() <= node.alpha;
        if !is_high && !is_low {
            return None;
        }
        let mut result = Entry { score: estimate, static_score, best: None, depth: 0, bound: Bound::None };
        if let Some(proof) = entry.filter(Entry::is_proof) {
            return Some(proof.score);
        }
        if !is_high && let Some((score, four)) = self.win_by_fours(node.ply) {
            result = Entry { score, best: Some(four), bound: Bound::Lower, ..result };
            if node.is_principal() {
                self.space.frames[node.ply].principal_line.push(four);
            }
        }
        if entry.is_none() || result.is_proof() {
            self.shared.table.store(self.board.key(), node.ply, result);
        }
        if is_high && !is_leaf && !node.beta.is_forced() {
            // No search backs the margin, so only part of it is claimed.
            return Some(result.score - (result.score - node.beta) * tuned::cut_caution().clamp(0, 64) / 64);
        }
        Some(result.score)
    }
}
