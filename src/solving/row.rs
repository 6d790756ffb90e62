//! A solution as it is printed.

use serde::Serialize;
use serde_json::Value;

use crate::proof::{Kind, Puzzle, Solution, Verdict, bare_text};

/// One line of output.
#[derive(Serialize)]
pub(crate) struct SolutionRow<'a> {
    id: &'a Value,
    result: &'static str,
    line: Vec<String>,
    ms: f64,
    nodes: u64,
}

impl<'a> SolutionRow<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, solution: &Solution) -> Self {
        let (result, line) = match &solution.verdict {
            Verdict::Win(line) => ("win", line.iter().map(|point| point.name(puzzle.position.size())).collect()),
            Verdict::None => ("none", Vec::new()),
            Verdict::Unknown => ("unknown", Vec::new()),
        };
        Self { id: &puzzle.id, result, line, ms: solution.elapsed.as_micros() as f64 / 1000.0, nodes: solution.nodes }
    }

    pub(crate) fn text(&self, puzzle: &Puzzle) -> String {
        let side = puzzle.position.to_move();
        let means = if puzzle.kind == Kind::Vcf { "fours" } else { "threats" };
        let finding = match self.result {
            "win" => format!("{side} wins by {}", self.line.join(" ")),
            "none" => format!("{side} has no win by {means}"),
            _ => format!("the search for a win by {means} reached its limit"),
        };
        let id = if self.id.is_null() { String::new() } else { bare_text(self.id) + "  " };
        format!("{id}{}: {finding} ({} nodes, {:.1} ms)", self.result, self.nodes, self.ms)
    }
}
