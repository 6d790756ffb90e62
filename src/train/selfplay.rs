//! Node-limited games of the engine against itself, to learn from.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::games::{Appender, EXTENSION, Game, Step};
use crate::engine::{Engine, Limits, Line, Stop};
use crate::eval::Weights;
use crate::game::{Point, Position, Rule, Size};
use crate::shard::Shard;

/// A game that is still open here teaches little more, and is taken as drawn.
const LONGEST_GAME: usize = 140;
/// From here the search needs no evaluation to see the end.
const PLAIN_WIN: i32 = 5;
const LEVEL_SCORE: i32 = 260;
/// The search meets far more bad moves than good games show, so some games get a few.
const CARELESS_GAMES: f64 = 0.5;
const CARELESS_MOVES: f64 = 0.08;

pub(crate) struct SelfPlay {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
    pub(crate) shard: Shard,
    /// None for the built-in network.
    pub(crate) weights: Option<Weights>,
    pub(crate) folder: PathBuf,
}

/// What a file holds once a run is over.
pub(crate) struct Tally {
    pub(crate) file: PathBuf,
    pub(crate) games: usize,
    pub(crate) positions: usize,
}

impl SelfPlay {
    /// Plays, on the current rayon pool, those of the shard's games that its file does not hold yet.
    pub(crate) fn run(&self, progress: &ProgressBar) -> Result<Tally> {
        let name = format!("{}-{}-seed{}-{}.{EXTENSION}", self.rule, self.size, self.seed, self.shard.label());
        let file = self.folder.join(name);
        let cannot_write = || format!("cannot write to {}", file.display());
        std::fs::create_dir_all(&self.folder).with_context(cannot_write)?;
        let (appender, earlier) = Appender::open(&file).with_context(cannot_write)?;
        let done: HashSet<_> = earlier.iter().map(|game| game.number).collect();
        let wanted = || (0..self.games).filter(|number| self.shard.owns(*number) && !done.contains(number));
        progress.set_length(wanted().count() as u64);

        let positions = earlier.into_iter().map(|game| game.steps.len()).sum();
        let state = Mutex::new((appender, Tally { file: file.clone(), games: done.len(), positions }));
        wanted().par_bridge().try_for_each_init(Engine::new, |engine, number| {
            let game = self.play(engine, number);
            let (appender, tally) = &mut *state.lock().expect("no writer panics");
            appender.append(&game).with_context(cannot_write)?;
            tally.games += 1;
            tally.positions += game.steps.len();
            progress.inc(1);
            anyhow::Ok(())
        })?;
        Ok(state.into_inner().expect("no writer panics").1)
    }

    /// The same seed and number give the same game on any thread and machine.
    fn play(&self, engine: &mut Engine, number: u64) -> Game {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        if let Some(weights) = &self.weights {
            engine.set_weights(weights.clone());
        }
        engine.clear();
        let mut position = self.level_opening(engine, &mut rng);
        let opening = position.stones().iter().map(|&(point, _)| point.into()).collect();
        let carelessness = if rng.random_bool(CARELESS_GAMES) { CARELESS_MOVES } else { 0.0 };
        let (mut steps, last_stone) = (Vec::new(), position.stones_at_draw().min(LONGEST_GAME));
        while position.stones().len() < last_stone
            && let Some(line) = best_line(engine, &position, self.nodes)
        {
            let best = line.moves[0];
            let careless =
                (line.forced.is_none() && rng.random_bool(carelessness)).then(|| careless_move(&position, &mut rng));
            let played = careless.flatten().unwrap_or(best);
            steps.push(Step { played: played.into(), best: best.into(), score: line.score as i16 });
            if line.forced.is_some_and(|plies| plies.abs() <= PLAIN_WIN + 1) || position.play(played).is_err() {
                break;
            }
        }
        Game { number, rule: self.rule, size: self.size, opening, steps }
    }

    /// Random stones, kept only if they are roughly level: otherwise the network would learn that Black wins.
    fn level_opening(&self, engine: &mut Engine, rng: &mut ChaCha8Rng) -> Position {
        (0..)
            .find_map(|attempt| {
                let position = self.random_opening(rng);
                let mut is_level = |nodes, limit| {
                    best_line(engine, &position, nodes).is_some_and(|line| line.score.abs() <= limit + attempt)
                };
                (is_level(0, 2 * LEVEL_SCORE) && is_level(self.nodes / 4, LEVEL_SCORE)).then_some(position)
            })
            .expect("the limit widens until any opening passes")
    }

    fn random_opening(&self, rng: &mut ChaCha8Rng) -> Position {
        let mut position = Position::new(self.size, self.rule);
        let spread = if rng.random_bool(0.5) { 3 } else { u8::MAX };
        let centres = self.size.points().filter(|point| point.distance(self.size.centre()) <= spread);
        let centre = centres.choose(rng).expect("a board has a centre");
        let radius = rng.random_range(2..=5);
        for _ in 0..rng.random_range(2..=9) {
            if let Some(point) = position.free_points().filter(|point| point.distance(centre) <= radius).choose(rng) {
                position.play(point).expect("the cell is free");
            }
        }
        position
    }
}

/// Ends with the iteration that passes `nodes`, so that the score and the move belong together.
fn best_line(engine: &mut Engine, position: &Position, nodes: u64) -> Option<Line> {
    let stop = Stop::new();
    let limits = Limits::default().nodes(4 * nodes + 1);
    let report = engine.search(position, &limits, &stop, |report| {
        if report.nodes >= nodes || report.lines[0].forced.is_some() {
            stop.stop();
        }
    });
    report.ok()?.lines.into_iter().next()
}

/// A legal move near the last two.
fn careless_move(position: &Position, rng: &mut ChaCha8Rng) -> Option<Point> {
    let is_near = |point: Point| position.stones().iter().rev().take(2).any(|(stone, _)| stone.distance(point) <= 2);
    position.free_points().filter(|&point| is_near(point) && position.is_legal(point, position.to_move())).choose(rng)
}
