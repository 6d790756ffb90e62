//! Merging into the book: another book, a `.db`, and records with their games counted.

use std::ops::ControlFlow;

use super::codec::{tidy_comment, tidy_label};
use super::counted_game::CountedGame;
use super::entry::BookEntry;
use super::error::{BookError, BookResult};
use super::key::{BookKey, Images};
use super::notation::{self, LabelStyle};
use super::positions::Book;
use super::yixin_db;
use crate::game::Position;
use crate::record::{self, Hints, NodeId, Record};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Imported {
    pub(crate) positions: u64,
    pub(crate) new_positions: u64,
    pub(crate) games: u64,
    /// Games that the book had counted before.
    pub(crate) repeated_games: u64,
    /// Positions after a pass or a set-up that turn-about play cannot reach.
    pub(crate) left_out: u64,
}

/// A merge under way. It commits as it goes, so one that is cut short is finished by running it again.
pub(crate) struct Import<'a> {
    book: &'a mut Book,
    /// An empty book becomes an exact copy of a `.db` or a book; in any other, proofs may meet and prove more.
    backs_up: bool,
    new_proofs: Vec<BookKey>,
    tally: Imported,
    has_failed: bool,
    progress: &'a mut dyn FnMut(&Imported),
}

impl Book {
    /// A `.db` in memory, just as it is.
    pub(crate) fn from_db(bytes: &[u8]) -> BookResult<Self> {
        let mut book = Self::in_memory();
        yixin_db::read(bytes, |key, entry| book.put(&key, &entry).and_then(|()| book.commit_if_many()))?;
        book.commit().map(|()| book)
    }

    /// Runs `merge`, then backs up the proofs that it brought, and commits.
    pub(crate) fn import<T, E: From<BookError>>(
        &mut self,
        progress: &mut dyn FnMut(&Imported),
        merge: impl FnOnce(&mut Import<'_>) -> Result<T, E>,
    ) -> Result<(Imported, T), E> {
        self.transact(|book| {
            let (backs_up, tally) = (!book.is_empty()?, Imported::default());
            let mut import = Import { book, backs_up, new_proofs: Vec::new(), tally, has_failed: false, progress };
            let result = merge(&mut import)?;
            for position in import.new_proofs.iter().filter_map(BookKey::position) {
                import.book.back_up(&position)?;
                import.book.commit_if_many()?;
            }
            Ok((import.tally, result))
        })
    }
}

impl Import<'_> {
    /// Whether an error was the book's own, so that no other file is worth trying.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// A file that is cut or corrupt changes nothing.
    pub(crate) fn db(&mut self, bytes: &[u8]) -> BookResult {
        yixin_db::check(bytes)?;
        yixin_db::read(bytes, |key, entry| self.entry(key, entry))?;
        self.backs_up = true;
        Ok(())
    }

    pub(crate) fn book(&mut self, other: &Book) -> BookResult {
        // The counts come from the games, so that a game that both books hold counts once.
        other.for_each(|key, entry| self.entry(key, BookEntry { counts: <_>::default(), ..entry }))?;
        other.for_each_game(|key| self.game(&CountedGame::from_key(key).ok_or(BookError::Damaged)?))?;
        self.backs_up = true;
        Ok(())
    }

    /// A record file of any format, up to `max_stones` in each line. Returns the reader's notes.
    pub(crate) fn records(&mut self, bytes: &[u8], hints: Hints, max_stones: usize) -> BookResult<Vec<String>> {
        let mut outcome = Ok(());
        let reading = record::scan_bytes(bytes, hints, &mut |record| {
            outcome = self.record(&record, LabelStyle::of(&record, bytes), max_stones);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome?;
        Ok(reading?.notes)
    }

    fn commit_if_many(&mut self) -> BookResult {
        self.book.commit_if_many().inspect_err(|_| self.has_failed = true)
    }

    /// Every variation. The main line counts as a game if it has a result or is the only line.
    fn record(&mut self, record: &Record, style: LabelStyle, max_stones: usize) -> BookResult {
        self.backs_up = true;
        let mut waiting = vec![(Record::ROOT, Position::new(record.size, record.rule))];
        while let Some((node, mut position)) = waiting.pop() {
            record.apply(node, &mut position)?;
            if position.stones().len() <= max_stones {
                self.node(record, node, &position, style)?;
                waiting.extend(record.children(node).map(|child| (child, position.clone())));
            }
        }
        CountedGame::of(record, max_stones)
            .filter(|_| style == LabelStyle::Plain)
            .map_or(Ok(()), |game| self.game(&game))
    }

    fn node(&mut self, record: &Record, node: NodeId, position: &Position, style: LabelStyle) -> BookResult {
        let Some(images) = Images::of(position) else {
            self.tally.left_out += 1;
            return Ok(());
        };
        let mut entry = BookEntry { comment: tidy_comment(&record.whole_comment(node)), ..BookEntry::default() };
        for (point, text) in record.labels(node).filter(|&(point, _)| position.is_free(point)) {
            match notation::parse(text, style, position.stones().len() + 1) {
                Some(after) => self.entry(images.key_after(point), after)?,
                None => entry.labels.push((images.label_cell(point), tidy_label(text))),
            }
        }
        entry.labels.retain(|(_, text)| !text.is_empty());
        if position.stones().is_empty() && entry == BookEntry::default() {
            return Ok(());
        }
        if !record.set_up(node).is_empty() {
            self.book.add_path(position)?;
        }
        self.entry(images.key(), entry)
    }

    fn entry(&mut self, key: BookKey, new: BookEntry) -> BookResult {
        let is_new_proof = match self.book.get(&key)? {
            Some(_) => self.book.update(&key, |old| old.merge(new))?,
            None => {
                self.tally.new_positions += 1;
                self.book.put(&key, &new)?;
                new.proven().is_some()
            }
        };
        if is_new_proof && self.backs_up {
            self.new_proofs.push(key);
        }
        self.tally.positions += 1;
        if self.tally.positions.is_multiple_of(1 << 12) {
            (self.progress)(&self.tally);
        }
        self.commit_if_many()
    }

    /// All of a game goes into one commit, so it is never counted in part.
    fn game(&mut self, game: &CountedGame) -> BookResult {
        let key = game.key();
        if self.book.get_bytes(&key)?.is_some() {
            self.tally.repeated_games += 1;
            return Ok(());
        }
        let mut position = Position::new(game.size, game.rule);
        for &point in &game.moves {
            let mover = position.to_move();
            position.play(point)?;
            self.book.edit(&position, |BookEntry { counts, .. }| {
                counts.games += 1;
                match game.winner {
                    Some(Some(winner)) if winner == mover => counts.wins += 1,
                    Some(Some(_)) => counts.losses += 1,
                    Some(None) => counts.draws += 1,
                    None => {}
                }
            })?;
        }
        self.book.put_bytes(&key, Vec::new());
        self.tally.games += 1;
        self.commit_if_many()
    }
}
