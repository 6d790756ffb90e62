//! What the brain says, and how each reply is spelt.

use std::fmt::{self, Write};

pub(super) use super::database_reply::DatabaseReply;
use crate::engine::{Line, Report};
use crate::game::{Point, Size};

/// One line of output.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reply {
    Ok,
    Move(Point),
    Moves(Vec<Point>),
    Swap,
    About,
    Forbidden(Vec<Point>),
    Message(String),
    Database(DatabaseReply),
    /// A key and its value, for the newer Yixin-Board alone: any other manager would take the line for a move.
    Info(&'static str, String),
    Error(String),
    Unknown(String),
}

impl fmt::Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => out.write_str("OK"),
            Self::Move(point) => write!(out, "{point}"),
            Self::Moves(points) => out.write_str(&points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")),
            Self::Swap => out.write_str("SWAP"),
            Self::About => {
                write!(
                    out,
                    r#"name="Fivefold", version="{}", author="The Fivefold project""#,
                    env!("CARGO_PKG_VERSION")
                )
            }
            Self::Forbidden(points) => {
                out.write_str("FORBID ")?;
                points.iter().try_for_each(|point| write!(out, "{:02}{:02}", point.x, point.y))?;
                out.write_char('.')
            }
            Self::Message(text) => write_text(out, "MESSAGE", text),
            Self::Database(reply) => reply.fmt(out),
            Self::Info(key, value) => write!(out, "INFO {key} {value}"),
            Self::Error(text) => write_text(out, "ERROR", text),
            Self::Unknown(text) => write_text(out, "UNKNOWN", text),
        }
    }
}

/// One short line of ASCII. Piskvork would take a second line, or the tail of a long one, for the move, and
/// other managers fail on bytes outside their own encoding.
fn write_text(out: &mut fmt::Formatter<'_>, word: &str, text: &str) -> fmt::Result {
    const MOST_CHARACTERS: usize = 1000;
    write!(out, "{word} ")?;
    text.chars().take(MOST_CHARACTERS).try_for_each(|character| {
        out.write_char(match character {
            ' '..='~' => character,
            _ if character.is_whitespace() => ' ',
            _ => '?',
        })
    })
}

/// How cells are named for the person who reads the messages.
#[derive(Clone, Copy)]
pub(super) struct CellNames {
    pub(super) size: Size,
    /// Whether the manager sends `row,column`, so that our board is its board transposed.
    pub(super) rows_first: bool,
}

impl CellNames {
    fn of(self, moves: &[Point]) -> String {
        const MOST_MOVES: usize = 60;
        let name = |point: &Point| match Size::new(self.size.height(), self.size.width()) {
            Ok(transposed) if self.rows_first => Point::new(point.y, point.x).name(transposed),
            _ => point.name(self.size),
        };
        moves.iter().take(MOST_MOVES).map(name).collect::<Vec<_>>().join(" ")
    }
}

/// A message for each line of a search. A line from the book has its own depth.
pub(super) fn search_messages(report: &Report, book_depths: &[Option<u32>], names: CellNames) -> Vec<Reply> {
    let Report { depth, nodes, lines, .. } = report;
    let (speed, ms) = (report.nodes_per_second(), report.elapsed.as_millis());
    let describe = |(index, line): (usize, &Line)| {
        let rank = if lines.len() > 1 { format!("line {} ", index + 1) } else { String::new() };
        let (score, moves) = (score_text(line), names.of(&line.moves));
        if let Some(Some(depth)) = book_depths.get(index) {
            return Reply::Message(format!("{rank}book depth {depth} score {score} pv {moves}"));
        }
        Reply::Message(format!("{rank}depth {depth} score {score} nodes {nodes} nps {speed} time {ms} pv {moves}"))
    };
    lines.iter().enumerate().map(describe).collect()
}

fn score_text(line: &Line) -> String {
    match line.forced {
        Some(plies @ 1..) => format!("win {plies}"),
        Some(plies) => format!("loss {}", plies.unsigned_abs()),
        None => line.score.to_string(),
    }
}

/// The marks that Yixin-Board draws on the board while the engine thinks.
pub(super) fn realtime_messages(report: &Report, names: CellNames) -> Vec<Reply> {
    let best = &report.lines[0];
    let mut texts = vec!["REFRESH".to_owned()];
    for line in &report.lines {
        let point = line.moves[0];
        if line.forced.is_some_and(|plies| plies < 0) {
            texts.push(format!("LOSE {point}"));
        } else if line != best {
            texts.extend([format!("POS {point}"), format!("DONE {point}")]);
        }
    }
    texts.extend([
        format!("VAL {}", best.score),
        format!("PV {}", names.of(&best.moves)),
        format!("BEST {}", report.best_move()),
    ]);
    texts.into_iter().map(|text| Reply::Message(format!("REALTIME {text}"))).collect()
}

/// The win rates, or the lengths of forced results, that the newer Yixin-Board draws on the cells.
pub(super) fn win_rate_lines(report: &Report) -> Vec<Reply> {
    let describe = |(index, line): (usize, &Line)| {
        let score = line.forced.map_or_else(
            || line.score.to_string(),
            |plies| format!("{}M{}", if plies > 0 { '+' } else { '-' }, plies.unsigned_abs()),
        );
        [
            Reply::Info("PV", index.to_string()),
            Reply::Info("NUMPV", report.lines.len().to_string()),
            Reply::Info("DEPTH", report.depth.to_string()),
            Reply::Info("EVAL", score),
            Reply::Info("WINRATE", format!("{:.4}", line.win_rate)),
            Reply::Info("BESTLINE", Reply::Moves(line.moves.clone()).to_string()),
            Reply::Info("PV", "DONE".into()),
        ]
    };
    report.lines.iter().enumerate().flat_map(describe).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn text_stays_on_one_line() {
        assert_eq!(Reply::Message("a\r\n7,7\0é".into()).to_string(), "MESSAGE a  7,7??");
    }

    #[test]
    fn a_search_is_reported_in_the_managers_cell_names() {
        let line = Line { moves: vec![Point::new(2, 13)], win_rate: 0.0, forced: Some(-6), score: -9000 };
        let report = Report { lines: vec![line], depth: 9, nodes: 500, elapsed: Duration::from_millis(250) };
        for (rows_first, name) in [(false, "c2"), (true, "n13")] {
            let expected = format!("depth 9 score loss 6 nodes 500 nps 2000 time 250 pv {name}");
            let names = CellNames { size: Size::default(), rows_first };
            assert_eq!(search_messages(&report, &[], names), [Reply::Message(expected)]);
        }
    }
}
