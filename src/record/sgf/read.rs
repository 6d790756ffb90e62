//! Gives SGF's properties their meaning.

use std::time::Duration;

use super::syntax::{Item, Scanner};
use super::{MOVE_TIME, parse_cell, parse_rule};
use crate::game::{Color, Point, Rule, Size};
use crate::record::builder::{Builder, MAX_NODES, MAX_VALUES, Quota};
use crate::record::error::quoted;
use crate::record::{GameResult, Hints, Manner, Move, Reading, Record, RecordError};

type Properties = Vec<(String, String)>;

pub(in crate::record) fn read(text: &str, hints: Hints) -> Result<Reading, RecordError> {
    let (mut reading, mut quota, mut scanner) = (Reading::default(), Quota::default(), Scanner::new(text));
    while scanner.seek_game()? {
        let record = read_game(&mut scanner, hints, &mut reading, &mut quota).map_err(|error| scanner.locate(error))?;
        reading.records.push(record);
    }
    Ok(reading)
}

fn read_game(
    scanner: &mut Scanner<'_>,
    hints: Hints,
    reading: &mut Reading,
    quota: &mut Quota,
) -> Result<Record, RecordError> {
    let (Item::Open, Item::Node(mut root)) = (scanner.next_item()?, scanner.next_item()?) else {
        return Err(RecordError::new("a game must begin with `(;`"));
    };
    let mut game = Builder::new(take_game_info(&mut root, hints, reading)?, quota)?;
    add_node(&mut game, root, true)?;
    let (mut forks, mut after_variation) = (vec![game.fork()], false);
    while let Some(&fork) = forks.last() {
        let item = scanner.next_item()?;
        match item {
            Item::Open if forks.len() == MAX_NODES => {
                return Err(RecordError::new(format!("variations nest more than {MAX_NODES} deep, the limit")));
            }
            Item::Open => forks.push(game.fork()),
            Item::Close => {
                game.return_to(fork);
                forks.pop();
            }
            Item::Node(_) if after_variation => return Err(RecordError::new("a node follows a variation with no `(`")),
            Item::Node(properties) => {
                add_node(&mut game, properties, false)?;
                continue;
            }
        }
        after_variation = matches!(item, Item::Close);
    }
    Ok(game.record)
}

/// Moves what a [`Record`] has fields for out of the root's properties.
fn take_game_info(root: &mut Properties, hints: Hints, reading: &mut Reading) -> Result<Record, RecordError> {
    let find = |name: &str| root.iter().find(|(found, _)| found == name).map(|(_, value)| value.trim());
    let size = match find("SZ") {
        Some(value) => value.replace(':', "x").parse()?,
        None => hints.size.unwrap_or_else(|| {
            reading.note(format!("no size is stored: {} assumed", Size::default()));
            Size::default()
        }),
    };
    let rule = find("RU").and_then(parse_rule);
    if let Some(unknown) = find("RU").filter(|value| rule.is_none() && hints.rule.is_none() && !value.is_empty()) {
        reading.note(format!("the rule {} is unknown", quoted(unknown)));
    }
    let mut record = reading.empty_record(size, rule, Rule::Freestyle, hints);
    [record.black, record.white] =
        ["PB", "PW"].map(|name| find(name).filter(|name| !name.is_empty()).map(str::to_owned));
    record.result = find("RE").and_then(parse_result);
    root.retain(|(name, value)| match name.as_str() {
        // `GM` is not checked, because real Renju programs write 1 or 5 for 4.
        "FF" | "GM" | "CA" | "AP" | "SZ" | "PB" | "PW" => false,
        "RU" => value.trim().parse::<Rule>().is_err(),
        "RE" => record.result.is_none(),
        _ => true,
    });
    Ok(record)
}

fn parse_result(value: &str) -> Option<GameResult> {
    let value = value.to_ascii_uppercase();
    if matches!(value.as_str(), "0" | "DRAW" | "JIGO") {
        return Some(GameResult::Draw);
    }
    let (winner, manner) = value.split_once('+')?;
    let manner = match manner {
        "R" | "RESIGN" => Manner::Resignation,
        "T" | "TIME" => Manner::Time,
        "F" | "FORFEIT" => Manner::Forfeit,
        _ => Manner::Plain,
    };
    Some(GameResult::Win(parse_color(winner)?, manner))
}

fn parse_color(value: &str) -> Option<Color> {
    match value.trim() {
        "B" | "b" | "1" => Some(Color::Black),
        "W" | "w" | "2" => Some(Color::White),
        _ => None,
    }
}

fn add_node(game: &mut Builder<'_>, properties: Properties, is_root: bool) -> Result<(), RecordError> {
    let node = SgfNode::parse(properties, game.record.size)?;
    if is_root {
        game.set_up(&node.set_up)?;
    } else {
        game.add(&node.set_up, node.played)?;
    }
    node.others.iter().try_for_each(|(name, value)| game.add_property(game.node, name, value))?;
    if is_root && node.played.is_some() {
        game.add(&[], node.played)?;
    }
    if let Some(color) = node.to_move {
        game.record.set_to_move(game.node, color);
    }
    if let Some(time) = node.time {
        game.record.set_time(game.node, time);
    }
    Ok(())
}

#[derive(Default)]
struct SgfNode {
    played: Option<Move>,
    set_up: Vec<(Point, Option<Color>)>,
    to_move: Option<Color>,
    time: Option<Duration>,
    others: Properties,
}

impl SgfNode {
    fn parse(properties: Properties, size: Size) -> Result<Self, RecordError> {
        let mut node = Self::default();
        for (name, value) in properties {
            let millis = |digits: &str| digits.parse().ok().map(Duration::from_millis);
            match name.as_str() {
                "B" => node.play(Color::Black, &value, size)?,
                "W" => node.play(Color::White, &value, size)?,
                "AB" => node.add_stones(Some(Color::Black), &value, size)?,
                "AW" => node.add_stones(Some(Color::White), &value, size)?,
                "AE" => node.add_stones(None, &value, size)?,
                "PL" => {
                    let unknown = || RecordError::new(format!("PL holds {}, not B or W", quoted(&value)));
                    node.to_move = Some(parse_color(&value).ok_or_else(unknown)?);
                }
                MOVE_TIME if millis(&value).is_some() => node.time = millis(&value),
                // c-gomoku-cli's way to give the time.
                "C" if value.strip_suffix("ms").and_then(millis).is_some() => {
                    node.time = value.strip_suffix("ms").and_then(millis);
                }
                _ => node.others.push((name, value)),
            }
        }
        Ok(node)
    }

    fn play(&mut self, color: Color, value: &str, size: Size) -> Result<(), RecordError> {
        let is_pass = value.trim().is_empty() || value == "tt" && size.width().max(size.height()) <= 19;
        let point = if is_pass { None } else { Some(cell(value, size)?) };
        match self.played.replace(Move { color, point }) {
            Some(_) => Err(RecordError::new("a node holds two moves: a `;` may be missing")),
            None => Ok(()),
        }
    }

    /// One cell, or the rectangle `aa:cc`.
    fn add_stones(&mut self, color: Option<Color>, value: &str, size: Size) -> Result<(), RecordError> {
        if value.trim().is_empty() {
            return Ok(());
        }
        if self.set_up.len() > MAX_VALUES {
            return Err(RecordError::new(format!("more than {MAX_VALUES} set-up stones, the limit for one file")));
        }
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let (first, last) = (cell(first, size)?, cell(last, size)?);
        for y in first.y.min(last.y)..=first.y.max(last.y) {
            self.set_up.extend((first.x.min(last.x)..=first.x.max(last.x)).map(|x| (Point::new(x, y), color)));
        }
        Ok(())
    }
}

fn cell(value: &str, size: Size) -> Result<Point, RecordError> {
    parse_cell(value, size)
        .ok_or_else(|| RecordError::new(format!("{} is not a cell of the {size} board", quoted(value))))
}
