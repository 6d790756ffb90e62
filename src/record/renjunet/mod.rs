//! The XML databases of RenjuNet (rif) and renjuoffline. Games are handed over one by one, and a bad one is skipped.

mod rows;

use std::collections::HashMap;
use std::ops::ControlFlow;

use rows::{XmlRow, for_each_row};

use super::builder::{Builder, Quota};
use super::error::quoted;
use super::game_info::{names_renju, words};
use super::tokens::{Origin, tokenize};
use super::{GameResult, Hints, Manner, Reading, Record, RecordError, Visitor, moves, psq, sgf};
use crate::game::{Color, Rule, Size};

const MAX_TABLE_ROWS: usize = 1_000_000;

/// A tag begins one of the first lines, and a game's comes later.
pub(super) fn is_database(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let mut start = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).take(4);
    !sgf::starts_with_game(text)
        && !start.clone().any(psq::is_header)
        && start.any(|line| line.starts_with('<'))
        && ["<game", "<GAME", "<Game"].iter().any(|tag| text.contains(tag))
}

/// The tables are read in a pass of their own, so they may stand anywhere, and a broken file gives no game at all.
pub(super) fn scan(text: &str, hints: Hints, visit: Visitor<'_>) -> Result<Reading, RecordError> {
    let (tables, mut reading) = (Tables::read(text)?, Reading::default());
    let (mut games, mut skipped, mut first_fault) = (0, 0, None);
    for_each_row(text, &["game"], |row| {
        games += 1;
        match tables.game(row, hints, &mut reading) {
            Ok(record) => return visit(record),
            Err(error) => {
                let name = row.get("id").map_or_else(|| format!("game {games}"), |id| format!("id {}", quoted(id)));
                first_fault.get_or_insert_with(|| error.within(name));
                skipped += 1;
            }
        }
        ControlFlow::Continue(())
    })?;
    match first_fault {
        Some(fault) if skipped == games => return Err(fault),
        Some(fault) => reading.notes.insert(0, format!("{skipped} of {games} games are left out; the first: {fault}")),
        None if games == 0 => return Err(RecordError::new("holds no game")),
        None => {}
    }
    Ok(reading)
}

struct Tournament {
    name: Option<String>,
    date: Option<String>,
    rule: Option<String>,
}

/// What games refer to by `id`.
#[derive(Default)]
struct Tables {
    players: HashMap<String, String>,
    rules: HashMap<String, String>,
    openings: HashMap<String, String>,
    tournaments: HashMap<String, Tournament>,
}

impl Tables {
    fn read(text: &str) -> Result<Self, RecordError> {
        let (mut tables, mut rows) = (Self::default(), 0);
        for_each_row(text, &["player", "rule", "opening", "tournament"], |row| {
            tables.add(row);
            rows += 1;
            if rows > MAX_TABLE_ROWS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if rows > MAX_TABLE_ROWS {
            return Err(RecordError::new(format!("more than {MAX_TABLE_ROWS} players and tournaments, the limit")));
        }
        Ok(tables)
    }

    fn add(&mut self, row: &XmlRow) {
        let owned = |name| row.get(name).map(str::to_owned);
        let Some(id) = owned("id") else { return };
        let full_name = [row.get("name"), row.get("surname")].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let names = match row.table {
            "player" => &mut self.players,
            "rule" => &mut self.rules,
            "opening" => &mut self.openings,
            _ => {
                let date = owned("start").filter(|date| !date.starts_with("0000")).or_else(|| owned("year"));
                self.tournaments.insert(id, Tournament { name: owned("name"), date, rule: owned("rule") });
                return;
            }
        };
        names.extend(
            Some(full_name).filter(|name| !name.is_empty()).or_else(|| owned("native_name")).map(|name| (id, name)),
        );
    }

    fn game(&self, row: &XmlRow, hints: Hints, reading: &mut Reading) -> Result<Record, RecordError> {
        row.damage.clone().map_or(Ok(()), Err)?;
        let tournament = row.get("tournament").and_then(|id| self.tournaments.get(id));
        // renjuoffline has no tables, and gives the names themselves.
        let is_flat = row.raw("board").is_some() && self.players.is_empty();
        let name_in = |table, key| resolve(table, key, is_flat);
        let rule_name = name_in(&self.rules, row.get("rule").or_else(|| tournament?.rule.as_deref()));
        let rule = rule_name.and_then(rule_named);
        if let Some(name) = rule_name.filter(|_| rule.is_none() && hints.rule.is_none()) {
            reading.note(format!("the rule {} is unknown", quoted(name)));
        }
        let mut record = play(row, reading.empty_record(Size::default(), rule, Rule::Renju, hints))?;
        [record.black, record.white] =
            ["black", "white"].map(|side| name_in(&self.players, row.get(side)).map(str::to_owned));
        record.result = result(row);
        let created = row.get("creation_time").and_then(|seconds| seconds.parse().ok()).map(date_of);
        record.add_info("DT", tournament.and_then(|found| found.date.as_deref()).or(created.as_deref()));
        let event = tournament.map_or(row.get("tournament").filter(|_| is_flat), |found| found.name.as_deref());
        record.add_info("EV", event);
        record.add_info("RO", row.get("round"));
        record.add_info("RU", rule_name);
        record.add_info("ON", name_in(&self.openings, row.get("opening")));
        record.add_info("GN", row.get("id"));
        add_remarks(&mut record, row, rule_name);
        Ok(record)
    }
}

/// The name that a table gives this key. A number with no row is a dangling reference, and no name.
fn resolve<'a>(table: &'a HashMap<String, String>, key: Option<&'a str>, is_name: bool) -> Option<&'a str> {
    let key = key?;
    table.get(key).map(String::as_str).or((is_name || key.parse::<i64>().is_err()).then_some(key))
}

/// At both sites, Gomoku is the game of exactly five.
fn rule_named(name: &str) -> Option<Rule> {
    match name.parse() {
        Ok(rule) if name.parse::<u8>().is_err() => Some(rule),
        _ if words(name).any(|word| word == "gomoku") => Some(Rule::Standard),
        _ => names_renju(name).then_some(Rule::Renju),
    }
}

fn play(row: &XmlRow, record: Record) -> Result<Record, RecordError> {
    let list = row.raw("move").or(row.raw("board")).unwrap_or_default();
    // How a pass is spelt is not known, and to skip one would give every later stone the wrong colour.
    if list.split_whitespace().any(|word| word.starts_with('-')) {
        return Err(RecordError::new("a dash stands among the moves"));
    }
    let mut quota = Quota::default();
    let mut game = Builder::new(record, &mut quota)?;
    moves::play(&mut game, &tokenize(list)?, Origin::TopLeft)?;
    Ok(game.record)
}

fn result(row: &XmlRow) -> Option<GameResult> {
    let stated = row.get("bresult").or(row.get("winner"))?.to_ascii_lowercase();
    match (stated.as_str(), stated.parse::<f32>().ok()) {
        ("black", _) | (_, Some(1.0)) => Some(GameResult::Win(Color::Black, Manner::Plain)),
        ("white", _) | (_, Some(0.0)) => Some(GameResult::Win(Color::White, Manner::Plain)),
        ("draw", _) | (_, Some(0.5)) => Some(GameResult::Draw),
        _ => None,
    }
}

/// What SGF has no property for goes into the game's comment.
fn add_remarks(record: &mut Record, row: &XmlRow, rule_name: Option<&str>) {
    let mut remark = |title: &str, text: Option<&str>| {
        record.add_info("GC", text.map(|text| format!("{title}{text}")).as_deref());
    };
    remark("Rule: ", rule_name.filter(|name| sgf::parse_rule(name).is_none()));
    remark("Swaps: ", row.get("swap").filter(|swaps| swaps.contains(|letter| letter != '-')));
    remark("", row.get("info"));
    match row.get("alt").map(|offers| moves::parse_moves(offers, Size::default())) {
        Some(Ok(offers)) => record.add_offers(&offers),
        _ => remark("Other fifth moves offered: ", row.get("alt")),
    }
}

/// The day, as `2020-01-02`, of a Unix time.
fn date_of(seconds: u32) -> String {
    let (mut year, mut month, mut day) = (1970, 1, seconds / 86_400);
    loop {
        let is_leap = year % 4 == 0 && year != 2100;
        let length = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
        if day < length {
            return format!("{year}-{month:02}-{:02}", day + 1);
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
}
