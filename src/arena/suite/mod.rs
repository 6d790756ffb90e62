//! The opening suite: how each game of a match begins.

mod generate;

use std::path::Path;

pub(crate) use generate::Recipe;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::ArenaError;
use crate::balance::{Scatter, position_after};
use crate::game::opening::OpeningRule;
use crate::game::{Point, Rule, Size, Symmetry};
use crate::input;
use crate::record::{self, RecordError};

/// A board on which fewer built-in openings fit gets random ones.
const FEWEST_BUILT_IN: usize = 10;
const RANDOM_OPENINGS: usize = 100;
const SCATTER: Scatter = Scatter { reach: 3, inset: 2 };

pub(super) enum Start {
    Prepared(Vec<Point>),
    /// The engines lay the stones and choose the colours.
    Swap2,
}

pub(crate) enum OpeningSuite {
    /// In the order of play.
    List(Vec<Vec<Point>>),
    Swap2,
}

impl OpeningSuite {
    pub(crate) fn shuffled(mut list: Vec<Vec<Point>>, seed: u64) -> Self {
        list.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        Self::List(list)
    }

    /// The nearest league's set, then the same again under each turn and flip of the board.
    pub(crate) fn built_in(size: Size, rule: Rule, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut list = league_set(size, rule);
        if list.len() < FEWEST_BUILT_IN {
            list = (0..RANDOM_OPENINGS).filter_map(|_| SCATTER.draw(size, rule, 3, &mut random)).collect();
        }
        list.shuffle(&mut random);
        let pass = |symmetry| list.iter().map(move |stones| turned(stones, size, symmetry));
        Self::List(Symmetry::of(size).flat_map(pass).collect())
    }

    pub(crate) fn by_rule(opening_rule: OpeningRule, size: Size) -> Result<Self, ArenaError> {
        match opening_rule {
            OpeningRule::Free => Ok(Self::List(vec![vec![]])),
            OpeningRule::Centre => Ok(Self::List(vec![vec![size.centre()]])),
            OpeningRule::Swap2 => Ok(Self::Swap2),
            other => Err(ArenaError::Setting(format!(
                "the Gomocup protocol has no commands for the {other} opening: use free, centre or swap2"
            ))),
        }
    }

    /// Tells one list from another, wherever its file lies. The hash is FNV-1a, which no release can change.
    pub(crate) fn fingerprint(&self) -> String {
        let Self::List(list) = self else { return OpeningRule::Swap2.to_string() };
        let bytes = list.iter().flat_map(|stones| stones.iter().flat_map(|point| [point.x, point.y]).chain([u8::MAX]));
        let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        format!("a list of {} with checksum {hash:08x}", list.len())
    }

    pub(crate) fn warning(&self, games_a_pairing: u64) -> Option<String> {
        let Self::List(list) = self else { return None };
        let covered = 2 * list.len() as u64;
        (games_a_pairing > covered).then(|| {
            format!("the openings repeat after {covered} games; if the games do too, the Elo interval is too narrow")
        })
    }

    pub(super) fn for_round(&self, round: u64) -> Start {
        match self {
            Self::List(list) => Start::Prepared(list[(round % list.len() as u64) as usize].clone()),
            Self::Swap2 => Start::Swap2,
        }
    }
}

/// A file's openings in its own order, and a note if it might have meant others. None of them ends the game.
pub(crate) fn read_playable(
    path: &Path,
    size: Size,
    rule: Rule,
) -> Result<(Vec<Vec<Point>>, Option<String>), ArenaError> {
    let refusal = |error: RecordError| ArenaError::Setting(error.within(path.display()).to_string());
    let bytes = input::load(path).map_err(refusal)?;
    let list = record::parse_openings(&bytes, size).map_err(refusal)?;
    for (number, stones) in (1..).zip(&list) {
        if let Err(last) = position_after(stones, size, rule) {
            let cause = format!("{}: opening {number} ends the game at {}", path.display(), last.name(size));
            return Err(ArenaError::Setting(cause));
        }
    }
    let note = record::offsets_are_a_guess(&bytes).then(|| {
        let (path, first) = (path.display(), list[0][0].name(size));
        format!("{path}: a lone x,y is read as an offset from the centre, so the first is {first}; write a cell as h8")
    });
    Ok((list, note))
}

/// The openings of the league most like this board and rule, moved from its centre to ours. Some may not fit.
fn league_set(size: Size, rule: Rule) -> Vec<Vec<Point>> {
    let (text, side) = match rule {
        Rule::Freestyle if size.width().min(size.height()) >= 20 => (include_str!("sets/freestyle20.txt"), 20),
        Rule::Freestyle => (include_str!("sets/freestyle15.txt"), 15),
        Rule::Standard => (include_str!("sets/standard15.txt"), 15),
        Rule::Renju => (include_str!("sets/renju15.txt"), 15),
        Rule::Caro | Rule::CaroOverline => (include_str!("sets/caro15.txt"), 15),
    };
    let league = Size::square(side).expect("a league's size is supported");
    let (from, to) = (league.centre(), size.centre());
    let shift = |value: u8, from: u8, to: u8| i32::from(value) - i32::from(from) + i32::from(to);
    let moved = |point: &Point| size.point(shift(point.x, from.x, to.x), shift(point.y, from.y, to.y));
    let list = record::parse_openings(text.as_bytes(), league).expect("the built-in sets are tested");
    list.iter().filter_map(|stones| stones.iter().map(moved).collect()).collect()
}

fn turned(stones: &[Point], size: Size, symmetry: Symmetry) -> Vec<Point> {
    stones.iter().map(|&point| symmetry.apply(point, size)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_and_rule_has_playable_openings() {
        for size in ["5", "9x5", "12", "15", "20", "32x17"].map(|text| text.parse().unwrap()) {
            for rule in Rule::ALL {
                let OpeningSuite::List(list) = OpeningSuite::built_in(size, rule, 1) else { panic!("a list") };
                assert!(list.len() >= 4 * FEWEST_BUILT_IN);
                assert!(list.iter().all(|stones| position_after(stones, size, rule).is_ok()), "{rule} {size}");
            }
        }
    }
}
