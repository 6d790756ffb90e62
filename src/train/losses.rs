//! How far the network is from its targets.

#[inline(always)]
pub(super) fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Between the probability that a logit stands for and a target.
#[inline(always)]
pub(super) fn cross_entropy(logit: f32, target: f32) -> f32 {
    logit.max(0.0) + (-logit.abs()).exp().ln_1p() - logit * target
}

/// Sums over the steps of some games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Losses {
    pub(super) positions: usize,
    /// The positions that count for the value and the draw.
    pub(super) values: usize,
    pub(super) value: f64,
    pub(super) draw: f64,
    pub(super) policies: usize,
    pub(super) policy: f64,
    pub(super) best_first: usize,
}

/// Means over positions.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Figures {
    /// The cross-entropy of the mover's expected result.
    pub(crate) value: f64,
    /// The cross-entropy of a draw. Older logs lack it.
    #[serde(default)]
    pub(crate) draw: Option<f64>,
    /// The cross-entropy of the best move.
    pub(crate) policy: f64,
    /// How often the policy's first choice is the best move.
    pub(crate) accuracy: f64,
}

impl Losses {
    pub(super) fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.values += other.values;
        self.value += other.value;
        self.draw += other.draw;
        self.policies += other.policies;
        self.policy += other.policy;
        self.best_first += other.best_first;
    }

    pub(super) fn figures(&self) -> Figures {
        let (values, policies) = (self.values.max(1) as f64, self.policies.max(1) as f64);
        Figures {
            value: self.value / values,
            draw: Some(self.draw / values),
            policy: self.policy / policies,
            accuracy: self.best_first as f64 / policies,
        }
    }
}
