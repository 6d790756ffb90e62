//! Undo and redo, as whole copies of the tree.

use std::collections::VecDeque;
use std::mem;

use super::tree::Tree;
use crate::record::NodeId;

const MAX_STEPS: usize = 200;
/// Over all the copies, so that a large library has fewer steps and not more memory. One step is always kept.
const MAX_NODES: usize = 1 << 20;

#[derive(Default)]
pub(in crate::app) struct History {
    undoable: VecDeque<Tree>,
    redoable: Vec<Tree>,
    /// The node whose comment the last step changed. Typing on in it is no new step.
    pub(super) typing_at: Option<NodeId>,
}

impl History {
    pub(super) fn push(&mut self, before: Tree) {
        (self.redoable, self.typing_at) = (Vec::new(), None);
        self.undoable.push_back(before);
        let nodes = |trees: &VecDeque<Tree>| trees.iter().map(|tree| tree.record.node_count()).sum::<usize>();
        while self.undoable.len() > MAX_STEPS || self.undoable.len() > 1 && nodes(&self.undoable) > MAX_NODES {
            self.undoable.pop_front();
        }
    }

    /// Returns whether there was a step to undo.
    pub(super) fn undo(&mut self, tree: &mut Tree) -> bool {
        self.typing_at = None;
        self.undoable.pop_back().map(|earlier| self.redoable.push(mem::replace(tree, earlier))).is_some()
    }

    /// Returns whether there was a step to redo.
    pub(super) fn redo(&mut self, tree: &mut Tree) -> bool {
        self.typing_at = None;
        self.redoable.pop().map(|later| self.undoable.push_back(mem::replace(tree, later))).is_some()
    }

    pub(in crate::app) fn can_undo(&self) -> bool {
        !self.undoable.is_empty()
    }

    pub(in crate::app) fn can_redo(&self) -> bool {
        !self.redoable.is_empty()
    }
}
