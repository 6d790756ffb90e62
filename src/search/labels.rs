//! What a search learns besides its best move, for a network to train on.

use super::Depth;
use super::node::Node;
use super::searcher::Searcher;
use crate::board::Square;
use crate::eval::Score;

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    /// The other root moves that the last iteration searched, each with the most that it can score.
    pub(crate) alternatives: Vec<(Square, Score)>,
    /// Every null-window node that was deep enough, in the order of their ends.
    pub(crate) inner: Vec<InnerLabel>,
}

/// A position inside the search, and whether it reached beta.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InnerLabel {
    /// The moves from the root.
    pub(crate) path: Vec<Square>,
    pub(crate) depth: Depth,
    pub(crate) beta: Score,
    pub(crate) score: Score,
    /// The move that reached beta.
    pub(crate) best: Option<Square>,
}

impl Searcher<'_> {
    #[cold]
    pub(super) fn record_label(&mut self, node: Node, score: Score, best: Option<Square>) {
        if !node.is_pv() {
            let path = (0..node.ply).rev().filter_map(|age| self.board.recent_move(age)).collect();
            self.space.labels.inner.push(InnerLabel { path, depth: node.depth, beta: node.beta, score, best });
        }
    }
}
