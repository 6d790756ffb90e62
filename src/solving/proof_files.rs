//! Where proofs go: into a folder as they come, or into one file at the end.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::proof::{MOST_PROOF_MOVES, Proof, bare_text};
use crate::record::{self, Record};
use crate::save::save_whole;

const LONGEST_FILE_STEM: usize = 60;

pub(crate) enum ProofTarget {
    File(PathBuf),
    Folder(PathBuf),
}

pub(crate) struct ProofFiles {
    target: ProofTarget,
    collection: String,
    moves: usize,
}

impl ProofFiles {
    /// Fails now, not after the search, if there is nowhere to write or one of `inputs` would be replaced.
    pub(crate) fn new<'a>(target: ProofTarget, mut inputs: impl Iterator<Item = &'a PathBuf>) -> Result<Self> {
        let mut is_input = |path: PathBuf| inputs.any(|input| input.canonicalize().is_ok_and(|input| input == path));
        match &target {
            ProofTarget::Folder(folder) => {
                fs::create_dir_all(folder).with_context(|| format!("can't make the folder {}", folder.display()))?;
            }
            ProofTarget::File(path) if path.is_dir() => bail!("{} is a folder: use --proof-dir", path.display()),
            ProofTarget::File(path) if path.canonicalize().is_ok_and(&mut is_input) => {
                bail!("{} is the input, and the proof would replace it", path.display());
            }
            ProofTarget::File(path) => {
                if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
                    bail!("can't write {}: its folder does not exist", path.display());
                }
            }
        }
        Ok(Self { target, collection: String::new(), moves: 0 })
    }

    /// `number` counts the puzzles from 1.
    pub(crate) fn add(&mut self, number: usize, id: &Value, proof: &Proof) -> Result<()> {
        let name = if id.is_null() { "proof".into() } else { bare_text(id) };
        let mut record = proof.to_record();
        record.add_property(Record::ROOT, "GN", &name);
        let text = record::write_sgf(&record);
        if let ProofTarget::Folder(folder) = &self.target {
            let safe = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
            let stem: String = name.chars().take(LONGEST_FILE_STEM).map(safe).collect();
            return save(&folder.join(format!("{number:04}-{stem}.sgf")), &text);
        }
        self.moves += record.node_count();
        if self.moves > MOST_PROOF_MOVES && !self.collection.is_empty() {
            self.finish()?;
            bail!(
                "the proofs from position {number} on would take the file past {MOST_PROOF_MOVES} moves: use --proof-dir"
            );
        }
        self.collection += &text;
        Ok(())
    }

    /// Writes the one file. Gives its path if there was no proof to put in it.
    pub(crate) fn finish(&self) -> Result<Option<&Path>> {
        match &self.target {
            ProofTarget::File(path) if self.collection.is_empty() => Ok(Some(path)),
            ProofTarget::File(path) => save(path, &self.collection).map(|()| None),
            ProofTarget::Folder(_) => Ok(None),
        }
    }
}

fn save(path: &Path, text: &str) -> Result<()> {
    save_whole(path, text.as_bytes()).with_context(|| format!("can't write {}", path.display()))
}
