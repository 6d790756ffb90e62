//! The game on the board, as one role sees it.

use serde::Serialize;

use super::board::BoardView;
use super::scene::Scene;
use crate::app::play::{Game, GameVerdict, Hint, Invitation};
use crate::app::request::TurnId;
use crate::app::role::Role;
use crate::app::setup::{Hand, Mode, Player, Setup};
use crate::app::wire::{Act, Cell, Side, cells};
use crate::game::Point;
use crate::game::opening::{Opening, Step};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Play"))]
pub(super) struct PlayView<'a> {
    id: u64,
    turn: TurnId,
    setup: &'a Setup,
    board: BoardView,
    players: [PlayerView; 2],
    actor: Player,
    /// Whether this page may act now.
    my_turn: bool,
    paused: bool,
    verdict: Option<GameVerdict>,
    /// What the opening rule asks, while it lasts.
    ask: Option<Ask>,
    /// The opening's latest decision, and who took it.
    decision: Option<(Player, Act)>,
    offers: Vec<Cell>,
    hint: Option<Act>,
    seeking_hint: bool,
    clock_runs: bool,
    turn_ms: u128,
    can_undo: bool,
    can_redo: bool,
    can_claim: bool,
    undos_left: Option<u32>,
    undo_asked_by: Option<Hand>,
    tally: [usize; 3],
    /// For the host's eyes only.
    invitation: Option<&'a Invitation>,
    guest_url: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayerView {
    hand: Hand,
    color: Side,
    used_ms: u128,
    present: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Ask {
    /// The zone is given by two corners.
    Place {
        zone: Option<[Cell; 2]>,
    },
    Choose {
        choices: Vec<Act>,
    },
    Declare {
        choices: Vec<Act>,
    },
    Offer {
        due: usize,
    },
    Keep,
}

impl<'a> PlayView<'a> {
    pub(super) fn of(scene: &Scene<'a>, role: Role) -> Self {
        let (play, game) = (scene.play, scene.play.game());
        let (course, sheet) = (&game.course, &game.sheet);
        let moves: Vec<Point> = course.position.stones().iter().map(|&(point, _)| point).collect();
        let my_turn = game.awaited().is_some() && game.awaited() == role.hand();
        Self {
            id: play.current,
            turn: game.turn(),
            setup: &sheet.setup,
            board: BoardView::of(&course.position, &moves, course.outcome.as_ref()),
            players: [0, 1].map(|player| PlayerView::of(scene, game, player)),
            actor: course.actor(),
            my_turn,
            paused: sheet.paused,
            verdict: game.verdict(),
            ask: Ask::of(&course.opening),
            decision: game.last_decision(),
            offers: cells(course.opening.offers()),
            hint: if let Hint::Found(act) = play.hint { Some(act) } else { None },
            seeking_hint: play.hint == Hint::Sought,
            clock_runs: sheet.clock.running.is_some(),
            turn_ms: sheet.setup.move_ms.map_or(0, |_| sheet.clock.turn.as_millis()),
            can_undo: role.hand().is_some_and(|hand| game.undo_target(hand).is_ok()),
            can_redo: game.can_redo(),
            can_claim: my_turn && course.is_open_to_claim(),
            undos_left: game.undos_left(),
            undo_asked_by: play.undo_asked_by,
            tally: play.tally(scene.profile.tally_since),
            invitation: sheet.invitation.as_ref().filter(|_| role == Role::Host),
            guest_url: scene.guest_url,
        }
    }
}

impl PlayerView {
    fn of(scene: &Scene, game: &Game, player: Player) -> Self {
        let hand = game.mode().hands()[player];
        let present = if hand == Hand::Guest { scene.guest_present } else { scene.host_present };
        Self {
            hand,
            color: game.course.color_of(player).into(),
            used_ms: game.sheet.clock.game[player].as_millis(),
            present: present || game.mode() != Mode::Devices,
        }
    }
}

impl Ask {
    fn of(opening: &Opening) -> Option<Self> {
        let choices = || opening.legal_actions().into_iter().map(Act::from).collect();
        let size = opening.position().size();
        let corner = |steps: i32| size.step(size.centre(), (1, 1), steps).map(Cell::from);
        let zone = |reach: u8| Some([corner(-i32::from(reach))?, corner(reach.into())?]);
        Some(match opening.step() {
            Step::Place { within } => Self::Place { zone: within.and_then(zone) },
            Step::ChooseColor { .. } => Self::Choose { choices: choices() },
            Step::Declare { .. } => Self::Declare { choices: choices() },
            Step::Offer => Self::Offer { due: opening.offers_due() },
            Step::Keep => Self::Keep,
            Step::Done => return None,
        })
    }
}
