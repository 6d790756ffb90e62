//! The properties of an SGF game's root: its board, rule, players and result.

use super::{Properties, parse_cell, parse_rule};
use crate::game::{Color, Point, Rule, Size};
use crate::record::error::quoted;
use crate::record::game_info::{names_renju, words};
use crate::record::{GameResult, Hints, Manner, Reading, Record, RecordError};

/// Older Renju servers name the fifth move that was offered and not kept.
const OFFER: &str = "5A";

/// Moves what a [`Record`] has fields for out of the root's properties.
pub(super) fn take_game_info(
    root: &mut Properties,
    hints: Hints,
    reading: &mut Reading,
) -> Result<Record, RecordError> {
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
    let players = ["PB", "PW"].map(|name| find(name).filter(|name| !name.is_empty()));
    let rule = rule.or_else(|| rule_in_name(find("GN")?, players));
    // Gomoku Quest, which is played as Renju, names no rule or program, and puts each rating after the name.
    let is_quest =
        find("RU").is_none() && find("AP").is_none() && players.iter().all(|name| name.is_some_and(has_rating));
    let usual = if is_quest || find(OFFER).is_some() { Rule::Renju } else { Rule::Freestyle };
    let mut record = reading.empty_record(size, rule, usual, hints);
    [record.black, record.white] = players.map(|name| name.map(str::to_owned));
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

/// The rule in a game's name such as `ann-bo : RIF rule`. Opening rules are named after people, who also play.
fn rule_in_name(name: &str, players: [Option<&str>; 2]) -> Option<Rule> {
    const MAX_WORDS: usize = 100;
    let name: Vec<_> = words(name).take(MAX_WORDS).collect();
    let is_player = |word: &String| players.iter().flatten().any(|player| words(player).any(|part| part == *word));
    let before_rule = name.windows(2).filter(|pair| pair[1] == "rule" || pair[1] == "rules");
    let stated = before_rule.filter_map(|pair| parse_rule(&pair[0])).next();
    stated.or_else(|| name.iter().any(|word| names_renju(word) && !is_player(word)).then_some(Rule::Renju))
}

fn has_rating(name: &str) -> bool {
    let rating = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    rating.is_some_and(|(_, rating)| rating.parse::<u16>().is_ok())
}

/// Takes out `5A`, which is no legal name in SGF. A value that names no cell goes to the game's comment.
pub(super) fn take_offers(root: &mut Properties, size: Size) -> Vec<Point> {
    let mut offers = Vec::new();
    root.retain_mut(|(name, value)| {
        if name != OFFER {
            return true;
        }
        let cell = parse_cell(value, size).or_else(|| Point::parse(value, size).ok());
        let is_text = cell.is_none() && !value.trim().is_empty();
        offers.extend(cell);
        (*name, *value) = ("GC".to_owned(), format!("Other fifth moves offered: {value}"));
        is_text
    });
    offers
}

fn parse_result(value: &str) -> Option<GameResult> {
    let value = value.to_ascii_uppercase();
    let Some((winner, manner)) = value.split_once('+') else {
        let is_draw = matches!(value.as_str(), "0" | "DRAW" | "JIGO");
        return is_draw.then_some(GameResult::Draw).or_else(|| GameResult::from_score(&value));
    };
    let manner = match manner.trim() {
        "DRAW" => return Some(GameResult::Draw),
        "R" | "RESIGN" => Manner::Resignation,
        "T" | "TIME" => Manner::Time,
        "F" | "FORFEIT" => Manner::Forfeit,
        _ => Manner::Plain,
    };
    Some(GameResult::Win(parse_color(winner)?, manner))
}

pub(super) fn parse_color(value: &str) -> Option<Color> {
    match value.trim() {
        "B" | "b" | "1" => Some(Color::Black),
        "W" | "w" | "2" => Some(Color::White),
        _ => None,
    }
}
