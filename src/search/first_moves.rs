//! Which moves the root considers.

use crate::board::{Board, Rank, Situation, Square};
use crate::game::Point;

/// The root looks further from the stones than the nodes below it do.
const ROOT_REACH: u8 = 3;

/// The first moves worth a search.
pub(super) enum FirstMoves {
    Legal(Vec<Square>),
    /// Black has only fouls left, of which this is one.
    Foul(Square),
}

/// The narrowest set of moves that holds every one worth playing and at least `wanted` of them, if there are so many.
/// None if no free cell is left.
pub(super) fn first_moves(board: &mut Board, excluded: &[Point], wanted: usize) -> Option<FirstMoves> {
    let mut free = Vec::new();
    board.add_free_squares(&mut free);
    let mut is_excluded = [false; Square::COUNT];
    for &point in excluded.iter().filter(|&&point| board.size().contains(point)) {
        is_excluded[Square::from(point).index()] = true;
    }
    free.retain(|square| !is_excluded[square.index()]);
    let any = *free.first()?;
    board.retain_legal(&mut free);

    let mut moves = Vec::new();
    for mut tier in [urgent_moves(board), moves_near_stones(board, &free), free.clone()] {
        if moves.len() < wanted.max(1) {
            tier.retain(|square| free.binary_search(square).is_ok() && !moves.contains(square));
            moves.append(&mut tier);
        }
    }
    Some(if moves.is_empty() { FirstMoves::Foul(any) } else { FirstMoves::Legal(moves) })
}

/// Fives, or the answers to a threat. If no answer is left, standing in the threat's way still makes the opponent
/// find the other one.
fn urgent_moves(board: &mut Board) -> Vec<Square> {
    let (mover, mut moves) = (board.to_move(), Vec::new());
    let threats = match board.situation() {
        Situation::Won { plies: 1, .. } => return board.ranked(mover, Rank::Five).iter().collect(),
        Situation::Won { .. } => return moves,
        Situation::FacingFour => {
            moves.extend(board.blocks());
            Rank::Five
        }
        Situation::Open if board.defences(&mut moves).is_some() => Rank::OpenFour,
        Situation::Open => return moves,
    };
    if moves.is_empty() {
        moves.extend(board.ranked(mover.opponent(), threats).iter());
    }
    moves
}

/// On an empty board, the centre.
fn moves_near_stones(board: &Board, free: &[Square]) -> Vec<Square> {
    // A bit for each cell of a row, moved up by the reach so that none falls off the low end.
    let mut rows = [0_u64; 32];
    for Point { x, y } in (0..board.turns()).filter_map(|age| board.recent_move(age)).map(Square::point) {
        for row in rows.iter_mut().take((y + ROOT_REACH + 1).into()).skip(y.saturating_sub(ROOT_REACH).into()) {
            *row |= ((2 << (2 * ROOT_REACH)) - 1) << x;
        }
    }
    let is_near = |Point { x, y }| rows[usize::from(y)] >> (x + ROOT_REACH) & 1 == 1;
    let near: Vec<_> = free.iter().copied().filter(|square| is_near(square.point())).collect();
    if near.is_empty() { vec![board.size().centre().into()] } else { near }
}
