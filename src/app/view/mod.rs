//! What the board sends a page.

mod board;
mod book;
mod games;
mod play;
mod puzzle;
mod scene;
mod study;

use serde::Serialize;

pub(super) use scene::Scene;

use super::download::Download;
use super::notice::Notice;
use super::profile::{MAX_LINES, Settings};
use super::request::{Draft, MAX_UPLOAD_BYTES, View};
use super::role::Role;
use super::setup::{self, Hand};
use super::study::{Link, MAX_COMMENT_CHARS, MAX_LABEL_CHARS};
use crate::engine::Engine;
use crate::game::opening::{NamedOpening, OpeningRule};
use crate::game::{Rule, Size};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Message<'a> {
    Welcome(Catalogue),
    /// The last message before the host hangs up, with the page's word for why.
    TurnedAway(&'static str),
    State(Box<State<'a>>),
    Notice(Notice),
    File(Download),
    /// A draft, and whether it is now its node's comment.
    Commented(Draft, bool),
    Link(Link),
}

/// What the forms may offer.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Catalogue {
    rules: Vec<&'static str>,
    /// Each opening rule with the shortest side that it needs.
    openings: Vec<(&'static str, usize)>,
    named: Vec<(&'static str, &'static str)>,
    sides: (usize, usize),
    levels: u8,
    lines: usize,
    name_chars: usize,
    comment_chars: usize,
    label_chars: usize,
    undos: u32,
    clock_ms: u32,
    think_ms: u32,
    upload_bytes: usize,
}

impl Catalogue {
    pub(super) fn new() -> Self {
        Self {
            rules: Rule::ALL.map(Rule::name).into(),
            openings: OpeningRule::ALL.map(|rule| (rule.name(), rule.min_side())).into(),
            named: NamedOpening::ALL.map(|named| (named.code, named.name)).into(),
            sides: (Size::MIN_SIDE, Size::MAX_SIDE),
            levels: Engine::FULL_STRENGTH,
            lines: MAX_LINES,
            name_chars: setup::MAX_NAME_CHARS,
            comment_chars: MAX_COMMENT_CHARS,
            label_chars: MAX_LABEL_CHARS,
            undos: setup::MAX_UNDOS,
            clock_ms: setup::MAX_CLOCK_MS,
            think_ms: setup::MAX_THINK_MS,
            upload_bytes: MAX_UPLOAD_BYTES,
        }
    }
}

/// One view's content. A visitor whose game is not on the board gets none, and no role.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct State<'a> {
    role: Option<Role>,
    host: Option<HostState<'a>>,
    play: Option<play::PlayView<'a>>,
    study: Option<study::StudyView<'a>>,
    puzzle: Option<puzzle::PuzzleView<'a>>,
    games: Option<games::GamesView<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HostState<'a> {
    settings: Settings,
    trouble: Option<&'a Notice>,
    study_edited: bool,
    /// Of a game that goes on while the host looks at another view.
    clock: Option<RunningClock>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RunningClock {
    my_turn: bool,
    left_ms: Option<u128>,
}

impl<'a> Scene<'a> {
    pub(super) fn state(&self, role: Option<Role>, view: View) -> Message<'a> {
        let game = self.play.game();
        let clock = game.sheet.clock.running.filter(|_| view != View::Play).map(|_| RunningClock {
            my_turn: game.awaited() == Some(Hand::Host),
            left_ms: game.time_to_flag().map(|left| left.as_millis()),
        });
        let (settings, study_edited) = (self.profile.settings, self.study.edited);
        let host = HostState { settings, trouble: self.trouble, study_edited, clock };
        let mut state = State { role, host: (role == Some(Role::Host)).then_some(host), ..State::default() };
        match (role, view) {
            (None, _) => {}
            (Some(Role::Host), View::Study) => state.study = Some(study::StudyView::of(self.study)),
            (Some(Role::Host), View::Puzzle) => state.puzzle = Some(puzzle::PuzzleView::of(self.puzzles)),
            (Some(Role::Host), View::Games(page)) => state.games = Some(games::GamesView::of(self.play, page.into())),
            (Some(role), _) => state.play = Some(play::PlayView::of(self, role)),
        }
        Message::State(Box::new(state))
    }
}
