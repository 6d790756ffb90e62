//! Positions, the network's outputs and self-play files as NumPy arrays.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert::{self, array};
use super::wait::wait_quietly;
use crate::train::{LabelledPosition, read_labelled};
use crate::{Color, Error, Estimate, Point, Position, Rule, Size};

fn index(point: Point, size: Size) -> usize {
    usize::from(point.y) * size.width() + usize::from(point.x)
}

/// Appends the plane of the mover's stones, and that of the opponent's.
pub(super) fn add_planes(planes: &mut Vec<u8>, position: &Position) {
    let (start, size) = (planes.len(), position.size());
    planes.resize(start + 2 * size.area(), 0);
    for (point, color) in position.history() {
        planes[start + usize::from(color != position.to_move()) * size.area() + index(point, size)] = 1;
    }
}

/// The win rates, draw rates and policies of positions of one size, as the bytes of `float32` arrays.
pub(super) fn estimate_bytes(estimates: impl Iterator<Item = Estimate>, size: Size) -> [Vec<u8>; 3] {
    let (mut win_rates, mut draw_rates, mut policies) = (Vec::new(), Vec::new(), Vec::new());
    for estimate in estimates {
        let mut policy = vec![0.0_f32; size.area()];
        estimate.policy.iter().for_each(|&(point, chance)| policy[index(point, size)] = chance as f32);
        win_rates.extend((estimate.win_rate as f32).to_ne_bytes());
        draw_rates.extend(estimate.draw_rate.map_or(f32::NAN, |rate| rate as f32).to_ne_bytes());
        policies.extend(policy.into_iter().flat_map(f32::to_ne_bytes));
    }
    [win_rates, draw_rates, policies]
}

#[derive(Default)]
struct Columns {
    league: Option<(Rule, Size)>,
    planes: Vec<u8>,
    black_to_move: Vec<u8>,
    best_moves: Vec<u8>,
    win_rates: Vec<u8>,
    games: Vec<u8>,
}

impl Columns {
    fn add(&mut self, labelled: LabelledPosition) -> anyhow::Result<()> {
        let LabelledPosition { position, best, win_rate, game } = labelled;
        let (rule, size) = *self.league.get_or_insert((position.rule(), position.size()));
        anyhow::ensure!(
            (rule, size) == (position.rule(), position.size()),
            "it mixes {rule} {size} with {} {}, and an array has one rule and size",
            position.rule(),
            position.size()
        );
        add_planes(&mut self.planes, position);
        self.black_to_move.push((position.to_move() == Color::Black).into());
        self.best_moves.extend((index(best, size) as i64).to_ne_bytes());
        self.win_rates.extend((win_rate as f32).to_ne_bytes());
        self.games.extend(game.to_ne_bytes());
        Ok(())
    }
}

/// The searched positions in one file of `fivefold selfplay`, as NumPy arrays.
#[pyfunction(name = "read_selfplay")]
pub(super) fn selfplay_arrays(python: Python<'_>, path: PathBuf) -> PyResult<Py<PyAny>> {
    let file = std::fs::File::open(&path).map_err(|cause| Error::File { path: path.clone(), cause })?;
    let refusal = |cause: String| PyValueError::new_err(format!("{}: {cause}", path.display()));
    let mut columns = Columns::default();
    let note = wait_quietly(python, None, |stop| {
        read_labelled(file, |labelled| {
            anyhow::ensure!(!stop.is_stopped(), "stopped");
            columns.add(labelled)
        })
    })?;
    let note = note.map_err(|cause| refusal(format!("{cause:#}")))?;
    convert::warn(python, note.map(|note| format!("{}: {note}", path.display())).into_iter().collect())?;
    let (rule, size) = columns.league.ok_or_else(|| refusal("it holds no game".into()))?;
    let fields = (
        rule.to_string(),
        array(python, &columns.planes, "uint8", &[2, size.height(), size.width()])?,
        array(python, &columns.black_to_move, "bool", &[])?,
        array(python, &columns.best_moves, "int64", &[])?,
        array(python, &columns.win_rates, "float32", &[])?,
        array(python, &columns.games, "uint64", &[])?,
    );
    convert::result(python, "SelfPlay", fields)
}
