//! The trainer's arithmetic, against finite differences and against the engine's.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{GAMES_V2, games_in};
use crate::board::Board;
use crate::board::tests::random_positions;
use crate::eval::network_file::NetworkFile;
use crate::eval::{Evaluator, Kernels, LOGIT, Network, Risk, Score, Weights};
use crate::game::{Point, Position, Rule, Size};
use crate::train::examples::{Boards, Examples};
use crate::train::factors::Factors;
use crate::train::game::Step;
use crate::train::losses::probability;
use crate::train::model::{Backward, Model, Pass};
use crate::train::risk;
use crate::train::targets::Target;

#[test]
fn the_gradient_agrees_with_finite_differences() {
    let (mut rng, mut examples) = (ChaCha8Rng::seed_from_u64(1), Examples::default());
    let games = games_in(GAMES_V2).0;
    let mut stretch = games[0].stretches().next().unwrap();
    stretch.steps = 0..6;
    examples.fill(&stretch, &mut Boards::default());
    assert!(examples.list.len() > 3);
    // Forced results, whose errors do not move with the value: the risk's gradient takes them as fixed.
    examples.list[3..].iter_mut().for_each(|example| example.win_probability = 1.0);
    examples.list[..3].iter_mut().for_each(|example| example.win_probability = 0.0);
    (examples.list[0].is_drawn, examples.list[3].has_vcf) = (true, true);
    for is_symmetric in [true, false] {
        let factors = Factors::new(None, is_symmetric);
        let mut weights = factors.first_weights(None, &mut rng);
        weights.iter_mut().for_each(|weight| *weight += rng.random_range(-0.02..0.02));
        let (mut model, mut gradient, mut pass) = (Model::zero(), Model::zero(), Pass::default());
        let mut loss = |weights: &[f32], gradient: &mut Model| {
            factors.expand(weights, false, &mut model);
            model.pass(&examples, &mut pass, Some(Backward { gradient, policy_weight: |_, _| 0.5 })).1
        };
        let mut derived = vec![0.0; weights.len()];
        loss(&weights, &mut gradient);
        factors.drain(&mut gradient, &mut derived);

        let [[heads, shared, own], [pair_heads, pair_shared, pair_own]] = factors.sections();
        let (layers, pair_query) = ([0..2080, 2080..3169, 3169..5281, 5281..heads.end], pair_heads.start + 544);
        let pair_layers = [pair_heads.start..pair_query, pair_query..pair_heads.end];
        for section in layers.into_iter().chain(pair_layers).chain([
            shared,
            own,
            pair_shared,
            pair_own,
            factors.risk_section(),
            factors.draw_section(),
        ]) {
            let mut steep: Vec<_> = section.clone().filter(|&index| derived[index].abs() > 2e-3).collect();
            assert!(steep.len() >= 6, "{section:?}");
            for _ in 0..6 {
                let index = steep.swap_remove(rng.random_range(0..steep.len()));
                let mut loss_at = |change: f32| {
                    let mut moved = weights.clone();
                    moved[index] += change;
                    loss(&moved, &mut gradient)
                };
                // A rectifier may switch within the step, and then only one side has the slope.
                let slopes = [-1e-3, 1e-3].map(|change| (loss_at(change) - loss_at(0.0)) / f64::from(change));
                let (derived, margin) = (f64::from(derived[index]), 1e-3 + 0.03 * f64::from(derived[index].abs()));
                let range = slopes[0].min(slopes[1]) - margin..slopes[0].max(slopes[1]) + margin;
                assert!(range.contains(&derived), "{index}: {slopes:?}, {derived}");
            }
        }
    }
}

#[test]
fn the_trainer_computes_what_the_engine_does() {
    let mut compared = 0;
    for position in random_positions(2, 60) {
        let (start, mut board) = (NetworkFile::built_in(position.rule()), Board::new(&position));
        let (mut examples, mut moves) = (Examples::default(), Vec::new());
        board.add_candidates(&mut moves);
        let Some(&best) = moves.first() else { continue };
        let step = Step { played: best, best, score: Score::DRAW, alternatives: Vec::new() };
        examples.clear(position.size());
        examples.add(&mut board, &Target::of_step(&step, 0.5, false));
        if examples.list.is_empty() {
            continue;
        }
        let factors = Factors::new(Some(&start), position.rule() != Rule::Renju);
        let (mut model, mut pass) = (Model::zero(), Pass::default());
        factors.expand(&factors.first_weights(Some(&start), &mut ChaCha8Rng::seed_from_u64(0)), true, &mut model);
        assert!(model.to_file() == start);
        model.pass(&examples, &mut pass, None);

        let mut evaluator = Evaluator::new(Weights::built_in(position.rule()), Kernels::detect());
        let value = Score::estimate((pass.value_logit * Score::PER_LOGIT) as i32);
        assert!((evaluator.value(&board) - value).abs() <= 4);
        let outputs = risk::outputs(&model.risks[board.to_move() as usize], &pass.second);
        let float = Risk::from_outputs(outputs.map(|output| (output * Score::PER_LOGIT) as i32));
        let fixed = evaluator.outlook(&board).risk;
        assert!((fixed.fall - float.fall).abs() <= 1 && (fixed.rise - float.rise).abs() <= 1, "{fixed:?}, {float:?}");
        let draw_rate = probability(model.draws[board.to_move() as usize].logit(&pass.second));
        assert!((evaluator.draw_rate(&board).unwrap() - f64::from(draw_rate)).abs() < 0.02);
        let mut logits = Vec::new();
        let squares: Vec<_> = examples.moves.iter().map(|choice| choice.square).collect();
        evaluator.policy(&board, &squares, &mut logits);
        for (&fixed, float) in logits.iter().zip(&pass.move_logits) {
            assert!((fixed as f32 / LOGIT as f32 - float).abs() < 0.4, "{fixed}, {float}");
        }
        compared += usize::from(!logits.is_empty());
    }
    assert!(compared >= 10, "{compared}");
}

#[test]
fn a_win_by_fours_teaches_only_the_policy() {
    let factors = Factors::new(Some(&NetworkFile::built_in(Rule::Freestyle)), true);
    let (mut model, rng) = (Model::zero(), &mut ChaCha8Rng::seed_from_u64(0));
    factors.expand(&factors.first_weights(Some(&NetworkFile::built_in(Rule::Freestyle)), rng), true, &mut model);
    // Black's e8 is a four, and then e7 is a double four, unless White has it. White's own fours rule out a plain win
    // by threes.
    for (last, teaches_value) in [("a15", false), ("e7", true)] {
        let moves = format!("b8 a8 c8 e12 d8 j7 e11 o1 e10 o3 g7 o2 h7 m15 i7 {last}");
        let position = Position::from_moves(Size::default(), Rule::Freestyle, &moves).unwrap();
        let (mut board, mut examples, mut gradient) = (Board::new(&position), Examples::default(), Model::zero());
        let best = Point::new(4, 7).into();
        let step = Step { played: best, best, score: Score::win_in(9), alternatives: Vec::new() };
        examples.clear(position.size());
        examples.add(&mut board, &Target::of_step(&step, 1.0, false));
        let backward = Backward { gradient: &mut gradient, policy_weight: |_, _| 1.0 };
        let losses = model.pass(&examples, &mut Pass::default(), Some(backward)).0;
        assert_eq!((losses.values, losses.policies), (teaches_value.into(), 1), "{last}");
        assert_eq!(gradient.cells.heads[0].value_bias != [0.0], teaches_value);
        assert_eq!(gradient.risks[0].biases != [0.0; 2], teaches_value);
    }
}

#[test]
fn a_new_pair_layer_changes_nothing_in_a_network_of_version_1() {
    let old = NetworkFile::from_bytes(include_bytes!("../../../tests/formats/network-v1.net")).unwrap();
    let (factors, mut model) = (Factors::new(Some(&old), false), Model::zero());
    factors.expand(&factors.first_weights(Some(&old), &mut ChaCha8Rng::seed_from_u64(0)), true, &mut model);
    let networks =
        [old, model.to_file()].map(|file| Weights::Network(Network::from_bytes(&file.to_bytes()).unwrap().into()));
    for position in random_positions(3, 10) {
        let values = networks.clone().map(|it| Evaluator::new(it, Kernels::detect()).value(&Board::new(&position)));
        assert_eq!(values[0], values[1]);
    }
}
