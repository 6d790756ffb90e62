//! A run's losses over time, and their picture.

use super::losses::Figures;

const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 200.0;
const MARGIN: f64 = 60.0;

/// One line of the log.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Measurement {
    pub(crate) step: u64,
    pub(crate) epochs: f64,
    /// Over the steps since the last measurement; None before a run's first step.
    pub(crate) training: Option<Figures>,
    pub(crate) held_out: Figures,
}

/// An SVG with a chart for each figure.
pub(super) fn draw(measurements: &[Measurement]) -> String {
    let charts = [
        chart(0.0, "Value loss", measurements, |figures| figures.value),
        chart(1.0, "Policy loss", measurements, |figures| figures.policy),
        chart(2.0, "Best move first", measurements, |figures| figures.accuracy),
    ];
    let (width, height) = (3.0 * (WIDTH + MARGIN) + MARGIN / 2.0, HEIGHT + 2.0 * MARGIN);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' font-family='sans-serif' \
         font-size='12'>\n<rect width='100%' height='100%' fill='white'/>\n{}\
         <text x='{MARGIN}' y='{}'>Solid: held-out games. Dashed: training games.</text>\n</svg>\n",
        charts.concat(),
        height - 12.0
    )
}

fn chart(place: f64, title: &str, measurements: &[Measurement], figure: fn(&Figures) -> f64) -> String {
    let series = |of: fn(&Measurement) -> Option<Figures>| -> Vec<(f64, f64)> {
        measurements.iter().filter_map(|measurement| Some((measurement.epochs, figure(&of(measurement)?)))).collect()
    };
    let (held_out, training) = (series(|measurement| Some(measurement.held_out)), series(|line| line.training));
    // Random weights start so far off that the rest would be a flat line.
    let is_in_view = |&&(epochs, _): &&(f64, f64)| epochs > 0.0 || held_out.len() < 3;
    let values = || held_out.iter().filter(is_in_view).chain(&training).map(|&(_, value)| value);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let last = held_out.last().map_or(0.0, |&(epochs, _)| epochs);
    let points = |series: &[(f64, f64)]| -> String {
        let y = |value: f64| HEIGHT * (high - value) / (high - low).max(1e-9);
        series
            .iter()
            .map(|&(epochs, value)| format!("{:.1},{:.1} ", WIDTH * epochs / last.max(1e-9), y(value)))
            .collect()
    };
    format!(
        "<g transform='translate({} {MARGIN})'>\n<text y='-12' font-weight='bold'>{title}</text>\n\
         <rect width='{WIDTH}' height='{HEIGHT}' fill='none' stroke='gray'/>\n\
         <g text-anchor='end'><text x='-4' y='10'>{high:.4}</text><text x='-4' y='{HEIGHT}'>{low:.4}</text>\
         <text x='{WIDTH}' y='{}'>{last:.1} epochs</text></g>\n\
         <svg width='{WIDTH}' height='{HEIGHT}' fill='none' stroke-width='2'>\n\
         <polyline points='{}' stroke='darkorange' stroke-dasharray='5 3'/>\n\
         <polyline points='{}' stroke='navy'/>\n</svg></g>\n",
        MARGIN + place * (WIDTH + MARGIN),
        HEIGHT + 16.0,
        points(&training),
        points(&held_out),
    )
}
