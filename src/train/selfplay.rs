//! A run of self-play: which games its file lacks, and playing them on every core.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::game::{Game, Origin};
use super::games_file::{Appender, Damage, EXTENSION};
use super::playout::Playout;
use crate::engine::Engine;
use crate::eval::Weights;
use crate::game::{Rule, Size};
use crate::shard::Shard;

pub(crate) struct SelfPlay {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) games: u64,
    pub(crate) nodes: u32,
    pub(crate) seed: u64,
    pub(crate) shard: Shard,
    /// None for the built-in network.
    pub(crate) weights: Option<Weights>,
    pub(crate) folder: PathBuf,
}

/// What a file holds once a run is over.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    pub(crate) positions: usize,
}

impl Tally {
    fn count(&mut self, game: &Game) {
        self.games += 1;
        self.positions += game.steps().count();
    }
}

impl SelfPlay {
    pub(crate) fn file(&self) -> PathBuf {
        self.folder.join(format!("{}-{}-seed{}-{}.{EXTENSION}", self.rule, self.size, self.seed, self.shard.label()))
    }

    /// Plays, on the current rayon pool, those of the shard's games that its file does not hold yet.
    pub(crate) fn run(&self, progress: &ProgressBar, warn: impl Fn(Damage)) -> Result<Tally> {
        let weights = self.weights.clone().unwrap_or_else(|| Weights::built_in(self.rule));
        let origin = Origin { network: weights.checksum(), nodes: self.nodes };
        let cannot_write = || format!("cannot write to {}", self.file().display());
        let (appender, tally, done) = self.resume(origin, warn).with_context(cannot_write)?;
        let wanted = || (0..self.games).filter(|number| self.shard.owns(*number) && !done.contains(number));
        progress.set_length(wanted().count() as u64);

        let state = Mutex::new((appender, tally));
        wanted().par_bridge().try_for_each_init(Engine::new, |engine, number| {
            engine.set_weights(weights.clone());
            let variations = Playout::new(engine, self.nodes, self.seed, number).play(self.size, self.rule);
            let game = Game { number, rule: self.rule, size: self.size, origin: Some(origin), variations };
            let (appender, tally) = &mut *state.lock().expect("no writer panics");
            appender.append(&game).with_context(cannot_write)?;
            tally.count(&game);
            progress.inc(1);
            anyhow::Ok(())
        })?;
        Ok(state.into_inner().expect("no writer panics").1)
    }

    /// The file, what it holds, and the numbers of those games.
    fn resume(&self, origin: Origin, warn: impl Fn(Damage)) -> Result<(Appender, Tally, HashSet<u64>)> {
        std::fs::create_dir_all(&self.folder)?;
        let (mut tally, mut done, mut other) = (Tally::default(), HashSet::new(), None);
        let (mut appender, damage) = Appender::open(&self.file(), |game| {
            tally.count(&game);
            done.insert(game.number);
            other = other.or(game.origin.filter(|earlier| *earlier != origin));
        })?;
        if let Some(Origin { network, nodes }) = other {
            bail!(
                "its games were played with --nodes {nodes} and the network {network:08x}, not --nodes {} and {:08x}; \
                 give another --seed or --out",
                origin.nodes,
                origin.network
            );
        }
        if damage.bytes > 0 {
            warn(damage);
        }
        appender.prepare(damage)?;
        Ok((appender, tally, done))
    }
}
