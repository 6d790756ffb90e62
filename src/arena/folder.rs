//! The `--out` folder: `match.json`, the records in `games/`, and a file a game in `results/`.
//!
//! A game counts once its result is there, and that is written last, whole or not at all. So a kill spoils nothing,
//! shards share a folder with no appending to common files, and folders merge by copying.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::game::PlayedGame;
use super::manifest::Manifest;
use super::result::GameSummary;
use super::schedule::Schedule;
use super::{ArenaError, Standings, files, transcript};
use crate::shard::Shard;

const GAMES: &str = "games";
const RESULTS: &str = "results";

pub(super) struct MatchFolder {
    path: PathBuf,
    _lock: File,
}

impl MatchFolder {
    /// Opens the folder for one shard. It begins the match there, or takes up the one that is there and extends it as
    /// far as `manifest` asks. `manifest` becomes the stored one.
    pub(super) fn open(path: &Path, manifest: &mut Manifest, shard: Shard) -> Result<Self, ArenaError> {
        refuse_strangers(path)?;
        let lock = files::enter(path, shard, || {
            let stored = Manifest::is_in(path).then(|| Manifest::read(path)).transpose()?;
            if let Some(stored) = &stored {
                *manifest = stored.extended_to(manifest, path)?;
            }
            [GAMES, RESULTS].iter().try_for_each(|inner| files::make_folder(&path.join(inner)))?;
            if stored.as_ref() == Some(manifest) { Ok(()) } else { manifest.write(path) }
        })?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub(super) fn results(&self, manifest: &Manifest) -> Result<Vec<GameSummary>, ArenaError> {
        read_results(&self.path, &manifest.schedule())
    }

    pub(super) fn save(&self, game: &PlayedGame, manifest: &Manifest) -> Result<(), ArenaError> {
        let path = |inner, extension| self.path.join(inner).join(format!("{:05}.{extension}", game.result.number));
        let [psq, sgf] = transcript::psq_and_sgf(game, &manifest.settings, &manifest.names);
        for (extension, text) in [("psq", &psq), ("sgf", &sgf), ("log", &game.traffic)] {
            if !text.is_empty() {
                files::write(&path(GAMES, extension), text)?;
            }
        }
        files::write(&path(RESULTS, "json"), &files::to_json(&game.result))
    }
}

/// One report from the folders of a match's shards. A game that several of them hold counts once.
pub(crate) fn merge(folders: &[PathBuf]) -> Result<Standings, ArenaError> {
    let manifests: Vec<_> = folders.iter().map(|folder| Manifest::read(folder)).collect::<Result<_, _>>()?;
    // Some shards may not have been extended yet.
    let whole = manifests.iter().rev().max_by_key(|manifest| manifest.schedule().game_count()).expect("one is given");
    let (whole_schedule, mut results) = (whole.schedule(), BTreeMap::new());
    for (folder, manifest) in folders.iter().zip(&manifests) {
        let other_settings = |differences| ArenaError::OtherSettings { folder: folder.clone(), differences };
        if let Some(differences) = files::differences(&whole.settings.cut_to(&manifest.settings), &manifest.settings) {
            return Err(other_settings(differences));
        }
        let schedule = manifest.schedule();
        for result in read_results(folder, &schedule)? {
            if schedule.fixture(result.number) != whole_schedule.fixture(result.number) {
                return Err(other_settings("it was extended in other steps, so its games have other numbers".into()));
            }
            results.entry(result.number).or_insert(result);
        }
    }
    let mut standings = Standings::new(whole);
    results.values().for_each(|result| standings.add(result));
    Ok(standings)
}

/// Files that no manifest accounts for would be counted or overwritten.
fn refuse_strangers(folder: &Path) -> Result<(), ArenaError> {
    let is_used = |name: &&str| fs::read_dir(folder.join(name)).is_ok_and(|mut entries| entries.next().is_some());
    // The manifest is looked for last, since another shard may have just begun.
    match [GAMES, RESULTS].into_iter().find(is_used).filter(|_| !Manifest::is_in(folder)) {
        Some(name) => Err(ArenaError::Setting(format!(
            "{} has files in {name}/ but no match.json: choose another folder",
            folder.display()
        ))),
        None => Ok(()),
    }
}

fn read_results(folder: &Path, schedule: &Schedule) -> Result<Vec<GameSummary>, ArenaError> {
    let mut results = BTreeMap::new();
    for path in files::list(&folder.join(RESULTS))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(Ok(number)) = name.strip_suffix(".json").map(str::parse::<u64>) {
            let result = files::read_with(&path, |text| parse_result(text, number, schedule)).map_err(|error| {
                ArenaError::Setting(format!("{error}; delete the file to have that game played again"))
            })?;
            results.insert(number, result);
        }
    }
    Ok(results.into_values().collect())
}

pub(super) fn parse_result(text: &str, number: u64, schedule: &Schedule) -> Result<GameSummary, String> {
    let result: GameSummary = files::from_json(text)?;
    let [black, white] = result.engines;
    let fits = result.number == number
        && schedule.fixture(number).is_some_and(|fixture| [[black, white], [white, black]].contains(&fixture.engines))
        && matches!(result.half_points, [2, 0] | [1, 1] | [0, 2]);
    if fits { Ok(result) } else { Err(format!("it is not game {number} of this match")) }
}
