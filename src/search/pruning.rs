//! The formulas of forward pruning and late-move reduction. None of them can produce a forced score.

use super::node::{Evaluation, Node, NodeKind};
use super::ordering::log2;
use super::transposition::Entry;
use super::{Depth, PLY, Parameters};
use crate::eval::{LOGIT, Score};

/// `growth` is in 64ths for every eight levels of risk.
fn grown(margin: i32, growth: i32, levels: i32) -> i32 {
    margin + margin * growth * levels / (64 * 8)
}

impl Parameters {
    /// Reverse futility pruning: a static evaluation this far above beta would seldom be brought back by a search.
    pub(super) fn reverse_futility_margin(&self, node: Node, is_threatened: bool, evaluation: Evaluation) -> i32 {
        let margin = self.futility_margin
            + self.futility_margin_per_ply * node.depth.max(0) / PLY
            + self.futility_margin_threatened * i32::from(is_threatened)
            + self.futility_margin_at_all_node * i32::from(node.kind == NodeKind::All)
            + self.futility_margin_per_trend * evaluation.trend / 256
            + self.futility_margin_per_swing * evaluation.swing / 256
            + self.futility_margin_per_four * evaluation.fours[1];
        let fall = evaluation.raw.risk.fall;
        self.widened(
            grown(margin, self.futility_growth_per_fall, fall) + self.futility_margin_per_fall * fall / 8,
            node,
        )
    }

    /// ProbCut: an entry this far outside the window would seldom be brought back by the depth that it lacks.
    pub(super) fn probcut_margin(&self, node: Node, entry: Entry) -> i32 {
        let margin = self.probcut_margin + self.probcut_margin_per_ply * (node.depth - entry.depth) / PLY;
        let spread = entry.static_eval.map_or(0, |outlook| outlook.risk.spread());
        self.widened(grown(margin, self.probcut_growth_per_risk, spread), node)
    }

    /// Razoring: this far below alpha, only a VCF is likely to save the node.
    pub(super) fn razoring_margin(&self, node: Node, is_threatened: bool, evaluation: Evaluation) -> i32 {
        let margin = self.razor_margin
            + self.razor_margin_per_ply * node.depth.max(0) / PLY
            + self.razor_margin_threatened * i32::from(is_threatened)
            + self.razor_margin_per_four * evaluation.fours[0];
        self.widened(grown(margin, self.razor_growth_per_rise, evaluation.raw.risk.rise), node)
    }

    /// Scores swing more in a lopsided game.
    fn widened(&self, margin: i32, node: Node) -> i32 {
        let lead = (node.beta - Score::DRAW).abs().min(2_000);
        (margin + margin * lead / 64 * self.margin_growth / 1_000).max(0)
    }

    /// Late-move pruning: the moves that a node searches before it skips the rest.
    pub(super) fn late_move_limit(&self, node: Node) -> i32 {
        (self.late_move_count + self.late_move_count_per_ply * node.depth / PLY) / 16
    }

    /// Policy pruning: a move with more surprise than this is skipped.
    pub(super) fn policy_pruning_limit(&self, node: Node) -> i32 {
        self.policy_limit
            + self.policy_limit_per_ply * node.depth / PLY
            + self.policy_limit_at_pv_node * i32::from(node.is_pv())
            + self.policy_limit_at_cut_node * i32::from(node.kind == NodeKind::Cut)
    }

    /// Late-move reduction: the depth that a move loses for being unlikely and late.
    pub(super) fn late_move_reduction(&self, node: Node, surprise: i32, searched: u32) -> Depth {
        let log_depth = log2((node.depth.max(0) + PLY) as u32) - log2(PLY as u32);
        let per_surprise = self.reduction_per_surprise + self.reduction_per_surprise_and_depth * log_depth / 256;
        let for_kind = match node.kind {
            NodeKind::Pv => self.reduction_at_pv_node,
            NodeKind::Cut => self.reduction_at_cut_node,
            NodeKind::All => 0,
        };
        self.reduction_base
            + per_surprise * surprise.min(10 * LOGIT) / LOGIT
            + self.reduction_per_lateness * log_depth * log2(searched + 1) / (256 * 256)
            + for_kind
    }
}
