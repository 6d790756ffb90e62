//! The `MESSAGE DATABASE` lines. They hold a person's texts, so unlike other replies they are UTF-8.

use std::fmt;

use crate::book::{BookEntry, BookMove, Tag};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum DatabaseReply {
    Refresh,
    Move(BookMove),
    MovesDone,
    Entry(Option<BookEntry>),
    Comment(String),
    /// `LOAD` or `SAVE`, and the file.
    Start(&'static str, String),
    Done(&'static str),
}

impl fmt::Display for DatabaseReply {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("MESSAGE DATABASE ")?;
        match self {
            Self::Refresh => out.write_str("REFRESH"),
            Self::Move(BookMove { point, after, label }) => {
                let after = after.clone().unwrap_or_default();
                let BookEntry { value, depth, bound, .. } = after;
                // The caption's first four characters, as one number.
                let caption = after.caption().bytes().take(4).map(i32::from).reduce(|code, byte| code << 8 | byte);
                let (has_comment, label) = (u8::from(!after.comment.is_empty()), label.as_deref().unwrap_or_default());
                let (x, y, caption, bound) = (point.x, point.y, caption.unwrap_or(-1), bound as u8);
                write!(out, "{x} {y} {caption} {value} {depth} {bound} {has_comment} {label}")
            }
            Self::MovesDone => out.write_str("DONE"),
            Self::Entry(None) => out.write_str("ONE 0 0 0 0"),
            Self::Entry(Some(entry @ BookEntry { tag: Tag(tag), value, depth, bound, .. })) => {
                write!(out, "ONE {tag} {value} {depth} {} {}", *bound as u8, entry.caption())
            }
            // The board reads on to the closing quote, so the line breaks stay as they are.
            Self::Comment(text) => write!(out, "TEXT \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            Self::Start(what, path) => write!(out, "{what} START {}", path.replace(char::is_control, " ")),
            Self::Done(what) => write!(out, "{what} DONE"),
        }
    }
}
