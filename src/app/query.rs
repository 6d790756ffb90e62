//! Work for an engine, and its results, as plain data that can cross to a thread or to a web worker.

use serde::{Deserialize, Serialize};

use super::play::TurnQuery;
use super::puzzles::{PuzzleFinding, PuzzleQuery};
use super::study::{StudyFinding, StudyQuery};
use super::wire::Act;
use crate::engine::{Engine, Stop};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Query {
    Turn(TurnQuery),
    Study(StudyQuery),
    Puzzle(PuzzleQuery),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Finding {
    Turn(Vec<Act>),
    Study(StudyFinding),
    Puzzle(PuzzleFinding),
    /// The engine panicked, or could not be started.
    Failed,
}

impl Query {
    /// The rule whose network it needs, if it needs one.
    #[cfg(target_family = "wasm")]
    pub(crate) fn rule(&self) -> Option<crate::game::Rule> {
        match self {
            Self::Turn(TurnQuery { setup, .. }) => (!setup.tic_tac_toe).then_some(setup.rule),
            Self::Study(StudyQuery::Analyse { position, .. }) => Some(position.rule),
            Self::Study(StudyQuery::Review { rule, .. }) | Self::Puzzle(PuzzleQuery { rule, .. }) => Some(*rule),
            Self::Study(StudyQuery::Solve(_)) => None,
        }
    }

    /// Tells of findings as it goes. It may take minutes, so a host runs it apart from the board's state.
    pub(crate) fn run(self, engine: &mut Engine, stop: &Stop, tell: &mut dyn FnMut(Finding)) {
        match self {
            Self::Turn(query) => tell(query.run(engine, stop).map_or(Finding::Failed, Finding::Turn)),
            Self::Puzzle(query) => tell(query.run(engine, stop).map_or(Finding::Failed, Finding::Puzzle)),
            Self::Study(query) => query.run(engine, stop, &mut |finding| tell(Finding::Study(finding))),
        }
    }
}
