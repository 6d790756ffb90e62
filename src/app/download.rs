//! A file for the user to save.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Download {
    extension: &'static str,
    pub(super) text: String,
    is_base64: bool,
    /// The kinds of things that the format cannot hold, in English.
    pub(super) left_out: Vec<&'static str>,
    pub(super) notes: Vec<String>,
}

impl Download {
    pub(super) fn new(extension: &'static str, bytes: Vec<u8>) -> Self {
        let (text, is_base64) = match String::from_utf8(bytes) {
            Ok(text) => (text, false),
            Err(binary) => (BASE64_STANDARD.encode(binary.as_bytes()), true),
        };
        Self { extension, text, is_base64, left_out: Vec::new(), notes: Vec::new() }
    }
}
