//! The book, which Yixin-Board calls the database. With none open, its queries and edits get no reply.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

use super::{Handled, Interruption, Session};
use crate::book::{Book, BookEntry, BookError, Import, Tag, ValueBound};
use crate::book_file::{self, Access, BookFile, ExportFormat};
use crate::game::{Point, Position};
use crate::protocol::brain::board::in_wire_terms;
use crate::protocol::database_command::{DatabaseCommand, Edit, FileUse, Query};
use crate::protocol::reply::{DatabaseReply, Reply};
use crate::protocol::setting::BookChoice;
use crate::record::Hints;
use crate::save::save_whole;

/// In the working folder, for a board that asks for a database and names none.
const DEFAULT_BOOK: &str = "fivefold.book";

impl From<BookError> for Interruption {
    fn from(error: BookError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<anyhow::Error> for Interruption {
    fn from(error: anyhow::Error) -> Self {
        Self::Refused(format!("{error:#}"))
    }
}

impl<W: Write> Session<W> {
    pub(super) fn carry_out_database(&mut self, command: DatabaseCommand) -> Handled {
        match command {
            DatabaseCommand::File(FileUse::Open, path) => self.open_book(&path),
            DatabaseCommand::File(file_use, path) => self.exchange(file_use, &path),
            _ if self.book.is_none() => Ok(()),
            DatabaseCommand::Query(query, moves) => self.query(query, &self.position_of(&moves)?),
            DatabaseCommand::Edit(edit, moves) => self.edit(edit, &self.position_of(&moves)?),
            DatabaseCommand::Save => self.save_book(),
        }
    }

    /// Opens or closes the book as the last setting asks. `INFO` may get no reply, so a failure is only a message.
    pub(super) fn follow_book_setting(&mut self) -> Handled {
        let followed = match self.options.book_choice.take() {
            Some(BookChoice::Off) => self.save_book().map(|()| self.close_book()),
            Some(BookChoice::Any) if self.book.is_none() => self.open_book(Path::new(DEFAULT_BOOK)),
            Some(BookChoice::File(path)) => self.open_book(&path),
            Some(BookChoice::Any) | None => Ok(()),
        };
        match followed {
            Err(Interruption::Refused(cause)) if self.options.yixin_rules => self.say(Reply::Message(cause)),
            Err(Interruption::Refused(cause)) => self.options.note(cause),
            other => other?,
        }
        Ok(())
    }

    /// The book, unless the manager has asked that it be left as it is.
    pub(super) fn writable_book(&mut self) -> Option<&mut Book> {
        self.book
            .as_mut()
            .filter(|file| file.access == Access::Write && !self.options.book_is_read_only)
            .map(|file| &mut file.book)
    }

    fn open_book(&mut self, path: &Path) -> Handled {
        self.save_book()?;
        if self.book.as_ref().is_some_and(|open| is_same_file(open.path(), path)) {
            return Ok(());
        }
        let is_announced = self.options.yixin_rules && path.exists();
        let open = |_: &mut Self| match BookFile::open(path, Access::Write) {
            Ok(file) => Ok((file, None)),
            // A book that is in use, or on a disk that takes no writes, can still be consulted.
            Err(error) => {
                BookFile::open(path, Access::Read).map(|file| (file, Some(format!("{error:#}")))).or(Err(error))
            }
        };
        let (file, obstacle) = if is_announced { self.announce("LOAD", path, open)? } else { open(self) }?;
        self.close_book();
        self.book = Some(file);
        obstacle.map_or(Ok(()), |cause| Err(Interruption::Refused(format!("{cause}; it is open for reading only"))))
    }

    /// Its proofs leave the hash table with it.
    fn close_book(&mut self) {
        self.options.hash_clears += u64::from(self.book.take().is_some());
    }

    fn save_book(&mut self) -> Handled {
        let Some(path) =
            self.book.as_ref().filter(|file| file.has_unsaved_changes()).map(|file| file.path().to_owned())
        else {
            return Ok(());
        };
        let note = self.announce("SAVE", &path, |session| session.book.as_mut().map_or(Ok(None), BookFile::save))??;
        note.into_iter().for_each(|note| self.say(Reply::Message(note)));
        Ok(())
    }

    /// The board shows a dialog from `START` to `DONE`, so `DONE` must follow a failure too.
    fn announce<T>(&mut self, what: &'static str, path: &Path, work: impl FnOnce(&mut Self) -> T) -> Handled<T> {
        self.say(Reply::Database(DatabaseReply::Start(what, path.display().to_string())));
        self.flush().map_err(Interruption::Output)?;
        let result = work(self);
        self.say(Reply::Database(DatabaseReply::Done(what)));
        Ok(result)
    }

    fn position_of(&self, moves: &[Point]) -> Handled<Position> {
        let mut position = Position::new(self.position()?.size(), self.options.rule());
        moves.iter().try_for_each(|&point| position.play(point).map_err(in_wire_terms(point)))?;
        Ok(position)
    }

    fn query(&mut self, query: Query, position: &Position) -> Handled {
        let Some(BookFile { book, .. }) = &self.book else { return Ok(()) };
        let (entry, mut replies) = (book.entry(position)?, Vec::new());
        let is_browsing = matches!(query, Query::Moves | Query::MovesAndComment);
        if is_browsing {
            replies.push(DatabaseReply::Refresh);
            replies.extend(book.moves(position)?.into_iter().map(DatabaseReply::Move));
            replies.push(DatabaseReply::MovesDone);
            self.browsed = Some(position.clone());
        }
        // Browsing is how a person builds the tree.
        let is_added = is_browsing && entry.is_none() && !position.stones().is_empty();
        match query {
            Query::Moves => {}
            Query::Entry => replies.push(DatabaseReply::Entry(entry)),
            _ => replies.push(DatabaseReply::Comment(entry.unwrap_or_default().comment)),
        }
        replies.into_iter().for_each(|reply| self.say(Reply::Database(reply)));
        match self.writable_book().filter(|_| is_added) {
            Some(book) => Ok(book.transact(|book| book.edit(position, |_| ()))?),
            None => Ok(()),
        }
    }

    fn edit(&mut self, edit: Edit, position: &Position) -> Handled {
        let follow_up = match edit {
            Edit::Fields { .. } => Some(Query::Entry),
            Edit::DeleteMoves { .. } => Some(Query::Moves),
            _ => None,
        };
        if self.book.as_ref().is_some_and(|file| file.access == Access::Read) {
            return Err(Interruption::Refused("the database is open for reading only".into()));
        }
        // The hash table holds the book's proofs, and would write back one that a person has just withdrawn.
        let may_withdraw_proof = matches!(edit, Edit::Fields { .. } | Edit::Delete | Edit::DeleteMoves { .. });
        self.options.hash_clears += u64::from(may_withdraw_proof);
        let Some(book) = self.writable_book() else { return Ok(()) };
        let mut deleted = None;
        book.transact(|book| match edit {
            Edit::Fields { tag, value, depth } => book.edit(position, |entry| set_fields(entry, tag, value, depth)),
            Edit::BestMove(true) => book.edit(position, |entry| entry.set_mark(Tag::PLAY)),
            Edit::BestMove(false) => book.edit(position, |entry| {
                if entry.tag == Tag::PLAY {
                    entry.set_mark(Tag::NONE);
                }
            }),
            Edit::Comment(text) => book.set_comment(position, &text),
            Edit::Label(point, text) => book.set_label(position, point, &text),
            Edit::Delete => book.delete(position),
            Edit::DeleteMoves { filter, recursive } => {
                book.delete_moves(position, filter, recursive).map(|count| deleted = Some(count))
            }
        })?;
        if let Some(count) = deleted {
            self.say(Reply::Message(format!("deleted {count} positions")));
        }
        follow_up.map_or(Ok(()), |query| self.query(query, position))
    }

    fn exchange(&mut self, file_use: FileUse, path: &Path) -> Handled {
        let refused = |cause: &str| Interruption::Refused(cause.into());
        let root = self.browsed.clone().map_or_else(|| self.position(), Ok)?;
        let file = self.book.as_ref().ok_or_else(|| refused("no database is open"))?;
        if is_same_file(file.path(), path) {
            return Err(refused("that file is the database that is open"));
        }
        let export =
            |format| book_file::export(&file.book, &root, format, path).map(|(count, notes)| ("wrote", count, notes));
        let (verb, count, notes) = match file_use {
            FileUse::ExportDb => export(ExportFormat::Db)?,
            FileUse::ExportLib => export(ExportFormat::Lib)?,
            FileUse::ExportTable { every_rule } => {
                let mut table = Vec::new();
                let count = file.book.write_csv((!every_rule).then(|| (root.rule(), root.size())), &mut table)?;
                save_whole(path, &table).with_context(|| path.display().to_string())?;
                ("wrote", count, Vec::new())
            }
            FileUse::Open | FileUse::Import => {
                let hints = Hints { rule: Some(root.rule()), size: Some(root.size()), ..Hints::default() };
                let book = self.writable_book().ok_or_else(|| refused("the database is read-only"))?;
                let merge = |import: &mut Import<'_>| book_file::import_file(import, path, hints, usize::MAX);
                let (imported, notes) = book.import(&mut |_| {}, merge)?;
                ("merged", imported.positions, notes)
            }
        };
        for text in notes.into_iter().chain([format!("{verb} {count} positions: {}", path.display())]) {
            self.say(Reply::Message(text));
        }
        Ok(())
    }
}

/// A person's word outranks a proof, and is not backed up, so that it can be taken back.
fn set_fields(entry: &mut BookEntry, tag: Option<Tag>, value: Option<i16>, depth: Option<i16>) {
    if let Some(tag) = tag {
        entry.tag = if tag.is_result() || tag.lowercase() == Tag::AVOID { tag.lowercase() } else { tag };
    }
    entry.value = value.unwrap_or(entry.value);
    if let Some(depth) = depth {
        (entry.depth, entry.bound) = (depth.clamp(-BookEntry::MAX_DEPTH, BookEntry::MAX_DEPTH), ValueBound::Exact);
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    resolved(one) == resolved(other)
}
