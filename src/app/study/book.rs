//! The study's use of the book: it keeps what the live analysis finds, and goes in and out as a `.db`.

use super::Study;
use super::query::{BestMoves, StudyQuery};
use crate::app::download::Download;
use crate::app::notice::Notice;
use crate::app::wire::{Diagram, cells};
use crate::book::MoveFilter;
use crate::engine::Limits;

impl Study {
    /// The search is spared the moves that the book has proven lost. If the book cannot be read, it does without.
    pub(super) fn analysis_query(&mut self, lines: usize) -> StudyQuery {
        let (position, limits) = (self.tree.position(), Limits::default().lines(lines).exclude(self.excluded.clone()));
        self.advice = self.uses_book.then(|| self.book.advise(&position, &limits).ok()).flatten();
        let limits = self.advice.as_ref().map_or(&limits, |advice| &advice.limits);
        StudyQuery::Analyse { position: Diagram::of(&position), lines, excluded: cells(&limits.excluded) }
    }

    /// Each iteration is kept as it comes, since the user may move on at any time.
    pub(super) fn take_lines(&mut self, found: BestMoves) -> Result<(), Notice> {
        let Some((advice, report)) = self.advice.as_ref().zip(found.report()) else {
            self.best = found;
            return Ok(());
        };
        self.best = BestMoves::with_book(&advice.combine(&report));
        let position = self.tree.position();
        Ok(self.book.transact(|book| book.learn(&position, advice, &report))?)
    }

    pub(in crate::app) fn use_book(&mut self, wanted: bool) {
        if wanted != self.uses_book {
            self.uses_book = wanted;
            self.restart_analysis();
        }
    }

    /// Deletes the moves from this position, and all that only they lead to.
    pub(super) fn forget_moves(&mut self) -> Result<(), Notice> {
        let position = self.tree.position();
        self.book.transact(|book| book.delete_moves(&position, MoveFilter::All, false))?;
        self.restart_analysis();
        Ok(())
    }

    /// Returns how many positions the file holds, and how many of them were new.
    pub(in crate::app) fn merge_db(&mut self, bytes: &[u8]) -> Result<(u64, u64), Notice> {
        let (imported, ()) = self.book.import(&mut |_| {}, |import| import.db(bytes))?;
        self.restart_analysis();
        Ok((imported.positions, imported.new_positions))
    }

    pub(super) fn export_db(&self) -> Result<Download, Notice> {
        let mut bytes = Vec::new();
        let left_out = self.book.write_db(&mut bytes)?.left_out;
        let mut download = Download::new("db", bytes);
        let note = format!("{left_out} positions are left out: a .db holds neither Caro nor oblong boards");
        download.notes.extend((left_out > 0).then_some(note));
        Ok(download)
    }
}
