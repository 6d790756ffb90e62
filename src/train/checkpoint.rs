//! The optimiser's state on disk, so that a run that was killed goes on. docs/training.md gives the layout.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::adam::Adam;
use crate::header::{FormatError, Header};

const HEADER: Header = Header { magic: b"Fivefold chk", noun: "a Fivefold checkpoint", version: 4 };
/// The header, the checksum, the run and the steps.
const FIXED_BYTES: usize = 32;

/// The floats that a checkpoint must hold.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    /// In each version.
    pub(super) weights: [usize; 4],
    pub(super) bases: usize,
}

impl Lengths {
    /// Those of the weights, the two moments and the bases.
    fn in_version(self, version: u32) -> [usize; 4] {
        let weights = self.weights[version as usize - 1];
        [weights, weights, weights, if version < 3 { 0 } else { self.bases }]
    }

    fn bytes(self, version: u32) -> usize {
        self.in_version(version).iter().sum::<usize>() * size_of::<f32>()
    }
}

pub(super) struct Checkpoint {
    /// Version 1 was written at the end of an epoch, counts steps of 1,024 positions, and has no pair layer.
    /// Version 2 has no risk heads and no bases, and version 3 no draw heads.
    pub(super) version: u32,
    pub(super) adam: Adam,
}

/// `run` identifies the games and the settings.
pub(super) fn to_bytes(adam: &Adam, run: u32) -> Vec<u8> {
    let mut body = [run.to_le_bytes().as_slice(), &adam.steps.to_le_bytes()].concat();
    let parts = [&adam.weights, &adam.means, &adam.squares, &adam.bases];
    body.extend(parts.into_iter().flatten().flat_map(|x| x.to_le_bytes()));
    HEADER.seal(&body)
}

pub(super) fn from_bytes(bytes: &[u8], run: u32, lengths: Lengths) -> Result<Checkpoint> {
    let (version, body) = HEADER.unseal(bytes)?;
    let rest = body.strip_prefix(&run.to_le_bytes()).context("it belongs to a run with other games or settings")?;
    let (steps, floats) = rest.split_first_chunk().ok_or(FormatError::CUT_SHORT)?;
    ensure!(floats.len() == lengths.bytes(version), "it holds the wrong number of weights");
    let mut floats = floats.as_chunks().0.iter().map(|x| f32::from_le_bytes(*x));
    let [weights, means, squares, bases] =
        lengths.in_version(version).map(|count| floats.by_ref().take(count).collect());
    Ok(Checkpoint { version, adam: Adam { steps: u64::from_le_bytes(*steps), weights, means, squares, bases } })
}

/// None if there is no such file. The limit on its size is the size that this run writes.
pub(super) fn read(path: &Path, run: u32, lengths: Lengths) -> Result<Option<Checkpoint>> {
    let (mut bytes, limit) = (Vec::new(), (FIXED_BYTES + lengths.bytes(HEADER.version) + 1) as u64);
    let state = match File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
        Ok(_) => from_bytes(&bytes, run, lengths).map(Some),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    };
    state.with_context(|| format!("cannot resume from {} (delete it to start afresh)", path.display()))
}
