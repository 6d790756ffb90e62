//! The proof checker. It asks the plain referee about every move, and shares no code with the search.

use std::collections::HashSet;
use std::fmt;

use super::tree::{Attack, Proof};
use crate::game::{Color, DIRECTIONS, Point, Position, Stone};

/// A default inside a default multiplies the work by the number of free cells, so a small file could take years.
/// A check may try this many moves for each cell and written move, which is never too few without such nesting.
const TRIALS_PER_CELL_AND_MOVE: u64 = 4;
const SPARE_TRIALS: u64 = 50_000_000;

/// What a proof that holds has been checked against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Checked {
    /// Defences that the proof answers one by one.
    pub(crate) listed: u64,
    /// Other defences, against which a default was replayed.
    pub(crate) replayed: u64,
}

/// The first place where a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Hole {
    /// The names of the moves that lead there.
    pub(crate) line: Vec<String>,
    pub(crate) cause: String,
}

impl fmt::Display for Hole {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line.as_slice() {
            [] => write!(out, "at the start: {}", self.cause),
            line => write!(out, "after {}: {}", line.join(" "), self.cause),
        }
    }
}

/// Checks that the side to move wins against every legal defence.
pub(crate) fn verify(proof: &Proof) -> Result<Checked, Hole> {
    let cells_and_moves = proof.position.size().area() as u64 * proof.first.size() as u64;
    verify_within(proof, SPARE_TRIALS + TRIALS_PER_CELL_AND_MOVE * cells_and_moves)
}

pub(super) fn verify_within(proof: &Proof, most_trials: u64) -> Result<Checked, Hole> {
    let position = proof.position.clone();
    let mut checker = Checker {
        attacker: position.to_move(),
        five_points: Color::BOTH.map(|color| {
            position.free_points().filter(|&point| position.winning_line(point, color).is_some()).collect()
        }),
        position,
        line: Vec::new(),
        proven: HashSet::new(),
        replays: 0,
        trials_left: most_trials,
        checked: Checked::default(),
    };
    if let Some(winner) = winner_already(&proof.position) {
        return Err(checker.hole(format!("{winner} has a five already")));
    }
    match checker.attack(&proof.first) {
        Ok(()) => Ok(checker.checked),
        Err(_) if checker.trials_left == 0 => Err(checker.hole(format!(
            "not checked: its nested defaults need more than {most_trials} trial moves; list more defences"
        ))),
        Err(hole) => Err(hole),
    }
}

/// The owner of a five that stands on the board.
pub(super) fn winner_already(position: &Position) -> Option<Color> {
    position.standing_outcome()?.winner()
}

struct Checker {
    position: Position,
    attacker: Color,
    /// The moves since the start; `None` is a pass.
    line: Vec<Option<Point>>,
    /// By colour, every cell that has completed a five at some time on this line. Some no longer do.
    five_points: [Vec<Point>; 2],
    /// Positions won with the defender to move, as the sorted moves of each side.
    proven: HashSet<[Vec<Point>; 2]>,
    /// How many defaults are being replayed. Outside them, every written move must be playable as it stands.
    replays: usize,
    trials_left: u64,
    checked: Checked,
}

type Verdict = Result<(), Hole>;

impl Checker {
    fn attack(&mut self, attack: &Attack) -> Verdict {
        if self.replays > 0 && self.five_point(self.attacker).is_some() {
            return Ok(());
        }
        self.require_legal(attack.point)?;
        match self.position.winning_line(attack.point, self.attacker) {
            Some(_) if !attack.is_leaf() => {
                Err(self.hole(format!("play goes on past the five at {}", self.name(attack.point))))
            }
            Some(_) => Ok(()),
            None => self.after(Some(attack.point), |checker| match checker.defend(attack) {
                Err(_) if attack.is_leaf() && checker.proven.contains(&checker.moves_by_side()) => Ok(()),
                verdict => verdict,
            }),
        }
    }

    /// Accounts for every move of the defender.
    fn defend(&mut self, attack: &Attack) -> Verdict {
        let defender = self.attacker.opponent();
        if let Some(five) = self.five_point(defender) {
            return Err(self.hole(format!("{defender} makes five at {}", self.name(five))));
        }
        for (defence, answer) in &attack.answers {
            if self.replays == 0 {
                self.require_legal(*defence)?;
                self.checked.listed += 1;
            } else if !self.position.is_legal(*defence, defender) {
                continue;
            }
            self.after(Some(*defence), |checker| checker.attack(answer))?;
        }
        if let (Some(default), 0) = (&attack.default, self.replays) {
            self.after(None, |checker| checker.attack(default))?;
        }
        for defence in self.possible_defences()? {
            if attack.answers.iter().all(|&(listed, _)| listed != defence) {
                self.meet_unlisted(defence, attack.default.as_deref())?;
            }
        }
        if self.replays == 0 && !attack.is_leaf() {
            self.proven.insert(self.moves_by_side());
        }
        Ok(())
    }

    /// Every free cell; or, against a four, the only cells that bear on its five: that cell and the two beyond the run.
    fn possible_defences(&self) -> Result<Vec<Point>, Hole> {
        let defender = self.attacker.opponent();
        let Some(five) = self.five_point(self.attacker) else {
            let free: Vec<Point> = self.position.free_points().collect();
            let can_move = free.iter().any(|&point| self.position.is_legal(point, defender));
            return if can_move { Ok(free) } else { Err(self.hole("the game ends without a five".into())) };
        };
        let run = self.position.winning_line(five, self.attacker).expect("a five point has its line");
        let beyond = |end: Point, inner: Point| {
            let mirror = |end: u8, inner: u8| 2 * i32::from(end) - i32::from(inner);
            self.position.size().point(mirror(end.x, inner.x), mirror(end.y, inner.y))
        };
        let cells = [Some(five), beyond(run[0], run[1]), beyond(run[run.len() - 1], run[run.len() - 2])];
        Ok(cells.into_iter().flatten().filter(|&point| self.position.is_free(point)).collect())
    }

    fn meet_unlisted(&mut self, defence: Point, default: Option<&Attack>) -> Verdict {
        let verdict = self.after(Some(defence), |checker| match default {
            Some(default) => checker.replay(default),
            None if checker.five_point(checker.attacker).is_some() => Ok(()),
            None => Err(checker.hole("the proof has no answer to this defence".into())),
        });
        // Fouls are slow to test, and matter only where the defence would work.
        verdict
            .or_else(|hole| if self.position.is_legal(defence, self.attacker.opponent()) { Err(hole) } else { Ok(()) })
    }

    fn replay(&mut self, default: &Attack) -> Verdict {
        self.checked.replayed += u64::from(self.replays == 0);
        self.replays += 1;
        let verdict = self.attack(default);
        self.replays -= 1;
        verdict.map_err(|hole| {
            let rest = Hole { line: hole.line[self.line.len()..].to_vec(), cause: hole.cause };
            let failure = if rest.line.is_empty() { rest.cause } else { rest.to_string() };
            self.hole(format!("this defence is not listed, and the default fails against it ({failure})"))
        })
    }

    /// Runs `check` with a move or a pass made for the side to move.
    fn after(&mut self, point: Option<Point>, check: impl FnOnce(&mut Self) -> Verdict) -> Verdict {
        self.trials_left = self.trials_left.checked_sub(1).ok_or_else(|| self.hole("too much work".into()))?;
        let mover = self.position.to_move();
        let known = self.five_points[mover as usize].len();
        match point {
            Some(point) => {
                self.position.play(point).map_err(|error| self.hole(error.to_string()))?;
                self.note_five_points(point, mover);
            }
            None => self.position.set_to_move(mover.opponent()),
        }
        self.line.push(point);
        let verdict = check(self);
        self.line.pop();
        if point.is_some() {
            self.position.undo();
        }
        self.position.set_to_move(mover);
        self.five_points[mover as usize].truncate(known);
        verdict
    }

    /// A new five point lies at an end of a run through the new stone, and joins it to enough stones beyond.
    fn note_five_points(&mut self, stone: Point, color: Color) {
        let position = &self.position;
        for direction in DIRECTIONS {
            let step = |steps| position.size().step(stone, direction, steps);
            let is_own = |steps: &i32| step(*steps).is_some_and(|point| position.at(point) == Some(Stone::Live(color)));
            let run = |from: i32, sign: i32| (1..).map(|steps| from + sign * steps).take_while(is_own).count() as i32;
            let (behind, ahead) = (run(0, -1), run(0, 1));
            for end in [-behind - 1, ahead + 1] {
                if behind + ahead + 2 + run(end, end.signum()) >= position.goal() as i32 {
                    self.five_points[color as usize].extend(step(end));
                }
            }
        }
    }

    /// A free cell on which `color` would win now.
    fn five_point(&self, color: Color) -> Option<Point> {
        let wins = |point: &Point| self.position.is_free(*point) && self.position.winning_line(*point, color).is_some();
        self.five_points[color as usize].iter().copied().find(wins)
    }

    fn require_legal(&self, point: Point) -> Verdict {
        if !self.position.is_free(point) {
            return Err(self.hole(format!("{} is not a free cell", self.name(point))));
        }
        match (self.position.to_move() == Color::Black).then(|| self.position.foul(point)).flatten() {
            Some(foul) => Err(self.hole(format!("{} is a foul: {foul}", self.name(point)))),
            None => Ok(()),
        }
    }

    fn moves_by_side(&self) -> [Vec<Point>; 2] {
        [0, 1].map(|side| {
            let mut moves: Vec<Point> = self.line.iter().skip(side).step_by(2).flatten().copied().collect();
            moves.sort_unstable();
            moves
        })
    }

    fn hole(&self, cause: String) -> Hole {
        let line = self.line.iter().map(|point| point.map_or("pass".into(), |point| self.name(point))).collect();
        Hole { line, cause }
    }

    fn name(&self, point: Point) -> String {
        point.name(self.position.size())
    }
}
