//! Elo, its interval and the sequential test. The two games of an opening are not independent, so the unit is the pair.

use serde::{Deserialize, Serialize};

/// The normal distribution's 97.5th percentile.
const Z_95: f64 = 1.959_964;

/// One engine's results, as counts of pairs by half points. A single game is a pair whose other half is missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pentanomial {
    pub(super) pairs: [u64; 5],
    singles: [u64; 3],
}

/// None stands for a bound or an estimate that is infinite, after nothing but wins or losses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct EloEstimate {
    pub(super) score: f64,
    pub(super) elo: Option<f64>,
    pub(super) elo_low: Option<f64>,
    pub(super) elo_high: Option<f64>,
}

impl Pentanomial {
    /// Adds a game, which joins the other game of its pair if that has been added.
    pub(super) fn add(&mut self, half_points: u8, other_game: Option<u8>) {
        match other_game {
            Some(other) => {
                self.singles[usize::from(other)] -= 1;
                self.pairs[usize::from(other + half_points)] += 1;
            }
            None => self.singles[usize::from(half_points)] += 1,
        }
    }

    pub(super) fn estimate(&self) -> Option<EloEstimate> {
        let (score, variance) = self.score_and_variance()?;
        let (low, high) = wilson_interval(score, variance);
        Some(EloEstimate { score, elo: elo(score), elo_low: elo(low), elo_high: elo(high) })
    }

    /// Each kind of unit as its count, its games and its points.
    fn units(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let kinds = |counts: &'static [f64], games| counts.iter().map(move |&points| (games, points));
        let all = kinds(&[0.0, 0.5, 1.0, 1.5, 2.0], 2.0).chain(kinds(&[0.0, 0.5, 1.0], 1.0));
        self.pairs
            .into_iter()
            .chain(self.singles)
            .zip(all)
            .map(|(count, (games, points))| (count as f64, games, points))
    }

    /// The mean score a game, and that mean's variance.
    ///
    /// One imagined pair of wins and one of losses widen the variance. Without them, a few pairs that all ended
    /// alike would claim certainty.
    fn score_and_variance(&self) -> Option<(f64, f64)> {
        let games: f64 = self.units().map(|(count, games, _)| count * games).sum();
        let score = self.units().map(|(count, _, points)| count * points).sum::<f64>() / games;
        let imagined = [(1.0, 2.0, 0.0), (1.0, 2.0, 2.0)];
        let deviation = |(count, games, points): (f64, f64, f64)| count * (points - score * games).powi(2);
        let variance_a_game = self.units().chain(imagined).map(deviation).sum::<f64>() / (games + 4.0);
        (games > 0.0).then_some((score, variance_a_game / games))
    }
}

/// Wilson's interval, for the number of coin tosses that would give this variance. It stays inside 0 to 1.
fn wilson_interval(score: f64, variance: f64) -> (f64, f64) {
    let spread = score * (1.0 - score);
    if spread == 0.0 {
        let margin = Z_95 * variance.sqrt();
        return (score - margin, score + margin);
    }
    let weight = Z_95 * Z_95 * variance / spread;
    let centre = score + weight / 2.0;
    let margin = (weight * spread + weight * weight / 4.0).sqrt();
    ((centre - margin) / (1.0 + weight), (centre + margin) / (1.0 + weight))
}

fn elo(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A sequential test of whether the first engine is `elo0` or `elo1` stronger than the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of each wrong decision.
    pub(crate) error: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Hypothesis {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct SprtState {
    #[serde(flatten)]
    pub(super) test: Sprt,
    pub(super) llr: f64,
    /// The test ends when the ratio passes this or its negative.
    pub(super) bound: f64,
    pub(super) decision: Option<Hypothesis>,
}

impl Sprt {
    /// The log-likelihood ratio by the normal approximation, over finished pairs only.
    pub(super) fn state(self, sample: &Pentanomial) -> SprtState {
        let (score0, score1) = (expected_score(self.elo0), expected_score(self.elo1));
        let llr = Pentanomial { pairs: sample.pairs, ..Pentanomial::default() }
            .score_and_variance()
            .map_or(0.0, |(score, variance)| (score1 - score0) * (2.0 * score - score0 - score1) / (2.0 * variance));
        let bound = ((1.0 - self.error) / self.error).ln();
        let decision = (llr.abs() >= bound).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 });
        SprtState { test: self, llr, bound, decision }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// A pair whose opening favours one colour by up to `bias` in score. The engine's true Elo is `elo`.
    fn add_pair(sample: &mut Pentanomial, elo: f64, bias: f64, random: &mut impl Rng) {
        let tilt = bias * random.random::<f64>();
        let mut play = |score: f64| {
            let draws = 0.4 * score.min(1.0 - score);
            let luck = random.random::<f64>();
            u8::from(luck < score - draws / 2.0) + u8::from(luck < score + draws / 2.0)
        };
        let (first, second) = (play(expected_score(elo) + tilt), play(expected_score(elo) - tilt));
        sample.add(first, None);
        sample.add(second, Some(first));
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let estimate = Pentanomial { pairs: [0, 0, 50, 0, 50], ..Pentanomial::default() }.estimate().unwrap();
        assert!((estimate.elo.unwrap() - 190.85).abs() < 0.01);
    }

    #[test]
    fn a_few_like_results_claim_no_certainty() {
        let level = Pentanomial { pairs: [0, 0, 5, 0, 0], ..Pentanomial::default() }.estimate().unwrap();
        assert!(level.elo_low.unwrap() < -100.0 && level.elo_high.unwrap() > 100.0);
        let sweep = Pentanomial { pairs: [0, 0, 0, 0, 50], ..Pentanomial::default() }.estimate().unwrap();
        assert_eq!((sweep.elo, sweep.elo_high), (None, None));
        assert!(sweep.elo_low.unwrap() > 400.0);
        assert_eq!(Pentanomial::default().estimate(), None);
    }

    #[test]
    fn the_interval_holds_the_true_elo_95_times_in_100() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (elo, bias, pairs) in
            [(0.0, 0.0, 200), (0.0, 0.5, 200), (100.0, 0.3, 200), (-300.0, 0.1, 200), (50.0, 0.3, 20)]
        {
            let covers = |_: &u32| {
                let mut sample = Pentanomial::default();
                (0..pairs).for_each(|_| add_pair(&mut sample, elo, bias, &mut random));
                let estimate = sample.estimate().unwrap();
                estimate.elo_low.is_none_or(|low| low < elo) && estimate.elo_high.is_none_or(|high| elo < high)
            };
            let coverage = (0..4000).filter(covers).count() as f64 / 4000.0;
            println!("Elo {elo}, bias {bias}, {pairs} pairs: {coverage}");
            assert!((0.94..if pairs < 100 { 0.985 } else { 0.97 }).contains(&coverage), "{elo} Elo: {coverage}");
        }
    }

    #[test]
    fn the_sequential_test_errs_as_seldom_as_it_promises() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        let test = Sprt { elo0: 0.0, elo1: 30.0, error: 0.05 };
        for (elo, wrong) in [(0.0, Hypothesis::H1), (30.0, Hypothesis::H0)] {
            let errs = |_: &u32| {
                let mut sample = Pentanomial::default();
                while test.state(&sample).decision.is_none() {
                    add_pair(&mut sample, elo, 0.3, &mut random);
                }
                test.state(&sample).decision == Some(wrong)
            };
            let rate = (0..2000).filter(errs).count() as f64 / 2000.0;
            println!("Elo {elo}: wrong in {rate}");
            assert!((0.025..0.06).contains(&rate), "{elo} Elo: {rate}");
        }
    }
}
