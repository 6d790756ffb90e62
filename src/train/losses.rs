//! How far the network is from its targets.

/// Sums over the steps of some games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Losses {
    pub(super) positions: usize,
    pub(super) value: f64,
    pub(super) policies: usize,
    pub(super) policy: f64,
    pub(super) best_first: usize,
}

/// Means over positions.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Figures {
    /// The cross-entropy of the mover's expected result.
    pub(crate) value: f64,
    /// The cross-entropy of the best move.
    pub(crate) policy: f64,
    /// How often the policy's first choice is the best move.
    pub(crate) accuracy: f64,
}

impl Losses {
    pub(super) fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.value += other.value;
        self.policies += other.policies;
        self.policy += other.policy;
        self.best_first += other.best_first;
    }

    pub(super) fn figures(&self) -> Figures {
        let (positions, policies) = (self.positions.max(1) as f64, self.policies.max(1) as f64);
        Figures {
            value: self.value / positions,
            policy: self.policy / policies,
            accuracy: self.best_first as f64 / policies,
        }
    }
}
