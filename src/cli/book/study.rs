//! What `fivefold analyze` does in place of a plain search: `--book`, `--balance` and `--defend`.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::book::{Book, BookReport, BookResult};
use crate::book_file::{Access, BookFile};
use crate::engine::{Engine, Limits, Report, Stop, Survey};
use crate::eval::Score;
use crate::game::Position;

#[derive(Args)]
pub(in crate::cli) struct StudyArguments {
    /// A book or a Yixin .db to read and add to; it is made if it is missing
    #[arg(long, value_name = "BOOK", conflicts_with_all = ["balance", "review"])]
    book: Option<PathBuf>,
    /// Give the moves that leave the side to move nearest this win rate, in percent
    #[arg(long, value_name = "RATE", value_parser = parse_win_rate, conflicts_with = "review")]
    balance: Option<Score>,
    /// Balance with a move for each side
    #[arg(long, requires = "balance")]
    pair: bool,
    /// Search every move, and give all that do not lose
    #[arg(long, conflicts_with_all = ["balance", "lines", "review"])]
    defend: bool,
    /// The threads of a batch share it.
    #[arg(skip)]
    file: OnceLock<Mutex<BookFile>>,
}

fn parse_win_rate(text: &str) -> Result<Score, String> {
    let percent = text.trim_end_matches('%').parse::<f32>().ok().filter(|percent| (1.0..=99.0).contains(percent));
    let percent = percent.ok_or("write a win rate from 1 to 99; 50 is an even game")?;
    Ok(Score::estimate((Score::PER_LOGIT * (percent / (100.0 - percent)).ln()).round() as i32))
}

impl StudyArguments {
    /// Opens the book for the work, and saves it however that ends.
    pub(in crate::cli) fn with_book(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(path) = &self.book else { return work() };
        let file = BookFile::open(path, Access::Write)?;
        let file = self.file.get_or_init(|| Mutex::new(file));
        let outcome = work();
        super::save(&mut file.lock().unwrap_or_else(PoisonError::into_inner)).and(outcome)
    }

    /// What bears on a result.
    pub(in crate::cli) fn settings(&self) -> String {
        format!("{:?}", (&self.book, self.survey()))
    }

    pub(in crate::cli) fn search(
        &self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&BookReport),
    ) -> Result<BookReport> {
        if let Some(survey) = self.survey() {
            let report = engine.survey(position, survey, limits, stop, |report| progress(&self.shown(report)))?;
            let is_whole = report.depth > 0 || report.lines.iter().all(|line| line.forced.is_some());
            ensure!(is_whole, "the search ended before it had looked at every move");
            self.in_book(|book| book.learn_defences(position, &report))?;
            return Ok(self.shown(&report));
        }
        let advice = self.in_book(|book| book.advise(position, limits))?;
        let shown = |report: &Report| advice.as_ref().map_or_else(|| self.shown(report), |known| known.combine(report));
        let limits = advice.as_ref().map_or(limits, |advice| &advice.limits);
        let report = engine.search(position, limits, stop, |report| progress(&shown(report)))?;
        if let Some(advice) = &advice {
            self.in_book(|book| book.learn(position, advice, &report))?;
        }
        Ok(shown(&report))
    }

    /// One transaction. None with no book.
    fn in_book<T>(&self, work: impl FnOnce(&mut Book) -> BookResult<T>) -> Result<Option<T>> {
        let Some(file) = self.file.get() else { return Ok(None) };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.book.transact(work).map(Some).with_context(|| file.path().display().to_string())
    }

    fn survey(&self) -> Option<Survey> {
        let balance = self.balance.map(|target| Survey::Balance { pair: self.pair, target });
        balance.or(self.defend.then_some(Survey::Defence))
    }

    /// If every move loses, a defence keeps the one that lasts longest.
    fn shown(&self, report: &Report) -> BookReport {
        let mut report = report.clone();
        if self.defend {
            report.lines.truncate(report.lines.iter().filter(|line| !line.as_score().is_loss()).count().max(1));
        }
        BookReport { book_depths: vec![None; report.lines.len()], report }
    }
}
