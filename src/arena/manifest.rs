//! `match.json`: the settings, the engines' names, and how the match has been extended.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::files::{self, differences};
use super::schedule::{Extent, Schedule};
use super::{ArenaError, MatchSettings};

const FILE_NAME: &str = "match.json";
/// Version 2 adds `earlier`. A match that does without it is still written as version 1.
const VERSION: u32 = 2;

/// Its version covers the whole folder.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u32,
    /// As first recorded, so that all games of a match name an engine alike.
    pub(super) names: Vec<String>,
    pub(super) settings: MatchSettings,
    /// The match before each extension that changed the order of its games, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Extent>,
}

impl Manifest {
    pub(super) fn new(settings: MatchSettings, names: Vec<String>) -> Self {
        Self { version: 1, names, settings, earlier: Vec::new() }
    }

    pub(super) fn is_in(folder: &Path) -> bool {
        folder.join(FILE_NAME).exists()
    }

    pub(super) fn read(folder: &Path) -> Result<Self, ArenaError> {
        files::read_with(&folder.join(FILE_NAME), Self::parse)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), ArenaError> {
        files::write(&folder.join(FILE_NAME), &files::to_json(self))
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let manifest: Self = files::from_versioned_json(text, VERSION)?;
        manifest.settings.check().map_err(|cause| cause.to_string())?;
        if manifest.names.len() != manifest.settings.engines.len() {
            return Err("it does not have one name for each engine".into());
        }
        if manifest.names.iter().any(|name| name.contains(char::is_control)) {
            return Err("a name holds a control character".into());
        }
        if !manifest.extents().is_sorted_by(|a, b| a.engines <= b.engines && a.games <= b.games) {
            return Err("the match was once larger than it is now".into());
        }
        Ok(manifest)
    }

    pub(super) fn schedule(&self) -> Schedule {
        Schedule::new(self.extents(), self.settings.format, !self.settings.first_opens)
    }

    /// This match with the games and the engines that `wanted` adds to it. Nothing else may differ.
    pub(super) fn extended_to(&self, wanted: &Self, folder: &Path) -> Result<Self, ArenaError> {
        let (old, new) = (self.extent(), wanted.extent());
        if let Some(differences) = differences(&self.settings, &wanted.settings.cut_to(&self.settings)) {
            return Err(ArenaError::OtherSettings { folder: folder.to_owned(), differences });
        }
        let mut extended = Self { settings: wanted.settings.clone(), ..self.clone() };
        extended.names.extend_from_slice(&wanted.names[old.engines..]);
        // More games after a whole round are numbered as if they had been asked for from the start.
        let keeps_order = old.engines == new.engines && (old.games % 2 == 0 || old.engines == 2);
        if old != new && !keeps_order {
            extended.earlier.push(old);
            extended.version = VERSION;
        }
        Ok(extended)
    }

    fn extent(&self) -> Extent {
        Extent { engines: self.settings.engines.len(), games: self.settings.games }
    }

    fn extents(&self) -> impl Iterator<Item = Extent> {
        self.earlier.iter().copied().chain([self.extent()])
    }
}
