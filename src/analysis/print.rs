//! A review as a table and as JSON.

use serde_json::{Value, json};

use super::evaluation::{percent, rounded};
use super::lines::{describe, names};
use super::{Fault, Review, ReviewedMove};
use crate::game::{Color, Size};
use crate::record::{Record, move_names};

/// How much of a better line the table shows.
const SHOWN_PLIES: usize = 7;
const BAR_CELLS: usize = 10;

impl ReviewedMove {
    fn name(&self, size: Size) -> String {
        self.played.point.map_or_else(|| "pass".to_owned(), |point| point.name(size))
    }

    fn json(&self, size: Size) -> Value {
        json!({
            "number": self.number,
            "color": self.played.color.to_string(),
            "move": self.name(size),
            "black_win_rate": rounded(self.black_win_rate()),
            "win_rate": rounded(self.eval.win_rate),
            "forced": self.eval.forced,
            "fault": self.fault().map(Fault::name),
            "prescribed": self.is_prescribed,
            "best": {
                "move": self.best_line[0].name(size),
                "win_rate": rounded(self.best_eval.win_rate),
                "forced": self.best_eval.forced,
                "line": names(&self.best_line, size),
            },
        })
    }
}

impl Review {
    /// What deserves saying of `moves[index]`; most moves get nothing.
    pub(crate) fn remark(&self, index: usize, size: Size) -> Option<String> {
        let reviewed = &self.moves[index];
        let ReviewedMove { eval, best_eval, best_line, .. } = reviewed;
        let better = move_names(&best_line[..best_line.len().min(SHOWN_PLIES)], size);
        let verdict = match reviewed.fault() {
            Some(fault) => Some(format!("{} ({eval}); better {better} ({best_eval})", fault.name())),
            None if reviewed.outcome.is_none() && self.win_appears(index) => Some(format!("finds a forced {eval}")),
            None if eval.is_loss() && !best_eval.is_loss() => Some(format!("no defence was found ({eval})")),
            None => None,
        };
        verdict
            .into_iter()
            .chain(reviewed.outcome.as_ref().map(describe))
            .reduce(|first, second| first + "; " + &second)
    }

    pub(crate) fn table(&self, record: &Record) -> String {
        self.rows(record, |_| true) + "\n" + &self.summary(record)
    }

    /// The table, with only the moves that deserve a remark.
    pub(crate) fn brief(&self, record: &Record) -> String {
        self.rows(record, |index| self.remark(index, record.size).is_some()) + &self.summary(record)
    }

    fn rows(&self, record: &Record, is_shown: impl Fn(usize) -> bool) -> String {
        let mut table = format!("{:>4}  {:<5}  {:<5}  black's win rate\n", "#", "side", "move");
        for (index, reviewed) in self.moves.iter().enumerate().filter(|&(index, _)| is_shown(index)) {
            let (name, rate) = (reviewed.name(record.size), reviewed.black_win_rate());
            let bar = "#".repeat((rate * BAR_CELLS as f64).round() as usize);
            let remark = self.remark(index, record.size).or(reviewed.is_prescribed.then(|| "prescribed".into()));
            let remark = remark.unwrap_or_default();
            let (number, color, rate) = (reviewed.number, reviewed.played.color, percent(rate));
            table += format!("{number:>4}  {color:<5}  {name:<5}  {rate:>6} {bar:.<BAR_CELLS$}  {remark}").trim_end();
            table.push('\n');
        }
        table
    }

    /// Each side's faults by move number, and the first forced win.
    pub(super) fn summary(&self, record: &Record) -> String {
        let mut summary = String::new();
        for (color, player) in [(Color::Black, &record.black), (Color::White, &record.white)] {
            // A name comes from a file, and goes to a terminal.
            let player = player.as_ref().map(|name| format!(" ({})", name.replace(char::is_control, " ")));
            let faults = Fault::ALL.into_iter().filter_map(|fault| self.occurrences(color, fault));
            let faults = faults.reduce(|first, second| first + "; " + &second);
            summary +=
                &format!("{color}{}: {}\n", player.unwrap_or_default(), faults.as_deref().unwrap_or("no faults"));
        }
        summary += &self.first_win().map_or_else(
            || "no forced win was found\n".to_owned(),
            |first| {
                format!("first forced win: {}'s {} at move {}\n", first.played.color, first.best_eval, first.number)
            },
        );
        if !self.is_complete() {
            summary += &format!("stopped early: the first {} moves are not reviewed\n", self.total - self.moves.len());
        }
        summary
    }

    fn occurrences(&self, color: Color, fault: Fault) -> Option<String> {
        let found =
            self.moves.iter().filter(|reviewed| reviewed.played.color == color && reviewed.fault() == Some(fault));
        let numbers: Vec<_> = found.map(|reviewed| reviewed.number.to_string()).collect();
        (!numbers.is_empty()).then(|| format!("{} at {}", fault.name(), numbers.join(", ")))
    }

    pub(crate) fn json(&self, record: &Record) -> Value {
        let moves = self.moves.iter().enumerate().map(|(index, reviewed)| {
            let mut object = reviewed.json(record.size);
            object["win_appears"] = self.win_appears(index).into();
            object
        });
        json!({
            "rule": record.rule.name(),
            "size": record.size.to_string(),
            "black": record.black,
            "white": record.white,
            "complete": self.is_complete(),
            "first_win": self.first_win().map(|first| first.number),
            "moves": moves.collect::<Vec<_>>(),
        })
    }
}
