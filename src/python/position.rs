//! `fivefold.Position`.

use std::collections::BTreeMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::{arrays, convert};
use crate::{Outcome, Point, Position, Record, RecordFormat, Rule, Size};

/// The stones, oldest first, and the side to move.
type State = (Vec<(String, String)>, String);

/// Stones on a board under a rule, and whose turn it is. Cells are strings such as "h8".
#[pyclass(name = "Position", module = "fivefold", eq)]
#[derive(PartialEq)]
pub(super) struct PyPosition(pub(super) Position);

impl PyPosition {
    pub(super) fn require_unfinished(&self) -> PyResult<()> {
        let Some(outcome) = self.0.outcome() else { return Ok(()) };
        let result = outcome.winner().map_or("it is a draw".into(), |winner| format!("{winner} has won"));
        Err(PyValueError::new_err(format!("the game is over: {result}")))
    }

    fn point(&self, cell: &str) -> PyResult<Point> {
        Ok(Point::parse(cell, self.0.size())?)
    }

    fn name(&self, point: Point) -> String {
        point.name(self.0.size())
    }

    fn play_point(&mut self, point: Point) -> PyResult<()> {
        self.require_unfinished()?;
        Ok(self.0.play(point)?)
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (rule = None, size = None, moves = None))]
    fn new(
        rule: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
        moves: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let size = size.map_or(Ok(Size::default()), convert::size)?;
        let mut position = Self(Position::new(size, rule.map_or(Ok(Rule::default()), convert::rule)?));
        for point in moves.map_or(Ok(Vec::new()), |moves| convert::points(moves, size))? {
            position.play_point(point)?;
        }
        Ok(position)
    }

    /// "freestyle", "standard", "renju", "caro" or "caro-overline".
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().width(), self.0.size().height())
    }

    /// "black" or "white". Set it after a free set-up.
    #[getter]
    fn to_move(&self) -> String {
        self.0.to_move().to_string()
    }

    #[setter]
    fn set_to_move(&mut self, color: &str) -> PyResult<()> {
        convert::color(color).map(|color| self.0.set_to_move(color))
    }

    /// The stones' cells, oldest first.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.history().map(|(point, _)| self.name(point)).collect()
    }

    /// Plays a stone for the side to move. A foul is played, and loses the game.
    fn play(&mut self, cell: &str) -> PyResult<()> {
        self.play_point(self.point(cell)?)
    }

    /// Sets up a stone, and leaves the turn as it is.
    fn place(&mut self, cell: &str, color: &str) -> PyResult<()> {
        Ok(self.0.place(self.point(cell)?, convert::color(color)?)?)
    }

    /// Lifts the newest stone, and gives its cell; None on an empty board.
    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|point| self.name(point))
    }

    /// "black", "white", or None for an empty cell.
    fn color_at(&self, cell: &str) -> PyResult<Option<String>> {
        Ok(self.0.color_at(self.point(cell)?).map(|color| color.to_string()))
    }

    /// The free cells that are no foul for the side to move. A finished game has none.
    fn legal_moves(&self) -> Vec<String> {
        convert::names(&self.0.legal_moves(), self.0.size())
    }

    /// Each cell on which Black would commit a foul: "overline", "double four" or "double three".
    fn fouls(&self) -> BTreeMap<String, String> {
        self.0.fouls().into_iter().map(|(point, foul)| (self.name(point), foul.to_string())).collect()
    }

    /// How the game has ended, or None.
    fn outcome(&self, python: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let Some(outcome) = self.0.outcome() else { return Ok(None) };
        let (reason, line) = match &outcome {
            Outcome::Five { line, .. } => ("five".into(), convert::names(line, self.0.size())),
            Outcome::Foul(foul) => (foul.to_string(), Vec::new()),
            Outcome::FullBoard => ("full board".into(), Vec::new()),
        };
        convert::result(python, "Outcome", (outcome.winner().map(|color| color.to_string()), reason, line)).map(Some)
    }

    /// The name of the cell in this row and column of an array.
    fn cell(&self, row: i32, column: i32) -> PyResult<String> {
        let refusal =
            || PyValueError::new_err(format!("row {row}, column {column} is off the {} board", self.0.size()));
        Ok(self.name(self.0.size().point(column, row).ok_or_else(refusal)?))
    }

    /// The row and the column of this cell in an array, from the top left.
    fn index(&self, cell: &str) -> PyResult<(u8, u8)> {
        self.point(cell).map(|point| (point.y, point.x))
    }

    /// uint8 of shape (2, height, width): the stones of the side to move, then the other side's.
    fn to_numpy(&self, python: Python<'_>) -> PyResult<Py<PyAny>> {
        let (mut planes, size) = (Vec::new(), self.0.size());
        arrays::add_planes(&mut planes, &self.0);
        convert::array(python, &planes, "uint8", &[size.height(), size.width()])
    }

    /// A position that changes apart from this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!(
            "<Position: {} {}, {} to move, after [{}]>",
            self.rule(),
            self.0.size(),
            self.to_move(),
            self.moves().join(" ")
        )
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(String::from_utf8_lossy(&Record::from(&self.0).to_bytes(RecordFormat::Svg)?).into_owned())
    }

    fn __reduce__<'py>(&self, python: Python<'py>) -> (Bound<'py, PyType>, (String, (usize, usize)), State) {
        let stones = self.0.history().map(|(point, color)| (self.name(point), color.to_string())).collect();
        (python.get_type::<Self>(), (self.rule(), self.size()), (stones, self.to_move()))
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        state.0.iter().try_for_each(|(cell, color)| self.place(cell, color))?;
        self.set_to_move(&state.1)
    }
}
