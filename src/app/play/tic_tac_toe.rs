//! Perfect tic-tac-toe, by searching to the end of the game with the referee.

use crate::game::{Point, Position};

/// More than any win is worth.
const BOUND: i32 = 100;

/// Every move that wins soonest, or else draws, or else loses last.
pub(super) fn best_moves(position: &Position) -> Vec<Point> {
    let mut trial = position.clone();
    let worths: Vec<_> = position.free_points().map(|point| (point, worth(&mut trial, point, -BOUND, BOUND))).collect();
    let best = worths.iter().map(|&(_, worth)| worth).max();
    worths.into_iter().filter(|&(_, worth)| Some(worth) == best).map(|(point, _)| point).collect()
}

/// A move's worth to its player, exact between the two bounds.
fn worth(position: &mut Position, point: Point, floor: i32, mut ceiling: i32) -> i32 {
    let free: Vec<Point> = position.free_points().collect();
    if let Some(outcome) = position.outcome_of(point) {
        return outcome.winner().map_or(0, |_| free.len() as i32);
    }
    position.play(point).expect("the cell is free");
    for &reply in free.iter().filter(|&&reply| reply != point) {
        ceiling = ceiling.min(-worth(position, reply, -ceiling, -floor));
        if ceiling <= floor {
            break;
        }
    }
    position.undo();
    ceiling
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Color;

    /// Follows every move that the engine might choose and every reply; returns the games that it won and drew.
    fn play_out(position: &mut Position, engine: Color) -> (u32, u32) {
        let moves = if position.to_move() == engine { best_moves(position) } else { position.free_points().collect() };
        assert!(!moves.is_empty());
        let results = moves.into_iter().map(|point| match position.outcome_of(point).map(|outcome| outcome.winner()) {
            Some(Some(winner)) => {
                assert_eq!(winner, engine, "lost {:?} to {point}", position.stones());
                (1, 0)
            }
            Some(None) => (0, 1),
            None => {
                position.play(point).unwrap();
                let results = play_out(position, engine);
                position.undo();
                results
            }
        });
        results.fold((0, 0), |sum, games| (sum.0 + games.0, sum.1 + games.1))
    }

    #[test]
    fn the_engine_loses_no_game_in_the_whole_tree() {
        for engine in Color::BOTH {
            let (won, drawn) = play_out(&mut Position::tic_tac_toe(), engine);
            assert!(won > 0 && drawn > 0);
        }
    }

    #[test]
    fn a_corner_is_answered_in_the_centre() {
        let mut position = Position::tic_tac_toe();
        position.play(Point::new(0, 0)).unwrap();
        assert_eq!(best_moves(&position), [Point::new(1, 1)]);
    }
}
