//! Self-play games as plain positions, for a trainer other than ours.

use std::io::Read;

use anyhow::Result;

use super::game::Game;
use super::games_file;
use crate::game::{Point, Position};

/// A position at which a move was searched, and what the search found.
pub(crate) struct LabelledPosition<'a> {
    pub(crate) position: &'a Position,
    pub(crate) best: Point,
    /// The mover's.
    pub(crate) win_rate: f64,
    /// The game's place in its run.
    pub(crate) game: u64,
}

/// Hands over each position of a file until `visit` fails. Gives a note if the file is damaged.
pub(crate) fn read_labelled(
    file: impl Read,
    mut visit: impl FnMut(LabelledPosition) -> Result<()>,
) -> Result<Option<String>> {
    let mut outcome = Ok(());
    let damage = games_file::scan(file, |_, framed| {
        if outcome.is_ok() {
            outcome = replay(&framed.game, &mut visit);
        }
    })?;
    outcome.map(|()| (damage.bytes > 0).then(|| damage.to_string()))
}

fn replay(game: &Game, visit: &mut impl FnMut(LabelledPosition) -> Result<()>) -> Result<()> {
    for variation in &game.variations {
        let mut position = Position::new(game.size, game.rule);
        variation.opening.iter().try_for_each(|square| position.play(square.point()))?;
        for step in &variation.steps {
            let (best, win_rate) = (step.best.point(), step.score.win_rate());
            anyhow::ensure!(position.is_free(best), "game {} has a best move that is not on a free cell", game.number);
            visit(LabelledPosition { position: &position, best, win_rate, game: game.number })?;
            position.play(step.played.point())?;
        }
    }
    Ok(())
}
