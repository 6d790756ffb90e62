//! One page of the list of games, the one played last first.

use std::cmp::Reverse;

use serde::Serialize;

use crate::app::play::{GameVerdict, Play};
use crate::app::setup::Setup;

const PAGE_LENGTH: usize = 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Games"))]
pub(super) struct GamesView<'a> {
    list: Vec<GameEntry<'a>>,
    page: usize,
    pages: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameEntry<'a> {
    id: u64,
    setup: &'a Setup,
    stones: usize,
    verdict: Option<GameVerdict>,
    played: u64,
}

impl<'a> GamesView<'a> {
    pub(super) fn of(play: &'a Play, page: usize) -> Self {
        let mut games: Vec<_> = play.archive.games().filter(|(_, game)| game.is_worth_keeping()).collect();
        games.sort_by_key(|&(id, game)| Reverse((game.sheet.played, id)));
        let pages = games.len().div_ceil(PAGE_LENGTH);
        let page = page.min(pages.saturating_sub(1));
        let list = games.into_iter().skip(page * PAGE_LENGTH).take(PAGE_LENGTH).map(|(id, game)| GameEntry {
            id,
            setup: &game.sheet.setup,
            stones: game.course.position.stones().len(),
            verdict: game.verdict(),
            played: game.sheet.played,
        });
        Self { list: list.collect(), page, pages }
    }
}
