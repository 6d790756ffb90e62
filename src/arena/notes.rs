//! What an engine says besides its moves: its scores, its claims of a win, and its complaints.

use std::fmt;
use std::time::Instant;

use crate::protocol::client::{self, Reply};

const QUOTED_CHARACTERS: usize = 200;
/// Kept from one game, and shown in one run, for each engine.
pub(super) const MOST_COMPLAINTS: usize = 8;
/// How Fivefold's `MESSAGE` says that it does without a setting.
const REFUSAL: &str = " is ignored: ";
/// Mark a `MESSAGE` as a complaint: Fivefold's words for a setting that it has adjusted, then other engines' words.
const COMPLAINTS: [&str; 7] =
    [" is outside ", " has room for ", " may be exceeded", "unknown", "unsupported", "invalid", "failed"];

/// A line of traffic: its time, `>` for sent, `<` for received or `!` for standard error, and its text.
pub(super) type Traffic = (Instant, char, String);

/// What is noted about an engine during one game.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) traffic: Vec<Traffic>,
    pub(super) announced_win: bool,
    /// It did so for its latest answer.
    pub(super) still_announces_win: bool,
    /// For its latest answer.
    pub(super) search_info: SearchInfo,
    pub(super) peak_memory: u64,
    pub(super) complaints: Vec<String>,
    refusal: Option<String>,
}

impl Notes {
    pub(super) fn begin_answer(&mut self) {
        (self.still_announces_win, self.search_info) = (false, SearchInfo::default());
    }

    /// Takes in a line that is no answer.
    pub(super) fn hear(&mut self, line: &str) {
        let (is_refusal, is_complaint) = match Reply::parse(line) {
            Reply::Message(text) => {
                self.still_announces_win |= client::announces_win(text);
                self.announced_win |= self.still_announces_win;
                let text = text.to_ascii_lowercase();
                self.search_info.update(&text);
                (text.contains(REFUSAL), COMPLAINTS.iter().any(|words| text.contains(words)))
            }
            Reply::Error | Reply::Unknown => (true, true),
            _ => (false, false),
        };
        if is_refusal {
            self.refusal.get_or_insert_with(|| line.to_owned());
        }
        if (is_refusal || is_complaint) && self.complaints.len() < MOST_COMPLAINTS {
            self.complaints.push(quoted(line));
        }
    }

    /// The first line that refused a command or a setting, without its first word. Only Fivefold's can be relied on.
    pub(super) fn refusal(&self) -> Option<String> {
        let line = self.refusal.as_deref()?.trim();
        Some(line.split_once(' ').map_or(line, |(_, text)| text).replace(char::is_control, " "))
    }
}

/// The score and depth behind a move, in the engine's own spelling and from its own side.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SearchInfo {
    score: Option<String>,
    depth: Option<String>,
}

impl SearchInfo {
    /// Reads `depth 9 score win 5`, `depth 9-12 | eval +m11` and the like.
    fn update(&mut self, message: &str) {
        let is_separator = |character: char| character.is_whitespace() || "|,;:=[]()".contains(character);
        let words: Vec<&str> = message.split(is_separator).filter(|word| !word.is_empty()).collect();
        for start in 0..words.len() {
            match words[start..] {
                ["depth", depth, ..] if is_figure(depth) => self.depth = Some(depth.into()),
                ["score" | "eval", unit @ ("win" | "loss" | "mate" | "cp"), score, ..] if is_figure(score) => {
                    self.score = Some(format!("{unit} {score}"));
                }
                ["score" | "eval" | "evaluation" | "ev", score, ..] if is_figure(score) => {
                    self.score = Some(score.to_ascii_uppercase());
                }
                _ => {}
            }
        }
    }
}

fn is_figure(word: &str) -> bool {
    let is_allowed = |character: char| character.is_ascii_digit() || "+-./%m".contains(character);
    word.len() <= 16 && word.chars().all(is_allowed) && word.contains(|character: char| character.is_ascii_digit())
}

/// `score 120, depth 9`; nothing if the engine gave neither.
impl fmt::Display for SearchInfo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [("score", &self.score), ("depth", &self.depth)];
        let given: Vec<_> =
            parts.iter().filter_map(|(name, value)| Some(format!("{name} {}", value.as_ref()?))).collect();
        out.write_str(&given.join(", "))
    }
}

/// Short, and with control characters escaped, since it reaches the user's terminal.
pub(super) fn quoted(line: &str) -> String {
    format!("{:?}", line.trim().chars().take(QUOTED_CHARACTERS).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(lines: &[&str]) -> Notes {
        let mut notes = Notes::default();
        lines.iter().for_each(|line| notes.hear(line));
        notes
    }

    #[test]
    fn the_last_score_and_depth_are_kept() {
        let cases: [(&[&str], &str); 5] = [
            (&["MESSAGE depth 8 score 40 pv h8", "MESSAGE depth 9 score -120 nodes 5"], "score -120, depth 9"),
            (&["MESSAGE depth 3 score loss 4 nodes 5"], "score loss 4, depth 3"),
            (&["MESSAGE Speed 2M | Depth 9-12 | Eval +M11", "MESSAGE Bestline H8"], "score +M11, depth 9-12"),
            (&["MESSAGE depth=7"], "depth 7"),
            (&["MESSAGE no depth to my score", "DEBUG depth 3"], ""),
        ];
        for (lines, expected) in cases {
            assert_eq!(after(lines).search_info.to_string(), expected);
        }
    }

    #[test]
    fn an_adjusted_setting_is_a_complaint_but_no_refusal() {
        let notes = after(&["MESSAGE strength 9 is outside 1 to 8: using 8", "MESSAGE depth 1 score 0"]);
        assert_eq!((notes.complaints.len(), notes.refusal()), (1, None));
        assert_eq!(after(&["MESSAGE network x is ignored: gone"]).refusal().unwrap(), "network x is ignored: gone");
    }
}
