//! Puzzles: the user attacks, and the engine defends.

mod progress;
mod query;

use serde::{Deserialize, Serialize};

pub(super) use progress::{Grade, Grades};
pub(super) use query::{Flaw, PuzzleFinding, PuzzleQuery};

use super::notice::Notice;
use super::request::PuzzleRequest;
use super::store::Store;
use super::wire::{Cell, foul_name};
use crate::analysis::puzzles::{Puzzle, SHIPPED};
use crate::game::{Outcome, Point, Position};
use crate::record::{self, Hints, Record, RecordError};
use progress::{Progress, key_of};

const FILE_DOCUMENT: &str = "puzzle-file";
const PROGRESS_DOCUMENT: &str = "puzzles";

pub(super) struct Puzzles {
    /// With their keys. The built-in ones are read only when they are first needed, so it is empty until `prepare`.
    pub(super) list: Vec<(u64, Puzzle)>,
    pub(super) index: usize,
    pub(super) attempt: Attempt,
    /// Rises with every change that makes the running query out of date.
    pub(super) revision: u64,
    /// The user's own, in place of the built-in puzzles.
    pub(super) file: Option<PuzzleFile>,
    file_unsaved: bool,
    progress: Progress,
    saved_progress: Progress,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PuzzleFile {
    sgf: String,
}

#[derive(Default)]
pub(super) struct Attempt {
    /// Both sides' in turn.
    pub(super) moves: Vec<Point>,
    pub(super) stage: Stage,
    /// The play expected after the defence that refuted the attack.
    pub(super) sequel: Vec<Cell>,
    pub(super) flaw: Option<Flaw>,
    pub(super) hint: Option<Cell>,
    helped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Stage {
    #[default]
    Attack,
    Defence,
    Hinting,
    Refuted,
    Solved,
}

fn not_puzzles(error: RecordError) -> Notice {
    Notice::NotPuzzles(error.to_string())
}

/// Gives at least one puzzle, and the file as SGF.
fn read(bytes: &[u8]) -> Result<(Vec<(u64, Puzzle)>, PuzzleFile), Notice> {
    let records = record::read_bytes(bytes, Hints::default()).map_err(not_puzzles)?.records;
    let puzzles = records.iter().zip(1..).map(|(record, number)| Puzzle::from_record(record, number));
    let list = puzzles.map(|puzzle| puzzle.map(|puzzle| (key_of(&puzzle), puzzle))).collect::<Result<_, _>>();
    Ok((list.map_err(not_puzzles)?, PuzzleFile { sgf: records.iter().map(record::write_sgf).collect() }))
}

fn built_in() -> Vec<(u64, Puzzle)> {
    read(SHIPPED.as_bytes()).expect("a test reads the built-in puzzles").0
}

impl Puzzles {
    pub(super) fn load(store: &mut Store) -> Self {
        let (list, file) = store.load(FILE_DOCUMENT, |file: PuzzleFile| read(file.sgf.as_bytes())).unzip();
        let progress: Progress = store.load(PROGRESS_DOCUMENT, Ok).unwrap_or_default();
        let mut puzzles = Self {
            index: 0,
            list: list.unwrap_or_default(),
            attempt: Attempt::default(),
            revision: 0,
            file,
            file_unsaved: false,
            saved_progress: progress.clone(),
            progress,
        };
        puzzles.find_place();
        puzzles
    }

    /// Comes before anything that needs the puzzle on the board.
    pub(super) fn prepare(&mut self) -> &mut Self {
        if self.list.is_empty() {
            self.list = built_in();
            self.find_place();
        }
        self
    }

    fn find_place(&mut self) {
        self.index = self.list.iter().position(|&(key, _)| key == self.progress.current).unwrap_or(0);
    }

    pub(super) fn save(&mut self, store: &mut Store) -> Result<(), Notice> {
        if self.file_unsaved {
            match &self.file {
                Some(file) => store.save(FILE_DOCUMENT, file)?,
                None => store.remove(FILE_DOCUMENT)?,
            }
            self.file_unsaved = false;
        }
        if self.progress != self.saved_progress {
            store.save(PROGRESS_DOCUMENT, &self.progress)?;
            self.saved_progress = self.progress.clone();
        }
        Ok(())
    }

    /// Returns the number of puzzles. A file that cannot be read changes nothing.
    pub(super) fn open(&mut self, bytes: &[u8]) -> Result<usize, Notice> {
        let (list, file) = read(bytes)?;
        self.take_up(list, Some(file));
        Ok(self.list.len())
    }

    fn take_up(&mut self, list: Vec<(u64, Puzzle)>, file: Option<PuzzleFile>) {
        (self.list, self.file, self.file_unsaved) = (list, file, true);
        self.go(self.unsolved_from(0));
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.list[self.index].1
    }

    pub(super) fn grades(&self) -> &Grades {
        &self.progress.grades
    }

    /// Keeps the better of two grades.
    pub(super) fn add_grades(&mut self, grades: impl IntoIterator<Item = (u64, Grade)>) {
        for (key, grade) in grades {
            self.progress.grades.entry(key).and_modify(|old| *old = grade.max(*old)).or_insert(grade);
        }
    }

    /// The position after the moves so far, and how the last of them ended the game.
    pub(super) fn board(&self) -> (Position, Option<Outcome>) {
        let (mut position, mut outcome) = (self.puzzle().position.clone(), None);
        for &point in &self.attempt.moves {
            outcome = position.outcome_of(point);
            position.play(point).expect("moves are checked as they are made");
        }
        (position, outcome)
    }

    /// The puzzle with the moves so far, for the study.
    pub(super) fn record(&self) -> Record {
        let start = &self.puzzle().position;
        let (mut record, mut color) = (Record::from_position(start), start.to_move());
        for &point in &self.attempt.moves {
            record.add_move(record.end(), color, point);
            color = color.opponent();
        }
        record
    }

    pub(super) fn serve(&mut self, request: PuzzleRequest) -> Result<(), Notice> {
        match request {
            PuzzleRequest::Play(cell) => self.attack(cell.into())?,
            PuzzleRequest::TakeBack => {
                let Attempt { mut moves, .. } = std::mem::take(&mut self.attempt);
                moves.truncate(moves.len().saturating_sub(1) / 2 * 2);
                self.attempt = Attempt { moves, helped: true, ..Attempt::default() };
            }
            PuzzleRequest::Hint => {
                self.check_turn()?;
                (self.attempt.stage, self.attempt.helped) = (Stage::Hinting, true);
            }
            PuzzleRequest::Go(index) => self.go(index),
            PuzzleRequest::Next => self.go(self.unsolved_from(self.index + 1)),
            PuzzleRequest::BuiltIn => self.take_up(built_in(), None),
        }
        self.revision += 1;
        Ok(())
    }

    fn go(&mut self, index: usize) {
        self.index = index.min(self.list.len() - 1);
        (self.progress.current, self.attempt) = (self.list[self.index].0, Attempt::default());
        self.revision += 1;
    }

    /// It goes round the list. Once all are solved, it is simply the one at `start`.
    fn unsolved_from(&self, start: usize) -> usize {
        let mut round = (start..start + self.list.len()).map(|index| index % self.list.len());
        round.find(|&index| !self.grades().contains_key(&self.list[index].0)).unwrap_or(start % self.list.len())
    }

    fn check_turn(&self) -> Result<(), Notice> {
        match self.attempt.stage {
            Stage::Attack | Stage::Hinting => Ok(()),
            Stage::Defence => Err(Notice::NotYourTurn),
            Stage::Refuted | Stage::Solved => Err(Notice::GameOver),
        }
    }

    fn attack(&mut self, point: Point) -> Result<(), Notice> {
        self.check_turn()?;
        let (position, _) = self.board();
        position.clone().play(point)?;
        if let Some(Outcome::Foul(foul)) = position.outcome_of(point) {
            return Err(Notice::Forbidden(foul_name(foul)));
        }
        self.add_move(point, Stage::Defence);
        Ok(())
    }

    /// `stage` follows unless the move ends the game.
    fn add_move(&mut self, point: Point, stage: Stage) {
        self.attempt.moves.push(point);
        self.attempt.hint = None;
        self.attempt.stage = match self.board().1 {
            Some(outcome) if outcome.winner() == Some(self.puzzle().position.to_move()) => Stage::Solved,
            Some(_) => Stage::Refuted,
            None => stage,
        };
        if self.attempt.stage == Stage::Solved {
            self.add_grades([(
                self.list[self.index].0,
                if self.attempt.helped { Grade::Helped } else { Grade::Alone },
            )]);
        }
    }

    pub(super) fn query(&self) -> Option<PuzzleQuery> {
        let is_wanted = matches!(self.attempt.stage, Stage::Defence | Stage::Hinting);
        is_wanted.then(|| PuzzleQuery::new(self.puzzle(), &self.attempt.moves))
    }

    pub(super) fn receive(&mut self, finding: PuzzleFinding) -> Result<(), Notice> {
        self.revision += 1;
        match finding {
            PuzzleFinding::Hint(hint) => {
                (self.attempt.hint, self.attempt.stage) = (hint, Stage::Attack);
                hint.ok_or(Notice::NoHint)?;
            }
            PuzzleFinding::Defended(cell) => self.add_move(cell.into(), Stage::Attack),
            PuzzleFinding::Refuted(flaw, line) => {
                self.attempt.stage = Stage::Refuted;
                line.first().into_iter().for_each(|&cell| self.add_move(cell.into(), Stage::Refuted));
                (self.attempt.flaw, self.attempt.sequel) = (Some(flaw), line.into_iter().skip(1).collect());
            }
        }
        Ok(())
    }

    /// Starts the puzzle again, since the same query would fail again.
    pub(super) fn engine_failed(&mut self) -> Notice {
        self.go(self.index);
        Notice::EngineFailed
    }
}
