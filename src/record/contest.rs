//! The record of China's computer-games contests: `{[C5][first][second][result][date and place][event];B(J,10);W(H,8)}`.

use super::builder::{Builder, Quota, check_value_length};
use super::error::quoted;
use super::game_info::known;
use super::tokens::{Origin, Token, tokenize};
use super::{GameResult, Hints, Manner, Move, Reading, Record, RecordError};
use crate::game::{Color, Rule, Size};

pub(super) fn holds_game(text: &str) -> bool {
    find_game(text).is_some()
}

/// What follows the first `{[C5]`.
fn find_game(text: &str) -> Option<&str> {
    text.match_indices('{').find_map(|(at, _)| {
        let (mark, rest) = text[at + 1..].trim_start().split_at_checked(4)?;
        mark.eq_ignore_ascii_case("[C5]").then_some(rest)
    })
}

pub(super) fn read(text: &str, hints: Hints) -> Result<Reading, RecordError> {
    let (mut reading, mut quota, mut rest) = (Reading::default(), Quota::default(), text);
    while let Some(game) = find_game(rest) {
        rest = game;
        let line = || text[..text.len() - game.len()].matches('\n').count() + 1;
        let builder = Builder::new(reading.empty_record(Size::default(), None, Rule::Renju, hints), &mut quota);
        let record =
            builder.and_then(|builder| read_game(&mut rest, builder)).map_err(|error| error.on_line(line()))?;
        reading.records.push(record);
    }
    Ok(reading)
}

fn read_game(rest: &mut &str, mut game: Builder<'_>) -> Result<Record, RecordError> {
    let cut_short = || RecordError::new("the file ends before the game's closing `}`");
    let mut fields = [""; 5];
    for field in &mut fields {
        let Some(opened) = rest.trim_start().strip_prefix('[') else { break };
        (*field, *rest) = opened.split_once(']').ok_or_else(cut_short)?;
        check_value_length(field.len())?;
    }
    let (moves, after) = rest.split_once('}').ok_or_else(cut_short)?;
    *rest = after;
    for (number, word) in (1..).zip(moves.split([';', '；']).map(str::trim).filter(|word| !word.is_empty())) {
        play(&mut game, word).map_err(|error| error.within(format_args!("move {number}")))?;
    }
    let ([black, white, result, date_and_place, event], mut record) = (fields, game.record);
    [record.black, record.white] = [black, white].map(|name| known(name).map(str::to_owned));
    record.result = parse_result(result);
    let date_length = date_and_place.find(|letter: char| !letter.is_ascii_digit() && !"./-: ".contains(letter));
    let (date, place) = date_and_place.split_at(date_length.unwrap_or(date_and_place.len()));
    let day = date.split_whitespace().next().filter(|day| day.contains(['.', '/', '-']));
    match day {
        Some(day) => record.add_info("DT", Some(&day.replace(['.', '/'], "-"))),
        None => record.add_info("DT", Some(date_and_place)),
    }
    record.add_info("PC", day.and(Some(place)));
    record.add_info("EV", Some(event));
    Ok(record)
}

/// `B(J,10)`. A grade of the move, `MARK[1]`, may follow.
fn play(game: &mut Builder<'_>, word: &str) -> Result<(), RecordError> {
    let refusal = || RecordError::new(format!("{} is not a move such as B(J,10)", quoted(word)));
    let (color, rest) = word.split_once(['(', '（']).ok_or_else(refusal)?;
    let (cell, grade) = rest.split_once([')', '）']).ok_or_else(refusal)?;
    let color = match color.trim() {
        "B" | "b" => Color::Black,
        "W" | "w" => Color::White,
        _ => return Err(refusal()),
    };
    match tokenize(&cell.replace([',', '，', ' '], "")).as_deref() {
        Ok(&[cell @ Token::Cell(..)]) if !grade.contains(['(', '（']) => {
            let point = cell.point(game.record.size, Origin::TopLeft)?;
            game.add(&[], Some(Move { color, point }))
        }
        _ => Err(refusal()),
    }
}

fn parse_result(text: &str) -> Option<GameResult> {
    let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let win = |winner| Some(GameResult::Win(winner, Manner::Plain));
    match text {
        _ if says(&["先手胜", "先手勝"]) => win(Color::Black),
        _ if says(&["后手胜", "後手勝"]) => win(Color::White),
        _ => says(&["平", "和"]).then_some(GameResult::Draw),
    }
}
