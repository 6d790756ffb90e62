//! What the book knows of a position and its moves, as a table and as JSON.

use serde_json::{Value, json};

use super::entry::{BookEntry, Proven};
use super::error::BookResult;
use super::positions::{Book, BookMove};
use crate::eval::Score;
use crate::game::Position;

pub(crate) struct Listing<'a> {
    position: &'a Position,
    entry: Option<BookEntry>,
    moves: Vec<BookMove>,
}

impl Book {
    pub(crate) fn listing<'a>(&self, position: &'a Position) -> BookResult<Listing<'a>> {
        Ok(Listing { position, entry: self.entry(position)?, moves: self.moves(position)? })
    }
}

impl Listing<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.entry.is_none() && self.moves.is_empty()
    }

    pub(crate) fn table(&self) -> String {
        let mut text = String::new();
        if let Some(entry) = &self.entry {
            if entry.score().is_some() {
                let (side, worth) = (self.position.to_move(), describe(entry.proven(), entry.score()));
                text += &format!("For {side}: {worth}, depth {}\n", entry.depth);
            }
            text.extend(entry.comment.lines().map(|line| format!("> {line}\n")));
        }
        if self.moves.is_empty() {
            return text + "The book knows no move here.\n";
        }
        let row = |[cell, worth, depth, games, score, notes]: [&str; 6]| {
            format!("{cell:<5}  {worth:>11}  {depth:>5}  {games:>7}  {score:>6}  {notes}").trim_end().to_owned() + "\n"
        };
        text += &row(["move", "win rate", "depth", "games", "score", "notes"]);
        for known in &self.moves {
            let after = known.after.clone().unwrap_or_default();
            let notes = [
                after.tag.mark().map(String::from),
                known.label.clone(),
                after.comment.lines().next().map(String::from),
            ];
            text += &row([
                &known.point.name(self.position.size()),
                &describe(known.proven(), known.score()),
                &known.depth().map(|depth| depth.to_string()).unwrap_or_default(),
                &if after.counts.games > 0 { after.counts.games.to_string() } else { String::new() },
                &after.counts.score().map(percent).unwrap_or_default(),
                &notes.into_iter().flatten().collect::<Vec<_>>().join("  "),
            ]);
        }
        text
    }

    pub(crate) fn json(&self) -> Value {
        let (size, entry) = (self.position.size(), self.entry.clone().unwrap_or_default());
        let one_move = |known: &BookMove| {
            let after = known.after.clone().unwrap_or_default();
            let mut object = entry_json(&after, known.proven(), known.score(), known.depth());
            object["move"] = known.point.name(size).into();
            object["label"] = known.label.clone().into();
            object["score"] = after.counts.score().map(rounded).into();
            object
        };
        let depth = entry.score().map(|_| entry.depth.max(0).unsigned_abs().into());
        let mut object = entry_json(&entry, entry.proven(), entry.score(), depth);
        object["rule"] = self.position.rule().name().into();
        object["size"] = size.to_string().into();
        object["to_move"] = self.position.to_move().to_string().into();
        object["moves"] = self.moves.iter().map(one_move).collect();
        object
    }
}

fn entry_json(entry: &BookEntry, proven: Option<Proven>, score: Option<Score>, depth: Option<u32>) -> Value {
    let (result, win_rate, forced) = match proven {
        Some(Proven::Win(plies)) => (Some("win"), Some(1.0), plies.map(i32::from)),
        Some(Proven::Loss(plies)) => (Some("loss"), Some(0.0), plies.map(|plies| -i32::from(plies))),
        Some(Proven::Draw) => (Some("draw"), Some(0.5), None),
        None => (None, score.map(|score| rounded(score.win_rate())), None),
    };
    json!({
        "win_rate": win_rate, "proven": result, "forced": forced, "depth": depth,
        "games": entry.counts.games, "mark": entry.tag.mark(), "comment": entry.comment,
    })
}

fn describe(proven: Option<Proven>, score: Option<Score>) -> String {
    match proven {
        Some(Proven::Win(Some(plies))) => format!("win in {plies}"),
        Some(Proven::Loss(Some(plies))) => format!("loss in {plies}"),
        Some(Proven::Win(None)) => "win".into(),
        Some(Proven::Loss(None)) => "loss".into(),
        Some(Proven::Draw) => "draw".into(),
        None => score.map(|score| percent(score.win_rate())).unwrap_or_default(),
    }
}

fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

fn rounded(rate: f64) -> f64 {
    (rate * 1e4).round() / 1e4
}
