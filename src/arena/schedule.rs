//! Who plays whom in each game. It follows from the manifest alone, so shards and resumed runs agree on it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::TournamentKind;

/// How far a match reaches, or reached before it was extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Extent {
    pub(super) engines: usize,
    /// For each pairing.
    pub(super) games: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// From 1.
    pub(super) number: u64,
    /// The same for all games that share an opening.
    pub(super) round: u64,
    /// The same for the two games of one opening between the same engines, and for no other.
    pub(super) pair: (u64, usize),
    /// Deals the pairs out evenly among shards.
    pub(super) shard_key: u64,
    /// Black and White; in Swap2, the opener and the other.
    pub(super) engines: [usize; 2],
}

struct Pairing {
    engines: [usize; 2],
    /// How many pairings joined the match together with this one.
    cohort: u64,
}

/// These games, counted from 0, of each of these pairings. They are played round by round, so that a match stopped
/// early has treated all engines alike.
struct GameBlock {
    first_number: u64,
    pairings: Range<usize>,
    games: Range<u64>,
}

/// An extension adds blocks at the end, so no game changes its number.
pub(super) struct Schedule {
    pairings: Vec<Pairing>,
    blocks: Vec<GameBlock>,
    game_count: u64,
    alternates: bool,
}

impl Schedule {
    /// No extent may be smaller than the one before it.
    pub(super) fn new(extents: impl IntoIterator<Item = Extent>, kind: TournamentKind, alternates: bool) -> Self {
        let mut schedule = Self { pairings: Vec::new(), blocks: Vec::new(), game_count: 0, alternates };
        let mut before = Extent { engines: 0, games: 0 };
        for extent in extents {
            let hosts = if kind == TournamentKind::Gauntlet { 1 } else { extent.engines };
            let guests = |host: usize| (before.engines.max(host + 1)..extent.engines).map(move |guest| [host, guest]);
            let joining: Vec<_> = (0..hosts).flat_map(guests).collect();
            let (old, cohort) = (schedule.pairings.len(), joining.len());
            schedule.pairings.extend(joining.into_iter().map(|engines| Pairing { engines, cohort: cohort as u64 }));
            // The new pairings catch up, and then all go on together.
            schedule.add_block(old..old + cohort, 0..before.games);
            schedule.add_block(0..old + cohort, before.games..extent.games);
            before = extent;
        }
        schedule
    }

    fn add_block(&mut self, pairings: Range<usize>, games: Range<u64>) {
        let count = pairings.len() as u64 * (games.end - games.start);
        if count > 0 {
            self.blocks.push(GameBlock { first_number: self.game_count + 1, pairings, games });
            self.game_count += count;
        }
    }

    pub(super) fn game_count(&self) -> u64 {
        self.game_count
    }

    pub(super) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        (1..).map_while(|number| self.fixture(number))
    }

    pub(super) fn fixture(&self, number: u64) -> Option<Fixture> {
        let block = self.blocks.iter().rfind(|block| (block.first_number..=self.game_count).contains(&number))?;
        let (index, game) = block.pairing_and_game(number - block.first_number);
        let Pairing { engines: [host, guest], cohort } = self.pairings[index];
        let engines = if self.alternates && game % 2 == 1 { [guest, host] } else { [host, guest] };
        let round = game / 2;
        Some(Fixture { number, round, pair: (round, index), shard_key: round * cohort + index as u64, engines })
    }
}

impl GameBlock {
    /// The first and the last round may hold one game of each pairing, not two.
    fn pairing_and_game(&self, place: u64) -> (usize, u64) {
        let pairings = self.pairings.len() as u64;
        let round = (self.games.start + place / pairings) / 2;
        let games = (2 * round).max(self.games.start)..(2 * round + 2).min(self.games.end);
        let (place, games_each) = (place - (games.start - self.games.start) * pairings, games.end - games.start);
        (self.pairings.start + (place / games_each) as usize, games.start + place % games_each)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    fn games(kind: TournamentKind, games: u64) -> Vec<(u64, [usize; 2])> {
        let schedule = Schedule::new([Extent { engines: 3, games }], kind, true);
        schedule.fixtures().map(|fixture| (fixture.shard_key, fixture.engines)).collect()
    }

    #[test]
    fn a_round_robin_plays_each_pairing_with_both_colours() {
        let expected = [(0, [0, 1]), (0, [1, 0]), (1, [0, 2]), (1, [2, 0]), (2, [1, 2]), (2, [2, 1])];
        assert_eq!(games(TournamentKind::RoundRobin, 2), expected);
    }

    #[test]
    fn an_odd_gauntlet_ends_with_single_games() {
        let expected = [(0, [0, 1]), (0, [1, 0]), (1, [0, 2]), (1, [2, 0]), (2, [0, 1]), (3, [0, 2])];
        assert_eq!(games(TournamentKind::Gauntlet, 3), expected);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn extensions_keep_each_game_and_end_with_those_of_the_whole_match(
            steps in prop::collection::vec((0..3_usize, 0..6_u64), 2..6),
            kind in prop::sample::select(&[TournamentKind::RoundRobin, TournamentKind::Gauntlet][..]),
        ) {
            let mut extent = Extent { engines: 2, games: 1 };
            let grow = |&(engines, games): &(usize, u64)| {
                extent = Extent { engines: extent.engines + engines, games: extent.games + games };
                extent
            };
            let extents: Vec<_> = steps.iter().map(grow).collect();
            let fixtures = |extents: &[Extent]| Schedule::new(extents.to_vec(), kind, true).fixtures().collect::<Vec<_>>();
            let extended = fixtures(&extents);
            prop_assert!(extended.starts_with(&fixtures(&extents[..extents.len() - 1])));
            let sorted = |fixtures: &[Fixture]| {
                let mut games: Vec<_> = fixtures.iter().map(|fixture| (fixture.round, fixture.engines)).collect();
                games.sort_unstable();
                games
            };
            prop_assert_eq!(sorted(&extended), sorted(&fixtures(&[extent])));
        }
    }
}
