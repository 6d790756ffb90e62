//! Many positions or games, one a thread, printed in their order.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Context, Result};

use super::journal::{Entry, Journal};
use super::lines::Question;
use super::{Arguments, review};
use crate::analysis::Summary;
use crate::cli::collection::{Collection, Game};
use crate::cli::remark::remark;
use crate::cli::workers;
use crate::engine::{Engine, Stop};
use crate::record;

pub(super) fn run(arguments: &Arguments, collection: &mut Collection) -> Result<()> {
    let games = std::mem::take(&mut collection.games);
    let mut journal = arguments.resume.as_deref().map(Journal::open).transpose()?;
    let (mut printer, mut open) = (Printer::default(), Vec::new());
    for (index, game) in games.iter().enumerate() {
        match journal.as_mut().and_then(|journal| journal.take(&key(arguments, game))) {
            Some(entry) => printer.add(index, Some(entry))?,
            None => open.push(index),
        }
    }
    if open.len() < games.len() {
        remark(format_args!("note: {} of {} results are kept from before", games.len() - open.len(), games.len()));
    }
    workers::run(
        arguments.search.engines(open.len())?,
        open.len(),
        |engine, job, stop| study(arguments, &games[open[job]], engine, stop).context(games[open[job]].name.clone()),
        |job, entry| {
            let entry = entry.inspect_err(|error| collection.fail(error)).ok();
            journal.as_mut().zip(entry.as_ref()).map_or(Ok(()), |(journal, entry)| journal.add(entry))?;
            printer.add(open[job], entry)
        },
    )?;
    printer.sum_up(arguments)
}

/// Changes with the game and with any flag that bears on its result, so that no stale result is taken.
fn key(arguments: &Arguments, game: &Game) -> String {
    let Arguments { lines, exclude, review, from, json, sgf, .. } = arguments;
    let flags = format!("{:?}", (lines, exclude, review, from, json, sgf, arguments.study.settings()));
    let all = [flags, arguments.search.settings(), arguments.position.settings(), record::write_sgf(&game.record)];
    format!("{} {:08x}", game.name, crc32fast::hash(all.concat().as_bytes()))
}

fn study(arguments: &Arguments, game: &Game, engine: &mut Engine, stop: &Stop) -> Result<Entry> {
    let Game { name, record } = game;
    let keys = [("id", record.id().unwrap_or_else(|| name.as_str().into())), ("source", name.as_str().into())];
    let title = [Some(name.clone()), record.caption()].into_iter().flatten().collect::<Vec<_>>().join(": ");
    let titled = |text: String| format!("== {}\n{text}\n", title.replace(char::is_control, " "));
    let (output, tally) = if arguments.review {
        let review = review::review(arguments, record, engine, stop, |_| {})?;
        let output = review::for_programs(arguments, &review, record, keys);
        (output.unwrap_or_else(|| titled(review.brief(record))), Some(review.tally(record)))
    } else {
        let question = Question::new(arguments, record.clone())?;
        let answer = question.answer(engine, stop, keys, |_| {})?;
        (if arguments.json || arguments.sgf { answer } else { titled(question.heading() + &answer) }, None)
    };
    Ok(Entry { key: key(arguments, game), output, tally })
}

#[derive(Default)]
struct Printer {
    /// The results that wait for an earlier one. A game that failed has none.
    early: BTreeMap<usize, Option<Entry>>,
    due: usize,
    summary: Summary,
}

impl Printer {
    fn add(&mut self, index: usize, entry: Option<Entry>) -> Result<()> {
        self.early.insert(index, entry);
        while let Some(entry) = self.early.remove(&self.due) {
            self.due += 1;
            let Some(entry) = entry else { continue };
            io::stdout().write_all(entry.output.as_bytes())?;
            entry.tally.inspect(|tally| self.summary.add(tally));
        }
        Ok(())
    }

    fn sum_up(&self, arguments: &Arguments) -> Result<()> {
        match arguments {
            _ if self.summary.is_empty() => {}
            Arguments { json: true, .. } => writeln!(io::stdout(), "{}", self.summary.json())?,
            Arguments { sgf: true, .. } => remark(self.summary.tables().trim_end()),
            _ => write!(io::stdout(), "{}", self.summary.tables())?,
        }
        Ok(())
    }
}
