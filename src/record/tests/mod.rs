mod databases;
mod encodings;
mod exports;
mod limits;
mod lists;
mod merging;
mod properties;
mod psq;
mod renlib;
mod samples;
mod sgf;

use super::*;
use crate::game::testing::cell;
use crate::game::{Color, Rule, Size};

fn read(bytes: impl AsRef<[u8]>) -> Reading {
    read_bytes(bytes.as_ref(), Hints::default()).unwrap()
}

fn game(bytes: impl AsRef<[u8]>) -> Record {
    let [record] = read(bytes).records.try_into().unwrap();
    record
}

fn pos(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).records.iter().map(|record| write_pos(record).unwrap()).collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, message: &str) {
    let error = read_bytes(bytes.as_ref(), Hints::default()).expect_err("it was read").to_string();
    assert!(error.contains(message), "{error}");
}

#[track_caller]
fn assert_noted(bytes: impl AsRef<[u8]>, message: &str) {
    let notes = read(bytes).notes;
    assert!(notes.iter().any(|note| note.contains(message)), "{notes:?}");
}
