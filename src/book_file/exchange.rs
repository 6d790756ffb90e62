//! Other files into a book, and a book into other files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Access, BookFile, FileKind, has_extension};
use crate::book::{Book, Exported, Import};
use crate::game::Position;
use crate::input;
use crate::record::{self, CodePage, Format, Hints};
use crate::save::save_whole;

/// Merges a book, a `.db` or a record of any format. Returns the reader's notes; errors begin with the file's name.
pub(crate) fn import_file(
    import: &mut Import<'_>,
    path: &Path,
    hints: Hints,
    max_stones: usize,
) -> Result<Vec<String>> {
    let mut merge = || -> Result<_> {
        match FileKind::of(path)? {
            FileKind::Store => import.book(&BookFile::open_unnamed(path, Access::Read)?.book)?,
            FileKind::Db => import.db(&fs::read(path)?)?,
            FileKind::Other => return Ok(import.records(&input::load(path)?, hints, max_stones)?),
        }
        Ok(Vec::new())
    };
    merge().with_context(|| path.display().to_string())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExportFormat {
    Db,
    Lib,
    Sgf,
}

impl ExportFormat {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let formats = [("db", Self::Db), ("lib", Self::Lib), ("sgf", Self::Sgf)];
        formats.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, format)| format)
    }
}

/// Writes the subtree of `root`; a `.db` of the empty board's takes the whole book. Returns the number of positions,
/// and what the user should be told.
pub(crate) fn export(book: &Book, root: &Position, format: ExportFormat, path: &Path) -> Result<(u64, Vec<String>)> {
    let as_record = |format| -> Result<_> {
        let (tree, count) = book.to_record(root)?;
        let export = record::export(&tree, format)?;
        Ok((export.bytes, count, export.notes))
    };
    let write = || -> Result<_> {
        let (bytes, count, notes) = match format {
            ExportFormat::Db => {
                let subtree = (!root.stones().is_empty()).then(|| book.subtree(root)).transpose()?;
                let mut bytes = Vec::new();
                let exported = subtree.as_ref().unwrap_or(book).write_db(&mut bytes)?;
                (bytes, exported.written, Vec::from_iter(db_losses(exported)))
            }
            ExportFormat::Lib => as_record(Format::Lib(CodePage::Any))?,
            ExportFormat::Sgf => as_record(Format::Sgf)?,
        };
        save_whole(path, &bytes)?;
        Ok((count, notes))
    };
    write().with_context(|| path.display().to_string())
}

pub(super) fn db_losses(Exported { left_out, .. }: Exported) -> Option<String> {
    (left_out > 0).then(|| format!("{left_out} positions are left out: a .db holds no Caro, and only square boards"))
}
