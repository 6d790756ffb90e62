//! What the engine and the solver do for the study.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::analysis::{self, Fault, ReviewedMove};
use crate::engine::{Limits, Report};
use crate::game::{Point, Position};
use crate::native::SYSTEM_CLOCK;
use crate::proof::{Budget, Kind, Solver, Verdict};
use crate::record::Record;
use crate::web::notice::Notice;
use crate::web::worker::Job;

/// A tab left open must not keep the processor busy for ever.
const ANALYSIS_TIME: Duration = Duration::from_secs(600);
const SOLVING_TIME: Duration = Duration::from_secs(30);
const SOLVER_BYTES: usize = 128 << 20;
const REVIEW_TIME_A_MOVE: Duration = Duration::from_millis(300);
/// The first iterations come faster than a page can draw them.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

pub(in crate::web) enum Finding {
    Lines(Report),
    Solved(Solved),
    Judged {
        moves: Vec<Judged>,
        total: usize,
    },
    /// An errand has ended with nothing more to show.
    Done(Result<(), Notice>),
}

pub(in crate::web) enum Solved {
    Win(Vec<Point>),
    NoWin,
    OutOfTime,
}

/// A reviewed move, at its depth in the line.
pub(in crate::web) struct Judged {
    pub(in crate::web) depth: usize,
    pub(in crate::web) reviewed: ReviewedMove,
}

impl Judged {
    pub(in crate::web) fn fault(&self) -> Option<&'static str> {
        self.reviewed.fault().map(|fault| if fault == Fault::MissedWin { "missedWin" } else { fault.name() })
    }
}

pub(super) fn analyse(position: Position, lines: usize, excluded: Vec<Point>) -> Job<Finding> {
    Box::new(move |engine, stop, tell| {
        let limits = Limits::default().turn_time(ANALYSIS_TIME).lines(lines).exclude(excluded);
        let mut due = Instant::now();
        let progress = |report: &Report| {
            if Instant::now() >= due {
                tell(Finding::Lines(report.clone()));
                due = Instant::now() + REPORT_INTERVAL;
            }
        };
        // With every free cell excluded there is nothing to show.
        if let Ok(report) = engine.search(&position, &limits, stop, progress) {
            tell(Finding::Lines(report));
        }
    })
}

pub(super) fn solve(position: Position) -> Job<Finding> {
    Box::new(move |_, stop, tell| {
        let budget = Budget { time: Some(SOLVING_TIME), nodes: None };
        let solution = Solver::new(SOLVER_BYTES, SYSTEM_CLOCK).solve(&position, Kind::Vct, &budget, stop);
        tell(match solution.map(|solution| solution.verdict) {
            Ok(Verdict::Win(line)) => Finding::Solved(Solved::Win(played_out(position, line))),
            Ok(Verdict::None) => Finding::Solved(Solved::NoWin),
            Ok(Verdict::Unknown) => Finding::Solved(Solved::OutOfTime),
            Err(error) => Finding::Done(Err(Notice::invalid(error))),
        });
    })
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

pub(super) fn review(record: Record) -> Job<Finding> {
    Box::new(move |engine, stop, tell| {
        let depths: HashMap<_, _> = record.main_line().zip(0..).collect();
        let judged = |reviewed: &ReviewedMove| Judged { depth: depths[&reviewed.node], reviewed: reviewed.clone() };
        let limits = Limits::default().turn_time(REVIEW_TIME_A_MOVE);
        let review = analysis::review(engine, &record, &limits, stop, |so_far| {
            tell(Finding::Judged { moves: so_far.moves.iter().map(judged).collect(), total: so_far.total });
        });
        tell(Finding::Done(review.map(drop).map_err(Notice::invalid)));
    })
}
