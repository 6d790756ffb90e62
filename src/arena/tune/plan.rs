//! `tune.json`: which parameters a run tunes, from where, and in what games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spsa::{Axis, Spsa};
use crate::arena::{ArenaError, MatchSettings, files};
use crate::search::{PARAMETERS, Parameter, Tuning};

const VERSION: u32 = 1;
/// The protocol's `INFO` key for the parameters.
const TUNE_KEY: &str = "tune";
/// The parameters that bear only on a game clock begin so.
const TIME_PREFIX: &str = "time_";

/// What the user asks of a run.
pub(crate) struct TuneRequest<'a> {
    /// Names, or their beginnings with `*`. With none, all that bear on the games.
    pub(crate) only: &'a [String],
    pub(crate) start: &'a Tuning,
    pub(crate) step_factor: f64,
    pub(crate) rate: Option<f64>,
}

/// Its version covers the whole folder.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct TunePlan {
    version: u32,
    pub(super) parameters: Vec<Axis>,
    /// Values other than the defaults, for parameters that are not tuned.
    held: BTreeMap<String, i32>,
    /// In millionths, which JSON gives back exactly.
    rate_millionths: u32,
    pub(super) settings: MatchSettings,
}

impl TunePlan {
    pub(crate) fn new(request: &TuneRequest, settings: MatchSettings) -> Result<Self, ArenaError> {
        if settings.engines[0].info.iter().any(|(key, _)| key.eq_ignore_ascii_case(TUNE_KEY)) {
            return Err(ArenaError::Setting("the tuner sends INFO tune itself: give the values with --start".into()));
        }
        let mut held: BTreeMap<_, _> = request.start.values().map(|(name, value)| (name.to_owned(), value)).collect();
        let axis = |parameter: &Parameter| Axis {
            name: parameter.name.into(),
            start: held.remove(parameter.name).unwrap_or(parameter.default),
            least: *parameter.range.start(),
            most: *parameter.range.end(),
            step: (f64::from(parameter.step) * request.step_factor * 100.0).round() / 100.0,
        };
        let has_game_clock = settings.engines[0].time_control.match_ms > 0;
        let parameters = choose(request.only, has_game_clock)?.into_iter().map(axis).collect();
        let rate = request.rate.unwrap_or_else(|| Spsa::default_rate(settings.games / 2));
        let plan = Self { version: VERSION, parameters, held, rate_millionths: (rate * 1e6).round() as u32, settings };
        plan.check().map_err(ArenaError::Setting)?;
        Ok(plan)
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let plan: Self = files::from_versioned_json(text, VERSION)?;
        plan.check().map(|()| plan)
    }

    fn check(&self) -> Result<(), String> {
        self.settings.check().map_err(|cause| cause.to_string())?;
        if self.settings.games % 2 == 1 {
            return Err("tuning plays pairs of games: give an even number".into());
        }
        let is_name = |name: &str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let is_sound = |axis: &Axis| (axis.least..=axis.most).contains(&axis.start) && (0.01..1e9).contains(&axis.step);
        if !(self.parameters.iter().all(|axis| is_name(&axis.name) && is_sound(axis))
            && self.held.keys().all(|name| is_name(name)))
        {
            return Err("a parameter needs a plain name, a start within its range, and a step".into());
        }
        Ok(())
    }

    pub(super) fn pairs(&self) -> u64 {
        self.settings.games / 2
    }

    pub(super) fn spsa(&self) -> Spsa<'_> {
        let rate = f64::from(self.rate_millionths) / 1e6;
        Spsa { axes: &self.parameters, pairs: self.pairs(), rate, seed: self.settings.seed }
    }

    /// These values and the held ones, as `INFO tune` takes them.
    pub(super) fn spell(&self, values: impl IntoIterator<Item = i32>) -> String {
        let tuned = self.parameters.iter().map(|axis| &axis.name).zip(values);
        let held = self.held.iter().map(|(name, &value)| (name, value));
        tuned.chain(held).map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(",")
    }

    /// The settings of one pair, in which each engine has its own values.
    pub(super) fn settings_with(&self, sides: [Vec<i32>; 2]) -> MatchSettings {
        let mut settings = self.settings.clone();
        for (engine, values) in settings.engines.iter_mut().zip(sides) {
            engine.info.push((TUNE_KEY.into(), self.spell(values)));
        }
        settings
    }
}

fn choose(patterns: &[String], has_game_clock: bool) -> Result<Vec<&'static Parameter>, ArenaError> {
    let fits = |pattern: &str, parameter: &Parameter| match pattern.trim().strip_suffix('*') {
        Some(beginning) => parameter.name.starts_with(beginning),
        None => parameter.name == pattern.trim(),
    };
    let has_effect = |parameter: &&Parameter| has_game_clock || !parameter.name.starts_with(TIME_PREFIX);
    for pattern in patterns {
        let named: Vec<_> = PARAMETERS.iter().filter(|parameter| fits(pattern, parameter)).collect();
        if named.is_empty() {
            return Err(ArenaError::Setting(format!("the search has no parameter {pattern:?}: --list shows them")));
        }
        if !named.iter().any(has_effect) {
            return Err(ArenaError::Setting(format!("{pattern} bears only on a game clock: give --match-ms")));
        }
    }
    let is_named = |parameter: &&Parameter| patterns.is_empty() || patterns.iter().any(|it| fits(it, parameter));
    Ok(PARAMETERS.iter().filter(is_named).filter(has_effect).collect())
}
