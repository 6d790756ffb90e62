//! Principal-variation search below the root, up to the point where a node must try its moves.

use super::searcher::Searcher;
use super::transposition::{Bound, Entry};
use super::vcf::Look;
use super::{Depth, MAX_PLY};
use crate::board::{Rank, Situation, Square};
use crate::eval::{LOGIT, Outlook, Score};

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

/// What the evaluation says of a node.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    /// The network's own, which the transposition table keeps.
    pub(super) raw: Outlook,
    /// The static evaluation: the same with the correction history, and smoothed along the line.
    pub(super) corrected: Score,
    /// How much that has risen since the mover's last turn, within limits: "improving", by degrees.
    pub(super) trend: i32,
    /// How much better the last move looks now than the position before it did, within limits.
    pub(super) swing: i32,
    /// The mover's fours that build something more, and the opponent's, within limits. They make a position sharp.
    pub(super) fours: [i32; 2],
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
            && self.is_cut_by(entry, node)
        {
            return entry.score;
        }
        if self.may_hold_a_trap(node, entry)
            && let Some(win) = self.claim_vcf(node)
        {
            return win;
        }
        let evaluation = self.evaluate(node.ply, entry);
        // A search changes little in a quiet position, so depth is better spent on a sharp one.
        let asked_depth = node.depth;
        if !node.is_pv() {
            node.depth += self.parameters.depth_per_risk * evaluation.raw.risk.spread() / 8
                + self.parameters.depth_per_swing * evaluation.swing / 256;
        }
        let score = self.decide_without_moves(node, evaluation, entry);
        let score = score.unwrap_or_else(|| self.search_moves(node, asked_depth, evaluation, entry));
        match entry {
            Some(proof) if proof.proves_more_than(score) => self.claim_proof(node, proof),
            _ => score,
        }
    }

    /// An entry that is too shallow still cuts off if it clears the window by a margin: ProbCut, with no search.
    fn is_cut_by(&self, entry: Entry, node: Node) -> bool {
        if entry.depth >= node.depth || entry.is_proof() {
            return entry.decides(node.alpha, node.beta);
        }
        let margin = self.parameters.probcut_margin(node, entry);
        let is_clear = entry.score <= node.alpha - margin || entry.score >= node.beta + margin;
        is_clear && entry.depth > 0 && !node.beta.is_forced() && entry.decides(node.alpha, node.beta)
    }

    fn evaluate(&mut self, ply: usize, entry: Option<Entry>) -> Evaluation {
        let raw =
            entry.and_then(|entry| entry.static_eval).unwrap_or_else(|| self.space.evaluator.outlook(&self.board));
        let (parameters, parent) = (self.parameters, &self.space.frames[ply - 1]);
        let tempo = parameters.tempo
            + parameters.tempo_per_risk * raw.risk.spread() / 8
            + parameters.tempo_per_surprise * (parent.surprise.min(4 * LOGIT) - LOGIT) / LOGIT;
        let corrected = raw.value + tempo + self.space.corrections.of(&self.board, parameters);
        // The position a move ago is much the same, so its evaluation is a second opinion, and the errors partly cancel.
        let swing = parent.static_eval.map_or(0, |parent| (-parent - corrected).clamp(-256, 256));
        let share = parameters.eval_from_parent
            + parameters.eval_from_parent_upwards * i32::from(swing > 0)
            + parameters.eval_from_parent_per_risk * (raw.risk.spread() - parent.risk.spread()) / 8;
        let corrected = corrected + swing * share / 64;
        let frame = &mut self.space.frames[ply];
        (frame.static_eval, frame.risk) = (Some(corrected), raw.risk);
        let before = ply.checked_sub(2).and_then(|ply| self.space.frames[ply].static_eval);
        let trend = before.map_or(0, |before| (corrected - before).clamp(-256, 256));
        let fours = |color| self.board.ranked(color, Rank::FourPlus).count().min(4).into();
        let mover = self.board.to_move();
        Evaluation { raw, corrected, trend, swing, fours: [fours(mover), fours(mover.opponent())] }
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

    /// Whether White in Renju looks for a VCF before anything else, since the policy prunes many traps. An entry shows
    /// that the look was made before.
    fn may_hold_a_trap(&self, node: Node, entry: Option<Entry>) -> bool {
        let was_wide = entry.is_some_and(|entry| self.looks_wide_at(entry.depth));
        entry.is_none() && self.board.has_bait() || self.looks_wide_at(node.depth) && !was_wide
    }

    fn claim_vcf(&mut self, node: Node) -> Option<Score> {
        let (score, four) = self.vcf(node.ply, self.look_at(node.depth))?;
        if node.is_pv() {
            self.space.frames[node.ply].principal_variation.push(four);
        }
        Some(score)
    }

    /// The forced reply to a four is extended: it is played even at the leaves, with no probe or evaluation.
    fn block_four(&mut self, mut node: Node) -> Score {
        let mut best = self.loss_within(2, node.ply);
        let frame = &mut self.space.frames[node.ply];
        (frame.static_eval, frame.surprise) = (None, 0);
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
    fn decide_without_moves(&mut self, node: Node, evaluation: Evaluation, entry: Option<Entry>) -> Option<Score> {
        let static_eval = evaluation.corrected;
        let estimate = match entry {
            Some(entry) if entry.decides(static_eval, static_eval) && !entry.score.is_forced() => entry.score,
            _ => static_eval,
        };
        let is_threatened = self.board.is_threatened();
        let past_horizon = self.parameters.defence_past_horizon * i32::from(is_threatened)
            + self.parameters.risk_past_horizon * evaluation.raw.risk.spread() / 8;
        let is_leaf = node.depth <= -past_horizon;
        let may_prune = !node.is_pv() && !node.alpha.is_win() && !node.beta.is_loss();
        let is_high = if is_leaf {
            estimate >= node.beta
        } else {
            let margin = self.parameters.reverse_futility_margin(node, is_threatened, evaluation);
            may_prune && estimate - margin >= node.beta
        };
        let is_low = is_leaf
            || may_prune && estimate + self.parameters.razoring_margin(node, is_threatened, evaluation) <= node.alpha;
        if !is_high && !is_low {
            return None;
        }
        if let Some(proof) = entry.filter(Entry::is_proof) {
            return Some(self.claim_proof(node, proof));
        }
        let is_thorough = self.look_at(node.depth) >= Look::Thorough;
        let needs_vcf = !is_high && (is_thorough || entry.is_none_or(|entry| !entry.lacks_vcf));
        if needs_vcf && let Some(win) = self.claim_vcf(node) {
            return Some(win);
        }
        if entry.is_none() || needs_vcf {
            let static_eval = Some(evaluation.raw);
            let bare =
                Entry { score: estimate, static_eval, best: None, depth: 0, bound: Bound::None, lacks_vcf: false };
            self.shared.table.store(
                self.board.key(),
                node.ply,
                Entry { lacks_vcf: needs_vcf, ..entry.unwrap_or(bare) },
            );
        }
        if is_high && !is_leaf && !node.beta.is_forced() {
            // No search backs the margin, so only part of it is claimed.
            return Some(estimate - (estimate - node.beta) * self.parameters.futility_caution / 64);
        }
        Some(estimate)
    }
}
