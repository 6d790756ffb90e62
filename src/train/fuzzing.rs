//! The fuzzers' way in to the readers of self-play games and of checkpoints.

use super::game::Game;
use super::{checkpoint, games_file};

/// The magic word and the version.
const HEADER_BYTES: usize = 16;

/// Takes the bytes as a file, and then those after its first frame as a game of each version: no fuzzer would find a
/// true length and checksum by chance.
pub(crate) fn selfplay_games(bytes: &[u8]) {
    let mut covered = 0;
    if let Ok(damage) = games_file::scan(bytes, |_, framed| covered += framed.length) {
        assert!([0, HEADER_BYTES].contains(&(bytes.len() - covered - damage.bytes as usize)));
    }
    Game::from_bytes(bytes.get(HEADER_BYTES + 8..).unwrap_or_default(), 1);
    if let Some(game) = Game::from_bytes(bytes.get(HEADER_BYTES + 12..).unwrap_or_default(), 2) {
        assert_eq!(Game::from_bytes(&game.to_bytes(), 2), Some(game));
    }
}

/// Takes the bytes as the checkpoint of run 0 with two weights, and then the same with a true checksum.
pub(crate) fn checkpoints(bytes: &[u8]) {
    read_checkpoint(bytes);
    if let Some((header, rest)) = bytes.split_at_checked(HEADER_BYTES)
        && let Some((_sum, body)) = rest.split_first_chunk::<4>()
    {
        read_checkpoint(&[header, &crc32fast::hash(body).to_le_bytes(), body].concat());
    }
}

fn read_checkpoint(bytes: &[u8]) {
    let Ok(read) = checkpoint::from_bytes(bytes, 0, checkpoint::Lengths { weights: [2; 4], bases: 1 }) else { return };
    assert_eq!(checkpoint::to_bytes(&read.adam, 0)[HEADER_BYTES..], bytes[HEADER_BYTES..]);
}
