//! Many reviews summed up by player and by opening.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::evaluation::rounded;
use super::{Fault, Review, twins};
use crate::game::opening::NamedOpening;
use crate::game::{Color, Position};
use crate::record::{Record, move_names};

/// Where the record shows no prescribed opening, games are grouped by this many moves.
const OPENING_MOVES: usize = 3;
const COLUMNS: [&str; 8] = ["games", "score", "moves", "drop", "inaccuracies", "mistakes", "blunders", "missed wins"];

/// Sums over games: one side's for a player, and both sides' with Black's score for an opening.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Totals {
    games: u32,
    /// The games that have a result.
    results: u32,
    points: f64,
    moves: u32,
    /// The win rate that the moves gave away.
    drop: f64,
    /// In the order of [`Fault::ALL`].
    faults: [u32; 4],
}

impl Totals {
    fn add(&mut self, other: &Self) {
        self.games = self.games.saturating_add(other.games);
        self.results = self.results.saturating_add(other.results);
        self.points += other.points;
        self.add_moves(other);
    }

    fn add_moves(&mut self, other: &Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.drop += other.drop;
        self.faults.iter_mut().zip(other.faults).for_each(|(sum, count)| *sum = sum.saturating_add(count));
    }

    fn score(&self) -> Option<f64> {
        (self.results > 0).then(|| self.points / f64::from(self.results))
    }

    fn mean_drop(&self) -> f64 {
        self.drop / f64::from(self.moves.max(1))
    }

    fn cells(&self) -> Vec<String> {
        let score = self.score().map_or_else(|| "-".to_owned(), |score| format!("{:.0}%", 100.0 * score));
        let means = [self.games.to_string(), score, self.moves.to_string(), format!("{:.1}", 100.0 * self.mean_drop())];
        means.into_iter().chain(self.faults.map(|count| count.to_string())).collect()
    }

    fn json(&self, name: &str) -> Value {
        let [inaccuracies, mistakes, blunders, missed_wins] = self.faults;
        json!({
            "name": name, "games": self.games, "score": self.score().map(rounded),
            "moves": self.moves, "drop": rounded(self.mean_drop()),
            "inaccuracies": inaccuracies, "mistakes": mistakes, "blunders": blunders, "missed_wins": missed_wins,
        })
    }
}

/// All that a summary needs of one review. It is stored, so that a batch can be resumed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameTally {
    opening: String,
    /// Black, then White.
    players: [(String, Totals); 2],
}

impl Review {
    pub(crate) fn tally(&self, record: &Record) -> GameTally {
        let on_board = self.moves.last().and_then(|last| last.outcome.as_ref()).map(|outcome| outcome.winner());
        let winner = record.result.map(|result| result.winner()).or(on_board);
        let players = [(Color::Black, &record.black), (Color::White, &record.white)].map(|(color, name)| {
            let moves =
                || self.moves.iter().filter(|reviewed| reviewed.played.color == color && !reviewed.is_prescribed);
            let totals = Totals {
                games: 1,
                results: winner.is_some().into(),
                points: winner.map_or(0.0, |winner| winner.map_or(0.5, |winner| f64::from(winner == color))),
                moves: moves().count() as u32,
                drop: rounded(moves().map(|reviewed| reviewed.best_eval.win_rate - reviewed.eval.win_rate).sum()),
                faults: Fault::ALL
                    .map(|fault| moves().filter(|reviewed| reviewed.fault() == Some(fault)).count() as u32),
            };
            (name.clone().unwrap_or_else(|| format!("({color})")), totals)
        });
        GameTally { opening: opening_of(record), players }
    }
}

/// One of Renju's names, or else the first moves in an orientation that their mirror images share.
fn opening_of(record: &Record) -> String {
    let count = record.prescribed_moves().max(OPENING_MOVES);
    let moves: Vec<_> = record.main_line().filter_map(|node| record.move_at(node)?.point).take(count).collect();
    let mut position = Position::new(record.size, record.rule);
    let is_from_empty = record.main_line().all(|node| record.set_up(node).is_empty());
    if !is_from_empty || moves.iter().try_for_each(|&point| position.play(point)).is_err() {
        return "(set-up)".to_owned();
    }
    match NamedOpening::of(&position) {
        Some(named) => format!("{} ({})", named.name, named.code),
        None => move_names(&twins::canonical_line(&moves, record.size), record.size),
    }
}

#[derive(Default)]
pub(crate) struct Summary {
    players: BTreeMap<String, Totals>,
    openings: BTreeMap<String, Totals>,
}

impl Summary {
    pub(crate) fn add(&mut self, game: &GameTally) {
        for (name, totals) in &game.players {
            self.players.entry(name.clone()).or_default().add(totals);
        }
        let opening = self.openings.entry(game.opening.clone()).or_default();
        opening.add(&game.players[0].1);
        opening.add_moves(&game.players[1].1);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.openings.is_empty()
    }

    pub(crate) fn tables(&self) -> String {
        let key = "score: the player's, and in an opening Black's; drop: points of win rate given away, a move\n";
        [table("player", &self.players), table("opening", &self.openings), key.to_owned()].join("\n")
    }

    pub(crate) fn json(&self) -> Value {
        let rows = |groups| by_games(groups).into_iter().map(|(name, totals)| totals.json(name)).collect::<Vec<_>>();
        json!({ "summary": { "players": rows(&self.players), "openings": rows(&self.openings) } })
    }
}

fn by_games(groups: &BTreeMap<String, Totals>) -> Vec<(&String, &Totals)> {
    let mut rows: Vec<_> = groups.iter().collect();
    rows.sort_by_key(|(_, totals)| std::cmp::Reverse(totals.games));
    rows
}

fn table(title: &str, groups: &BTreeMap<String, Totals>) -> String {
    // A name comes from a file, and goes to a terminal.
    let body = by_games(groups).into_iter().map(|(name, totals)| (name.replace(char::is_control, " "), totals.cells()));
    let rows: Vec<_> = [(title.to_owned(), COLUMNS.map(str::to_owned).to_vec())].into_iter().chain(body).collect();
    let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
    let line = |(name, cells): &(String, Vec<String>)| {
        let cells = cells.iter().zip(COLUMNS).map(|(cell, column)| format!("  {cell:>0$}", column.len()));
        format!("{name}{}{}\n", " ".repeat(width - name.width()), cells.collect::<String>())
    };
    rows.iter().map(line).collect()
}
