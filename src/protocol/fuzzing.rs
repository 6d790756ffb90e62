//! The fuzzers' way in to both ends of the pipe, and to the brain's settings file.

use super::brain::mistakes_in;
use super::client::{self, Reply};
use super::command::Command;
use super::reader::Commands;

/// Nothing may swallow a later command. The line between closes a text, or is the name of a file.
pub(crate) fn commands(bytes: &[u8]) {
    let input = [bytes, b"\n\"\nABOUT\n"].concat();
    assert_eq!(Commands::new(&input[..]).last(), Some(Command::About));
}

pub(crate) fn replies(bytes: &[u8]) {
    for line in String::from_utf8_lossy(bytes).lines() {
        assert_ne!(Reply::parse(line), Reply::Moves(Vec::new()));
        assert_ne!(client::name_in_about(line), Some(""));
        client::announces_win(line);
    }
}

/// A mistake costs only its own line, so the line after any text is still judged.
pub(crate) fn settings(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    assert_eq!(mistakes_in(&format!("{text}\nthreads = 0")).len(), mistakes_in(&text).len() + 1);
}
