//! The words of a move list: `h8i9`, `H8 I9`, `1. h8 2. i9`, `h8,i9`, `7,7 8,6` or the offsets `0,0, 1,-1`.

use super::error::quoted;
use super::{GameResult, RecordError};
use crate::game::{GameError, Point, Size};

const MAX_LINE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A column from 0, and a row from 1 at the bottom.
    Cell(i32, i32),
    /// Two numbers, and whether a comma ties them to the pair before.
    Pair {
        x: i32,
        y: i32,
        chained: bool,
    },
    Pass,
    MoveNumber(i32),
    /// The `1-0` that closes a game, or `*` for no result.
    Score(Option<GameResult>),
}

/// What a pair of numbers counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    TopLeft,
    Centre,
}

impl Token {
    pub(super) fn is_turn(self) -> bool {
        !matches!(self, Self::MoveNumber(_) | Self::Score(_))
    }

    /// Only offsets are negative or have commas between their pairs.
    pub(super) fn is_offset(self) -> bool {
        matches!(self, Self::Pair { x, y, chained } if chained || x < 0 || y < 0)
    }

    /// The cell that this token names; none for a pass or a move number.
    pub(super) fn point(self, size: Size, origin: Origin) -> Result<Option<Point>, GameError> {
        let centre = size.centre();
        let point = match (self, origin) {
            (Self::Cell(column, row), _) => size.point(column, size.height() as i32 - row),
            (Self::Pair { x, y, .. }, Origin::TopLeft) => size.point(x, y),
            (Self::Pair { x, y, .. }, Origin::Centre) => size.point(x + i32::from(centre.x), y + i32::from(centre.y)),
            _ => return Ok(None),
        };
        point.map(Some).ok_or_else(|| GameError::OffBoard(self.spelling(origin), size))
    }

    fn spelling(self, origin: Origin) -> String {
        match self {
            Self::Cell(column, row) => format!("{}{row}", char::from(b'a' + column as u8)),
            Self::Pair { x, y, .. } if origin == Origin::Centre => format!("the offset {x},{y} from the centre"),
            Self::Pair { x, y, .. } => format!("{x},{y}"),
            Self::Pass => "pass".to_owned(),
            Self::MoveNumber(number) => format!("{number}."),
            Self::Score(result) => result.map_or("*", GameResult::score).to_owned(),
        }
    }
}

pub(super) fn check_line_length(line: &str) -> Result<(), RecordError> {
    if line.len() > MAX_LINE_BYTES {
        return Err(RecordError::new(format!("longer than {} KiB, the limit for a line", MAX_LINE_BYTES >> 10)));
    }
    Ok(())
}

/// Splits one line. `#` begins a comment.
pub(super) fn tokenize(line: &str) -> Result<Vec<Token>, RecordError> {
    check_line_length(line)?;
    let line: String = line.chars().map(plain_form).take_while(|&letter| letter != '#').collect();
    let (mut rest, mut tokens) = (line.trim_end(), Vec::new());
    loop {
        let after_pair = matches!(tokens.last(), Some(Token::Pair { .. }));
        let chained = after_pair && rest.trim_start().starts_with(',');
        rest = rest.trim_start_matches(is_separator);
        if let Some(after_dash) = rest.strip_prefix('-').filter(|after| number(after).is_none()) {
            rest = after_dash;
        } else if rest.is_empty() {
            return Ok(tokens);
        } else if let Some(score) = closing_score(rest) {
            tokens.push(score);
            return Ok(tokens);
        } else {
            let after_cell = matches!(tokens.last(), Some(Token::Cell(..)));
            let (token, after) = next_token(rest, chained, after_cell).ok_or_else(|| not_a_move(rest))?;
            tokens.push(token);
            rest = after;
        }
    }
}

/// The score, if nothing else is left of the line.
fn closing_score(rest: &str) -> Option<Token> {
    const LONGEST: usize = 16;
    if rest.len() > LONGEST {
        return None;
    }
    match rest.trim_end_matches(is_separator).replace(' ', "").as_str() {
        "*" => Some(Token::Score(None)),
        score => GameResult::from_score(score).map(|result| Token::Score(Some(result))),
    }
}

fn not_a_move(rest: &str) -> RecordError {
    let word = quoted(rest.split_whitespace().next().unwrap_or(rest));
    RecordError::new(format!("{word} is not a move: write moves as h8 i9, or as 7,7 8,6"))
}

/// Lower case, and ASCII in place of the wide forms that Chinese and Japanese keyboards type.
fn plain_form(letter: char) -> char {
    let letter = match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xFEE0) as u8),
        '\u{2212}' | '\u{2013}' | '\u{2014}' => '-',
        '、' => ',',
        _ => letter,
    };
    letter.to_ascii_lowercase()
}

/// `!` and `?`, which praise and blame a move, are skipped with the rest.
fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;._!?\"'()[]>→…。\u{200b}".contains(letter)
}

fn next_token(text: &str, chained: bool, after_cell: bool) -> Option<(Token, &str)> {
    if let Some(rest) = text.strip_prefix("pass") {
        return Some((Token::Pass, rest));
    }
    if let Some(letter) = text.bytes().next().filter(u8::is_ascii_lowercase) {
        let (row, rest) = number(&text[1..])?;
        return Some((Token::Cell((letter - b'a').into(), row), rest));
    }
    let (x, rest) = signed_number(text)?;
    if let Some((y, rest)) = rest.trim_start().strip_prefix(',').and_then(|second| signed_number(second.trim_start())) {
        return Some((Token::Pair { x, y, chained }, rest));
    }
    // With no stop after it, a number counts only next to a cell, so that `7 7` is refused and not read as no moves.
    let next = rest.trim_start_matches([' ', '\t', ',', '-', '_']);
    let is_wrapped = after_cell && next.is_empty() && !rest.is_empty();
    let by_cell =
        || (is_wrapped || next.trim_start().starts_with(|letter: char| letter.is_ascii_lowercase())).then_some(next);
    let rest = rest.strip_prefix(['.', ')', ':']).filter(|rest| number(rest).is_none()).or_else(by_cell)?;
    (x > 0).then_some((Token::MoveNumber(x), rest))
}

fn signed_number(text: &str) -> Option<(i32, &str)> {
    match text.strip_prefix('-') {
        Some(digits) => number(digits).map(|(value, rest)| (-value, rest)),
        None => number(text.strip_prefix('+').unwrap_or(text)),
    }
}

fn number(text: &str) -> Option<(i32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse::<u16>().ok()?.into(), rest))
}
