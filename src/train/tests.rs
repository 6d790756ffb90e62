use std::fs;
use std::path::Path;

use indicatif::ProgressBar;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::factors::Factors;
use super::model::{Model, Pass};
use super::samples::Example;
use super::*;
use crate::board::Board;
use crate::board::tests::random_positions;
use crate::eval::network_file::NetworkFile;
use crate::eval::{Evaluator, Kernels, LOGIT, Score, Weights};
use crate::game::{Rule, Size};

fn selfplay(folder: &Path, games: u64, shard: &str) -> Vec<games::Game> {
    let (rule, size, shard) = (Rule::Freestyle, Size::new(9, 9).unwrap(), shard.parse().unwrap());
    let run = SelfPlay { rule, size, games, nodes: 40, seed: 3, shard, weights: None, folder: folder.into() };
    let mut games = games::read_all(&[run.run(&ProgressBar::hidden()).unwrap().file]).unwrap();
    games.sort_by_key(|game| game.number);
    games
}

fn example(board: &mut Board) -> Example {
    let (mut example, mut moves) = (Example::default(), Vec::new());
    board.add_candidates(&mut moves);
    example.fill(board, 0.8, moves.first().copied());
    example
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    const POLICY_WEIGHT: f64 = 0.5;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let examples: Vec<_> = random_positions(1, 12).map(|position| example(&mut Board::new(&position))).collect();
    for is_symmetric in [true, false] {
        let factors = Factors::new(None, is_symmetric);
        let mut weights = factors.first_weights(None, &mut rng);
        weights.iter_mut().for_each(|weight| *weight += rng.random_range(-0.02..0.02));
        let (mut model, mut gradient, mut pass) = (Model::zero(), Model::zero(), Pass::default());
        let mut loss = |weights: &[f32], gradient: &mut Model| {
            factors.expand(weights, false, &mut model);
            let mut of_example = |example| {
                let losses = model.forward(example, &mut pass);
                model.backward(example, &mut pass, POLICY_WEIGHT as f32, gradient);
                losses.value() + POLICY_WEIGHT * losses.policy()
            };
            examples.iter().map(&mut of_example).sum::<f64>()
        };
        let mut slopes = vec![0.0; weights.len()];
        loss(&weights, &mut gradient);
        factors.drain(&mut gradient, &mut slopes);

        let [shared, own] = factors.sections();
        for section in [0..2080, 2080..3169, 3169..5281, 5281..shared, shared..own, own..weights.len()] {
            let mut steep: Vec<_> = section.filter(|&index| slopes[index].abs() > 2e-3).collect();
            assert!(steep.len() >= 6);
            for _ in 0..6 {
                let index = steep.swap_remove(rng.random_range(0..steep.len()));
                let mut loss_at = |change: f32| {
                    let mut moved = weights.clone();
                    moved[index] += change;
                    loss(&moved, &mut gradient)
                };
                let (measured, derived) = ((loss_at(1e-3) - loss_at(-1e-3)) / 2e-3, f64::from(slopes[index]));
                assert!((measured - derived).abs() < 5e-4 + 0.05 * derived.abs(), "{index}: {measured}, {derived}");
            }
        }
    }
}

#[test]
fn the_trainer_computes_what_the_engine_does() {
    for position in random_positions(2, 28) {
        let (start, mut board) = (NetworkFile::built_in(position.rule()), Board::new(&position));
        let factors = Factors::new(Some(&start), position.rule() != Rule::Renju);
        let (mut model, mut pass) = (Model::zero(), Pass::default());
        factors.expand(&factors.first_weights(Some(&start), &mut ChaCha8Rng::seed_from_u64(0)), true, &mut model);
        assert!(model.to_weights() == start);

        let example = example(&mut board);
        model.forward(&example, &mut pass);
        let mut evaluator = Evaluator::new(Weights::built_in(position.rule()), Kernels::detect());
        let value = Score::estimate((pass.value_logit * Score::PER_LOGIT) as i32);
        assert!((evaluator.value(&board) - value).abs() <= 4);
        let mut logits = Vec::new();
        evaluator.policy(&board, &example.squares[..example.moves.len()], &mut logits);
        for (&fixed, float) in logits.iter().zip(&pass.move_logits) {
            assert!((fixed as f32 / LOGIT as f32 - float).abs() < 0.4, "{fixed}, {float}");
        }
    }
}

#[test]
fn shards_and_a_run_that_was_killed_give_the_same_games_as_one_run() {
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let whole = selfplay(folders[0].path(), 8, "1/1");
    assert_eq!(whole.len(), 8);
    let mut parts = [selfplay(folders[1].path(), 8, "1/2"), selfplay(folders[1].path(), 8, "2/2")].concat();
    parts.sort_by_key(|game| game.number);
    assert_eq!(parts, whole);

    selfplay(folders[2].path(), 5, "1/1");
    let file = folders[2].path().read_dir().unwrap().next().unwrap().unwrap().path();
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 7]).unwrap();
    assert_eq!(selfplay(folders[2].path(), 8, "1/1"), whole);
}

#[test]
fn stored_games_open_and_any_damaged_byte_is_reported() {
    let bytes = include_bytes!("../../tests/formats/selfplay-v1.games");
    let (games, sound) = games::parse(bytes).unwrap();
    assert_eq!((games.len(), games[0].rule, sound), (3, Rule::Renju, bytes.len()));
    for place in 0..bytes.len() {
        let mut damaged = bytes.to_vec();
        damaged[place] ^= 0x10;
        assert!(games::parse(&damaged).is_err(), "{place}");
    }
}

#[test]
fn training_lowers_the_loss_and_resumes_to_the_same_network() {
    let folder = tempfile::tempdir().unwrap();
    selfplay(folder.path(), 120, "1/1");
    let training = |name: &str, seed| {
        let (data, out) = (vec![folder.path().into()], folder.path().join(name));
        Training { data, start: None, out, epochs: 3, rate: 0.01, seed }
    };
    let run = |training: Training, last_epoch| {
        let mut losses = Vec::new();
        let result = training.run(&ProgressBar::hidden(), |event| {
            if let Event::Epoch { number, validation, .. } = event {
                losses.push(validation.policy());
                anyhow::ensure!(number != last_epoch, "killed");
            }
            Ok(())
        });
        result.map(|()| losses).map_err(|error| format!("{error:#}"))
    };
    let losses = run(training("whole.net", 1), 0).unwrap();
    assert!(losses[2] < losses[0], "{losses:?}");
    assert_eq!(run(training("resumed.net", 1), 1), Err("killed".into()));
    assert!(run(training("resumed.net", 2), 0).unwrap_err().contains("other games or settings"));
    assert_eq!(run(training("resumed.net", 1), 0).unwrap(), losses[1..]);
    let [whole, resumed] =
        ["whole.net", "resumed.net"].map(|name| crate::native::read_network(&folder.path().join(name)).unwrap());
    assert!(whole == resumed);
}
