use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::network_file::NetworkFile;
use super::*;
use crate::board::tests::random_positions;
use crate::game::{Point, Position, Rule, Size, Stone};

fn outputs(evaluator: &mut Evaluator, board: &Board) -> (Outlook, Vec<i32>) {
    let (mut moves, mut logits) = (Vec::new(), Vec::new());
    board.add_free_squares(&mut moves);
    evaluator.policy(board, &moves, &mut logits);
    (evaluator.outlook(board), logits)
}

#[test]
fn following_a_board_agrees_with_starting_afresh_on_the_portable_path() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for (index, position) in random_positions(5, 42).enumerate() {
        let weights = if index % 3 == 0 { Weights::Patterns } else { Weights::built_in(position.rule()) };
        let (mut board, mut follower) = (Board::new(&position), Evaluator::new(weights.clone(), Kernels::detect()));
        for _ in 0..60 {
            let mut free = Vec::new();
            board.add_free_squares(&mut free);
            match free.choose(&mut rng) {
                _ if board.turns() > 0 && rng.random_bool(0.45) => board.unmake(),
                Some(&square) => board.make(square),
                None => {}
            }
            if rng.random_bool(0.5) {
                let afresh = outputs(&mut Evaluator::new(weights.clone(), Kernels::PORTABLE), &board);
                assert_eq!(outputs(&mut follower, &board), afresh);
            }
        }
    }
}

#[test]
fn a_longer_reach_gives_more_moves_their_full_logit() {
    let mut totals = [0; 3];
    for position in random_positions(9, 30) {
        let (board, mut moves) = (Board::new(&position), Vec::new());
        board.add_candidates(&mut moves);
        let mut evaluator = Evaluator::new(Weights::built_in(position.rule()), Kernels::detect());
        let [near, far, full] = [2 * LOGIT, 6 * LOGIT, i32::MAX].map(|reach| {
            let mut logits = Vec::new();
            evaluator.advised_policy(&board, &moves, &Advice { bonuses: &[0; _], reach, by_cell: |_| 0 }, &mut logits);
            logits
        });
        for ((near, far), full) in near.into_iter().zip(far).zip(full) {
            assert!(far == full || far == near, "{near}, {far}, {full}");
            totals = [totals[0] + usize::from(near == full), totals[1] + usize::from(far == full), totals[2] + 1];
        }
    }
    assert!(0 < totals[0] && totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
}

#[test]
fn a_mirror_image_has_the_same_value() {
    for position in random_positions(6, 70) {
        let (size, rule) = (position.size(), position.rule());
        let mut mirrored = Position::new(size, rule);
        for &(point, stone) in position.stones() {
            mirrored.put(Point::new(size.width() as u8 - 1 - point.x, point.y), stone).unwrap();
        }
        mirrored.set_to_move(position.to_move());
        let value = |position| Evaluator::new(Weights::built_in(rule), Kernels::detect()).value(&Board::new(position));
        assert_eq!(value(&position), value(&mirrored));
    }
}

#[test]
fn only_renju_tells_the_colours_apart() {
    let mut rules_that_do = Vec::new();
    for position in random_positions(7, 70) {
        let mut swapped = Position::new(position.size(), position.rule());
        for &(point, stone) in position.stones() {
            swapped
                .put(point, if let Stone::Live(color) = stone { Stone::Live(color.opponent()) } else { stone })
                .unwrap();
        }
        swapped.set_to_move(position.to_move().opponent());
        let mut evaluator = Evaluator::new(Weights::built_in(position.rule()), Kernels::detect());
        if outputs(&mut evaluator, &Board::new(&position)) != outputs(&mut evaluator, &Board::new(&swapped)) {
            rules_that_do.push(position.rule());
        }
    }
    rules_that_do.dedup();
    assert_eq!(rules_that_do, [Rule::Renju]);
}

#[test]
fn a_network_file_comes_back_whole_or_is_refused_with_the_cause() {
    for rule in Rule::ALL {
        let weights = NetworkFile::built_in(rule);
        assert!(NetworkFile::from_bytes(&weights.to_bytes()).unwrap() == weights);
        assert_eq!(Weights::built_in(rule).checksum(), crc32fast::hash(&weights.to_bytes()[20..]));
    }
    let bytes = NetworkFile::built_in(Rule::Freestyle).to_bytes();
    let changed = |place: usize| [&bytes[..place], &[bytes[place] ^ 1], &bytes[place + 1..]].concat();
    let wider = [&[64][..], &bytes[21..]].concat();
    for (broken, cause) in [
        ([&bytes[..16], &crc32fast::hash(&wider).to_le_bytes(), &wider].concat(), "architecture"),
        (Vec::new(), "not a Fivefold network"),
        ([&bytes[..12], &[5], &bytes[13..]].concat(), "format version 5"),
        (changed(5_000), "checksum"),
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        ([&bytes[..], &[0]].concat(), "too long"),
    ] {
        let error = NetworkFile::from_bytes(&broken).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The numbers also hold the meaning of each row, which the checksum does not.
#[test]
fn stored_networks_open_and_judge_as_they_did() {
    let judged = |bytes: &[u8]| {
        let weights = NetworkFile::from_bytes(bytes).unwrap();
        assert!(weights.to_bytes() == bytes);
        let mut evaluator =
            Evaluator::new(Weights::Network(Network::from_bytes(bytes).unwrap().into()), Kernels::detect());
        let mut position = Position::new(Size::square(15).unwrap(), Rule::Renju);
        [(7, 7), (8, 6), (9, 8), (6, 8), (8, 8)].map(|(x, y)| {
            position.play(Point::new(x, y)).unwrap();
            let (Outlook { value, risk }, logits) = outputs(&mut evaluator, &Board::new(&position));
            ((value.points(), logits.into_iter().max().unwrap()), (risk.fall, risk.rise))
        })
    };
    let without_risk = |judgements: [_; 5]| judgements.map(|judgement| (judgement, (0, 0)));
    let first = judged(include_bytes!("../../tests/formats/network-v1.net"));
    assert_eq!(first, without_risk([(-186, 2025), (308, 5572), (-266, 6110), (496, 7329), (-424, 8440)]));
    let second = judged(include_bytes!("../../tests/formats/network-v2.net"));
    assert_eq!(second, without_risk([(-197, 3339), (267, 7304), (-280, 8797), (458, 8956), (-350, 13646)]));
    let third = judged(include_bytes!("../../tests/formats/network-v3.net"));
    assert_eq!(third.map(|both| both.0), [(-155, 6987), (237, 11365), (-272, 11612), (507, 11677), (-347, 16119)]);
    assert_eq!(third.map(|both| both.1), [(-2, -3), (-3, -1), (-1, -2), (-3, 1), (1, -2)]);
    let fourth = judged(include_bytes!("../../tests/formats/network-v4.net"));
    assert_eq!(fourth.map(|both| both.0), [(-158, 6411), (224, 11450), (-271, 10793), (534, 12756), (-376, 17332)]);
    assert_eq!(fourth.map(|both| both.1), [(-1, -2), (-3, -2), (0, -1), (-3, 1), (1, -2)]);
}

#[test]
fn only_a_stored_network_of_version_4_knows_a_draw() {
    let board = Board::new(&Position::from_moves(Size::default(), Rule::Renju, "h8 i7 j9").unwrap());
    let draw_rate = |bytes: &[u8]| {
        let weights = Weights::Network(Network::from_bytes(bytes).unwrap().into());
        Evaluator::new(weights, Kernels::detect()).draw_rate(&board).map(|rate| (1000.0 * rate).round())
    };
    assert_eq!(draw_rate(include_bytes!("../../tests/formats/network-v3.net")), None);
    assert_eq!(draw_rate(include_bytes!("../../tests/formats/network-v4.net")), Some(51.0));
}

#[test]
fn the_pair_layer_follows_a_line_too_long_for_its_log() {
    let (mut rng, weights) = (ChaCha8Rng::seed_from_u64(8), Weights::built_in(Rule::Freestyle));
    let mut board = Board::new(&Position::new(Size::square(32).unwrap(), Rule::Freestyle));
    let (mut follower, mut free) = (Evaluator::new(weights.clone(), Kernels::detect()), Vec::new());
    board.add_free_squares(&mut free);
    free.shuffle(&mut rng);
    for (step, square) in free[..400].iter().map(Some).chain([None; 400]).enumerate() {
        match square {
            Some(&square) => board.make(square),
            None => board.unmake(),
        }
        follower.value(&board);
        if step % 50 == 25 {
            let afresh = outputs(&mut Evaluator::new(weights.clone(), Kernels::detect()), &board);
            assert_eq!(outputs(&mut follower, &board), afresh);
        }
    }
}
