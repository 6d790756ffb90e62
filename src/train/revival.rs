//! Gives dead units another start. A rectified unit that never fires gets no gradient, so it would stay dead in every
//! network trained from its own.

use crate::eval::head::{Dense, HIDDEN};
use crate::eval::network_file::NetworkFile;

/// On fewer positions, a unit that seldom fires could be taken for dead.
pub(super) const LEAST_POSITIONS: usize = 10_000;

/// How often each unit of the first layer fired, and each of the second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Firings([[usize; HIDDEN]; 2]);

impl Firings {
    #[inline(always)]
    pub(super) fn count(&mut self, outputs: [&[f32; HIDDEN]; 2]) {
        for (counts, outputs) in self.0.iter_mut().zip(outputs) {
            counts.iter_mut().zip(outputs).for_each(|(count, &output)| *count += usize::from(output > 0.0));
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()).for_each(|(sum, count)| *sum += count);
    }

    /// Each dead unit with a live one to copy. Those that fire half of the time come first.
    fn twins(&self, layer: usize, positions: usize) -> Vec<(usize, usize)> {
        let counts = self.0[layer];
        let (dead, mut live): (Vec<_>, Vec<_>) = (0..HIDDEN).partition(|&unit| counts[unit] == 0);
        live.sort_by_key(|&unit| counts[unit].abs_diff(positions / 2));
        dead.into_iter().zip(live.into_iter().cycle()).collect()
    }

    /// A dead unit takes a live one's inputs, and its outputs become zeros. So the network judges as before, and the
    /// twins part as it learns.
    pub(super) fn revive(&self, network: &mut NetworkFile, positions: usize) {
        for (mover, head) in network.cells.heads.iter_mut().enumerate() {
            for (dead, live) in self.twins(0, positions) {
                copy_unit(&mut head.first, live, dead);
                (head.second.weights[dead], head.query.weights[dead]) = ([0.0; _], [0.0; _]);
                if let Some(pairs) = &mut network.pairs {
                    copy_unit(&mut pairs.heads[mover].first, live, dead);
                    pairs.heads[mover].query.weights[dead] = [0.0; _];
                }
            }
            for (dead, live) in self.twins(1, positions) {
                copy_unit(&mut head.second, live, dead);
                head.value_weights[dead] = 0.0;
                for weights in network.risks.iter_mut().flat_map(|risks| &mut risks[mover].weights) {
                    weights[dead] = 0.0;
                }
                network.draws.iter_mut().for_each(|draws| draws[mover].weights[dead] = 0.0);
            }
        }
    }
}

fn copy_unit<const IN: usize>(layer: &mut Dense<IN, HIDDEN>, from: usize, to: usize) {
    layer.weights.iter_mut().chain([&mut layer.biases]).for_each(|row| row[to] = row[from]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::board::tests::random_positions;
    use crate::eval::{Evaluator, Kernels, Network, Weights};
    use crate::game::Rule;

    #[test]
    fn a_revived_unit_is_a_live_ones_twin_and_changes_no_output() {
        let (mut dead, mut firings) = (NetworkFile::built_in(Rule::Freestyle), Firings([[90; HIDDEN]; 2]));
        for head in dead.cells.heads.iter_mut() {
            head.first.weights.iter_mut().for_each(|row| row[3] = 0.0);
            head.second.weights.iter_mut().for_each(|row| row[5] = 0.0);
            (head.first.biases[3], head.second.biases[5]) = (-20.0, -1.0);
        }
        for head in dead.pairs.as_mut().unwrap().heads.iter_mut() {
            head.first.weights.iter_mut().for_each(|row| row[3] = 0.0);
        }
        (firings.0[0][3], firings.0[1][5], firings.0[0][9], firings.0[1][2]) = (0, 0, 50, 50);
        let mut revived = dead.clone();
        firings.revive(&mut revived, 100);
        let head = &revived.cells.heads[1];
        assert!(
            head.first.weights.iter().all(|row| row[3] == row[9]) && head.second.biases[5] == head.second.biases[2]
        );

        let networks =
            [dead, revived].map(|file| Weights::Network(Network::from_bytes(&file.to_bytes()).unwrap().into()));
        for board in random_positions(4, 20).map(|position| Board::new(&position)) {
            let [before, after] = networks.clone().map(|weights| {
                let (mut evaluator, mut moves, mut logits) =
                    (Evaluator::new(weights, Kernels::detect()), vec![], vec![]);
                board.add_free_squares(&mut moves);
                evaluator.policy(&board, &moves, &mut logits);
                (evaluator.outlook(&board), logits)
            });
            assert_eq!(before, after);
        }
    }
}
