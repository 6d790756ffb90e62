//! SGF's brackets, semicolons and properties, with no regard to their meaning.

use crate::record::RecordError;
use crate::record::builder::{MAX_VALUES, check_value_length};
use crate::record::error::quoted;

const MAX_NAME_LETTERS: usize = 32;

pub(in crate::record) fn starts_with_game(text: &str) -> bool {
    find_game(text.trim_start()) == Some(0)
}

/// SGF allows any text before a game, such as the head of a mail. Without a value, `(;` is only a wink in a comment.
pub(in crate::record) fn holds_game(text: &str) -> bool {
    find_game(text).is_some_and(|at| text[at..].contains('['))
}

fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|at| text[at + 1..].trim_start().starts_with(';'))
}

pub(super) enum Item {
    Open,
    Close,
    /// A node's properties, with the name repeated for each value.
    Node(Vec<(String, String)>),
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    /// Where the newest item, property or value begins.
    start: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text, start: 0 }
    }

    /// Skips to the next game, if there is one. Text between games is allowed, but not what remains of one.
    pub(super) fn seek_game(&mut self) -> Result<bool, RecordError> {
        let game = find_game(self.rest);
        let (skipped, rest) = self.rest.split_at(game.unwrap_or(self.rest.len()));
        let stray_move = [";B[", ";W["].iter().filter_map(|start| skipped.find(start)).min();
        if let Some(at) = stray_move {
            self.start = self.offset() + at;
            return Err(self.locate(RecordError::new("a move stands outside the brackets of any game")));
        }
        if skipped.trim_end().ends_with('(') {
            self.start = self.text.len();
            return Err(self.locate(cut_short()));
        }
        self.rest = rest;
        Ok(game.is_some())
    }

    pub(super) fn next_item(&mut self) -> Result<Item, RecordError> {
        let start = self.skip_blanks();
        let item = if self.take('(') {
            Item::Open
        } else if self.take(')') {
            Item::Close
        } else if self.take(';') || self.rest.starts_with("B[") || self.rest.starts_with("W[") {
            Item::Node(self.properties()?)
        } else if self.rest.is_empty() {
            return Err(cut_short());
        } else {
            return Err(RecordError::new(format!("expected `;`, `(` or `)`, found {}", quoted(self.rest))));
        };
        self.start = start;
        Ok(item)
    }

    /// Adds the line and column at which reading stopped.
    pub(super) fn locate(&self, error: RecordError) -> RecordError {
        let before = &self.text[..self.start];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        error.within(format_args!("line {}, column {column}", before.matches('\n').count() + 1))
    }

    fn properties(&mut self) -> Result<Vec<(String, String)>, RecordError> {
        let mut properties = Vec::new();
        while let Some(name) = self.name()? {
            self.skip_blanks();
            if !self.rest.starts_with('[') {
                return Err(RecordError::new(format!("the property {name} has no value in square brackets")));
            }
            while self.take('[') {
                if properties.len() == MAX_VALUES {
                    return Err(RecordError::new(format!("more than {MAX_VALUES} values, the limit for one file")));
                }
                properties.push((name.clone(), self.value()?));
                self.skip_blanks();
            }
        }
        Ok(properties)
    }

    /// Old versions of SGF spell `AB` as `AddBlack`, and careless writers as `ab`. Renju servers had `5A`.
    fn name(&mut self) -> Result<Option<String>, RecordError> {
        self.skip_blanks();
        let (word, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        if word.len() > MAX_NAME_LETTERS {
            return Err(RecordError::new(format!("a property's name is over {MAX_NAME_LETTERS} letters, the limit")));
        }
        self.rest = rest;
        let has_capitals = word.contains(|letter: char| letter.is_ascii_uppercase());
        let name = if has_capitals { word.replace(char::is_lowercase, "") } else { word.to_ascii_uppercase() };
        Ok((!name.is_empty()).then_some(name))
    }

    fn value(&mut self) -> Result<String, RecordError> {
        let (mut value, mut letters) = (String::new(), self.rest.chars());
        while let Some(letter) = letters.next() {
            check_value_length(value.len())?;
            match letter {
                ']' => {
                    self.rest = letters.as_str();
                    return Ok(value);
                }
                // An escaped line end only wraps the file.
                '\\' => value.extend(letters.next().filter(|&escaped| escaped != '\n')),
                _ => value.push(letter),
            }
        }
        Err(RecordError::new("this value has no closing `]`: the file may be cut short"))
    }

    fn take(&mut self, letter: char) -> bool {
        self.rest.strip_prefix(letter).map(|rest| self.rest = rest).is_some()
    }

    fn skip_blanks(&mut self) -> usize {
        self.rest = self.rest.trim_start();
        self.start = self.offset();
        self.start
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }
}

fn cut_short() -> RecordError {
    RecordError::new("the file ends before the game's closing `)`")
}
