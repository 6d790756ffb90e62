//! The book around the brain's searches. A book that fails costs a message, and never the move.

use std::io::Write;

use super::Session;
use crate::book::{Advice, BookResult};
use crate::engine::{Engine, Limits, Report};
use crate::game::Position;

impl<W: Write> Session<W> {
    /// None with no book, at a weak level, whose searches overlook stones, and where blocked lines change the game.
    pub(super) fn consult_book(&mut self, position: &Position, limits: &Limits) -> Option<Advice> {
        let file = self.book.as_ref().filter(|_| limits.hints.blocked_lines.is_empty())?;
        let setup = self.options.engine_setup();
        if !limits.analysis && setup.strength < Engine::FULL_STRENGTH {
            return None;
        }
        let advice = file.book.advise(position, limits);
        let mut advice = self.or_note(advice)?;
        // Varied play may report a move that is not the best.
        advice.is_partial |= setup.varied && !limits.analysis;
        Some(advice)
    }

    pub(super) fn keep_lesson(&mut self) {
        let Some((position, advice, report)) = self.lesson.take() else { return };
        let kept = self.writable_book().map(|book| book.transact(|book| book.learn(&position, &advice, &report)));
        kept.and_then(|kept| self.or_note(kept));
    }

    pub(super) fn keep_defences(&mut self, position: &Position, report: &Report) {
        if self.blocked_paths.is_empty() {
            let kept = self.writable_book().map(|book| book.transact(|book| book.learn_defences(position, report)));
            kept.and_then(|kept| self.or_note(kept));
        }
    }

    fn or_note<T>(&mut self, result: BookResult<T>) -> Option<T> {
        result.inspect_err(|error| self.options.note(format!("the book failed: {error}"))).ok()
    }
}
