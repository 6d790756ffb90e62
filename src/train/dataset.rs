//! The games that a run trains on. They stay in their files: only an index and one window of games are in memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::game::Game;
use super::games_file::{self, Damage, EXTENSION};
use crate::game::Rule;

/// One game in this many is kept from training, to validate on.
const HELD_OUT: u32 = 40;
/// Neighbouring positions share most of their cells, so up to this many are worked out together. A batch needs its
/// positions from many games.
const STRETCH_STEPS: usize = 12;

/// Where a game is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    offset: u64,
    file: u32,
    length: u32,
    pub(super) stretches: u32,
}

/// Consecutive steps of one variation.
#[derive(Clone)]
pub(super) struct Stretch<'a> {
    pub(super) game: &'a Game,
    pub(super) variation: usize,
    pub(super) steps: Range<usize>,
}

impl Game {
    pub(super) fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        self.variations.iter().enumerate().flat_map(move |(index, variation)| {
            let (steps, count) = (variation.steps.len(), variation.steps.len().div_ceil(STRETCH_STEPS));
            let bound = move |part: usize| part * steps / count;
            (0..count).map(move |part| Stretch { game: self, variation: index, steps: bound(part)..bound(part + 1) })
        })
    }

    /// Goes by the opening, so that a game stays held out in every later generation.
    fn is_held_out(&self) -> bool {
        let opening = self.variations[0].opening.iter().flat_map(|square| (square.index() as u16).to_le_bytes());
        crc32fast::hash(&opening.collect::<Vec<_>>()).is_multiple_of(HELD_OUT)
    }
}

/// Some games, and the number of their labelled positions.
#[derive(Default)]
pub(super) struct Split {
    pub(super) places: Vec<Place>,
    pub(super) positions: u64,
}

#[derive(Default)]
pub(super) struct Dataset {
    files: Vec<PathBuf>,
    pub(super) training: Split,
    pub(super) validation: Split,
    pub(super) has_renju: bool,
    /// Of every game's bytes, in order.
    pub(super) checksum: crc32fast::Hasher,
}

/// These files, and the files of games directly inside these folders.
fn list_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for path in paths {
        let mut files = vec![path.clone()];
        if path.is_dir() {
            let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            files = entries.with_context(|| format!("cannot list {}", path.display()))?;
            files.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
            files.sort();
            ensure!(!files.is_empty(), "{} holds no .{EXTENSION} file", path.display());
        }
        all.append(&mut files);
    }
    Ok(all)
}

impl Dataset {
    pub(super) fn open(paths: &[PathBuf], mut warn: impl FnMut(&Path, Damage)) -> Result<Self> {
        let mut dataset = Self::default();
        for path in list_files(paths)? {
            let damage = dataset.add_file(&path).with_context(|| format!("cannot read {}", path.display()))?;
            if damage.bytes > 0 {
                warn(&path, damage);
            }
            dataset.files.push(path);
        }
        Ok(dataset)
    }

    fn add_file(&mut self, path: &Path) -> Result<Damage> {
        let (input, file) = (File::open(path)?, self.files.len() as u32);
        ensure!(input.metadata()?.is_file(), "it is read once an epoch, so it must be an ordinary file");
        games_file::scan(input, |offset, framed| {
            let game = &framed.game;
            self.checksum.update(framed.body);
            self.has_renju |= game.rule == Rule::Renju;
            let split = if game.is_held_out() { &mut self.validation } else { &mut self.training };
            split.positions += game.steps().count() as u64;
            let (length, stretches) = (framed.length as u32, game.stretches().count() as u32);
            split.places.push(Place { offset, file, length, stretches });
        })
    }

    pub(super) fn read(&self, places: &[Place]) -> Result<Vec<Game>> {
        let read = |place: &Place| -> Result<Game> {
            let (mut file, mut bytes) = (File::open(&self.files[place.file as usize])?, vec![0; place.length as usize]);
            file.seek(SeekFrom::Start(place.offset))?;
            file.read_exact(&mut bytes)?;
            Ok(games_file::unframe(&bytes).context("it has changed since training began")?.game)
        };
        let cannot_read = |place: &Place| format!("cannot read {}", self.files[place.file as usize].display());
        places.par_iter().map(|place| read(place).with_context(|| cannot_read(place))).collect()
    }
}
