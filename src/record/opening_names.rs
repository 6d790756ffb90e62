//! Move lists that begin with the name of a Renju opening: `Kagetsu g7` or `花月 g7`.

use std::borrow::Cow;

use super::tokens::{Origin, tokenize};
use super::{move_names, text};
use crate::game::Size;
use crate::game::opening::NamedOpening;

/// Each opening's code, then its name in Japanese and in Chinese characters where they differ.
const WRITTEN_NAMES: [&str; 26] = [
    "D1 寒星",
    "D2 渓月 溪月",
    "D3 疎星 疏星",
    "D4 花月",
    "D5 残月 殘月",
    "D6 雨月",
    "D7 金星",
    "D8 松月",
    "D9 丘月",
    "D10 新月",
    "D11 瑞星",
    "D12 山月",
    "D13 遊星 游星",
    "I1 長星 长星",
    "I2 峡月 峽月",
    "I3 恒星 恆星",
    "I4 水月",
    "I5 流星",
    "I6 雲月 云月",
    "I7 浦月",
    "I8 嵐月 岚月",
    "I9 銀月 银月",
    "I10 明星",
    "I11 斜月",
    "I12 名月",
    "I13 彗星",
];

/// The opening that a line begins with, and the rest of the line. A code such as `D4` is a cell, so it does not count.
pub(super) fn split(line: &str) -> Option<(NamedOpening, &str)> {
    let first = line.chars().next()?;
    let length = line.find(|letter: char| !letter.is_alphabetic() || letter.is_ascii() != first.is_ascii());
    let (word, rest) = line.split_at(length.unwrap_or(line.len()));
    let key = match word {
        _ if word.len() < 2 => return None,
        _ if word.is_ascii() => word,
        _ => WRITTEN_NAMES.iter().find(|names| names.split(' ').any(|name| name == word))?.split(' ').next()?,
    };
    Some((NamedOpening::find(key)?, rest.trim_start_matches([':', '：'])))
}

/// Puts each opening's moves in place of its name. Before moves that begin in the centre, the name is only a title.
pub(super) fn expand(list: &str, size: Size) -> Cow<'_, str> {
    if text::lines(list).all(|(_, line)| split(line).is_none()) {
        return list.into();
    }
    let mut expanded = String::new();
    let mut lines = list.lines().map(str::trim);
    while let Some(line) = lines.next() {
        match split(line).filter(|(_, rest)| tokenize(rest).is_ok()) {
            Some((opening, rest)) => {
                let next = [rest].into_iter().chain(lines.clone()).find(|line| !line.is_empty());
                if !next.is_some_and(|moves| begins_in_centre(moves, size)) {
                    expanded += &(move_names(&opening.moves(size), size) + " ");
                }
                expanded += rest;
            }
            None => expanded += line,
        }
        expanded.push('\n');
    }
    expanded.into()
}

fn begins_in_centre(moves: &str, size: Size) -> bool {
    let first = tokenize(moves).unwrap_or_default().into_iter().find(|token| token.is_turn());
    first.is_some_and(|token| token.point(size, Origin::TopLeft) == Ok(Some(size.centre())))
}
