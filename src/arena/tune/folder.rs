//! The `--out` folder of a tuning run: `tune.json`, and in `pairs/` a file a shard with every result that it knows of.
//!
//! The values follow from the results, so shards that share the folder tune one set of values, and need no lock.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::TunePlan;
use crate::arena::{ArenaError, files};
use crate::shard::Shard;

const PLAN: &str = "tune.json";
const PAIRS: &str = "pairs";
const UNPLAYED: char = '.';
const PAIRS_A_LINE: usize = 100;

/// For each pair, the first engine's half points, of 4, if it has been played.
pub(super) type PairResults = Vec<Option<u8>>;

pub(super) struct TuneFolder {
    path: PathBuf,
    own_file: PathBuf,
    _lock: File,
}

impl TuneFolder {
    /// Begins the run in this folder, or takes up the one that is there.
    pub(super) fn open(path: &Path, plan: &TunePlan, shard: Shard) -> Result<Self, ArenaError> {
        let lock = files::enter(path, shard, || {
            files::make_folder(&path.join(PAIRS))?;
            if path.join(PLAN).exists() {
                let refuse = |differences| Err(ArenaError::OtherSettings { folder: path.to_owned(), differences });
                files::differences(&read_plan(path)?, plan).map_or(Ok(()), refuse)
            } else if files::list(&path.join(PAIRS))?.is_empty() {
                files::write(&path.join(PLAN), &files::to_json(plan))
            } else {
                let cause = format!("{} has files in {PAIRS}/ but no {PLAN}: choose another folder", path.display());
                Err(ArenaError::Setting(cause))
            }
        })?;
        Ok(Self { path: path.to_owned(), own_file: path.join(PAIRS).join(shard.label() + ".txt"), _lock: lock })
    }

    pub(super) fn results(&self, plan: &TunePlan) -> Result<PairResults, ArenaError> {
        read_results(&self.path, plan)
    }

    pub(super) fn save(&self, results: &PairResults) -> Result<(), ArenaError> {
        let mark = |result: &Option<u8>| result.map_or(UNPLAYED, |half_points| char::from(b'0' + half_points));
        let text: String = results.chunks(PAIRS_A_LINE).flat_map(|line| line.iter().map(mark).chain(['\n'])).collect();
        files::write(&self.own_file, &text)
    }
}

pub(super) fn read_plan(folder: &Path) -> Result<TunePlan, ArenaError> {
    files::read_with(&folder.join(PLAN), TunePlan::parse)
}

pub(super) fn read_results(folder: &Path, plan: &TunePlan) -> Result<PairResults, ArenaError> {
    let mut all = vec![None; plan.pairs() as usize];
    let is_shards = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.strip_suffix(".txt").is_some_and(|label| label.replace("-of-", "/").parse::<Shard>().is_ok())
    };
    for path in files::list(&folder.join(PAIRS))?.into_iter().filter(is_shards) {
        let results = files::read_with(&path, |text| parse_results(text, plan))?;
        all.iter_mut().zip(results).for_each(|(known, result)| *known = known.or(result));
    }
    Ok(all)
}

pub(super) fn parse_results(text: &str, plan: &TunePlan) -> Result<PairResults, String> {
    let parse = |mark: char| match mark {
        UNPLAYED => Ok(None),
        '0'..='4' => Ok(Some(mark as u8 - b'0')),
        _ => Err(format!("{mark:?} is no result of a pair")),
    };
    let results: PairResults =
        text.chars().filter(|mark| !mark.is_whitespace()).map(parse).collect::<Result<_, _>>()?;
    if results.len() as u64 != plan.pairs() {
        return Err(format!("it lists {} pairs, and the run has {}", results.len(), plan.pairs()));
    }
    Ok(results)
}
