//! One node-limited game of the engine against itself, with the labels that its searches leave.

use std::cmp::Reverse;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::game::{Step, Variation};
use crate::engine::{Engine, Estimate, Limits, Line, Stop};
use crate::eval::Score;
use crate::game::opening::NamedOpening;
use crate::game::{Point, Position, Rule, Size};

/// A game that is still open here teaches little more, and is taken as drawn.
const LONGEST_GAME: usize = 160;
/// So is one of this many stones that the network is this sure will be drawn.
const SHORTEST_DRAW: usize = 80;
const DEAD_DRAW_RATE: f64 = 0.9;
/// From here the search needs no evaluation to see the end.
const PLAIN_RESULT: i32 = 6;
const LEVEL_SCORE: i32 = 260;
/// The search meets far more bad moves than good games show, so some variations get a few.
const EXPLORING_VARIATIONS: f64 = 0.4;
const EXPLORING_MOVES: f64 = 0.08;
const MOST_SECOND_TRIES: usize = 4;
/// A loser tries again from the last position that it scored above this.
const TENABLE_SCORE: i32 = -120;
const MOST_ALTERNATIVES: usize = 4;

pub(super) struct Playout<'a> {
    engine: &'a mut Engine,
    nodes: u64,
    rng: ChaCha8Rng,
}

impl<'a> Playout<'a> {
    /// The same seed and number give the same game on any thread and machine.
    pub(super) fn new(engine: &'a mut Engine, nodes: u32, seed: u64, number: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number);
        engine.clear();
        Self { engine, nodes: nodes.into(), rng }
    }

    /// A game, and then some second tries: the loser plays another move where it last stood well. They start where
    /// the network misjudged, and they lead on to the long, crowded games that a short search seldom reaches.
    pub(super) fn play(mut self, size: Size, rule: Rule) -> Vec<Variation> {
        let opening = self.level_opening(size, rule);
        let mut variations = vec![self.play_from(opening)];
        for _ in 0..self.rng.random_range(0..=MOST_SECOND_TRIES as u8) {
            let Some(position) = self.second_try(&variations[variations.len() - 1], size, rule) else { break };
            variations.push(self.play_from(position));
        }
        variations
    }

    fn play_from(&mut self, mut position: Position) -> Variation {
        let opening = position.stones().iter().map(|&(point, _)| point.into()).collect();
        let exploration = if self.rng.random_bool(EXPLORING_VARIATIONS) { EXPLORING_MOVES } else { 0.0 };
        let (mut steps, last_stone) = (Vec::new(), position.stones_at_draw().min(LONGEST_GAME));
        while position.stones().len() < last_stone
            && let Some(line) = self.best_line(&position, self.nodes, None)
        {
            let (best, mut alternatives) = (line.moves[0], self.engine.take_alternatives());
            let explores = line.forced.is_none() && self.rng.random_bool(exploration);
            let played = explores.then(|| self.random_reply(&position)).flatten().unwrap_or(best);
            alternatives.retain(|(_, score)| !score.is_loss());
            alternatives.sort_by_key(|&(_, score)| Reverse(score));
            alternatives.truncate(MOST_ALTERNATIVES);
            let score = Score::from_points(line.score as i16);
            steps.push(Step { played: played.into(), best: best.into(), score, alternatives });
            let is_over = line.forced.map_or_else(|| self.is_dead(&position), |plies| plies.abs() <= PLAIN_RESULT);
            if is_over || position.play(played).is_err() {
                break;
            }
        }
        Variation { opening, steps }
    }

    /// Asks only at every eighth stone, as an estimate costs as much as a short search.
    fn is_dead(&self, position: &Position) -> bool {
        let stones = position.stones().len();
        let is_drawn = |estimate: Estimate| estimate.draw_rate.is_some_and(|rate| rate > DEAD_DRAW_RATE);
        stones >= SHORTEST_DRAW && stones.is_multiple_of(8) && self.engine.estimate([position]).all(is_drawn)
    }

    fn second_try(&mut self, lost: &Variation, size: Size, rule: Rule) -> Option<Position> {
        let end = lost.steps.last().filter(|step| step.score.is_forced())?;
        let losers_steps = (0..lost.steps.len()).rev().skip(end.score.is_win().into()).step_by(2);
        let had_a_choice = |step: &Step| step.score - Score::DRAW > TENABLE_SCORE && !step.alternatives.is_empty();
        let turn = losers_steps.into_iter().find(|&index| had_a_choice(&lost.steps[index]))?;
        let mut position = Position::new(size, rule);
        lost.moves_before(turn).try_for_each(|square| position.play(square.point())).ok()?;
        let other = self.best_line(&position, self.nodes, Some(lost.steps[turn].played.point()))?;
        (other.forced.is_none() && position.play(other.moves[0]).is_ok()).then_some(position)
    }

    /// Ends with the iteration that passes `nodes`, so that the score and the move belong together.
    fn best_line(&mut self, position: &Position, nodes: u64, excluded: Option<Point>) -> Option<Line> {
        let limits = Limits { soft_nodes: Some(nodes), ..Limits::default() };
        let report = self.engine.search(position, &limits.nodes(4 * nodes + 1).exclude(excluded), &Stop::new(), |_| {});
        report.ok()?.lines.into_iter().next()
    }

    /// Random stones, kept only if they are roughly level: otherwise the network would learn that Black wins.
    fn level_opening(&mut self, size: Size, rule: Rule) -> Position {
        (0..)
            .find_map(|attempt| {
                let (position, quarter) = (self.random_opening(size, rule), self.nodes / 4);
                let mut is_level = |nodes, limit| {
                    self.best_line(&position, nodes, None).is_some_and(|line| line.score.abs() <= limit + attempt)
                };
                (is_level(0, 2 * LEVEL_SCORE) && is_level(quarter, LEVEL_SCORE)).then_some(position)
            })
            .expect("the limit widens until any opening passes")
    }

    /// A cluster near the centre, anywhere, or at an edge as Gomocup's are; in Renju often a named opening's.
    fn random_opening(&mut self, size: Size, rule: Rule) -> Position {
        let (rng, mut position) = (&mut self.rng, Position::new(size, rule));
        let to_edge = |Point { x, y }: Point| x.min(y).min(size.width() as u8 - 1 - x).min(size.height() as u8 - 1 - y);
        let (centre, radius, stones) = if rule == Rule::Renju && rng.random_bool(0.4) {
            let named = NamedOpening::ALL.choose(rng).expect("there are 26");
            named.moves(size).into_iter().try_for_each(|point| position.play(point)).expect("the cells are free");
            (size.centre(), 3, rng.random_range(1..=3))
        } else {
            let place = rng.random_range(0..3);
            let suits = |point: &Point| [point.distance(size.centre()) <= 3, true, to_edge(*point) <= 2][place];
            let centre = size.points().filter(suits).choose(rng).expect("a board has a centre and an edge");
            (centre, rng.random_range(2..=5), rng.random_range(2..=9))
        };
        for _ in 0..stones {
            if let Some(point) = position.free_points().filter(|point| point.distance(centre) <= radius).choose(rng) {
                position.play(point).expect("the cell is free");
            }
        }
        position
    }

    /// A legal move near the last two.
    fn random_reply(&mut self, position: &Position) -> Option<Point> {
        let is_near = |point| position.stones().iter().rev().take(2).any(|(stone, _)| stone.distance(point) <= 2);
        let is_legal = |point| position.is_legal(point, position.to_move());
        position.free_points().filter(|&point| is_near(point) && is_legal(point)).choose(&mut self.rng)
    }
}
