//! Puzzle files: one JSON object a line.

use serde::Deserialize;
use serde_json::Value;

use super::{Kind, SolveError, check};
use crate::game::{Color, Position, Size};
use crate::record;

const MOST_PUZZLES: usize = 200_000;

/// A position, and the kind of win to look for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    /// Any JSON value; it is only handed back.
    pub(crate) id: Value,
    pub(crate) kind: Kind,
    pub(crate) position: Position,
}

/// Why a puzzle file was refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PuzzleError {
    #[error("more than {MOST_PUZZLES} puzzles, the limit for one file")]
    TooMany,
    #[error("line {0}: {1}")]
    Line(usize, String),
}

#[derive(Deserialize)]
struct Fields {
    id: Option<Value>,
    kind: Option<String>,
    rule: Value,
    size: Option<Value>,
    black: String,
    white: String,
    to_move: String,
}

/// Every puzzle of a file. One without an `id` gets its line number.
pub(crate) fn parse_puzzles(bytes: &[u8]) -> Result<Vec<Puzzle>, PuzzleError> {
    let lines = record::numbered_lines(bytes);
    if lines.len() > MOST_PUZZLES {
        return Err(PuzzleError::TooMany);
    }
    lines.iter().map(|(number, line)| parse(*number, line).map_err(|cause| PuzzleError::Line(*number, cause))).collect()
}

pub(super) fn parse(number: usize, line: &str) -> Result<Puzzle, String> {
    if !line.starts_with('{') {
        return Err("not a JSON object: the file must hold one puzzle a line".into());
    }
    let fields: Fields = serde_json::from_str(line).map_err(|error| error.to_string().replace("line 1 ", ""))?;
    let kind = one_of("kind", fields.kind.as_deref().unwrap_or("vct"), [("vcf", Kind::Vcf), ("vct", Kind::Vct)])?;
    let size = fields.size.as_ref().map_or(Ok(Size::default()), |size| setting_text(size).parse());
    let size = size.map_err(|error| error.to_string())?;
    let mut position = Position::new(size, setting_text(&fields.rule).parse().map_err(|error| format!("{error}"))?);
    for (cells, color) in [(&fields.black, Color::Black), (&fields.white, Color::White)] {
        for point in record::parse_moves(cells, size).map_err(|error| format!("{color}: {error}"))? {
            position.place(point, color).map_err(|error| format!("{color}: {error}"))?;
        }
    }
    position.set_to_move(one_of("to_move", &fields.to_move, [("black", Color::Black), ("white", Color::White)])?);
    match check::winner_already(&position) {
        Some(winner) => Err(SolveError::GameOver(winner).to_string()),
        None => Ok(Puzzle { id: fields.id.unwrap_or(number.into()), kind, position }),
    }
}

fn one_of<T>(field: &str, text: &str, choices: [(&str, T); 2]) -> Result<T, String> {
    let refusal = format!("`{field}` must be {} or {}", choices[0].0, choices[1].0);
    choices.into_iter().find(|(name, _)| text.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value).ok_or(refusal)
}

/// Data frames export a whole number as `15.0`.
fn setting_text(value: &Value) -> String {
    value.as_f64().map_or_else(|| bare_text(value), |number| number.to_string())
}

/// A string without its quotes, or any other value as JSON writes it.
pub(crate) fn bare_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::set_up;

    const LINE: &str =
        r#"{"kind": "vcf", "rule": "renju", "size": 15, "black": "h8 i9", "white": "", "to_move": "black"}"#;

    #[test]
    fn numbers_and_capitals_mean_the_same() {
        let expected = Puzzle { id: 3.into(), kind: Kind::Vcf, position: set_up(Rule::Renju, "h8 i9", "") };
        for (old, new) in
            [("", ""), ("\"renju\"", "4"), ("15", "\"15x15\""), ("15", "15.0"), ("vcf", "VCF"), ("h8 i9", "H8I9")]
        {
            assert_eq!(parse(3, &LINE.replacen(old, new, 1)).as_ref(), Ok(&expected), "{new}");
        }
    }

    #[test]
    fn bad_lines_are_refused_by_cause() {
        let cases = [
            ("{", "[{", "one puzzle a line"),
            ("\"rule\"", "\"law\"", "missing field `rule`"),
            ("vcf", "vc2", "`kind` must be vcf or vct"),
            ("renju", "go", "`go` is not a rule"),
            ("15", "99", "from 5 to 32"),
            ("\"\"", "\"h8\"", "white: h8 is occupied"),
            ("h8 i9", "a1 a2 a3 a4 a5", "black has a five"),
        ];
        for (old, new, cause) in cases {
            let error = parse(1, &LINE.replacen(old, new, 1)).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
