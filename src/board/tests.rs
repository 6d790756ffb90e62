//! Seeded property tests that hold the fast board to the referee.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// Crowded positions with no five, under every rule, on assorted sizes, some with dead stones.
pub(crate) fn random_positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(move |index| {
        let rule = [Rule::Renju, Rule::Renju].into_iter().chain(Rule::ALL).cycle().nth(index % 7).unwrap();
        let (width, height) = *[(5, 5), (7, 9), (9, 9), (11, 8), (15, 15), (32, 6), (6, 32)].choose(&mut rng).unwrap();
        let mut position = Position::new(Size::new(width, height).unwrap(), rule);
        let centre = *position.free_points().collect::<Vec<_>>().choose(&mut rng).unwrap();
        let area: Vec<_> = position.free_points().filter(|point| point.distance(centre) <= 5).collect();
        let black_share = rng.random_range(0.3..0.8);
        for _ in 0..rng.random_range(0..area.len() * 2 / 3) {
            let point = *area.choose(&mut rng).unwrap();
            let color = if rng.random_bool(black_share) { Color::Black } else { Color::White };
            if index % 5 == 0 && rng.random_bool(0.05) {
                position.put(point, Stone::Dead).ok();
            } else if position.winning_line(point, color).is_none() {
                position.place(point, color).ok();
            }
        }
        position.set_to_move(*Color::BOTH.choose(&mut rng).unwrap());
        position
    })
}

fn near_points(position: &Position) -> Vec<Point> {
    let is_near = |point: &Point| position.stones().iter().any(|(stone, _)| stone.distance(*point) <= 2);
    position.free_points().filter(is_near).collect()
}

/// The free cells with at least `count` stones of `color` within four cells on one line.
fn supported(position: &Position, color: Color, count: u8) -> Vec<Point> {
    let size = position.size();
    let mut support = vec![[0; 4]; Square::COUNT];
    for &(stone, _) in position.stones().iter().filter(|(_, stone)| *stone == Stone::Live(color)) {
        for (line, direction) in DIRECTIONS.into_iter().enumerate() {
            for point in (-4..=4).filter_map(|steps| size.step(stone, direction, steps)) {
                support[Square::from(point).index()][line] += 1;
            }
        }
    }
    position.free_points().filter(|&point| support[Square::from(point).index()].iter().any(|&n| n >= count)).collect()
}

fn fives(position: &Position, color: Color) -> Vec<Point> {
    supported(position, color, 4).into_iter().filter(|&point| position.winning_line(point, color).is_some()).collect()
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(point).unwrap();
    next
}

/// By the referee alone: whether every legal reply loses within `plies`, the reply included.
fn is_lost(position: &Position, plies: usize) -> bool {
    let mover = position.to_move();
    let threats = fives(position, mover.opponent());
    let is_too_far =
        |reply: Point| threats.iter().any(|&five| Square::from(five).line_to(reply.into()).is_none() && five != reply);
    let mut replies = position.free_points().filter(|&reply| !is_too_far(reply) && position.is_legal(reply, mover));
    fives(position, mover).is_empty() && replies.all(|reply| wins(&after(position, reply), plies - 1))
}

/// By the referee alone: whether the mover makes five within `plies`, playing only fours.
fn wins(position: &Position, plies: usize) -> bool {
    let mover = position.to_move();
    !fives(position, mover).is_empty()
        || plies >= 3
            && supported(position, mover, 3).into_iter().filter(|&point| position.is_legal(point, mover)).any(|point| {
                let next = after(position, point);
                !fives(&next, mover).is_empty() && is_lost(&next, plies - 1)
            })
}

#[test]
fn fives_and_fouls_agree_with_the_referee() {
    let (mut wins, mut fouls, mut false_suspects) = (0, 0, 0);
    for position in random_positions(1, 3000) {
        let mut board = Board::new(&position);
        for point in position.free_points() {
            for color in Color::BOTH {
                let shape = board.cell(point.into()).shape(color);
                let (five, foul) = (position.winning_line(point, color).is_some(), !position.is_legal(point, color));
                assert_eq!(shape.rank() == Rank::Five, five, "{point} {color} {position:?}");
                assert_eq!(board.is_foul(point.into(), color), foul, "{point} {position:?}");
                wins += usize::from(five);
                fouls += usize::from(foul);
                false_suspects += usize::from(shape.is_suspect() && !foul);
            }
        }
    }
    assert!(wins > 300 && fouls > 300 && false_suspects > 10, "{wins} {fouls} {false_suspects}");
}

fn assert_same(board: &Board, expected: &Board) {
    let state = |board: &Board| {
        let mut candidates = Vec::new();
        board.add_candidates(&mut candidates);
        let free: Vec<_> = board
            .cells
            .iter()
            .filter(|cell| cell.is_free())
            .map(|cell| Cell { stamp: cell.stamp.min(1), ..*cell })
            .collect();
        (board.key, board.to_move, board.stones, candidates, free)
    };
    assert_eq!(state(board), state(expected));
    for color in Color::BOTH {
        for rank in Rank::ALL.into_iter().skip(1) {
            let cells = board.cells.iter().filter(|cell| cell.is_free() && cell.rank(color) == rank);
            assert!(board.ranked(color, rank).iter().eq(cells.map(Cell::square)));
        }
    }
}

#[test]
fn any_order_of_moves_and_undos_gives_the_same_board() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for mut position in random_positions(2, 150) {
        let mut board = Board::new(&position);
        let mut made = 0;
        for _ in 0..20 {
            let key = board.key();
            if made > 0 && rng.random_bool(0.4) {
                board.unmake();
                position.undo();
                made -= 1;
            } else if let Some(&point) = near_points(&position).choose(&mut rng) {
                let predicted = board.key_after(point.into());
                board.make(point.into());
                assert_eq!(board.key(), predicted);
                assert_ne!(board.key(), key);
                position.play(point).unwrap();
                made += 1;
            }
            let mut reversed = Position::new(position.size(), position.rule());
            position.stones().iter().rev().for_each(|&(point, stone)| reversed.put(point, stone).unwrap());
            reversed.set_to_move(position.to_move());
            assert_same(&board, &Board::new(&reversed));
        }
    }
}

#[test]
fn static_wins_are_wins() {
    let mut long_wins = 0;
    for position in random_positions(3, 1500) {
        if let Situation::Won { first, plies: plies @ 3.. } = Board::new(&position).situation() {
            assert!(position.is_legal(first.point(), position.to_move()));
            assert!(is_lost(&after(&position, first.point()), plies - 1), "{first:?} {position:?}");
            long_wins += usize::from(plies == 5);
        }
    }
    assert!(long_wins > 10, "{long_wins}");
}

#[test]
fn no_saving_defence_is_left_out() {
    let mut seen = [0; 7];
    for position in random_positions(4, 1200) {
        let (mut board, mut moves) = (Board::new(&position), Vec::new());
        let plies = match board.situation() {
            Situation::Won { .. } => continue,
            Situation::FacingFour => {
                moves.extend(board.blocks());
                2
            }
            Situation::Open => match board.defences(&mut moves) {
                Some(plies) => plies,
                None => continue,
            },
        };
        seen[plies] += 1;
        for point in position.free_points() {
            let listed = moves.iter().filter(|square| square.point() == point).count();
            let is_legal = position.is_legal(point, position.to_move());
            assert!(listed <= usize::from(is_legal), "{point} {position:?}");
            if is_legal && (listed == 0 || plies == 2) {
                assert_eq!(wins(&after(&position, point), plies - 1), listed == 0, "{point} {position:?}");
            }
        }
    }
    assert!(seen[2] > 50 && seen[4] > 50 && seen[6] > 10, "{seen:?}");
}

#[test]
fn a_board_moved_to_a_position_is_that_of_a_new_one() {
    let mut board = Board::new(&Position::new(Size::default(), Rule::Freestyle));
    for position in random_positions(9, 100) {
        let (mut shorter, mut recoloured) = (position.clone(), position.clone());
        if let Some(&(point, stone)) = position.stones().get(position.stones().len() / 2) {
            shorter.remove(point);
            recoloured.remove(point);
            let other = if stone == Stone::Live(Color::Black) { Color::White } else { Color::Black };
            recoloured.place(point, other).unwrap();
        }
        for position in [&position, &shorter, &recoloured, &position] {
            board = board.moved_to(position);
            assert_same(&board, &Board::new(position));
            assert_eq!(board.path_key(), Board::new(position).path_key());
        }
    }
}
