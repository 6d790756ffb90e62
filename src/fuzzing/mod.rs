//! One entry a parser for the fuzzers in `fuzz/`. Each takes any bytes, and panics only on a fault of ours.
//!
//! A parser that is private to its layer has its entry in that layer's own `fuzzing` module.

mod network;
mod records;
#[cfg(test)]
mod tests;

use crate::{arena, proof, protocol, train};

type Entry = fn(&[u8]);

const TARGETS: &[(&str, Entry)] = &[
    #[cfg(feature = "web")]
    ("board", crate::app::fuzzing::board),
    ("checkpoints", train::fuzzing::checkpoints),
    ("commands", protocol::fuzzing::commands),
    ("match_folder", arena::fuzzing::match_folder),
    ("network", network::network),
    ("openings", records::openings),
    ("proofs", proof::fuzzing::proofs),
    ("puzzles", proof::fuzzing::puzzles),
    ("records", records::records),
    ("replies", protocol::fuzzing::replies),
    ("selfplay_games", train::fuzzing::selfplay_games),
    ("settings", protocol::fuzzing::settings),
    ("tune_folder", arena::fuzz_tune_folder),
    ("yixin_db", crate::book::fuzzing::yixin_db),
];

/// Feeds `bytes` to the parser that the fuzz target of this name covers.
pub fn fuzz(target: &str, bytes: &[u8]) {
    let (_, entry) = TARGETS.iter().find(|(name, _)| *name == target).expect("every fuzz target has an entry");
    entry(bytes);
}
