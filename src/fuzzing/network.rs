//! Whatever network is accepted must be written back the same, and must be safe to search with.

use std::sync::Arc;

use crate::engine::{Engine, Limits, Stop};
use crate::eval::head::Layers;
use crate::eval::network_file::{NetworkFile, Part, ROWS};
use crate::eval::{CHANNELS, Network, Weights};
use crate::game::{Position, Rule, Size};

/// Takes the bytes as a file, and then as the weights of a sound one, since no fuzzer would find a true checksum.
pub(super) fn network(bytes: &[u8]) {
    read(bytes);
    if !bytes.is_empty() {
        let (cells, pairs, risks) = (filled_with(bytes), Some(filled_with(bytes)), Some(filled_with(bytes).heads));
        read(&NetworkFile { cells, pairs, risks, draws: Some(filled_with(bytes).heads) }.to_bytes());
    }
}

/// The heads' weights reach a little past what a file may hold.
fn filled_with<H: Layers>(bytes: &[u8]) -> Part<H> {
    let mut values = bytes.iter().map(|byte| byte.cast_signed()).cycle();
    let mut weights = Part { rows: vec![[0; CHANNELS]; ROWS], heads: Box::new([H::ZERO; 2]) };
    weights.rows.as_flattened_mut().iter_mut().zip(&mut values).for_each(|(weight, value)| *weight = value);
    for (weight, value) in weights.heads.iter_mut().flat_map(H::weights_mut).zip(values) {
        *weight = f32::from(value).powi(3) / 2050.0;
    }
    weights
}

fn read(file: &[u8]) {
    let Ok(weights) = NetworkFile::from_bytes(file) else { return };
    assert!(weights.to_bytes() == file);
    let mut engine = Engine::new();
    engine.set_weights(Weights::Network(Arc::new(Network::from_bytes(file).expect("it has just been read"))));
    let mut position = Position::new(Size::default(), Rule::Freestyle);
    for _ in 0..3 {
        let report = engine.search(&position, &Limits::default().nodes(100), &Stop::new(), |_| {});
        position.play(report.expect("the board has room").best_move()).expect("the move is on a free cell");
    }
}
