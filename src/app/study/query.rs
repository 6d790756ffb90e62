//! What the engine and the solver do for the study.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::analysis::{self, Fault, ReviewedMove};
use crate::app::wire::{Cell, Diagram, Side, as_text, cells};
use crate::book::BookReport;
use crate::engine::{Engine, Limits, Line, Report, Stop};
use crate::eval::Score;
use crate::game::{Point, Position, Rule};
use crate::proof::{Budget, Kind, Solver, Verdict};
use crate::record::{self, Hints};

/// A tab left open must not keep the processor busy for ever.
const ANALYSIS_TIME: Duration = Duration::from_secs(600);
const SOLVING_TIME: Duration = Duration::from_secs(30);
/// A 32-bit host is a page, which may be on a phone.
const SOLVER_BYTES: usize = if usize::BITS < 64 { 64 << 20 } else { 128 << 20 };
/// A move that looks like a fault is searched again for longer.
const REVIEW_TIME_A_MOVE: Duration = Duration::from_millis(50);
/// The first iterations come faster than a page can draw them.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum StudyQuery {
    Analyse {
        position: Diagram,
        lines: usize,
        excluded: Vec<Cell>,
    },
    Solve(Diagram),
    /// The main line of this SGF.
    Review {
        #[serde(with = "as_text")]
        rule: Rule,
        sgf: String,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum StudyFinding {
    Lines(BestMoves),
    Solved(Solved),
    Judged {
        moves: Vec<Remark>,
        total: usize,
    },
    /// An errand has ended with nothing more to show, or with this cause of failure.
    Done(Option<String>),
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct BestMoves {
    pub(in crate::app) depth: u32,
    pub(in crate::app) nodes: u64,
    pub(in crate::app) lines: Vec<Best>,
}

/// A principal variation and its worth.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Best {
    moves: Vec<Cell>,
    win_rate: f64,
    forced: Option<i32>,
    /// On the search's scale, for the book.
    score: i16,
    /// The book's depth, if the line is the book's.
    book_depth: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Solved {
    Win { line: Vec<Cell> },
    NoWin,
    OutOfTime,
}

/// A reviewed move.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Remark {
    /// Its place in the line, in which set-ups count too.
    pub(in crate::app) depth: usize,
    pub(in crate::app) number: usize,
    color: Side,
    cell: Option<Cell>,
    black_rate: f64,
    /// The page's word for it.
    fault: Option<String>,
    pub(super) better: Option<Cell>,
}

impl BestMoves {
    fn of(report: &Report) -> Self {
        let best = |line: &Line| Best {
            moves: cells(&line.moves),
            win_rate: line.win_rate,
            forced: line.forced,
            score: line.as_score().points(),
            book_depth: None,
        };
        Self { depth: report.depth, nodes: report.nodes, lines: report.lines.iter().map(best).collect() }
    }

    pub(super) fn with_book(combined: &BookReport) -> Self {
        let mut best = Self::of(&combined.report);
        best.lines.iter_mut().zip(&combined.book_depths).for_each(|(line, &depth)| line.book_depth = depth);
        best
    }

    /// None if there is no line.
    pub(super) fn report(&self) -> Option<Report> {
        let line = |best: &Best| {
            Line::new(best.moves.iter().map(|&cell| cell.into()).collect(), Score::from_points(best.score))
        };
        let lines: Vec<_> = self.lines.iter().map(line).collect();
        (!lines.is_empty()).then_some(Report { lines, depth: self.depth, nodes: self.nodes, elapsed: Duration::ZERO })
    }
}

impl Remark {
    fn of(reviewed: &ReviewedMove, depth: usize) -> Self {
        let name = |fault: Fault| if fault == Fault::MissedWin { "missedWin" } else { fault.name() }.to_owned();
        Self {
            depth,
            number: reviewed.number,
            color: reviewed.played.color.into(),
            cell: reviewed.played.point.map(Cell::from),
            black_rate: reviewed.black_win_rate(),
            fault: reviewed.fault().map(name),
            better: reviewed.fault().and(reviewed.best_line.first()).map(|&point| point.into()),
        }
    }
}

type Tell<'a> = &'a mut dyn FnMut(StudyFinding);

impl StudyQuery {
    pub(in crate::app) fn run(self, engine: &mut Engine, stop: &Stop, tell: Tell) {
        let answered = match self {
            Self::Analyse { position, lines, excluded } => {
                let limits = Limits::default().lines(lines).exclude(excluded.into_iter().map(Point::from));
                analyse(engine, &position, limits, stop, tell)
            }
            Self::Solve(position) => solve(engine, &position, stop, tell),
            Self::Review { sgf, .. } => review(engine, &sgf, stop, tell),
        };
        if let Err(error) = answered {
            tell(StudyFinding::Done(Some(error.to_string())));
        }
    }
}

type Answered = Result<(), Box<dyn std::error::Error>>;

fn analyse(engine: &mut Engine, position: &Diagram, limits: Limits, stop: &Stop, tell: Tell) -> Answered {
    let mut due = Duration::ZERO;
    let progress = |report: &Report| {
        if report.elapsed >= due {
            tell(StudyFinding::Lines(BestMoves::of(report)));
            due = report.elapsed + REPORT_INTERVAL;
        }
    };
    // With every free cell excluded there is nothing to show.
    if let Ok(report) = engine.search(&position.position()?, &limits.turn_time(ANALYSIS_TIME), stop, progress) {
        tell(StudyFinding::Lines(BestMoves::of(&report)));
    }
    Ok(())
}

fn solve(engine: &Engine, position: &Diagram, stop: &Stop, tell: Tell) -> Answered {
    let (position, budget) = (position.position()?, Budget { time: Some(SOLVING_TIME), nodes: None });
    let solution = Solver::new(SOLVER_BYTES, engine.clock()).solve(&position, Kind::Vct, &budget, stop)?;
    tell(StudyFinding::Solved(match solution.verdict {
        Verdict::Win(line) => Solved::Win { line: cells(&played_out(position, line)) },
        Verdict::None => Solved::NoWin,
        Verdict::Unknown => Solved::OutOfTime,
    }));
    Ok(())
}

/// The solver stops at a four that cannot be met. A learner wants to see the block fail, by a five or as a foul.
fn played_out(mut position: Position, mut line: Vec<Point>) -> Vec<Point> {
    let winner = position.to_move();
    for index in 0.. {
        let five = || position.free_points().find(|&point| position.winning_line(point, winner).is_some());
        let Some(point) = line.get(index).copied().or_else(five) else { break };
        if index == line.len() {
            line.push(point);
        }
        if position.outcome_of(point).is_some() || position.play(point).is_err() {
            break;
        }
    }
    line
}

fn review(engine: &mut Engine, sgf: &str, stop: &Stop, tell: Tell) -> Answered {
    let record = record::read_pasted(sgf, Hints::default())?.records.swap_remove(0);
    let depths: HashMap<_, _> = record.main_line().zip(0..).collect();
    let limits = Limits::default().turn_time(REVIEW_TIME_A_MOVE);
    analysis::review(engine, &record, &limits, stop, |so_far| {
        let moves = so_far.moves.iter().map(|reviewed| Remark::of(reviewed, depths[&reviewed.node]));
        tell(StudyFinding::Judged { moves: moves.collect(), total: so_far.total });
    })?;
    tell(StudyFinding::Done(None));
    Ok(())
}
