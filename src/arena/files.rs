//! What the folders of a match and of a tuning run have in common: locks, small JSON files, and settings that must agree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::ArenaError;
use crate::save::save_whole;
use crate::shard::Shard;

const MAX_FILE_MEBIBYTES: u64 = 4;
const LOCKS: &str = ".locks";

pub(super) fn make_folder(folder: &Path) -> Result<(), ArenaError> {
    fs::create_dir_all(folder).map_err(|cause| ArenaError::writing(folder, cause))
}

pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, ArenaError> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    paths.map_err(|cause| ArenaError::reading(folder, cause))
}

/// Keeps a second run of the same shard out for as long as the returned lock lives, and runs `settle`, which reads
/// or writes the folder's settings, while no other shard does.
///
/// Some cluster file systems have no locks, and must serve without.
pub(super) fn enter(
    folder: &Path,
    shard: Shard,
    settle: impl FnOnce() -> Result<(), ArenaError>,
) -> Result<File, ArenaError> {
    make_folder(&folder.join(LOCKS))?;
    let create = |name: &str| {
        let path = folder.join(LOCKS).join(name);
        File::create(&path).map_err(|cause| ArenaError::writing(&path, cause))
    };
    let (settings_lock, shard_lock) = (create("settings")?, create(&shard.label())?);
    let _ = settings_lock.lock();
    if matches!(shard_lock.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(ArenaError::Setting(format!("another run is playing these games in {}", folder.display())));
    }
    match settle() {
        Ok(()) => Ok(shard_lock),
        // In this order, so that a run that is refused keeps out none that waits behind it.
        Err(error) => {
            drop(shard_lock);
            Err(error)
        }
    }
}

pub(super) fn read_with<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, ArenaError> {
    let (mut text, limit) = (String::new(), MAX_FILE_MEBIBYTES << 20);
    let length = File::open(path).and_then(|file| file.take(limit + 1).read_to_string(&mut text));
    if length.map_err(|cause| ArenaError::reading(path, cause))? as u64 > limit {
        return Err(ArenaError::reading(path, format!("it is over {MAX_FILE_MEBIBYTES} MB")));
    }
    parse(text.trim_start_matches('\u{feff}')).map_err(|cause| ArenaError::reading(path, cause))
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), ArenaError> {
    save_whole(path, text.as_bytes()).map_err(|cause| ArenaError::writing(path, cause))
}

pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|cause| cause.to_string())
}

/// The version is looked at first, since a newer file may have another shape.
pub(super) fn from_versioned_json<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, String> {
    match from_json::<Value>(text)?["version"].as_u64() {
        Some(version) if version > newest.into() => Err(format!("its format {version} needs a newer Fivefold")),
        _ => from_json(text),
    }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("it is plain data") + "\n"
}

/// Each setting that differs from the stored ones, with both values. None if they agree.
pub(super) fn differences<T: Serialize>(stored: &T, wanted: &T) -> Option<String> {
    let (was, now) = (by_name(stored), by_name(wanted));
    let show = |value: Option<&String>| value.cloned().unwrap_or_else(|| "not set".into());
    let names: BTreeSet<_> = was.keys().chain(now.keys()).collect();
    let differences: Vec<_> = names
        .into_iter()
        .filter(|&name| was.get(name) != now.get(name))
        .map(|name| format!("{name} was {} and is now {}", show(was.get(name)), show(now.get(name))))
        .collect();
    (!differences.is_empty()).then(|| differences.join("; "))
}

fn by_name(settings: &impl Serialize) -> BTreeMap<String, String> {
    let mut named = BTreeMap::new();
    let mut pending = vec![(String::new(), serde_json::to_value(settings).expect("settings are plain data"))];
    while let Some((name, value)) = pending.pop() {
        match value {
            Value::Object(fields) => {
                pending.extend(fields.into_iter().map(|(key, field)| (format!("{name} {key}"), field)))
            }
            Value::Array(engines) if name == " engines" => {
                pending.extend((1..).zip(engines).map(|(number, engine)| (format!("engine {number}"), engine)));
            }
            Value::Array(parameters) if name == " parameters" => {
                pending.extend(parameters.into_iter().map(|it| (it["name"].as_str().unwrap_or_default().into(), it)));
            }
            Value::Null => {}
            value => _ = named.insert(name.trim_start().to_owned(), value.to_string()),
        }
    }
    named
}
