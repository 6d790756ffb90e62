//! Play below full strength, and play that varies from game to game.
//!
//! A weak level errs as a person does: it looks less far, misjudges moves that are close, and overlooks stones. It
//! still chooses among the best moves of the board that it sees, so it never plays far-off nonsense.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Limits, Line, Report};
use crate::game::{Color, Position};

/// How one move is chosen.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    depth: Option<u32>,
    /// The best moves to choose among.
    choices: usize,
    /// A move that scores this much less is e times less likely.
    misjudgement: f64,
    /// The chance of overlooking each stone but the last two.
    oversight: f64,
}

const fn level(depth: u32, choices: usize, misjudgement: f64, oversight: f64) -> Skill {
    Skill { depth: Some(depth), choices, misjudgement, oversight }
}

/// The levels below full strength, weakest first.
pub(super) const LEVELS: [Skill; 7] = [
    level(1, 6, 250.0, 0.35),
    level(1, 5, 155.0, 0.135),
    level(2, 4, 105.0, 0.055),
    level(3, 4, 65.0, 0.017),
    level(5, 3, 45.0, 0.005),
    level(7, 3, 28.0, 0.0),
    level(12, 3, 14.0, 0.0),
];

/// Full strength varies its first moves only, since looking at several costs depth.
const VARIED: Skill = Skill { depth: None, choices: 3, misjudgement: 15.0, oversight: 0.0 };
const VARIED_STONES: usize = 8;

impl Skill {
    /// None if the move is simply the best one.
    pub(super) fn of(strength: u8, is_varied: bool, position: &Position) -> Option<Self> {
        let varied = (is_varied && position.stones().len() < VARIED_STONES).then_some(VARIED);
        LEVELS.get(usize::from(strength) - 1).copied().or(varied).filter(|_| !position.stones().is_empty())
    }

    /// The same seed and position give the same move.
    pub(super) fn rng(seed: u64, position: &Position) -> ChaCha8Rng {
        let cells: Vec<_> = position.stones().iter().flat_map(|(point, _)| [point.x, point.y]).collect();
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(crc32fast::hash(&cells).into());
        rng
    }

    /// The position as the player sees it, and the search to make of that. Nobody overlooks a five.
    pub(super) fn view(self, position: &Position, limits: &Limits, rng: &mut impl Rng) -> (Position, Limits) {
        let depth = self.depth.into_iter().chain(limits.depth).min();
        let (mut seen, mut limits) = (position.clone(), Limits { depth, lines: self.choices, ..limits.clone() });
        let makes_five = |point| Color::BOTH.iter().any(|&color| position.winning_line(point, color).is_some());
        let mut free = position.free_points().filter(|point| !limits.excluded.contains(point));
        let can_move = free.any(|point| position.is_legal(point, position.to_move()));
        if self.oversight > 0.0 && can_move && !position.free_points().any(makes_five) {
            for &(point, _) in position.stones().iter().rev().skip(2).filter(|_| rng.random_bool(self.oversight)) {
                seen.remove(point);
                limits.excluded.push(point);
            }
            limits
                .excluded
                .extend(position.free_points().filter(|&point| !position.is_legal(point, position.to_move())));
            seen.set_to_move(position.to_move());
        }
        (seen, limits)
    }

    /// Leaves one line in the report. A win that was seen is taken, and a loss that was seen is avoided.
    pub(super) fn choose(self, mut report: Report, rng: &mut impl Rng) -> Report {
        let mut judged = |line: &Line| f64::from(line.score) - self.misjudgement * (-rng.random::<f64>().ln()).ln();
        let open = report.lines.iter().take_while(|line| line.forced.is_none()).map(&mut judged).enumerate();
        let chosen = open.max_by(|(_, one), (_, other)| one.total_cmp(other)).map_or(0, |(index, _)| index);
        report.lines.swap(0, chosen);
        self.tell(report)
    }

    /// Keeps what holds for the real board: with stones overlooked, neither a line nor a forced result does.
    pub(super) fn tell(self, mut report: Report) -> Report {
        report.lines.truncate(1);
        if self.oversight > 0.0 {
            report.lines[0].make_tentative();
        }
        report
    }
}
