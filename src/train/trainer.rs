//! A training run: the order of its games, its measurements and its checkpoints.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::adam::Adam;
use super::checkpoint::{self, Checkpoint, Lengths};
use super::curves::Measurement;
use super::dataset::{Dataset, Place};
use super::examples::Boards;
use super::factors::Factors;
use super::game::Game;
use super::games_file::Damage;
use super::learner::Learner;
use super::losses::Losses;
use super::outputs::{Outputs, save};
use crate::board::Situation;
use crate::eval::network_file::NetworkFile;

/// The stretches in a batch.
const BATCH: u64 = 128;
/// The games whose stretches are shuffled together.
const WINDOW: usize = 8192;
/// Enough to tell two networks apart, and quick to measure often.
const MOST_HELD_OUT_GAMES: usize = 4096;
/// Besides those at the ends of epochs.
const MEASUREMENTS: u64 = 20;

pub(crate) struct Training {
    /// Files of games, and folders of them.
    pub(crate) data: Vec<PathBuf>,
    pub(crate) start: Option<NetworkFile>,
    pub(crate) out: PathBuf,
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
    pub(crate) checkpoint_interval: Duration,
}

/// How a run is going.
pub(crate) enum Event<'a> {
    Damaged(&'a Path, Damage),
    Loaded {
        games: usize,
        training: u64,
        validation: u64,
    },
    /// Before the first step, whether from the beginning or from a checkpoint.
    Began(Measurement),
    Epoch(Measurement),
}

struct Run<'a> {
    settings: &'a Training,
    dataset: &'a Dataset,
    identity: u32,
    learner: Learner,
    held_out: Vec<Game>,
    outputs: Outputs,
    batches_per_epoch: u64,
    last_checkpoint: Instant,
    /// Since the last measurement.
    losses: Losses,
}

impl Training {
    /// Trains on the current rayon pool, from the checkpoint beside `out` if there is one. An error from `tell` ends it.
    pub(crate) fn run(&self, progress: &ProgressBar, mut tell: impl FnMut(Event) -> Result<()>) -> Result<()> {
        let (outputs, mut warnings) = (Outputs::beside(&self.out)?, Vec::new());
        let dataset = Dataset::open(&self.data, |path, damage| warnings.push((path.to_owned(), damage)))?;
        warnings.iter().try_for_each(|(path, damage)| tell(Event::Damaged(path, *damage)))?;
        let (training, validation) = (dataset.training.positions, dataset.validation.positions);
        let games = dataset.training.places.len() + dataset.validation.places.len();
        ensure!(training > 0 && validation > 0, "{games} games are too few to train and validate on");
        tell(Event::Loaded { games, training, validation })?;

        let mut run = Run::resume(self, &dataset, outputs)?;
        progress.set_length(run.all_steps());
        tell(Event::Began(run.measure()?))?;
        for epoch in run.learner.adam.steps / run.batches_per_epoch..self.epochs.into() {
            run.train_epoch(epoch, progress)?;
            tell(Event::Epoch(run.measure()?))?;
        }
        save(&run.outputs.network, &run.learner.network().to_bytes())?;
        let path = &run.outputs.checkpoint;
        std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
    }

    fn rng(&self, stream: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        rng
    }

    /// A checksum of everything that decides the run.
    fn identity(&self, dataset: &Dataset) -> u32 {
        let mut hasher = dataset.checksum.clone();
        hasher.update(&self.start.as_ref().map(NetworkFile::to_bytes).unwrap_or_default());
        hasher.update(format!("{} {} {}", self.epochs, self.rate, self.seed).as_bytes());
        hasher.finalize()
    }
}

fn stretches_in(places: &[Place]) -> u64 {
    places.iter().map(|place| u64::from(place.stretches)).sum()
}

/// An epoch as a checkpoint of version 1 counts it: in batches of 1,024 of the positions that the search evaluates.
fn steps_per_epoch_in_version_1(dataset: &Dataset) -> Result<u64> {
    let (mut boards, mut positions) = (Boards::default(), 0_u64);
    for window in dataset.training.places.chunks(WINDOW) {
        for Game { rule, size, variations, .. } in dataset.read(window)? {
            let board = boards.empty(rule, size);
            variations[0].opening.iter().for_each(|&square| board.make(square));
            for step in &variations[0].steps {
                positions += u64::from(board.situation() == Situation::Open);
                board.make(step.played);
            }
        }
    }
    Ok(positions.div_ceil(1024).max(1))
}

impl<'a> Run<'a> {
    fn resume(settings: &'a Training, dataset: &'a Dataset, mut outputs: Outputs) -> Result<Self> {
        let (start, identity) = (settings.start.as_ref(), settings.identity(dataset));
        let factors = Factors::new(start, !dataset.has_renju);
        let batches_per_epoch = stretches_in(&dataset.training.places).div_ceil(BATCH);
        let new = Adam::new(factors.first_weights(start, &mut settings.rng(0)), &factors.layers());
        let lengths = Lengths { weights: factors.lengths(), bases: new.bases.len() };
        let checkpoint = checkpoint::read(&outputs.checkpoint, identity, lengths)?;
        let to_revive = start.filter(|_| checkpoint.is_none());
        let adam = match checkpoint {
            None => new,
            Some(Checkpoint { version: 1, adam }) => {
                let steps = adam.steps / steps_per_epoch_in_version_1(dataset)? * batches_per_epoch;
                Adam { steps, ..adam.extended(&new) }
            }
            Some(checkpoint) => checkpoint.adam.extended(&new),
        };
        outputs.resume_log(adam.steps);
        let places = &dataset.validation.places;
        let spread: Vec<_> = places.iter().copied().step_by(places.len().div_ceil(MOST_HELD_OUT_GAMES)).collect();
        let mut run = Self {
            settings,
            dataset,
            identity,
            learner: Learner::new(factors, adam),
            held_out: dataset.read(&spread)?,
            outputs,
            batches_per_epoch,
            last_checkpoint: Instant::now(),
            losses: Losses::default(),
        };
        if let Some(start) = to_revive {
            let stretches: Vec<_> = run.held_out.iter().flat_map(Game::stretches).collect();
            run.learner.revive(start, &stretches, &mut settings.rng(0));
        }
        // Finds out now, and not after hours, if the folder cannot be written to.
        run.save_checkpoint()?;
        Ok(run)
    }

    fn all_steps(&self) -> u64 {
        self.batches_per_epoch * u64::from(self.settings.epochs)
    }

    /// The seed and the step decide each batch, so a run that goes on from a checkpoint ends with the same network.
    fn train_epoch(&mut self, epoch: u64, progress: &ProgressBar) -> Result<()> {
        let mut places = self.dataset.training.places.clone();
        places.shuffle(&mut self.settings.rng((epoch + 1) << 32));
        let (all, mut seen, first_step) = (stretches_in(&places), 0, epoch * self.batches_per_epoch);
        let (batches, window_length) = (self.batches_per_epoch, places.len().div_ceil(places.len().div_ceil(WINDOW)));
        let step_at = |seen: u64| first_step + (u128::from(seen) * u128::from(batches) / u128::from(all)) as u64;
        for (index, window) in places.chunks(window_length).enumerate() {
            let steps = step_at(seen)..step_at(seen + stretches_in(window));
            seen += stretches_in(window);
            if steps.end <= self.learner.adam.steps {
                continue;
            }
            let games = self.dataset.read(window)?;
            let mut stretches: Vec<_> = games.iter().flat_map(Game::stretches).collect();
            stretches.shuffle(&mut self.settings.rng((epoch + 1) << 32 | (index as u64 + 1)));
            let bound =
                |step: u64| ((step - steps.start) * stretches.len() as u64 / (steps.end - steps.start)) as usize;
            for step in self.learner.adam.steps..steps.end {
                let done = (step as f32 + 0.5) / self.all_steps() as f32;
                let losses = self.learner.learn(&stretches[bound(step)..bound(step + 1)], self.settings.rate, done);
                self.after_step(losses)?;
                progress.set_position(step + 1);
            }
        }
        Ok(())
    }

    fn after_step(&mut self, losses: Losses) -> Result<()> {
        ensure!(losses.value.is_finite() && losses.policy.is_finite(), "training diverged; try a lower --rate");
        self.losses.add(losses);
        let steps = self.learner.adam.steps;
        if steps.is_multiple_of(self.all_steps().div_ceil(MEASUREMENTS))
            && !steps.is_multiple_of(self.batches_per_epoch)
        {
            self.measure()?;
        }
        if self.last_checkpoint.elapsed() >= self.settings.checkpoint_interval {
            self.save_checkpoint()?;
        }
        Ok(())
    }

    fn save_checkpoint(&mut self) -> Result<()> {
        save(&self.outputs.checkpoint, &checkpoint::to_bytes(&self.learner.adam, self.identity))?;
        self.last_checkpoint = Instant::now();
        Ok(())
    }

    fn measure(&mut self) -> Result<Measurement> {
        let stretches: Vec<_> = self.held_out.iter().flat_map(Game::stretches).collect();
        let (step, losses) = (self.learner.adam.steps, std::mem::take(&mut self.losses));
        let measurement = Measurement {
            step,
            epochs: step as f64 / self.batches_per_epoch as f64,
            training: (losses.positions > 0).then(|| losses.figures()),
            held_out: self.learner.validate(&stretches).figures(),
        };
        self.outputs.record(measurement)?;
        Ok(measurement)
    }
}
