//! Fits a network to self-play games.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::adam::{Adam, Pace};
use super::factors::Factors;
use super::model::{Losses, Model, Pass};
use super::samples::{Boards, Example, Sample, Samples};
use super::{checkpoint, games};
use crate::eval::Kernels;
use crate::eval::network_file::NetworkFile;
use crate::game::Rule;

const BATCH: usize = 1024;
/// The parts of a run in which the rate rises, the rows are rounded, and only the heads still learn.
const WARM_UP: f32 = 0.02;
const ROUNDED_FROM: f32 = 0.5;
const FROZEN_FROM: f32 = 0.97;
/// The part of a position's target that comes from the next position's target, not from its own score.
const HINDSIGHT: f32 = 0.7;
/// The policy's loss against the value's.
const POLICY_WEIGHT: f32 = 0.15;
/// The rates of the heads and of the rows' own factors, against that of the shared factors.
const HEAD_RATE: f32 = 0.5;
const OWN_RATE: f32 = 0.3;
const HEAD_DECAY: f32 = 0.02;
const SHARED_DECAY: f32 = 0.01;
const OWN_DECAY: f32 = 0.2;
const ROW_SOFTNESS: f32 = 1e-4;

pub(crate) struct Training {
    /// Files of games, and folders of them.
    pub(crate) data: Vec<PathBuf>,
    pub(crate) start: Option<NetworkFile>,
    pub(crate) out: PathBuf,
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
}

/// How a run is going.
pub(crate) enum Event {
    Loaded { games: usize, training: usize, validation: usize },
    Epoch { number: u32, training: Losses, validation: Losses },
}

/// What one thread works with.
struct Lane {
    boards: Boards,
    example: Example,
    pass: Pass,
    gradient: Model,
}

struct Run {
    samples: Samples,
    factors: Factors,
    adam: Adam,
    model: Model,
    slopes: Vec<f32>,
    lanes: Vec<Lane>,
    kernels: Kernels,
}

impl Training {
    /// Trains on the current rayon pool. Each epoch leaves a checkpoint beside `out`, which the last replaces by it.
    pub(crate) fn run(&self, progress: &ProgressBar, mut tell: impl FnMut(Event) -> Result<()>) -> Result<()> {
        let games = games::read_all(&self.data)?;
        let (game_count, identity) = (games.len(), self.identity(&games));
        let factors = Factors::new(self.start.as_ref(), games.iter().all(|game| game.rule != Rule::Renju));
        let samples = Samples::new(games, HINDSIGHT);
        let (training, validation) = (samples.training.len(), samples.validation.len());
        ensure!(training > 0 && validation > 0, "{game_count} games are too few to train and validate on");
        tell(Event::Loaded { games: game_count, training, validation })?;

        let path = self.out.with_added_extension("checkpoint");
        let fresh = || Adam::new(factors.first_weights(self.start.as_ref(), &mut self.rng(0)));
        let adam = checkpoint::read(&path, identity, factors.length())?.unwrap_or_else(fresh);
        // Finds out now, not an epoch later, if the folder cannot be written to.
        checkpoint::replace(&path, &checkpoint::to_bytes(&adam, identity))?;
        let mut run = Run::new(samples, factors, adam);
        let batches = training.div_ceil(BATCH) as u64;
        let steps = batches * u64::from(self.epochs);
        progress.set_length(steps);
        for number in (run.adam.steps / batches) as u32 + 1..=self.epochs {
            let mut order = run.samples.training.clone();
            order.shuffle(&mut self.rng(number));
            let mut losses = Losses::default();
            for batch in order.chunks(BATCH) {
                losses.add(run.learn(batch, self.rate, (run.adam.steps as f32 + 0.5) / steps as f32));
                progress.set_position(run.adam.steps);
            }
            ensure!(losses.value().is_finite(), "training diverged; try a lower --rate");
            checkpoint::replace(&path, &checkpoint::to_bytes(&run.adam, identity))?;
            tell(Event::Epoch { number, training: losses, validation: run.validate() })?;
        }
        run.expand(true);
        checkpoint::replace(&self.out, &run.model.to_weights().to_bytes())?;
        std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    }

    fn rng(&self, stream: u32) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream.into());
        rng
    }

    /// A checksum of everything that decides the run.
    fn identity(&self, games: &[games::Game]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        games.iter().for_each(|game| hasher.update(&game.to_bytes()[8..]));
        hasher.update(&self.start.as_ref().map(NetworkFile::to_bytes).unwrap_or_default());
        hasher.update(format!("{} {} {}", self.epochs, self.rate, self.seed).as_bytes());
        hasher.finalize()
    }
}

impl Run {
    fn new(samples: Samples, factors: Factors, adam: Adam) -> Self {
        let lane = |_| Lane {
            boards: Boards::default(),
            example: Example::default(),
            pass: Pass::default(),
            gradient: Model::zero(),
        };
        let lanes = (0..rayon::current_num_threads()).map(lane).collect();
        let slopes = vec![0.0; factors.length()];
        Self { samples, factors, adam, model: Model::zero(), slopes, lanes, kernels: Kernels::detect() }
    }

    fn expand(&mut self, rounds: bool) {
        self.kernels.run(
            #[inline(always)]
            |_| self.factors.expand(&self.adam.weights, rounds, &mut self.model),
        );
    }

    /// One step of the optimiser; `done` is the part of the run that lies behind.
    fn learn(&mut self, batch: &[Sample], peak_rate: f32, done: f32) -> Losses {
        self.expand(done >= ROUNDED_FROM);
        let losses = self.pass_over(batch, true);
        let sections = self.paces(peak_rate, done);
        self.kernels.run(
            #[inline(always)]
            |_| {
                for lane in &mut self.lanes {
                    self.factors.drain(&mut lane.gradient, &mut self.slopes);
                }
                self.adam.step(&mut self.slopes, batch.len(), &sections);
            },
        );
        losses
    }

    /// For the heads, the shared factors and the rows' own. The rate falls in a straight line to nothing.
    fn paces(&self, peak_rate: f32, done: f32) -> [(Range<usize>, Pace); 3] {
        let rate = peak_rate * (done / WARM_UP).min(1.0 - done);
        let row_rate = if done < FROZEN_FROM { rate } else { 0.0 };
        let [shared, own] = self.factors.sections();
        [
            (0..shared, Pace { rate: rate * HEAD_RATE, decay: HEAD_DECAY, softness: 1e-8 }),
            (shared..own, Pace { rate: row_rate, decay: SHARED_DECAY, softness: ROW_SOFTNESS }),
            (own..self.slopes.len(), Pace { rate: row_rate * OWN_RATE, decay: OWN_DECAY, softness: ROW_SOFTNESS }),
        ]
    }

    /// The losses on the held-out games, with the rows as the engine will hold them.
    fn validate(&mut self) -> Losses {
        self.expand(true);
        self.pass_over(&self.samples.validation.clone(), false)
    }

    fn pass_over(&mut self, batch: &[Sample], learns: bool) -> Losses {
        let Self { samples, model, lanes, kernels, .. } = self;
        let parts = batch.par_chunks(batch.len().div_ceil(lanes.len()));
        let work = |(lane, part): (&mut Lane, &[Sample])| {
            let mut losses = Losses::default();
            for &sample in part {
                samples.describe(sample, &mut lane.boards, &mut lane.example);
                kernels.run(
                    #[inline(always)]
                    |_| {
                        losses.add(model.forward(&lane.example, &mut lane.pass));
                        if learns {
                            model.backward(&lane.example, &mut lane.pass, POLICY_WEIGHT, &mut lane.gradient);
                        }
                    },
                );
            }
            losses
        };
        let mut total = Losses::default();
        lanes.par_iter_mut().zip(parts).map(work).collect::<Vec<_>>().into_iter().for_each(|part| total.add(part));
        total
    }
}
