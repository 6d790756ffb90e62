//! What the board keeps between runs: versioned JSON documents, in whatever storage the host has.

#[cfg(any(test, feature = "fuzzing", target_family = "wasm"))]
use std::collections::{BTreeMap, BTreeSet};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::notice::Notice;

const VERSION: u32 = 1;

/// Texts by name, each replaced whole or not at all. An error is its cause in English.
pub(crate) trait Storage {
    fn names(&self) -> Vec<String>;
    fn read(&self, name: &str) -> Option<Result<String, String>>;
    /// With no text, removes the document.
    fn write(&mut self, name: &str, text: Option<String>) -> Result<(), String>;
    /// Moves a damaged document to where nothing overwrites it, and says where that is.
    fn set_aside(&mut self, name: &str, cause: &str) -> Option<String>;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

pub(super) fn encode(data: &impl Serialize) -> String {
    serde_json::to_string(&Versioned { version: VERSION, data }).expect("documents are plain data")
}

pub(super) fn decode<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Versioned<IgnoredAny>>(text).map_err(|error| error.to_string())?.version {
        VERSION => Ok(serde_json::from_str::<Versioned<T>>(text).map_err(|error| error.to_string())?.data),
        other => Err(format!("its format is version {other}, and this release reads {VERSION}")),
    }
}

/// Typed documents in a storage.
pub(super) struct Store<'a> {
    storage: &'a mut dyn Storage,
    /// Where the damaged documents went.
    pub(super) set_aside: Vec<String>,
}

impl<'a> Store<'a> {
    pub(super) fn new(storage: &'a mut dyn Storage) -> Self {
        Self { storage, set_aside: Vec::new() }
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.storage.names()
    }

    /// Reads a document, if there is one. One that cannot be read, or that `check` refuses, is set aside.
    pub(super) fn load<S: DeserializeOwned, T>(
        &mut self,
        name: &str,
        check: impl FnOnce(S) -> Result<T, Notice>,
    ) -> Option<T> {
        let loaded = self.storage.read(name)?.and_then(|text| check(decode(&text)?).map_err(Notice::cause));
        loaded.map_err(|cause| self.set_aside.extend(self.storage.set_aside(name, &cause))).ok()
    }

    pub(super) fn save(&mut self, name: &str, data: &impl Serialize) -> Result<(), Notice> {
        self.storage.write(name, Some(encode(data))).map_err(Notice::NotSaved)
    }

    pub(super) fn remove(&mut self, name: &str) -> Result<(), Notice> {
        self.storage.write(name, None).map_err(Notice::NotSaved)
    }
}

/// For a host whose own storage is asynchronous: it fills this at the start, and copies the changes out.
#[cfg(any(test, feature = "fuzzing", target_family = "wasm"))]
#[derive(Default)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "elsewhere only tests and fuzzers use it"))]
pub(crate) struct MemoryStorage {
    pub(crate) documents: BTreeMap<String, String>,
    pub(crate) changed: BTreeSet<String>,
}

#[cfg(any(test, feature = "fuzzing", target_family = "wasm"))]
impl Storage for MemoryStorage {
    fn names(&self) -> Vec<String> {
        self.documents.keys().cloned().collect()
    }

    fn read(&self, name: &str) -> Option<Result<String, String>> {
        self.documents.get(name).cloned().map(Ok)
    }

    fn write(&mut self, name: &str, text: Option<String>) -> Result<(), String> {
        match text {
            Some(text) => self.documents.insert(name.into(), text),
            None => self.documents.remove(name),
        };
        self.changed.insert(name.into());
        Ok(())
    }

    fn set_aside(&mut self, name: &str, _: &str) -> Option<String> {
        let aside = (1..).map(|copy| format!("{name}.damaged-{copy}")).find(|it| !self.documents.contains_key(it))?;
        let text = self.documents.remove(name)?;
        self.documents.insert(aside.clone(), text);
        self.changed.extend([name.into(), aside.clone()]);
        Some(aside)
    }
}
