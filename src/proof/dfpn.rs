//! Wins by threats (VCT): depth-first proof-number search (df-pn).
//!
//! It follows the child that looks cheapest to settle, and stays in a subtree until its thresholds are passed.

use super::budget::{BudgetTracker, Interrupted};
use super::killers::Killers;
use super::transposition::{Edge, NodeState, ProofNode, ProofNumbers, ProofTable};
use super::vcf::VcfSearch;
use crate::board::{Board, Rank};
use crate::game::Color;

/// The 1 + epsilon trick: a child's threshold lies this far past the runner-up, which saves switching back and forth.
const OVERSHOOT: f32 = 1.5;

/// Which threats the attacker tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    /// Moves that build something, and threaten a connected win by fours.
    Likely,
    /// Every move that threatens any win by fours.
    Full,
}

/// One problem being solved.
pub(super) struct Dfpn<'a> {
    pub(super) board: Board,
    pub(super) attacker: Color,
    pub(super) width: Width,
    pub(super) fours: &'a mut VcfSearch,
    pub(super) table: ProofTable,
    pub(super) killers: Killers,
    pub(super) budget: BudgetTracker,
}

impl Dfpn<'_> {
    /// Whether the side to move, the attacker, wins by threats.
    pub(super) fn wins_by_threats(&mut self) -> Result<bool, Interrupted> {
        for width in [Width::Likely, Width::Full] {
            self.width = width;
            if self.visit(ProofNumbers::UNLIMITED, self.board.key())? == ProofNumbers::WON {
                return Ok(true);
            }
            self.table.keep_wins();
        }
        Ok(false)
    }

    /// Works on the position until it is settled or one of its numbers reaches `limits`.
    ///
    /// `plan` is the key that the position would have without the defender's fours and their blocks.
    fn visit(&mut self, limits: ProofNumbers, plan: u64) -> Result<ProofNumbers, Interrupted> {
        let (key, nodes_before) = (self.board.key(), self.budget.nodes());
        self.budget.count_node()?;
        let ProofNode { mut state, work } = match self.table.take(key) {
            Some(node) => node,
            None => ProofNode { state: self.open(plan)?, work: 0 },
        };
        let numbers = match &mut state {
            NodeState::Won(_) => ProofNumbers::WON,
            NodeState::Lost => ProofNumbers::LOST,
            NodeState::Open(edges) => {
                let numbers = self.work_on(edges, limits, plan)?;
                if numbers == ProofNumbers::WON {
                    state = self.won(edges, plan);
                } else if numbers == ProofNumbers::LOST {
                    state = NodeState::Lost;
                }
                numbers
            }
        };
        self.table.put(key, ProofNode { state, work: work + self.budget.nodes() - nodes_before });
        Ok(numbers)
    }

    fn work_on(&mut self, edges: &mut [Edge], limits: ProofNumbers, plan: u64) -> Result<ProofNumbers, Interrupted> {
        let side = Viewpoint { is_attacker: self.board.to_move() == self.attacker };
        let (own_limit, other_limit) = side.split(limits);
        loop {
            let choice = side.choose(edges);
            if choice.own >= own_limit || choice.other >= other_limit {
                return Ok(side.join(choice.own, choice.other));
            }
            let edge = &mut edges[choice.index];
            let (own, other) = side.split(edge.numbers);
            // Rounding must not leave nothing to do.
            let own_limit = (own_limit.min(choice.runner_up * OVERSHOOT) / edge.doubt).max(own.next_up());
            let other_limit = (other + (other_limit - choice.other) * edge.doubt).max(other.next_up());
            let plan = if self.is_counter_four_or_block(edge) {
                plan
            } else {
                plan ^ self.board.key() ^ self.board.key_after(edge.square)
            };
            self.board.make(edge.square);
            edge.numbers = self.visit(side.join(own_limit, other_limit), plan)?;
            self.board.unmake();
        }
    }

    fn is_counter_four_or_block(&self, edge: &Edge) -> bool {
        let faces_four = !self.board.ranked(self.board.to_move().opponent(), Rank::Five).is_empty();
        let makes_four = self.board.cell(edge.square).rank(self.board.to_move()) >= Rank::Four;
        if self.board.to_move() == self.attacker { faces_four } else { makes_four && !faces_four }
    }

    fn won(&mut self, edges: &[Edge], plan: u64) -> NodeState {
        if self.board.to_move() == self.attacker {
            let winner =
                edges.iter().find(|edge| edge.numbers == ProofNumbers::WON).expect("a won node has a won move");
            if !self.is_counter_four_or_block(winner) {
                self.killers.note(&self.board, plan, winner.square);
            }
            return NodeState::Won(Some(winner.square));
        }
        // A four only puts off the end, so it does not count as holding out.
        let stubbornness = |edge: &&Edge| {
            let work = self.table.get(self.board.key_after(edge.square)).map(|node| node.work);
            (!self.is_counter_four_or_block(edge), work)
        };
        NodeState::Won(edges.iter().max_by_key(stubbornness).map(|edge| edge.square))
    }
}

/// Sees the numbers as the side to move does: it needs one move for its own aim, and the other side must beat them all.
#[derive(Clone, Copy)]
struct Viewpoint {
    is_attacker: bool,
}

struct BestChild {
    index: usize,
    own: f32,
    runner_up: f32,
    other: f32,
}

impl Viewpoint {
    fn split(self, numbers: ProofNumbers) -> (f32, f32) {
        if self.is_attacker { (numbers.proof, numbers.disproof) } else { (numbers.disproof, numbers.proof) }
    }

    fn join(self, own: f32, other: f32) -> ProofNumbers {
        if self.is_attacker {
            ProofNumbers { proof: own, disproof: other }
        } else {
            ProofNumbers { proof: other, disproof: own }
        }
    }

    fn choose(self, edges: &[Edge]) -> BestChild {
        let mut choice = BestChild { index: 0, own: f32::INFINITY, runner_up: f32::INFINITY, other: 0.0 };
        for (index, edge) in edges.iter().enumerate() {
            let (own, other) = self.split(edge.numbers);
            let own = own * edge.doubt;
            // An unlikely move also counts for less in the other side's sum.
            choice.other += other / edge.doubt;
            if own < choice.own {
                (choice.index, choice.runner_up, choice.own) = (index, choice.own, own);
            } else if own < choice.runner_up {
                choice.runner_up = own;
            }
        }
        // Only a settled position may have a number of zero or infinity.
        let unsettled = |number: f32| number.clamp(1e-15, 1e15);
        if choice.own > 0.0 && choice.other > 0.0 {
            (choice.own, choice.other) = (unsettled(choice.own), unsettled(choice.other));
        }
        choice
    }
}
