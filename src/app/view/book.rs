//! What the book knows of the position on the board.

use serde::Serialize;

use crate::app::wire::Cell;
use crate::book::{Book, BookMove, BookResult, Proven};
use crate::game::Position;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Book"))]
pub(super) struct BookView {
    /// Best first.
    moves: Vec<KnownMove>,
    comment: String,
    /// Why the book cannot be read.
    trouble: Option<String>,
}

/// Its worth is the mover's.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct KnownMove {
    cell: Cell,
    win_rate: Option<f64>,
    /// The page's word for the proven result, and the plies to it where they are known.
    proven: Option<(&'static str, Option<u16>)>,
    depth: Option<u32>,
    /// A person's label, or else mark.
    label: Option<String>,
    games: u32,
}

impl BookView {
    pub(super) fn of(book: &Book, position: &Position) -> Self {
        let read = || -> BookResult<Self> {
            let moves = book.moves(position)?.iter().map(KnownMove::of).collect();
            Ok(Self { moves, comment: book.entry(position)?.unwrap_or_default().comment, trouble: None })
        };
        read().unwrap_or_else(|error| Self { trouble: Some(error.to_string()), ..Self::default() })
    }
}

impl KnownMove {
    fn of(known: &BookMove) -> Self {
        let proven = known.proven().map(|proven| match proven {
            Proven::Win(plies) => ("win", plies),
            Proven::Loss(plies) => ("loss", plies),
            Proven::Draw => ("draw", None),
        });
        Self {
            cell: known.point.into(),
            win_rate: known.score().map(|score| score.win_rate()),
            proven,
            depth: known.depth(),
            label: known.label.clone().or_else(|| known.after.as_ref()?.tag.mark().map(String::from)),
            games: known.after.as_ref().map_or(0, |after| after.counts.games),
        }
    }
}
