//! The best moves of one position, as a table and as JSON.

use serde_json::{Value, json};

use super::Evaluation;
use super::evaluation::{percent, rounded};
use super::twins::twins;
use crate::engine::Report;
use crate::game::{Color, Outcome, Point, Position, Size};
use crate::record::{NodeId, Record, move_names};

/// How the game stands ended at this node, whose board is `position`.
pub(crate) fn outcome_at(record: &Record, node: NodeId, position: &Position) -> Option<Outcome> {
    position.standing_outcome().or_else(|| {
        let point = record.move_at(node).filter(|played| played.color == Color::Black)?.point?;
        let mut before = position.clone();
        before.remove(point);
        before.foul(point).map(Outcome::Foul)
    })
}

pub(super) fn describe(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Five { winner, .. } => format!("{winner} wins with five in a row"),
        Outcome::Foul(foul) => format!("white wins by black's {foul}"),
        Outcome::FullBoard => "a draw on a full board".to_owned(),
    }
}

pub(super) fn names(points: &[Point], size: Size) -> Vec<String> {
    points.iter().map(|point| point.name(size)).collect()
}

/// What there is to say of a position.
pub(crate) enum Analysis<'a> {
    /// With the book's depth for each line that is the book's.
    Searched(&'a Report, &'a [Option<u32>]),
    Over(&'a Outcome),
}

impl Analysis<'_> {
    pub(crate) fn table(&self, position: &Position) -> String {
        let size = position.size();
        let (report, book_depths) = match self {
            Self::Searched(report, book_depths) => (report, book_depths),
            Self::Over(outcome) => return format!("The game is over: {}.\n", describe(outcome)),
        };
        let mut table =
            format!("{:>3}  {:<5}  {:>8}  {:<11}  {:>5}  line\n", "#", "move", "win rate", "forced", "depth");
        for (rank, line) in (1..).zip(&report.lines) {
            let eval = Evaluation::of(line);
            let forced = eval.forced.map(|_| eval.to_string()).unwrap_or_default();
            let (first, rate, moves) =
                (line.moves[0].name(size), percent(eval.win_rate), move_names(&line.moves, size));
            let twins = move_names(&twins(position, line.moves[0]), size);
            let twins = if twins.is_empty() { twins } else { format!("  ({first} = {twins})") };
            let book_depth = book_depths.get(rank - 1).copied().flatten();
            let (depth, source) = book_depth.map_or((report.depth, ""), |depth| (depth, "  (book)"));
            table += &format!("{rank:>3}  {first:<5}  {rate:>8}  {forced:<11}  {depth:>5}  {moves}{twins}{source}\n");
        }
        let seconds = report.elapsed.as_secs_f64();
        table + &format!("{} nodes in {seconds:.2} s, {} a second\n", report.nodes, report.nodes_per_second())
    }

    /// One line for a log of the search.
    pub(crate) fn summary(report: &Report, size: Size) -> String {
        let moves = report.lines.iter().map(|line| format!("{} {}", line.moves[0].name(size), Evaluation::of(line)));
        format!("depth {}, {} ms: {}", report.depth, report.elapsed.as_millis(), moves.collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn json(&self, position: &Position) -> Value {
        let mut object = match self {
            Self::Searched(report, book_depths) => report_json(report, book_depths, position),
            Self::Over(outcome) => json!({
                "depth": 0, "nodes": 0, "ms": 0, "lines": [],
                "over": describe(outcome),
                "winner": outcome.winner().map(|winner| winner.to_string()),
            }),
        };
        object["rule"] = position.rule().name().into();
        object["size"] = position.size().to_string().into();
        object["to_move"] = position.to_move().to_string().into();
        object
    }
}

fn report_json(report: &Report, book_depths: &[Option<u32>], position: &Position) -> Value {
    let size = position.size();
    let lines = report.lines.iter().enumerate().map(|(index, line)| {
        let book_depth = book_depths.get(index).copied().flatten();
        json!({
            "move": line.moves[0].name(size),
            "win_rate": rounded(Evaluation::of(line).win_rate),
            "forced": line.forced,
            "depth": book_depth.unwrap_or(report.depth),
            "book": book_depth.is_some(),
            "line": names(&line.moves, size),
            "twins": names(&twins(position, line.moves[0]), size),
        })
    });
    let millis = report.elapsed.as_millis() as u64;
    json!({ "depth": report.depth, "nodes": report.nodes, "ms": millis, "lines": lines.collect::<Vec<_>>() })
}
