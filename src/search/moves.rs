//! A node's loop over its moves: which are skipped, reduced and extended.

use super::history::pattern;
use super::node::{Evaluation, Node, NodeKind};
use super::ordering::Choice;
use super::searcher::{Searcher, Workspace};
use super::transposition::{Bound, Entry};
use super::{Depth, PLY, Parameters};
use crate::board::{Rank, Square};
use crate::eval::{LOGIT, Score};

/// How far a node's loop has come.
struct MoveLoop {
    node: Node,
    best_score: Score,
    /// The move that raised alpha last.
    best: Option<Square>,
    searched: u32,
    /// Whether a threat restricts the moves to its answers.
    is_defending: bool,
    /// What the node's circumstances add to the policy's limit.
    leniency: i32,
    /// What every later move is reduced by.
    reduction: Depth,
    /// What the pattern history measures each score against. None in the test for a singular extension.
    static_eval: Option<Score>,
}

impl MoveLoop {
    fn is_cut(&self) -> bool {
        self.best_score >= self.node.beta
    }

    /// Whether late-move pruning or policy pruning leaves out this move and all after it.
    fn prunes(&self, choice: Choice, parameters: &Parameters) -> bool {
        let Node { depth, alpha, .. } = self.node;
        if self.best_score.is_loss() {
            // A loss may be claimed only after every move. Where any poor score fails low, none is claimed instead.
            let limit = parameters.policy_limit_losing + parameters.policy_limit_losing_per_ply * depth / PLY;
            return alpha > -Score::HOPELESS && self.searched > 0 && choice.surprise > limit;
        }
        // When the likely moves fall far short, the policy has misjudged the position.
        let shortfall = (alpha - self.best_score).clamp(0, 400);
        let policy_limit = parameters.policy_pruning_limit(self.node) + self.leniency
            - parameters.policy_limit_per_move * self.searched as i32
            + parameters.policy_limit_per_shortfall * shortfall / 16
            + parameters.policy_limit_defending * i32::from(self.is_defending);
        self.searched as i32 >= parameters.late_move_limit(self.node) || choice.surprise > policy_limit
    }
}

impl Searcher<'_> {
    /// The result is stored under `depth`, which is what was asked for, so that it settles the same question again.
    pub(super) fn search_moves(
        &mut self,
        mut node: Node,
        depth: Depth,
        evaluation: Evaluation,
        entry: Option<Entry>,
    ) -> Score {
        let tt_move = entry.and_then(|entry| entry.best).filter(|&square| self.board.cell(square).is_free());
        // Internal iterative reduction: a node that had no best move before is seldom worth its full depth.
        if tt_move.is_none() && node.depth > self.parameters.iterative_reduction_depth {
            node.depth -= self.parameters.iterative_reduction;
        }
        let extension = entry.zip(tt_move).map_or(0, |(entry, square)| self.singular_extension(node, entry, square));

        let deficit = (node.alpha - evaluation.corrected).clamp(-200, 400);
        if !node.is_pv() {
            let Parameters { depth_per_lead, depth_per_deficit, .. } = *self.parameters;
            node.depth += (depth_per_lead * (-deficit).max(0) + depth_per_deficit * deficit.max(0)) / 256;
        }
        // The same moves have failed here before, so only others can change the result.
        let failed_before = i32::from(entry.is_some_and(|entry| entry.bound == Bound::Upper));
        let leniency = self.parameters.policy_limit_after_failure * failed_before
            - self.parameters.policy_limit_per_deficit * deficit / 16;
        let reduction = (self.parameters.reduction_per_deficit * deficit
            + self.parameters.reduction_per_alpha * (node.alpha - Score::DRAW).clamp(-600, 600)
            + self.parameters.reduction_per_trend * evaluation.trend)
            / 256
            + self.parameters.reduction_per_rise * evaluation.raw.risk.rise / 8
            + self.parameters.reduction_per_own_four * evaluation.fours[0]
            + self.parameters.reduction_per_opposing_four * evaluation.fours[1]
            + self.parameters.reduction_after_failure * failed_before
            + self.parameters.reduction_with_tt_move * i32::from(tt_move.is_some());
        self.space.frames[node.ply + 2].cutoffs = 0;
        let mut moves =
            MoveLoop { leniency, reduction, static_eval: Some(evaluation.corrected), ..self.begin_moves(node) };
        if let Some(square) = tt_move {
            self.try_move(&mut moves, Choice { square, surprise: 0 }, extension);
        }
        if !moves.is_cut() {
            self.try_listed_moves(&mut moves, tt_move);
        }
        if self.aborted {
            return Score::DRAW;
        }

        let MoveLoop { best_score: score, best, .. } = moves;
        let bound = match best {
            Some(square) if moves.is_cut() => {
                self.update_histories(node, square);
                Bound::Lower
            }
            Some(_) => Bound::Exact,
            None if moves.is_cut() => Bound::Lower,
            None => Bound::Upper,
        };
        let entry = Entry { score, static_eval: Some(evaluation.raw), best, depth, bound, lacks_vcf: false };
        // A bound on the far side of the static evaluation shows that it was wrong.
        if entry.decides(evaluation.corrected, evaluation.corrected) {
            self.space.corrections.record(&self.board, score - evaluation.raw.value, depth, self.parameters);
        }
        self.shared.table.store(self.board.key(), node.ply, entry);
        score
    }

    fn begin_moves(&mut self, node: Node) -> MoveLoop {
        let frame = &mut self.space.frames[node.ply];
        frame.tried.clear();
        let loss = if self.board.is_threatened() { self.board.defences(&mut frame.moves.squares) } else { None };
        // Every move that is not listed scores this or less; it is exact only if no listed move does better.
        let best_score = self.loss_within(loss.unwrap_or(2), node.ply);
        MoveLoop {
            node,
            best_score,
            best: None,
            searched: 0,
            is_defending: loss.is_some(),
            leniency: 0,
            reduction: 0,
            static_eval: None,
        }
    }

    fn try_listed_moves(&mut self, moves: &mut MoveLoop, left_out: Option<Square>) {
        let ply = moves.node.ply;
        if !moves.is_defending {
            let squares = &mut self.space.frames[ply].moves.squares;
            squares.clear();
            self.board.add_candidates(squares);
            self.board.retain_legal(squares);
            if squares.is_empty() {
                moves.best_score = Score::DRAW;
            }
        }
        self.rank_moves(ply, moves.node.depth);
        while !moves.is_cut()
            && !self.aborted
            && let Some(choice) = self.next_move(ply)
        {
            if Some(choice.square) == left_out {
                continue;
            }
            if moves.prunes(choice, self.parameters) {
                if moves.best_score.is_loss() {
                    moves.best_score = -Score::HOPELESS;
                }
                break;
            }
            self.try_move(moves, choice, 0);
        }
    }

    fn next_move(&mut self, ply: usize) -> Option<Choice> {
        let moves = &mut self.space.frames[ply].moves;
        self.space.kernels.run(
            #[inline(always)]
            |_| moves.next(),
        )
    }

    fn try_move(&mut self, moves: &mut MoveLoop, choice: Choice, extension: Depth) {
        let (node, square) = (moves.node, choice.square);
        if self.shared.blocked.forbid(&self.board, node.ply, square) {
            return;
        }
        let (cell, mover) = (self.board.cell(square), self.board.to_move());
        let (is_four, pattern) = (cell.rank(mover) >= Rank::Four, pattern(mover, cell));
        let (cost, for_kind) = match (is_four, moves.is_defending) {
            (true, true) => (self.parameters.delaying_four_cost, self.parameters.reduction_of_delaying_four),
            (true, false) => (self.parameters.four_cost, self.parameters.reduction_of_four),
            (false, true) => (self.parameters.defence_cost, self.parameters.reduction_of_defence),
            _ if cell.makes_open_three(mover) => (self.parameters.three_cost, self.parameters.reduction_of_three),
            _ => (PLY, 0),
        };
        // An attack is a chain of moves that share lines. Unrelated moves mostly transpose into each other.
        let out_of_line = |age| {
            let recent = self.board.recent_move(age);
            i32::from(!moves.is_defending && recent.is_some_and(|recent| !recent.shares_a_five_with(square)))
        };
        let out_of_own_line = out_of_line(1);
        let cost = cost + self.parameters.cost_out_of_line * out_of_own_line;
        let reduction = (moves.searched > 0).then(|| {
            self.parameters.late_move_reduction(node, choice.surprise, moves.searched)
                + for_kind
                + self.parameters.reduction_out_of_line * out_of_own_line
                + self.parameters.reduction_out_of_opposing_line * out_of_line(0)
                + self.parameters.reduction_per_pattern_bonus * self.space.patterns.bonus(pattern, self.parameters)
                    / LOGIT
                + moves.reduction
                + self.parameters.reduction_after_improvement * i32::from(moves.best.is_some())
                + self.parameters.reduction_per_cutoff * self.space.frames[node.ply + 1].cutoffs.min(8) / 4
        });
        // A first move that the policy is sure of costs less than a doubtful one.
        let doubt = if reduction.is_none() {
            self.parameters.first_move_cost * choice.surprise.min(3 * LOGIT) / LOGIT
        } else {
            0
        };
        let cost = cost + doubt;
        self.space.frames[node.ply].surprise = choice.surprise;
        let score = self.search_move(node, square, node.depth - cost + extension, reduction);
        if let Some(static_eval) = moves.static_eval.filter(|_| !self.aborted) {
            self.space.patterns.record(pattern, score - static_eval, self.parameters);
        }

        moves.searched += 1;
        moves.best_score = moves.best_score.max(score);
        if score > node.alpha {
            (moves.node.alpha, moves.best) = (score, Some(square));
            if node.is_pv() {
                self.update_pv(node.ply, square);
            }
        } else {
            self.space.frames[node.ply].tried.push(square);
        }
    }

    /// Principal variation search: the first move gets the node's own window. A later one must pass alpha in a null
    /// window at its reduced depth, and again in a re-search at the full one.
    pub(super) fn search_move(&mut self, node: Node, square: Square, depth: Depth, reduction: Option<Depth>) -> Score {
        self.shared.table.prefetch(self.board.key_after(square));
        self.make(square);
        let score = match reduction {
            None => -self.search(node.child(depth)),
            Some(reduction) => {
                let reduced = depth - reduction.max(0);
                let mut score = -self.search(node.null_window(reduced));
                if score > node.alpha && reduced < depth && depth > 0 && !score.is_win() {
                    let kind = if node.kind == NodeKind::Cut { NodeKind::All } else { NodeKind::Cut };
                    // The further it passed alpha, the deeper the second look.
                    let deeper = self.parameters.re_search_depth
                        + self.parameters.re_search_depth_per_lead * (score - node.alpha).min(256) / 256;
                    score = -self.search(Node { kind, ..node.null_window(depth + deeper) });
                }
                if score > node.alpha && node.is_pv() {
                    score = -self.search(node.child(depth));
                }
                score
            }
        };
        self.board.unmake();
        score
    }

    /// Singular extension: the transposition table's move gets more depth if a shallow search finds no other that comes
    /// near it, and less, a negative extension, if another cuts off too.
    fn singular_extension(&mut self, node: Node, entry: Entry, square: Square) -> Depth {
        let is_trusted = matches!(entry.bound, Bound::Lower | Bound::Exact) && entry.depth >= node.depth - 3 * PLY;
        // The last test keeps extensions from feeding on each other.
        if node.depth < self.parameters.singular_depth
            || !is_trusted
            || entry.score.is_forced()
            || node.ply > 2 * self.finished_depth as usize
        {
            return 0;
        }
        let beta = entry.score - self.parameters.singular_margin_per_ply * node.depth / PLY;
        let test = Node { alpha: beta - 1, beta, depth: (node.depth - PLY) / 2, ply: node.ply, kind: NodeKind::All };
        let mut moves = self.begin_moves(test);
        self.try_listed_moves(&mut moves, Some(square));
        match moves.is_cut() {
            false => self.parameters.singular_extension,
            true if beta >= node.beta => -self.parameters.negative_extension,
            true => 0,
        }
    }

    fn update_histories(&mut self, node: Node, square: Square) {
        let Workspace { history, frames, .. } = &mut *self.space;
        let frame = &mut frames[node.ply];
        let mut step = self.parameters.history_step + self.parameters.history_step_per_ply * node.depth.max(0) / PLY;
        if self.board.is_threatened() {
            step = step * self.parameters.history_step_defending / 64;
        } else {
            frame.killer = Some(square);
        }
        frame.cutoffs += 1;
        history.record_reply(&self.board, square);
        history.record(self.board.to_move(), square, &frame.tried, step, self.parameters);
    }
}
