//! Gives SGF's properties their meaning.

use std::time::Duration;

use super::root::{parse_color, take_game_info, take_offers};
use super::syntax::{Item, Scanner};
use super::{MARKS, MOVE_TIME, Properties, parse_cell, parse_cells};
use crate::game::{Color, Point, Size};
use crate::record::builder::{Builder, DroppedBranches, MAX_VALUES, Quota, check_nesting};
use crate::record::error::quoted;
use crate::record::{Hints, Move, Reading, Record, RecordError};

pub(in crate::record) fn read(text: &str, hints: Hints) -> Result<Reading, RecordError> {
    let (mut reading, mut quota) = (Reading::default(), Quota::default());
    let mut parser = Parser { scanner: Scanner::new(text), dropped: DroppedBranches::default(), is_ours: false };
    while parser.scanner.seek_game()? {
        let record = parser.game(hints, &mut reading, &mut quota).map_err(|error| parser.scanner.locate(error))?;
        reading.records.push(record);
    }
    parser.dropped.tell(&mut reading);
    Ok(reading)
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    dropped: DroppedBranches,
    /// Fivefold wrote the game that is being read, so its comments are never times.
    is_ours: bool,
}

impl Parser<'_> {
    fn game(&mut self, hints: Hints, reading: &mut Reading, quota: &mut Quota) -> Result<Record, RecordError> {
        let (Item::Open, Item::Node(mut root)) = (self.scanner.next_item()?, self.scanner.next_item()?) else {
            return Err(RecordError::new("a game must begin with `(;`"));
        };
        self.is_ours = root.iter().any(|(name, value)| name == "AP" && value.starts_with("Fivefold"));
        let mut game = Builder::new(take_game_info(&mut root, hints, reading)?, quota)?;
        let offers = take_offers(&mut root, game.record.size);
        // The depth of the variation whose rest is left out.
        let mut skipping = (!self.add_nodes(&mut game, root, true)?).then_some(1);
        let (mut forks, mut after_variation) = (vec![game.fork()], false);
        while let Some(&fork) = forks.last() {
            let item = self.scanner.next_item()?;
            match item {
                Item::Open => {
                    check_nesting(forks.len())?;
                    forks.push(game.fork());
                }
                Item::Close => {
                    skipping.take_if(|depth| *depth == forks.len());
                    game.return_to(fork);
                    forks.pop();
                }
                Item::Node(_) if after_variation => {
                    return Err(RecordError::new("a node follows a variation with no `(`"));
                }
                Item::Node(properties) => {
                    if skipping.is_none() && !self.add_nodes(&mut game, properties, false)? {
                        skipping = Some(forks.len());
                    }
                    continue;
                }
            }
            after_variation = matches!(item, Item::Close);
        }
        game.record.add_offers(&offers);
        Ok(game.record)
    }

    /// Adds a node, or several if the `;` between their moves is missing. Tells whether every move was playable.
    fn add_nodes(
        &mut self,
        game: &mut Builder<'_>,
        properties: Properties,
        is_root: bool,
    ) -> Result<bool, RecordError> {
        for (index, properties) in split_at_moves(properties, is_root)?.into_iter().enumerate() {
            let node = SgfNode::parse(properties, game.record.size, self.is_ours)?;
            let taken = node.played.and_then(|played| played.point).filter(|&at| !game.is_free_after(&node.set_up, at));
            if let Some(point) = taken {
                self.dropped.add(point.name(game.record.size), |error| self.scanner.locate(error));
                if is_root && index == 0 {
                    add_node(game, SgfNode { played: None, ..node }, true)?;
                }
                return Ok(false);
            }
            add_node(game, node, is_root && index == 0)?;
        }
        Ok(true)
    }
}

/// Each move of several takes the properties that follow it. Those before the first stay with it, or with the root.
fn split_at_moves(properties: Properties, is_root: bool) -> Result<Vec<Properties>, RecordError> {
    let is_move = |name: &str| name == "B" || name == "W";
    if properties.iter().filter(|(name, _)| is_move(name)).count() < 2 {
        return Ok(vec![properties]);
    }
    let (mut nodes, mut node, mut mover) = (Vec::new(), Vec::new(), None);
    for (name, value) in properties {
        if is_move(&name) {
            match mover.replace(name.clone()) {
                Some(last) if last == name => return Err(RecordError::new("a node holds two moves by one side")),
                None if !is_root => {}
                _ => nodes.push(std::mem::take(&mut node)),
            }
        }
        node.push((name, value));
    }
    nodes.push(node);
    Ok(nodes)
}

fn add_node(game: &mut Builder<'_>, node: SgfNode, is_root: bool) -> Result<(), RecordError> {
    if is_root {
        game.set_up(&node.set_up)?;
    } else {
        game.add(&node.set_up, node.played)?;
    }
    if is_root && node.played.is_some() {
        game.add(&[], node.played)?;
    }
    for (name, value) in &node.others {
        // A move in the root gets a node of its own, and takes along what is said of it.
        let is_of_move = ["C", "LB", "BM", "TE", "DO", "IT"].iter().chain(&MARKS).any(|known| known == name);
        game.add_property(if is_root && !is_of_move { Record::ROOT } else { game.node }, name, value)?;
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
    fn parse(properties: Properties, size: Size, is_ours: bool) -> Result<Self, RecordError> {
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
                "C" if !is_ours && value.strip_suffix("ms").and_then(millis).is_some() => {
                    node.time = value.strip_suffix("ms").and_then(millis);
                }
                _ => node.others.push((name, value)),
            }
        }
        Ok(node)
    }

    fn play(&mut self, color: Color, value: &str, size: Size) -> Result<(), RecordError> {
        let is_pass = value.trim().is_empty() || value == "tt" && size.width().max(size.height()) <= 19;
        let point = if is_pass { None } else { Some(parse_cell(value, size).ok_or_else(|| no_cell(value, size))?) };
        self.played = Some(Move { color, point });
        Ok(())
    }

    fn add_stones(&mut self, color: Option<Color>, value: &str, size: Size) -> Result<(), RecordError> {
        if value.trim().is_empty() {
            return Ok(());
        }
        if self.set_up.len() > MAX_VALUES {
            return Err(RecordError::new(format!("more than {MAX_VALUES} set-up stones, the limit for one file")));
        }
        let points = parse_cells(value, size).ok_or_else(|| no_cell(value, size))?;
        self.set_up.extend(points.map(|point| (point, color)));
        Ok(())
    }
}

fn no_cell(value: &str, size: Size) -> RecordError {
    RecordError::new(format!("{} is not a cell of the {size} board", quoted(value)))
}
