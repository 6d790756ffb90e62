//! Where a tuning run stands, for people and as JSON.

use std::fmt;

use serde::Serialize;

use super::TunePlan;
use crate::arena::report::columns;
use crate::search::PARAMETERS;

const NAMES_IN_HEADLINE: usize = 3;

#[derive(Serialize)]
pub(crate) struct TuneSummary {
    pub(crate) games: u64,
    pub(crate) scheduled_games: u64,
    parameters: Vec<TunedValue>,
    /// As `INFO tune` and `FIVEFOLD_TUNE` take it.
    tune: String,
}

#[derive(Serialize)]
struct TunedValue {
    name: String,
    start: i32,
    value: f64,
    steps_moved: f64,
}

impl TuneSummary {
    pub(super) fn new(plan: &TunePlan, values: &[f64], pairs: usize) -> Self {
        let parameters = plan.parameters.iter().zip(values).map(|(axis, &value)| TunedValue {
            name: axis.name.clone(),
            start: axis.start,
            value,
            steps_moved: (value - f64::from(axis.start)) / axis.step,
        });
        Self {
            games: 2 * pairs as u64,
            scheduled_games: plan.settings.games,
            parameters: parameters.collect(),
            tune: plan.spell(values.iter().map(|value| value.round() as i32)),
        }
    }

    /// The values that have moved the most.
    pub(crate) fn headline(&self) -> String {
        let mut moved: Vec<_> = self.parameters.iter().collect();
        moved.sort_by(|a, b| b.steps_moved.abs().total_cmp(&a.steps_moved.abs()));
        let describe = |it: &&TunedValue| format!("{} {} to {:.1}", it.name, it.start, it.value);
        moved.iter().take(NAMES_IN_HEADLINE).map(describe).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for TuneSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.parameters.iter().map(|it| {
            vec![it.name.clone(), it.start.to_string(), format!("{:.1}", it.value), format!("{:+.2}", it.steps_moved)]
        });
        let table = titled(["Parameter", "Start", "Now", "Steps"], rows);
        writeln!(out, "{} of {} games\n\n{table}\n\n{}", self.games, self.scheduled_games, self.tune)
    }
}

/// Every parameter of the search, with its default, range and step.
pub(crate) fn parameter_table() -> String {
    let rows = PARAMETERS.iter().map(|it| {
        let figures = [it.default, *it.range.start(), *it.range.end(), it.step].map(|figure| figure.to_string());
        [it.name.to_owned()].into_iter().chain(figures).collect()
    });
    titled(["Parameter", "Default", "Least", "Most", "Step"], rows)
}

fn titled<const N: usize>(titles: [&str; N], rows: impl Iterator<Item = Vec<String>>) -> String {
    columns([titles.map(String::from).to_vec()].into_iter().chain(rows))
}
