//! Yixin-Board's database commands, and how each is spelt.

use std::path::PathBuf;

use super::fields::{cell, path};
use super::lines::{quoted, split_word};
use crate::book::{MoveFilter, Tag};
use crate::game::Point;
use crate::system::decode_local_text;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum DatabaseCommand {
    /// About the position after these moves.
    Query(Query, Vec<Point>),
    Edit(Edit, Vec<Point>),
    File(FileUse, PathBuf),
    Save,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Query {
    Moves,
    Comment,
    MovesAndComment,
    Entry,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Edit {
    Fields {
        tag: Option<Tag>,
        value: Option<i16>,
        depth: Option<i16>,
    },
    /// Sets or clears the mark that has a move played without a search.
    BestMove(bool),
    Comment(String),
    Label(Point, String),
    Delete,
    DeleteMoves {
        filter: MoveFilter,
        recursive: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FileUse {
    Open,
    /// A `.db` or a RenLib library.
    Import,
    ExportDb,
    ExportLib,
    ExportTable {
        every_rule: bool,
    },
}

impl FileUse {
    pub(super) fn of(word: &str) -> Option<Self> {
        Some(match word {
            "yxsetdatabase" => Self::Open,
            "yxdbmerge" | "yxlibtodb" => Self::Import,
            "yxdbsplit" => Self::ExportDb,
            "yxdbtolib" => Self::ExportLib,
            "yxdbtotxt" => Self::ExportTable { every_rule: false },
            "yxdbtotxtall" => Self::ExportTable { every_rule: true },
            _ => return None,
        })
    }
}

impl DatabaseCommand {
    /// `data` holds a file's name, or the cells; a comment comes before them.
    pub(super) fn parse(word: &str, rest: &[u8], data: &[Vec<u8>]) -> Result<Option<Self>, String> {
        let cells = |lines: &[Vec<u8>]| lines.iter().map(|line| cell(line)).collect::<Result<Vec<_>, _>>();
        let query = |query| cells(data).map(|moves| Self::Query(query, moves));
        let edit = |edit| cells(data).map(|moves| Self::Edit(edit, moves));
        Ok(Some(match word {
            "yxquerydatabaseall" => query(Query::Moves)?,
            "yxquerydatabasetext" => query(Query::Comment)?,
            "yxquerydatabaseallt" => query(Query::MovesAndComment)?,
            "yxquerydatabaseone" => query(Query::Entry)?,
            "yxedittvddatabase" => edit(fields(rest)?)?,
            "yxsetbestmovedatabase" => edit(Edit::BestMove(true))?,
            "yxclearbestmovedatabase" => edit(Edit::BestMove(false))?,
            "yxedittextdatabase" => {
                let (text, moves) =
                    data.split_first().filter(|_| rest == b"\"").ok_or("the comment must be in quotes")?;
                Self::Edit(Edit::Comment(decode_local_text(text)), cells(moves)?)
            }
            "yxeditlabeldatabase" => {
                let (name, text) = split_word(rest);
                edit(Edit::Label(cell(name.as_bytes())?, decode_local_text(text)))?
            }
            "yxdeletedatabaseone" => edit(Edit::Delete)?,
            "yxdeletedatabaseall" => edit(deletion(rest)?)?,
            "yxsavedatabase" => Self::Save,
            _ => match FileUse::of(word) {
                Some(file_use) => Self::File(file_use, path(data)?),
                None => return Ok(None),
            },
        }))
    }
}

/// A mask of the fields to set, then all three of them.
fn fields(rest: &[u8]) -> Result<Edit, String> {
    let numbers: Option<Vec<i16>> =
        String::from_utf8_lossy(rest).split_whitespace().map(|word| word.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[mask, tag @ -128..=127, value, depth]) => Ok(Edit::Fields {
            tag: (mask & 1 != 0).then_some(Tag(tag as i8)),
            value: (mask & 2 != 0).then_some(value),
            depth: (mask & 4 != 0).then_some(depth),
        }),
        _ => Err(format!("{} is not a mask, a label, a value and a depth", quoted(rest))),
    }
}

fn deletion(rest: &[u8]) -> Result<Edit, String> {
    let (word, number) = split_word(rest);
    let name = word.strip_suffix("recursive").unwrap_or(&word);
    let filter = match (name, String::from_utf8_lossy(number).parse()) {
        ("", _) => MoveFilter::All,
        ("w", _) => MoveFilter::Wins,
        ("l", _) => MoveFilter::Losses,
        ("wl", _) => MoveFilter::Decided,
        ("wld", _) => MoveFilter::Proven,
        ("nonwl", _) => MoveFilter::Undecided,
        ("nonwld", _) => MoveFilter::Unproven,
        ("wlnostep", _) => MoveFilter::DecidedWithoutLength,
        ("wlinstep", Ok(plies)) => MoveFilter::DecidedWithin(plies),
        _ => return Err(format!("{} is not a filter", quoted(rest))),
    };
    Ok(Edit::DeleteMoves { filter, recursive: name != word })
}
