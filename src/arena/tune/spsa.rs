//! Simultaneous perturbation stochastic approximation (SPSA).
//!
//! Each pair of games sets every parameter a step up for one engine and a step down for the other, by the toss of a
//! coin, and the values then move towards the winner's. An update depends only on the pair's number and result, so
//! pairs may finish in any order and on any machine.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// The usual exponents by which the gain and the perturbation shrink over a run.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// The stability constant, as a part of the run. It keeps the first gains from being wild.
const STABILITY: f64 = 0.1;

/// A parameter that is being tuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub(crate) name: String,
    pub(crate) start: i32,
    pub(crate) least: i32,
    pub(crate) most: i32,
    /// The perturbation at the end of the run.
    pub(crate) step: f64,
}

impl Axis {
    fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.least.into(), self.most.into())
    }
}

pub(super) struct Spsa<'a> {
    pub(super) axes: &'a [Axis],
    pub(super) pairs: u64,
    /// The part of a step that one game's lead moves a value, at the end of the run.
    pub(super) rate: f64,
    pub(super) seed: u64,
}

impl Spsa<'_> {
    /// Noise alone walks a value by the rate times the root of the pairs. This keeps that walk to about half a step.
    pub(super) fn default_rate(pairs: u64) -> f64 {
        0.3 / (pairs.max(1) as f64).sqrt()
    }

    pub(super) fn start(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.start.into()).collect()
    }

    /// The values of the pair's first engine, and of its second.
    pub(super) fn perturb(&self, values: &[f64], pair: u64) -> [Vec<i32>; 2] {
        [1.0, -1.0].map(|side| {
            let reach = side * self.perturbation(pair);
            // Rounding at random keeps the mean, so a value between two whole numbers is tried as such.
            let shift = |((axis, value), (sign, dither)): ((&Axis, &f64), (f64, f64))| {
                axis.clamp((value + sign * reach * axis.step + dither).floor()) as i32
            };
            self.axes.iter().zip(values).zip(self.draws(pair)).map(shift).collect()
        })
    }

    /// Takes in a pair in which the first engine made this many half points, of 4.
    pub(super) fn update(&self, values: &mut [f64], pair: u64, half_points: u8) {
        let (lead, pairs) = (f64::from(half_points) - 2.0, self.pairs as f64);
        let gain = ((STABILITY + 1.0) * pairs / (STABILITY * pairs + pair as f64 + 1.0)).powf(ALPHA);
        let steps = lead * self.rate * gain / self.perturbation(pair);
        for ((axis, value), (sign, _)) in self.axes.iter().zip(values).zip(self.draws(pair)) {
            *value = axis.clamp(*value + sign * steps * axis.step);
        }
    }

    /// In steps.
    fn perturbation(&self, pair: u64) -> f64 {
        (self.pairs as f64 / (pair as f64 + 1.0)).powf(GAMMA)
    }

    /// For each axis, a sign and a fraction below 1. They are cut from the cipher's own output, which no release of
    /// `rand` can change, since a stored run holds only its results.
    fn draws(&self, pair: u64) -> impl Iterator<Item = (f64, f64)> {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut random = ChaCha8Rng::from_seed(key);
        random.set_stream(pair);
        std::iter::repeat_with(move || {
            let bits = random.next_u32();
            (if bits & 1 == 1 { 1.0 } else { -1.0 }, f64::from(bits >> 16) / 65_536.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    fn axis(start: i32, least: i32) -> Axis {
        Axis { name: String::new(), start, least, most: 1000, step: 10.0 }
    }

    /// A run between imagined engines whose Elo is this function of their values.
    fn simulate(axes: &[Axis], seed: u64, elo: impl Fn(&[i32]) -> f64) -> Vec<f64> {
        let spsa = Spsa { axes, pairs: 5000, rate: Spsa::default_rate(5000), seed };
        let (mut values, mut random) = (spsa.start(), ChaCha8Rng::seed_from_u64(seed));
        for pair in 0..spsa.pairs {
            let sides = spsa.perturb(&values, pair);
            assert!(sides.iter().all(|side| axes.iter().zip(side).all(|(axis, &value)| value >= axis.least)));
            let chance = 1.0 / (1.0 + 10_f64.powf((elo(&sides[1]) - elo(&sides[0])) / 400.0));
            spsa.update(&mut values, pair, (0..2).map(|_| 2 * u8::from(random.random_bool(chance))).sum());
        }
        values
    }

    #[test]
    fn spoilt_values_come_back_and_the_others_stay() {
        // Best at 100, and 5 Elo worse a step away. The fourth can't get there, and the fifth has no effect.
        let axes = [axis(160, 0), axis(50, 0), axis(100, 0), axis(150, 130), axis(500, 0)];
        let elo = |values: &[i32]| values[..4].iter().map(|&value| -0.05 * f64::from(value - 100).powi(2)).sum();
        for seed in 0..5 {
            let values = simulate(&axes, seed, elo);
            for (value, best) in values.iter().zip([100.0, 100.0, 100.0, 130.0, 500.0]) {
                assert!((value - best).abs() < 12.0, "{values:?}");
            }
        }
    }

    #[test]
    fn a_value_between_whole_numbers_is_tried_as_such() {
        let axes = [Axis { step: 0.1, ..axis(3, 0) }];
        let spsa = Spsa { axes: &axes, pairs: 2000, rate: 0.0, seed: 1 };
        let sum: i32 = (0..2000).flat_map(|pair| spsa.perturb(&[3.25], pair)).map(|side| side[0]).sum();
        assert!((f64::from(sum) / 4000.0 - 3.25).abs() < 0.03);
    }
}
