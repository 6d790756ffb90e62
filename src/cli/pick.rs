//! The arguments by which a subcommand picks games from a collection.

use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};

use super::sources::RecordArguments;
use crate::game::Color;
use crate::record::{Filter, Reading, Record};

/// Flatten this into a subcommand's arguments.
#[derive(Args)]
pub(super) struct PickArguments {
    /// Which game of a file that holds several, from 1, counting those that the flags below pick
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Only the games of this player, by any part of the name; give it twice for the games between two
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only the games played under this rule or opening rule, such as renju or soosyrv
    #[arg(long, value_name = "RULE")]
    game_rule: Option<String>,
    /// Only the games of this year, or of these: 2019 or 2010-2019
    #[arg(long, value_name = "YEARS", value_parser = parse_years)]
    year: Option<RangeInclusive<u16>>,
    /// Only the games with this result
    #[arg(long, ignore_case = true)]
    result: Option<Winner>,
    /// Only the games that reach the position of these moves, in any orientation and order
    #[arg(long, value_name = "MOVES")]
    with_position: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Winner {
    #[value(alias = "1-0")]
    Black,
    #[value(alias = "0-1")]
    White,
    #[value(alias = "1/2-1/2")]
    Draw,
}

fn parse_years(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1000..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("write a year as 2019, and years as 2010-2019"),
    }
}

/// What a pass over one source found.
pub(super) struct Picked {
    pub(super) reading: Reading,
    /// The games that pass the filter, up to the one at which the pass ended.
    pub(super) passed: usize,
}

impl PickArguments {
    pub(super) fn filter(&self) -> Result<Filter> {
        let mut filter = Filter::default();
        (filter.players, filter.rule) = (self.player.clone(), self.game_rule.clone());
        (filter.years, filter.position) = (self.year.clone(), self.with_position.clone());
        filter.result = self.result.map(|winner| match winner {
            Winner::Black => Some(Color::Black),
            Winner::White => Some(Color::White),
            Winner::Draw => None,
        });
        filter.check().context("--with-position")?;
        Ok(filter)
    }

    /// Calls `visit` with each picked game and its number in the file.
    pub(super) fn scan(
        &self,
        arguments: RecordArguments,
        source: &Path,
        mut visit: impl FnMut(usize, Record) -> ControlFlow<()>,
    ) -> Result<Picked> {
        let (mut filter, mut number, mut passed) = (self.filter()?, 0, 0);
        let reading = arguments.scan(source, |record| {
            number += 1;
            if !filter.passes(&record) {
                return ControlFlow::Continue(());
            }
            passed += 1;
            match self.game {
                None => visit(number, record),
                Some(game) if game == passed => {
                    let _ = visit(number, record);
                    ControlFlow::Break(())
                }
                Some(_) => ControlFlow::Continue(()),
            }
        })?;
        if let Some(game) = self.game.filter(|&game| passed > 0 && game != passed) {
            bail!("--game {game}: the games are numbered from 1 to {passed}");
        }
        Ok(Picked { reading, passed })
    }

    /// The one game that is picked.
    pub(super) fn one(&self, arguments: RecordArguments, source: &Path) -> Result<Record> {
        let mut first = None;
        let Picked { passed, .. } = self.scan(arguments, source, |_, record| {
            first.get_or_insert(record);
            ControlFlow::Continue(())
        })?;
        ensure!(passed < 2 || self.game.is_some(), "the record holds {passed} games: choose one with --game");
        first.context("no game of the record is picked")
    }
}
