//! The `--out` folder: `match.json`, the records in `games/`, and a file a game in `results/`.
//!
//! A game counts once its result is there, and that is written last, whole or not at all. So a kill spoils nothing,
//! shards share a folder with no appending to common files, and folders merge by copying.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::game::PlayedGame;
use super::result::GameResult;
use super::schedule::Schedule;
use super::{ArenaError, Settings, Standings, transcript};
use crate::save::save_whole;
use crate::shard::Shard;

const VERSION: u32 = 1;
const MAX_FILE_MEBIBYTES: u64 = 4;
const MANIFEST: &str = "match.json";
const GAMES: &str = "games";
const RESULTS: &str = "results";
const LOCKS: &str = ".locks";

/// Its version covers the whole folder.
#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u32,
    pub(super) names: Vec<String>,
    pub(super) settings: Settings,
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self, ArenaError> {
        read_with(&folder.join(MANIFEST), Self::parse)
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let value: serde_json::Value = from_json(text)?;
        if let Some(version) = value["version"].as_u64().filter(|&version| version > VERSION.into()) {
            return Err(format!("its format {version} needs a newer Fivefold"));
        }
        let manifest: Self = from_json(text)?;
        manifest.settings.check().map_err(|cause| cause.to_string())?;
        if manifest.names.len() != manifest.settings.engines.len() {
            return Err("it does not have one name for each engine".into());
        }
        if manifest.names.iter().any(|name| name.contains(char::is_control)) {
            return Err("a name holds a control character".into());
        }
        Ok(manifest)
    }

    fn require(&self, settings: &Settings, folder: &Path) -> Result<(), ArenaError> {
        match settings.differences_from(&self.settings).join("; ") {
            differences if differences.is_empty() => Ok(()),
            differences => Err(ArenaError::OtherSettings { folder: folder.to_owned(), differences }),
        }
    }
}

pub(super) struct Store {
    folder: PathBuf,
    manifest: Manifest,
    _lock: File,
}

impl Store {
    /// Opens the folder for one shard of the match that it holds, or begins a match there.
    pub(super) fn open(folder: &Path, settings: &Settings, names: &[String], shard: Shard) -> Result<Self, ArenaError> {
        let path = folder.join(MANIFEST);
        if !path.exists() {
            refuse_strangers(folder)?;
            fs::create_dir_all(folder).map_err(|cause| ArenaError::writing(folder, cause))?;
            let manifest = Manifest { version: VERSION, names: names.to_vec(), settings: settings.clone() };
            write_whole(&path, &to_json(&manifest))?;
        }
        let manifest = Manifest::read(folder)?;
        manifest.require(settings, folder)?;
        for inner in [GAMES, RESULTS, LOCKS].map(|name| folder.join(name)) {
            fs::create_dir_all(&inner).map_err(|cause| ArenaError::writing(&inner, cause))?;
        }
        Ok(Self { folder: folder.to_owned(), manifest, _lock: lock(folder, shard)? })
    }

    /// As first recorded, so that all games of a match name an engine alike.
    pub(super) fn names(&self) -> &[String] {
        &self.manifest.names
    }

    pub(super) fn results(&self) -> Result<Vec<GameResult>, ArenaError> {
        read_results(&self.folder, &self.manifest.settings)
    }

    pub(super) fn save(&self, game: &PlayedGame) -> Result<(), ArenaError> {
        let path = |inner, extension| self.folder.join(inner).join(format!("{:05}.{extension}", game.result.number));
        let [psq, sgf] = transcript::psq_and_sgf(game, &self.manifest.settings, self.names());
        for (extension, text) in [("psq", &psq), ("sgf", &sgf), ("log", &game.traffic)] {
            if !text.is_empty() {
                write_whole(&path(GAMES, extension), text)?;
            }
        }
        write_whole(&path(RESULTS, "json"), &to_json(&game.result))
    }
}

/// One report from the folders of a match's shards. A game that several of them hold counts once.
pub(crate) fn merge(folders: &[PathBuf]) -> Result<Standings, ArenaError> {
    let first = Manifest::read(&folders[0])?;
    let mut results = BTreeMap::new();
    for folder in folders {
        first.require(&Manifest::read(folder)?.settings, folder)?;
        for result in read_results(folder, &first.settings)? {
            results.entry(result.number).or_insert(result);
        }
    }
    let mut standings = Standings::new(&first.settings, &first.names);
    results.values().for_each(|result| standings.add(result));
    Ok(standings)
}

/// Files that no manifest accounts for would be counted or overwritten.
fn refuse_strangers(folder: &Path) -> Result<(), ArenaError> {
    let is_used = |name: &&str| fs::read_dir(folder.join(name)).is_ok_and(|mut entries| entries.next().is_some());
    // The manifest is looked for again, since another shard may have just begun.
    match [GAMES, RESULTS].into_iter().find(is_used).filter(|_| !folder.join(MANIFEST).exists()) {
        Some(name) => Err(ArenaError::Setting(format!(
            "{} has files in {name}/ but no {MANIFEST}: choose another folder",
            folder.display()
        ))),
        None => Ok(()),
    }
}

/// Keeps a second run of the same shard out. Some cluster file systems have no locks, and must serve without.
fn lock(folder: &Path, shard: Shard) -> Result<File, ArenaError> {
    let path = folder.join(LOCKS).join(shard.label());
    let file = File::create(&path).map_err(|cause| ArenaError::writing(&path, cause))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(ArenaError::Setting(format!("another run is playing this match in {}", folder.display())))
        }
        _ => Ok(file),
    }
}

fn read_results(folder: &Path, settings: &Settings) -> Result<Vec<GameResult>, ArenaError> {
    let (folder, schedule) = (folder.join(RESULTS), Schedule::new(settings));
    let mut results = BTreeMap::new();
    for entry in fs::read_dir(&folder).map_err(|cause| ArenaError::reading(&folder, cause))? {
        let path = entry.map_err(|cause| ArenaError::reading(&folder, cause))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(Ok(number)) = name.strip_suffix(".json").map(str::parse::<u64>) {
            let result = read_with(&path, |text| parse_result(text, number, &schedule)).map_err(|error| {
                ArenaError::Setting(format!("{error}; delete the file to have that game played again"))
            })?;
            results.insert(number, result);
        }
    }
    Ok(results.into_values().collect())
}

pub(super) fn parse_result(text: &str, number: u64, schedule: &Schedule) -> Result<GameResult, String> {
    let result: GameResult = from_json(text)?;
    let [black, white] = result.engines;
    let fits = result.number == number
        && (1..=schedule.game_count()).contains(&number)
        && [[black, white], [white, black]].contains(&schedule.fixture(number).engines)
        && matches!(result.half_points, [2, 0] | [1, 1] | [0, 2]);
    if fits { Ok(result) } else { Err(format!("it is not game {number} of this match")) }
}

fn read_with<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, ArenaError> {
    let (mut text, limit) = (String::new(), MAX_FILE_MEBIBYTES << 20);
    let length = File::open(path).and_then(|file| file.take(limit + 1).read_to_string(&mut text));
    if length.map_err(|cause| ArenaError::reading(path, cause))? as u64 > limit {
        return Err(ArenaError::reading(path, format!("it is over {MAX_FILE_MEBIBYTES} MB")));
    }
    parse(&text).map_err(|cause| ArenaError::reading(path, cause))
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| cause.to_string())
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("it is plain data") + "\n"
}

fn write_whole(path: &Path, text: &str) -> Result<(), ArenaError> {
    save_whole(path, text.as_bytes()).map_err(|cause| ArenaError::writing(path, cause))
}
