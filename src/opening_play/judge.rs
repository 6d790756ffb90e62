//! Many short searches that share one deadline.

use std::time::Duration;

use crate::engine::{Engine, Limits, Report, Stop};
use crate::game::{Color, Point, Position};
use crate::search::TimeLimits;
use crate::time::Moment;

/// The win rate of a level position, and the guess for one that there was no time to search.
pub(super) const LEVEL: f64 = 0.5;

/// Assumed until the first search has measured the machine. The clock ends a search that was too hopeful.
const FIRST_NODES_PER_SECOND: f64 = 1_000_000.0;
const MOST_OVERRUN: f64 = 1.2;
const FEWEST_NODES: u64 = 100;
/// Odd and even depths favour opposite sides, so a rate is the mean of an even number of them.
const RECENT_ITERATIONS: usize = 4;

/// The mean of the last iterations' win rates, and their mean distance from it.
struct Assessment {
    black_rate: f64,
    swing: f64,
}

/// Puts questions to the engine. Searches are limited by nodes, as they are too short for its clock.
pub(super) struct Judge<'a> {
    engine: &'a mut Engine,
    stop: &'a Stop,
    /// None when nodes stand in for time.
    started: Option<Moment>,
    allowed: Duration,
    /// `allowed` less the reserve that the engine's clock keeps. A search begun later would end at once.
    usable: Duration,
    nodes: u64,
}

impl<'a> Judge<'a> {
    pub(super) fn new(engine: &'a mut Engine, time: Duration, stop: &'a Stop) -> Self {
        let (now, allowed) = (engine.clock().now(), time.min(Duration::from_secs(u32::MAX.into())));
        let usable = TimeLimits { turn: Some(allowed), ..TimeLimits::default() }.usable_turn().unwrap_or_default();
        Self { engine, stop, started: Some(now), allowed, usable, nodes: 0 }
    }

    /// Decides alike on any machine, however busy.
    #[cfg(test)]
    pub(super) fn with_nodes(engine: &'a mut Engine, nodes: u64, stop: &'a Stop) -> Self {
        let allowed = assumed_time(nodes);
        Self { engine, stop, started: None, allowed, usable: allowed, nodes: 0 }
    }

    fn elapsed(&self) -> Duration {
        self.started.map_or_else(|| assumed_time(self.nodes), |started| self.engine.clock().since(started))
    }

    pub(super) fn time_left(&self) -> Duration {
        if self.stop.is_stopped() { Duration::ZERO } else { self.usable.saturating_sub(self.elapsed()) }
    }

    /// Up to `count` moves outside `excluded`, best first, each with Black's win rate. Empty once time is up.
    pub(super) fn best_moves(
        &mut self,
        position: &Position,
        count: usize,
        excluded: &[Point],
        time: Duration,
    ) -> Vec<(Point, f64)> {
        let limits = Limits::default().lines(count).exclude(excluded.to_vec());
        let lines = self.search(position, limits, time, |_| {}).map_or_else(Vec::new, |report| report.lines);
        lines.iter().map(|line| (line.moves[0], for_black(position, line.win_rate))).collect()
    }

    /// Black's win rate in ordinary play.
    pub(super) fn black_rate(&mut self, position: &Position, time: Duration) -> f64 {
        self.assess(position, time).black_rate
    }

    /// How far from level a longer search might find the position: a rate that has been swinging is likely to go on.
    pub(super) fn imbalance(&mut self, position: &Position, time: Duration) -> f64 {
        let Assessment { black_rate, swing } = self.assess(position, time);
        (black_rate - LEVEL).hypot(swing)
    }

    fn assess(&mut self, position: &Position, time: Duration) -> Assessment {
        let mut rates = Vec::new();
        let report =
            self.search(position, Limits::default().lines(1), time, |report| rates.push(report.lines[0].win_rate));
        if let Some(report) = report.filter(|report| rates.is_empty() || report.lines[0].forced.is_some()) {
            rates = vec![report.lines[0].win_rate];
        }
        let recent = &rates[rates.len().saturating_sub(RECENT_ITERATIONS)..];
        let Some(rate) = mean(recent.iter().copied()) else { return Assessment { black_rate: LEVEL, swing: 0.0 } };
        let swing = mean(recent.iter().map(|other| (other - rate).abs())).unwrap_or(0.0);
        Assessment { black_rate: for_black(position, rate), swing }
    }

    /// None once time is up.
    fn search(
        &mut self,
        position: &Position,
        limits: Limits,
        time: Duration,
        progress: impl FnMut(&Report),
    ) -> Option<Report> {
        if self.time_left().is_zero() {
            return None;
        }
        let mut limits = limits.nodes(self.nodes_in(time));
        // On a slow machine the nodes would take the later searches' time too.
        let longest = time.mul_f64(MOST_OVERRUN) + (self.allowed - self.usable);
        limits.turn_time = self.started.map(|_| self.allowed.saturating_sub(self.elapsed()).min(longest));
        let report = self.engine.search(position, &limits, self.stop, progress).ok()?;
        self.nodes += report.nodes;
        Some(report)
    }

    /// The candidate of least cost, and that cost. Each round drops the worse half, so that the rest get twice the time.
    pub(super) fn least<T>(
        &mut self,
        candidates: Vec<T>,
        time: Duration,
        mut cost: impl FnMut(&mut Self, &T, Duration) -> f64,
    ) -> (T, Option<f64>) {
        let end = self.elapsed() + time.min(self.time_left());
        let mut field: Vec<(T, Option<f64>)> = candidates.into_iter().map(|candidate| (candidate, None)).collect();
        while field.len() > 1 {
            let rounds_left = field.len().next_power_of_two().ilog2();
            let share = end.saturating_sub(self.elapsed()) / rounds_left / field.len() as u32;
            for (candidate, known) in &mut field {
                if self.elapsed() < end {
                    let had = self.time_left();
                    let found = cost(self, candidate, share);
                    // A search that was stopped, or had a sliver of its share, says less than the round before it.
                    if !self.stop.is_stopped() && had >= share / 2 {
                        *known = Some(found);
                    }
                }
            }
            field.sort_by(|a, b| a.1.unwrap_or(f64::MAX).total_cmp(&b.1.unwrap_or(f64::MAX)));
            field.truncate(field.len().div_ceil(2));
        }
        field.pop().expect("every step of an opening has a candidate")
    }

    fn nodes_in(&self, time: Duration) -> u64 {
        let speed = match self.nodes {
            0 => FIRST_NODES_PER_SECOND,
            nodes => nodes as f64 / self.elapsed().as_secs_f64().max(1e-6),
        };
        ((speed * time.as_secs_f64()) as u64).max(FEWEST_NODES)
    }
}

fn assumed_time(nodes: u64) -> Duration {
    Duration::from_secs_f64(nodes as f64 / FIRST_NODES_PER_SECOND)
}

fn for_black(position: &Position, movers_rate: f64) -> f64 {
    if position.to_move() == Color::Black { movers_rate } else { 1.0 - movers_rate }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}
