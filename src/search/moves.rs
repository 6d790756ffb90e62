//! A node's loop over its moves: which are skipped, reduced and extended.

use super::node::{Kind, Node};
use super::ordering::{Choice, doublings};
use super::parameters as tuned;
use super::searcher::Searcher;
use super::transposition::{Bound, Entry};
use super::{Depth, PLY};
use crate::board::{Rank, Square};
use crate::eval::{LOGIT, Score};

/// How far a node's loop has come.
struct Progress {
    node: Node,
    best_score: Score,
    /// The move that raised alpha last.
    best: Option<Square>,
    searched: u32,
    /// Whether a threat restricts the moves to its answers.
    is_defending: bool,
    /// How far the static score lies below alpha, within limits.
    deficit: i32,
}

impl Progress {
    fn is_cut(&self) -> bool {
        self.best_score >= self.node.beta
    }

    /// Whether this move and all after it are left out.
    fn skips(&self, choice: Choice) -> bool {
        let Node { depth, alpha, .. } = self.node;
        if self.best_score.is_loss() {
            // A forced result must be a proof, but where any poor score will do, the unlikely moves need no look.
            let limit = tuned::hopeless_surprise() + tuned::hopeless_surprise_per_ply() * depth / PLY;
            return alpha > -Score::HOPELESS && self.searched > 0 && choice.surprise > limit;
        }
        let move_limit = (tuned::move_limit() + tuned::move_limit_per_ply() * depth / PLY) / 16;
        let surprise_limit = surprise_limit(self.node) - tuned::surprise_limit_per_deficit() * self.deficit / 16
            + tuned::surprise_limit_defending() * i32::from(self.is_defending);
        self.searched as i32 >= move_limit || choice.surprise > surprise_limit
    }
}

pub(super) fn surprise_limit(node: Node) -> i32 {
    tuned::surprise_limit()
        + tuned::surprise_limit_per_ply() * node.depth / PLY
        + tuned::surprise_limit_on_principal_line() * i32::from(node.is_principal())
}

/// How much less depth a move gets for being unlikely and late.
pub(super) fn reduction(node: Node, surprise: i32, searched: u32) -> Depth {
    let depth = doublings((node.depth.max(0) + PLY) as u32) - doublings(PLY as u32);
    let per_surprise = tuned::reduction_per_surprise() + tuned::reduction_per_surprise_and_depth() * depth / 256;
    let for_kind = match node.kind {
        Kind::Principal => tuned::reduction_on_principal_line(),
        Kind::Cut => tuned::reduction_at_cut_node(),
        Kind::All => 0,
    };
    tuned::reduction_base()
        + per_surprise * surprise.min(10 * LOGIT) / LOGIT
        + tuned::reduction_per_lateness() * depth * doublings(searched + 1) / (256 * 256)
        + for_kind
}

impl Searcher<'_> {
    pub(super) fn search_moves(&mut self, mut node: Node, static_score: Score, entry: Option<Entry>) -> Score {
        let depth = node.depth;
        let table_move = entry.and_then(|entry| entry.best).filter(|&square| self.board.cell(square).is_free());
        if table_move.is_none() && node.depth > tuned::unknown_node_depth() {
            node.depth -= tuned::unknown_node_reduction();
        }
        let extension = entry.zip(table_move).map_or(0, |(entry, square)| self.singular_extension(node, entry, square));

        let mut progress = self.begin_moves(node);
        progress.deficit = (node.alpha - static_score).clamp(-200, 400);
        if let Some(square) = table_move {
            self.try_move(&mut progress, Choice { square, surprise: 0 }, extension);
        }
        if !progress.is_cut() {
            self.try_listed_moves(&mut progress, table_move);
        }
        if self.aborted {
            return Score::DRAW;
        }

        let Progress { best_score: score, best, .. } = progress;
        let bound = match best {
            Some(square) if progress.is_cut() => {
                self.remember_cut(node, square);
                Bound::Lower
            }
            Some(_) => Bound::Exact,
            None if progress.is_cut() => Bound::Lower,
            None => Bound::Upper,
        };
        self.shared.table.store(self.board.key(), node.ply, Entry { score, static_score, best, depth, bound });
        score
    }

    fn begin_moves(&mut self, node: Node) -> Progress {
        let frame = &mut self.space.frames[node.ply];
        frame.tried.clear();
        let loss = if self.board.is_threatened() { self.board.defences(&mut frame.moves.squares) } else { None };
        // Every move that is not listed scores this or less; it is exact only if no listed move does better.
        let best_score = self.loss_within(loss.unwrap_or(2), node.ply);
        Progress { node, best_score, best: None, searched: 0, is_defending: loss.is_some(), deficit: 0 }
    }

    fn try_listed_moves(&mut self, progress: &mut Progress, left_out: Option<Square>) {
        let ply = progress.node.ply;
        if !progress.is_defending {
            let squares = &mut self.space.frames[ply].moves.squares;
            squares.clear();
            self.board.add_candidates(squares);
            self.board.retain_legal(squares);
            if squares.is_empty() {
                progress.best_score = Score::DRAW;
            }
        }
        self.rank_moves(ply);
        while !progress.is_cut()
            && !self.aborted
            && let Some(choice) = self.next_move(ply)
        {
            if Some(choice.square) == left_out {
                continue;
            }
            if progress.skips(choice) {
                if progress.best_score.is_loss() {
                    progress.best_score = -Score::HOPELESS;
                }
                break;
            }
            self.try_move(progress, choice, 0);
        }
    }

    fn next_move(&mut self, ply: usize) -> Option<Choice> {
        let moves = &mut self.space.frames[ply].moves;
        self.space.kernels.run(
            #[inline(always)]
            |_| moves.next(),
        )
    }

    fn try_move(&mut self, progress: &mut Progress, choice: Choice, extension: Depth) {
        let (node, square) = (progress.node, choice.square);
        let is_four = self.board.cell(square).rank(self.board.to_move()) >= Rank::Four;
        let cost = match (is_four, progress.is_defending) {
            (true, true) => tuned::delaying_four_cost(),
            (true, false) => tuned::four_cost(),
            (false, true) => tuned::defence_cost(),
            (false, false) => PLY,
        };
        let reduction = (progress.searched > 0).then(|| {
            let for_defence = if is_four { tuned::reduction_of_delaying_four() } else { tuned::reduction_of_defence() };
            reduction(node, choice.surprise, progress.searched)
                + for_defence * i32::from(progress.is_defending)
                + tuned::reduction_per_deficit() * progress.deficit / 256
                + tuned::reduction_after_improvement() * i32::from(progress.best.is_some())
        });
        // A first move that the policy is sure of costs less than a doubtful one.
        let doubt =
            if reduction.is_none() { tuned::first_move_cost() * choice.surprise.min(3 * LOGIT) / LOGIT } else { 0 };
        let cost = cost + doubt;
        let score = self.search_move(node, square, node.depth - cost + extension, reduction);

        progress.searched += 1;
        progress.best_score = progress.best_score.max(score);
        if score > node.alpha {
            (progress.node.alpha, progress.best) = (score, Some(square));
            if node.is_principal() {
                self.extend_line(node.ply, square);
            }
        } else {
            self.space.frames[node.ply].tried.push(square);
        }
    }

    /// The first move gets the node's own window and no reduction. A later one must first pass alpha at a reduced
    /// depth, and then at the full one.
    pub(super) fn search_move(&mut self, node: Node, square: Square, depth: Depth, reduction: Option<Depth>) -> Score {
        self.shared.table.prefetch(self.board.key_after(square));
        self.make(square);
        let score = match reduction {
            None => -self.search(node.child(depth)),
            Some(reduction) => {
                let reduced = depth - reduction.max(0);
                let mut score = -self.search(node.scout(reduced));
                if score > node.alpha && reduced < depth && depth > 0 && !score.is_win() {
                    let kind = if node.kind == Kind::Cut { Kind::All } else { Kind::Cut };
                    score = -self.search(Node { kind, ..node.scout(depth) });
                }
                if score > node.alpha && node.is_principal() {
                    score = -self.search(node.child(depth));
                }
                score
            }
        };
        self.board.unmake();
        score
    }

    /// Extends the table's move if a shallow search finds no other that comes near it.
    fn singular_extension(&mut self, node: Node, entry: Entry, square: Square) -> Depth {
        let is_trusted = matches!(entry.bound, Bound::Lower | Bound::Exact) && entry.depth >= node.depth - 3 * PLY;
        // The last test keeps extensions from feeding on each other.
        if node.depth < tuned::singular_depth()
            || !is_trusted
            || entry.score.is_forced()
            || node.ply > 2 * self.finished_depth as usize
        {
            return 0;
        }
        let beta = entry.score - tuned::singular_margin_per_ply() * node.depth / PLY;
        let test = Node { alpha: beta - 1, beta, depth: (node.depth - PLY) / 2, ply: node.ply, kind: Kind::All };
        let mut progress = self.begin_moves(test);
        self.try_listed_moves(&mut progress, Some(square));
        match progress.is_cut() {
            false => tuned::singular_extension(),
            true if beta >= node.beta => -tuned::reduction_with_second_cut(),
            true => 0,
        }
    }

    fn remember_cut(&mut self, node: Node, square: Square) {
        let frame = &mut self.space.frames[node.ply];
        if !self.board.is_threatened() {
            frame.killer = Some(square);
            self.space.history.record(self.board.to_move(), square, &frame.tried, node.depth);
        }
    }
}
