//! The optimiser's steps: a batch forwards and backwards on every thread, and then Adam.

use std::ops::Range;

use rand::Rng;
use rayon::prelude::*;

use super::adam::{Adam, Hyperparameters};
use super::dataset::Stretch;
use super::examples::{Boards, Examples};
use super::factors::Factors;
use super::losses::Losses;
use super::model::{Backward, Model, Pass};
use super::policy;
use super::revival::{Firings, LEAST_POSITIONS};
use crate::eval::Kernels;
use crate::eval::network_file::NetworkFile;

/// The parts of a run in which the rate rises, the rows are rounded, and only the heads still learn.
const WARM_UP: f32 = 0.02;
const ROUNDED_FROM: f32 = 0.5;
const FROZEN_FROM: f32 = 0.97;
/// The rates of the heads and of the rows' own factors, against that of the shared factors.
const HEAD_RATE: f32 = 2.0;
const OWN_RATE: f32 = 0.3;
/// The rate of the pair layer's rows against that of the others, since products magnify a step.
const PAIR_RATE: f32 = 0.6;
/// A draw head may be new in a network that is otherwise trained, and must catch up at that network's low rate.
const DRAW_RATE: f32 = 10.0;
const HEAD_DECAY: f32 = 0.02;
const SHARED_DECAY: f32 = 0.01;
const OWN_DECAY: f32 = 0.2;
const ROW_EPSILON: f32 = 1e-4;

/// What one thread works with.
struct Lane {
    boards: Boards,
    examples: Examples,
    pass: Pass,
    gradient: Model,
}

pub(super) struct Learner {
    factors: Factors,
    pub(super) adam: Adam,
    model: Model,
    gradients: Vec<f32>,
    lanes: Vec<Lane>,
    kernels: Kernels,
}

impl Learner {
    pub(super) fn new(factors: Factors, adam: Adam) -> Self {
        let lane = |_| Lane {
            boards: Boards::default(),
            examples: Examples::default(),
            pass: Pass::default(),
            gradient: Model::zero(),
        };
        let lanes = (0..rayon::current_num_threads()).map(lane).collect();
        let gradients = vec![0.0; factors.lengths()[3]];
        Self { factors, adam, model: Model::zero(), gradients, lanes, kernels: Kernels::detect() }
    }

    fn expand(&mut self, rounds: bool) {
        self.kernels.run(
            #[inline(always)]
            |_| self.factors.expand(&self.adam.weights, rounds, &mut self.model),
        );
    }

    pub(super) fn network(&mut self) -> NetworkFile {
        self.expand(true);
        self.model.to_file()
    }

    /// Before the first step from `start`: revives its units that are dead on the sample.
    pub(super) fn revive(&mut self, start: &NetworkFile, sample: &[Stretch], rng: &mut impl Rng) {
        let (positions, mut firings) = (self.validate(sample).positions, Firings::default());
        self.lanes.iter().for_each(|lane| firings.add(&lane.pass.firings));
        if positions >= LEAST_POSITIONS {
            let mut revived = start.clone();
            firings.revive(&mut revived, positions);
            self.adam.weights = self.factors.first_weights(Some(&revived), rng);
        }
    }

    /// One step; `done` is the part of the run that lies behind.
    pub(super) fn learn(&mut self, batch: &[Stretch], peak_rate: f32, done: f32) -> Losses {
        self.expand(done >= ROUNDED_FROM);
        let losses = self.pass_over(batch, true);
        let sections = self.schedule(peak_rate, done);
        self.kernels.run(
            #[inline(always)]
            |_| {
                for lane in &mut self.lanes {
                    self.factors.drain(&mut lane.gradient, &mut self.gradients);
                }
                self.adam.step(&mut self.gradients, losses.positions.max(1), &sections, &self.factors.layers());
            },
        );
        losses
    }

    /// The rate falls in a straight line to nothing.
    fn schedule(&self, peak_rate: f32, done: f32) -> Vec<(Range<usize>, Hyperparameters)> {
        let rate = peak_rate * (done / WARM_UP).min(1.0 - done);
        let section = |range, rate, decay, epsilon| (range, Hyperparameters { rate, decay, epsilon });
        let part = |([heads, shared, own], share): ([Range<usize>; 3], f32)| {
            let row_rate = if done < FROZEN_FROM { rate * share } else { 0.0 };
            [
                section(heads, rate * HEAD_RATE, HEAD_DECAY, 1e-8),
                section(shared, row_rate, SHARED_DECAY, ROW_EPSILON),
                section(own, row_rate * OWN_RATE, OWN_DECAY, ROW_EPSILON),
            ]
        };
        let risks = section(self.factors.risk_section(), rate * HEAD_RATE, HEAD_DECAY, 1e-8);
        let draws = section(self.factors.draw_section(), rate * DRAW_RATE, 0.0, 1e-8);
        self.factors.sections().into_iter().zip([1.0, PAIR_RATE]).flat_map(part).chain([risks, draws]).collect()
    }

    /// The losses with the rows as the engine will hold them.
    pub(super) fn validate(&mut self, stretches: &[Stretch]) -> Losses {
        self.expand(true);
        self.pass_over(stretches, false)
    }

    fn pass_over(&mut self, batch: &[Stretch], learns: bool) -> Losses {
        let Self { model, lanes, kernels, .. } = self;
        let parts = batch.par_chunks(batch.len().div_ceil(lanes.len()).max(1));
        let work = |(Lane { boards, examples, pass, gradient }, part): (&mut Lane, &[Stretch])| {
            let mut losses = Losses::default();
            for stretch in part {
                examples.fill(stretch, boards);
                let backward = learns.then_some(Backward { gradient, policy_weight: policy::weight });
                losses.add(kernels.run(
                    #[inline(always)]
                    |_| model.pass(examples, pass, backward).0,
                ));
            }
            losses
        };
        let mut total = Losses::default();
        lanes.par_iter_mut().zip(parts).map(work).collect::<Vec<_>>().into_iter().for_each(|part| total.add(part));
        total
    }
}
