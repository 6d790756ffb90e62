//! The count of a match so far, and the summary that is printed as a table or as JSON.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use super::MatchSettings;
use super::manifest::Manifest;
use super::result::{ForfeitKind, GameSummary, Termination, TimeUse};
use super::schedule::Schedule;
use super::statistics::{EloEstimate, Pentanomial, SprtState};

/// One engine's games against one opponent, or against all.
#[derive(Clone, Default)]
struct Results {
    /// Losses, draws and wins: indexed by half points.
    outcomes: [u64; 3],
    sample: Pentanomial,
    /// Pairs that Black won twice, and that White did.
    one_color_pairs: [u64; 2],
    /// The colour and half points of games whose pair is not complete yet, by pair.
    unpaired: HashMap<(u64, usize), (usize, u8)>,
}

impl Results {
    fn add(&mut self, pair: (u64, usize), side: usize, half_points: u8) {
        self.outcomes[usize::from(half_points)] += 1;
        let other_game = self.unpaired.remove(&pair);
        match other_game {
            None => _ = self.unpaired.insert(pair, (side, half_points)),
            Some((other_side, other)) if other_side != side && other.abs_diff(half_points) == 2 => {
                self.one_color_pairs[if half_points == 2 { side } else { other_side }] += 1;
            }
            Some(_) => {}
        }
        self.sample.add(half_points, other_game.map(|(_, half_points)| half_points));
    }

    fn score(&self) -> ScoreLine {
        let [losses, draws, wins] = self.outcomes;
        let estimate = self.sample.estimate();
        let (games, pairs) = (wins + draws + losses, self.sample.pairs);
        let [pairs_black_won_twice, pairs_white_won_twice] = self.one_color_pairs;
        ScoreLine { games, wins, draws, losses, estimate, pairs, pairs_black_won_twice, pairs_white_won_twice }
    }
}

#[derive(Default)]
struct Account {
    overall: Results,
    without_opponent_forfeits: Results,
    against: BTreeMap<usize, Results>,
    forfeits: BTreeMap<ForfeitKind, u64>,
    fouls: u64,
    time: TimeUse,
    peak_memory_bytes: u64,
    announced_wins: u64,
    missed_wins: BTreeSet<u64>,
    lost_games: BTreeSet<u64>,
}

impl Account {
    fn add(&mut self, result: &GameSummary, pair: (u64, usize), side: usize) {
        let half_points = result.half_points[side];
        self.overall.add(pair, side, half_points);
        self.against.entry(result.engines[1 - side]).or_default().add(pair, side, half_points);
        if !matches!((result.ending, half_points), (Termination::Forfeit(_), 2)) {
            self.without_opponent_forfeits.add(pair, side, half_points);
        }
        match (result.ending, half_points) {
            (Termination::Forfeit(fault), 0) => *self.forfeits.entry(fault).or_default() += 1,
            (Termination::Foul, 0) => self.fouls += 1,
            _ => {}
        }
        self.time.add(result.time[side]);
        self.peak_memory_bytes = self.peak_memory_bytes.max(result.peak_memory_bytes[side]);
        self.announced_wins += u64::from(result.announced_win[side]);
        if result.announced_win[side] && half_points < 2 {
            self.missed_wins.insert(result.number);
        }
        if half_points == 0 {
            self.lost_games.insert(result.number);
        }
    }
}

pub(crate) struct Standings {
    settings: MatchSettings,
    schedule: Schedule,
    names: Vec<String>,
    accounts: Vec<Account>,
    /// White's wins, draws and Black's wins.
    by_color: [u64; 3],
}

#[derive(Serialize)]
pub(crate) struct MatchSummary {
    pub(super) games: u64,
    pub(super) scheduled_games: u64,
    pub(super) rule: String,
    pub(super) size: String,
    pub(super) black_wins: u64,
    pub(super) white_wins: u64,
    pub(super) draws: u64,
    pub(super) engines: Vec<EngineSummary>,
    pub(super) sprt: Option<SprtState>,
}

#[derive(Serialize)]
pub(super) struct ScoreLine {
    pub(super) games: u64,
    pub(super) wins: u64,
    pub(super) draws: u64,
    pub(super) losses: u64,
    #[serde(flatten)]
    pub(super) estimate: Option<EloEstimate>,
    pub(super) pairs: [u64; 5],
    pub(super) pairs_black_won_twice: u64,
    pub(super) pairs_white_won_twice: u64,
}

#[derive(Serialize)]
pub(super) struct EngineSummary {
    pub(super) name: String,
    command: String,
    #[serde(flatten)]
    pub(super) overall: ScoreLine,
    pub(super) without_opponent_forfeits: ScoreLine,
    /// In the order of the engines; none where no game has been played.
    pub(super) against: Vec<Option<ScoreLine>>,
    pub(super) forfeits: u64,
    pub(super) forfeits_by_kind: BTreeMap<ForfeitKind, u64>,
    fouls: u64,
    moves: u64,
    pub(super) ms_per_move: f64,
    pub(super) ms_per_game: f64,
    pub(super) longest_move_ms: f64,
    pub(super) overruns: u64,
    pub(super) peak_memory_mb: u64,
    announced_wins: u64,
    pub(super) announced_wins_missed: BTreeSet<u64>,
    pub(super) lost_games: BTreeSet<u64>,
}

impl Standings {
    pub(super) fn new(manifest: &Manifest) -> Self {
        let Manifest { settings, names, .. } = manifest;
        Self {
            settings: settings.clone(),
            schedule: manifest.schedule(),
            names: names.clone(),
            accounts: names.iter().map(|_| Account::default()).collect(),
            by_color: [0; 3],
        }
    }

    pub(super) fn add(&mut self, result: &GameSummary) {
        let pair = self.schedule.fixture(result.number).expect("a result is of a scheduled game").pair;
        self.by_color[usize::from(result.half_points[0])] += 1;
        for (side, &engine) in result.engines.iter().enumerate() {
            self.accounts[engine].add(result, pair, side);
        }
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt().is_some_and(|state| state.decision.is_some())
    }

    pub(crate) fn summary(&self) -> MatchSummary {
        let [white_wins, draws, black_wins] = self.by_color;
        MatchSummary {
            games: white_wins + draws + black_wins,
            scheduled_games: self.schedule.game_count(),
            rule: self.settings.rule.to_string(),
            size: self.settings.size.to_string(),
            black_wins,
            white_wins,
            draws,
            engines: (0..self.names.len()).map(|engine| self.engine_summary(engine)).collect(),
            sprt: self.sprt(),
        }
    }

    fn sprt(&self) -> Option<SprtState> {
        self.settings.sprt.map(|test| test.state(&self.accounts[0].overall.sample))
    }

    fn engine_summary(&self, engine: usize) -> EngineSummary {
        let account = &self.accounts[engine];
        let overall = account.overall.score();
        let mean_ms = |count: u64| (account.time.total_us / count.max(1)) as f64 / 1000.0;
        EngineSummary {
            name: self.names[engine].clone(),
            command: self.settings.engines[engine].command.clone(),
            without_opponent_forfeits: account.without_opponent_forfeits.score(),
            against: (0..self.names.len()).map(|other| account.against.get(&other).map(Results::score)).collect(),
            forfeits: account.forfeits.values().sum(),
            forfeits_by_kind: account.forfeits.clone(),
            fouls: account.fouls,
            moves: account.time.moves,
            ms_per_move: mean_ms(account.time.moves),
            ms_per_game: mean_ms(overall.games),
            longest_move_ms: account.time.longest_us as f64 / 1000.0,
            overruns: account.time.overruns,
            peak_memory_mb: account.peak_memory_bytes.div_ceil(1 << 20),
            announced_wins: account.announced_wins,
            announced_wins_missed: account.missed_wins.clone(),
            lost_games: account.lost_games.clone(),
            overall,
        }
    }
}
