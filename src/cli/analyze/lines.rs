//! The best moves of one position.

use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use super::Arguments;
use crate::analysis::{self, Analysis};
use crate::book::BookReport;
use crate::cli::remark::remark;
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Outcome, Point, Position};
use crate::interrupt;
use crate::record::{self, NodeId, Record};

const POSITION_MILLIS: u64 = 5000;

/// Shows the board at once, and the search as it goes.
pub(super) fn run(arguments: &Arguments, record: Record) -> Result<()> {
    let (question, mut engine) = (Question::new(arguments, record)?, arguments.search.engine()?);
    let mut out = io::stdout().lock();
    out.write_all(question.heading().as_bytes())?;
    let live = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let answer = question.answer(&mut engine, interrupt::catch(), question.record.id().map(|id| ("id", id)), |found| {
        // A terminal gets the table redrawn, and a log one line an iteration.
        if !live.is_hidden() {
            live.set_message(Analysis::Searched(&found.report, &found.book_depths).table(&question.position));
            live.force_draw();
        } else if !arguments.json {
            remark(Analysis::summary(&found.report, question.position.size()));
        }
    });
    live.finish_and_clear();
    out.write_all(answer?.as_bytes())?;
    if question.outcome.is_some() {
        remark("note: --after N takes an earlier position, and --review judges the whole game");
    }
    Ok(())
}

/// A position, and what is asked of it.
pub(super) struct Question<'a> {
    arguments: &'a Arguments,
    record: Record,
    node: NodeId,
    position: Position,
    outcome: Option<Outcome>,
    limits: Limits,
}

impl<'a> Question<'a> {
    pub(super) fn new(arguments: &'a Arguments, record: Record) -> Result<Self> {
        let (record, node) = arguments.position.place_in(record)?;
        let position = record.position_at(node)?;
        let excluded = analysis::excluding_twins(&position, &excluded(arguments, &position)?);
        let limits = arguments.search.limits(POSITION_MILLIS).lines(arguments.lines.into()).exclude(excluded);
        Ok(Self { arguments, outcome: analysis::outcome_at(&record, node, &position), record, node, position, limits })
    }

    /// What stands above the table.
    pub(super) fn heading(&self) -> String {
        let Self { position, arguments, .. } = self;
        if arguments.json || arguments.sgf {
            return String::new();
        }
        let board = analysis::diagram(position, self.record.move_at(self.node).and_then(|played| played.point));
        format!("{board}\n{} {}, {} to move\n\n", position.rule(), position.size(), position.to_move())
    }

    /// Searches, and gives the result in the format that was asked for. JSON gets the further `keys`.
    pub(super) fn answer(
        &self,
        engine: &mut Engine,
        stop: &Stop,
        keys: impl IntoIterator<Item = (&'static str, Value)>,
        progress: impl FnMut(&BookReport),
    ) -> Result<String> {
        let mut found = None;
        let analysis = match &self.outcome {
            Some(outcome) => Analysis::Over(outcome),
            None => {
                let searched = self.arguments.study.search(engine, &self.position, &self.limits, stop, progress)?;
                let BookReport { report, book_depths } = found.insert(searched);
                Analysis::Searched(report, book_depths)
            }
        };
        Ok(if self.arguments.json {
            super::json_line(analysis.json(&self.position), keys)
        } else if self.arguments.sgf {
            record::write_sgf(&analysis::lines_as_tree(
                &self.record,
                self.node,
                found.as_ref().map(|found| &found.report),
            )?)
        } else {
            analysis.table(&self.position)
        })
    }
}

fn excluded(arguments: &Arguments, position: &Position) -> Result<Vec<Point>> {
    let points = record::parse_moves(&arguments.exclude.join(" "), position.size()).context("--exclude")?;
    if let Some(taken) = points.iter().find(|&&point| !position.is_free(point)) {
        remark(format!("note: --exclude: {} holds a stone already", taken.name(position.size())));
    }
    if !points.is_empty() && position.free_points().all(|point| points.contains(&point)) {
        bail!("--exclude leaves no move to play");
    }
    Ok(points)
}
