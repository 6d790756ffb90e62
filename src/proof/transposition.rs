//! The transposition table of df-pn: the positions that it has expanded, within a memory limit.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::board::Square;

/// What the allocator adds to a list of edges.
const ALLOCATION_BYTES: usize = 16;
/// A map entry's share of the map at its emptiest, just after doubling, and of the old half that is held meanwhile.
const ENTRY_BYTES: usize = (size_of::<(u64, ProofNode)>() + 1) * 7 / 2;

/// The estimated effort to prove and to refute the attacker's win. Zero means done, and infinity impossible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ProofNumbers {
    pub(super) proof: f32,
    pub(super) disproof: f32,
}

impl ProofNumbers {
    pub(super) const WON: Self = Self { proof: 0.0, disproof: f32::INFINITY };
    pub(super) const LOST: Self = Self { proof: f32::INFINITY, disproof: 0.0 };
    pub(super) const UNLIMITED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };
}

/// A move, with the numbers that its position had when last visited.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) square: Square,
    /// Multiplies the number that its player wants low: an unlikely move must look that much easier to be chosen.
    pub(super) doubt: f32,
    pub(super) numbers: ProofNumbers,
}

#[derive(Debug)]
pub(super) enum NodeState {
    Open(Box<[Edge]>),
    /// With the winning move, or the defence that held out longest. A win by fours has none.
    Won(Option<Square>),
    Lost,
}

#[derive(Debug)]
pub(super) struct ProofNode {
    pub(super) state: NodeState,
    /// The nodes spent here and below.
    pub(super) work: u64,
}

impl ProofNode {
    fn bytes(&self) -> usize {
        match &self.state {
            NodeState::Open(edges) => ENTRY_BYTES + ALLOCATION_BYTES + size_of_val(&**edges),
            NodeState::Won(_) | NodeState::Lost => ENTRY_BYTES,
        }
    }
}

pub(super) struct ProofTable {
    nodes: HashMap<u64, ProofNode, BuildHasherDefault<KeyHasher>>,
    bytes: usize,
    most_bytes: usize,
}

impl ProofTable {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { nodes: HashMap::default(), bytes: 0, most_bytes }
    }

    pub(super) fn get(&self, key: u64) -> Option<&ProofNode> {
        self.nodes.get(&key)
    }

    pub(super) fn take(&mut self, key: u64) -> Option<ProofNode> {
        self.nodes.remove(&key).inspect(|node| self.bytes -= node.bytes())
    }

    pub(super) fn put(&mut self, key: u64, node: ProofNode) {
        if self.bytes > self.most_bytes {
            self.drop_cheap_nodes();
        }
        self.bytes += node.bytes();
        self.nodes.insert(key, node);
    }

    /// Keeps the wins alone, which hold however wide the search is.
    pub(super) fn keep_wins(&mut self) {
        self.retain(|node| matches!(node.state, NodeState::Won(_)));
    }

    /// Frees a third of the memory, giving up what is quickest to find again.
    fn drop_cheap_nodes(&mut self) {
        let mut least_work = 4;
        while self.bytes > self.most_bytes / 3 * 2 {
            self.retain(|node| node.work >= least_work);
            least_work *= 2;
        }
    }

    fn retain(&mut self, keep: impl Fn(&ProofNode) -> bool) {
        self.nodes.retain(|_, node| keep(node));
        self.nodes.shrink_to_fit();
        self.bytes = self.nodes.values().map(ProofNode::bytes).sum();
    }
}

/// The keys are hashes already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
