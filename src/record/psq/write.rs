//! Writes psq in the judge's layout, which Piskvork opens and which alone has room for a result.

use super::{HUMAN_NAMES, first_to_think, is_header, leading_number};
use crate::record::{GameResult, Record, RecordError, text};

/// How the header describes a player.
const HUMAN: u8 = 0;
const SLOWEST_ENGINE: u8 = 11;

/// The main line, with the players and the result. Lines end in CR LF.
pub(crate) fn write_psq(record: &Record) -> Result<String, RecordError> {
    let turns = record.turns()?;
    let millis = turns.iter().map(|(_, time)| time.unwrap_or_default().as_millis() as u64);
    // Piskvork takes a named player for an engine, and would look for one under a made-up name.
    let [black, white] = [&record.black, &record.white].map(|name| name.as_deref().and_then(name_line));
    let [first, second] = [&black, &white].map(|name| if name.is_some() { SLOWEST_ENGINE } else { HUMAN });
    let mut lines = vec![format!("Piskvorky {}, {first}:{second}, 0", record.size)];
    for (number, ((point, _), millis)) in (1..).zip(turns.iter().zip(millis.clone())) {
        let point = point.ok_or_else(|| RecordError::new(format!("move {number} is a pass, which psq can't hold")))?;
        lines.push(format!("{},{},{millis}", point.x + 1, point.y + 1));
    }
    if black.is_some() || white.is_some() || record.result.is_some() {
        lines.extend([black, white].into_iter().zip(HUMAN_NAMES).map(|(name, human)| name.unwrap_or(human.to_owned())));
    }
    lines.push("-1".to_owned());
    if let Some(result) = record.result {
        let code = match result {
            GameResult::Draw => 0,
            GameResult::Win(winner, _) if winner == first_to_think(millis) => 1,
            GameResult::Win(..) => 2,
        };
        let league = if record.rule_assumed { "unknown" } else { record.rule.name() };
        lines.push(format!("{code},{league}"));
    }
    Ok(lines.join("\r\n") + "\r\n")
}

/// One line that no reader skips, or takes for a move, a code or a header.
fn name_line(name: &str) -> Option<String> {
    let name = name.replace(|letter: char| letter.is_control() || letter == '\u{feff}', " ");
    let name = Some(name.trim()).filter(|name| !name.is_empty())?;
    let is_skipped = text::lines(name).next().is_none();
    let is_mistakable = is_skipped || leading_number(name).is_some() || is_header(name);
    Some(if is_mistakable { format!("_{name}") } else { name.to_owned() })
}
