//! Tunes the search's parameters by games between two perturbed copies of Fivefold.

mod folder;
mod plan;
mod spsa;
mod summary;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use folder::{PairResults, TuneFolder};
pub(crate) use plan::{TunePlan, TuneRequest};
pub(crate) use summary::{TuneSummary, parameter_table};

use super::game::{self, PlayedGame};
use super::pool::{EnginePool, play_concurrently};
use super::roll_call::{Identity, roll_call};
use super::warnings::Warnings;
use super::{ArenaError, OpeningSuite, RunOptions};
use crate::shard::Shard;

/// How often a shard reads the others' results.
const SHARING_INTERVAL: Duration = Duration::from_secs(2);

/// The results so far, and the values that they lead to.
struct TuneState {
    results: PairResults,
    values: Vec<f64>,
}

impl TuneState {
    fn new(plan: &TunePlan, results: &PairResults) -> Self {
        let mut state = Self { results: vec![None; results.len()], values: plan.spsa().start() };
        state.learn(plan, (0..).zip(results.iter().copied()));
        state
    }

    /// Takes in those of these results that are new.
    fn learn(&mut self, plan: &TunePlan, results: impl IntoIterator<Item = (u64, Option<u8>)>) {
        for (pair, result) in results {
            if let (known @ None, Some(half_points)) = (&mut self.results[pair as usize], result) {
                *known = result;
                plan.spsa().update(&mut self.values, pair, half_points);
            }
        }
    }

    fn summary(&self, plan: &TunePlan) -> TuneSummary {
        TuneSummary::new(plan, &self.values, self.results.iter().flatten().count())
    }
}

pub(crate) struct Tuner {
    plan: TunePlan,
    identities: Vec<Identity>,
    suite: OpeningSuite,
    options: RunOptions,
    folder: Option<TuneFolder>,
    state: Mutex<TuneState>,
}

impl Tuner {
    /// Checks the settings, and takes up the results that `out` holds already.
    pub(crate) fn prepare(plan: TunePlan, suite: OpeningSuite, options: RunOptions) -> Result<Self, ArenaError> {
        let identities = roll_call(&plan.settings_with(plan.spsa().perturb(&plan.spsa().start(), 0)))?;
        let folder = options.out.as_ref().map(|out| TuneFolder::open(out, &plan, options.shard)).transpose()?;
        let results = folder.as_ref().map_or(Ok(vec![None; plan.pairs() as usize]), |folder| folder.results(&plan))?;
        let state = Mutex::new(TuneState::new(&plan, &results));
        Ok(Self { plan, identities, suite, options, folder, state })
    }

    /// The games of this shard that are finished, and all of them.
    pub(crate) fn progress(&self) -> (u64, u64) {
        let all = (0..self.plan.pairs()).filter(|&pair| self.options.shard.owns(pair)).count();
        (2 * (all - self.due_pairs().len()) as u64, 2 * all as u64)
    }

    /// Plays until the pairs run out, or Ctrl-C. After each pair `on_pair` gets the values, and lines for the user.
    pub(crate) fn run(&self, mut on_pair: impl FnMut(TuneSummary, Vec<String>)) -> Result<TuneSummary, ArenaError> {
        let Self { plan, identities, options, folder, .. } = self;
        let queue = Mutex::new(self.due_pairs().into_iter());
        let play = |pool: &mut EnginePool| {
            let pair = queue.lock().ok().and_then(|mut queue| queue.next());
            pair.map_or(Ok(None), |pair| self.play_pair(pair, pool))
        };
        let names: Vec<_> = identities.iter().map(|identity| identity.name.clone()).collect();
        let (mut warnings, mut shared) = (Warnings::default(), Instant::now());
        play_concurrently(&plan.settings, identities, options, play, |games: [PlayedGame; 2]| {
            if options.shard != Shard::default() && shared.elapsed() > SHARING_INTERVAL {
                self.learn_from_other_shards()?;
                shared = Instant::now();
            }
            let (results, summary) = self.with_state(|state| (state.results.clone(), state.summary(plan)));
            folder.as_ref().map_or(Ok(()), |folder| folder.save(&results))?;
            on_pair(summary, games.iter().flat_map(|game| warnings.about(game, &names)).collect());
            Ok(ControlFlow::Continue(()))
        })?;
        self.learn_from_other_shards()?;
        // Worked out afresh in the pairs' own order, which matters at the end of a range, so that `report` agrees.
        Ok(self.with_state(|state| TuneState::new(plan, &state.results)).summary(plan))
    }

    /// None if the run was stopped first. The result is taken in here, so that this thread's next pair has it.
    fn play_pair(&self, pair: u64, pool: &mut EnginePool) -> Result<Option<[PlayedGame; 2]>, ArenaError> {
        let sides = self.with_state(|state| self.plan.spsa().perturb(&state.values, pair));
        let (settings, start) = (self.plan.settings_with(sides), self.suite.for_round(pair));
        let Some(first) = game::play(&settings, 2 * pair + 1, [0, 1], &start, pool)? else { return Ok(None) };
        let Some(second) = game::play(&settings, 2 * pair + 2, [1, 0], &start, pool)? else { return Ok(None) };
        let half_points = first.result.half_points[0] + second.result.half_points[1];
        self.with_state(|state| state.learn(&self.plan, [(pair, Some(half_points))]));
        Ok(Some([first, second]))
    }

    fn learn_from_other_shards(&self) -> Result<(), ArenaError> {
        if let Some(folder) = &self.folder {
            let results = folder.results(&self.plan)?;
            self.with_state(|state| state.learn(&self.plan, (0..).zip(results)));
        }
        Ok(())
    }

    fn due_pairs(&self) -> Vec<u64> {
        let own = (0..self.plan.pairs()).filter(|&pair| self.options.shard.owns(pair));
        self.with_state(|state| own.filter(|&pair| state.results[pair as usize].is_none()).collect())
    }

    fn with_state<T>(&self, act: impl FnOnce(&mut TuneState) -> T) -> T {
        act(&mut self.state.lock().expect("no holder of the lock panics"))
    }
}

/// Where the run in this folder stands.
pub(crate) fn tune_report(folder: &Path) -> Result<TuneSummary, ArenaError> {
    let plan = folder::read_plan(folder)?;
    Ok(TuneState::new(&plan, &folder::read_results(folder, &plan)?).summary(&plan))
}

/// The fuzzers' way in. Takes `tune.json` and a shard's results, joined as `cat` joins them.
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) fn fuzz_tune_folder(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Some(end) = text.rfind('}') else { return };
    let Ok(plan) = TunePlan::parse(&text[..=end]) else { return };
    let Ok(results) = folder::parse_results(&text[end + 1..], &plan) else { return };
    let state = TuneState::new(&plan, &results);
    let ranges = plan.parameters.iter().map(|axis| f64::from(axis.least)..=f64::from(axis.most));
    assert!(ranges.zip(&state.values).all(|(range, value)| range.contains(value)));
    assert!(state.summary(&plan).to_string().contains(" games\n"));
}
