//! The files that a training run writes: the network, and beside it the checkpoint, the log and the curves.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::curves::{self, Measurement};
use super::games_file::{EXTENSION, HEADER};
use crate::save::save_whole;

pub(super) struct Outputs {
    pub(super) network: PathBuf,
    pub(super) checkpoint: PathBuf,
    log: PathBuf,
    curves: PathBuf,
    measurements: Vec<Measurement>,
}

pub(super) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    save_whole(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Goes by the content too, so that no other name or link for a file of games gets past.
fn holds_games(path: &Path) -> bool {
    let mut start = [0; HEADER.magic.len()];
    path.extension().is_some_and(|extension| extension == EXTENSION)
        || path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *HEADER.magic
}

impl Outputs {
    /// Refuses now what would lose games, or fail only once the training is done.
    pub(super) fn beside(network: &Path) -> Result<Self> {
        let [checkpoint, log, curves] = ["checkpoint", "jsonl", "svg"].map(|end| network.with_added_extension(end));
        for path in [network, &checkpoint, &log, &curves] {
            ensure!(!holds_games(path), "cannot write {}: that is a file for self-play games", path.display());
            ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
        }
        Ok(Self { network: network.into(), checkpoint, log, curves, measurements: Vec::new() })
    }

    /// Takes over the log of a run that goes on from this step. A log that is lost costs only the curves' beginning.
    pub(super) fn resume_log(&mut self, step: u64) {
        let text = fs::read_to_string(&self.log).unwrap_or_default();
        let measurements = text.lines().filter_map(|line| serde_json::from_str::<Measurement>(line).ok());
        self.measurements = measurements.filter(|earlier| earlier.step < step).collect();
    }

    pub(super) fn record(&mut self, measurement: Measurement) -> Result<()> {
        self.measurements.push(measurement);
        let lines = self.measurements.iter().map(|line| Ok(serde_json::to_string(line)? + "\n"));
        save(&self.log, lines.collect::<Result<String>>()?.as_bytes())?;
        save(&self.curves, curves::draw(&self.measurements).as_bytes())
    }
}
