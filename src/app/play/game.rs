//! One game: its acts, undo and redo, its clocks and its end.

use std::time::Duration;

use rand::{CryptoRng, Rng};
use serde::{Deserialize, Serialize};

use super::clock::GameClock;
use super::course::Course;
use crate::app::key::Key;
use crate::app::notice::Notice;
use crate::app::request::TurnId;
use crate::app::setup::{Hand, Mode, Player, Setup, Timeout};
use crate::app::store;
use crate::app::wire::{Act, reason};

/// All that a game's document holds. The rest follows from the acts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::app) struct Scoresheet {
    pub(in crate::app) setup: Setup,
    pub(super) opener: Player,
    pub(super) acts: Vec<Act>,
    /// What each undo took back, the latest last.
    pub(super) undone: Vec<Vec<Act>>,
    pub(super) undos_used: u32,
    pub(super) forfeit: Option<Forfeit>,
    pub(in crate::app) clock: GameClock,
    pub(in crate::app) paused: bool,
    pub(in crate::app) invitation: Option<Invitation>,
    /// Whether the link for the seat has been opened during this game.
    #[serde(default)]
    pub(super) guest_came: bool,
    /// When it was last played, in milliseconds since 1970.
    pub(in crate::app) played: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::app) struct Invitation {
    pub(in crate::app) seat: Key,
    pub(in crate::app) watch: Key,
}

/// A loss away from the board, which undo does not take back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Forfeit {
    Resigned(Player),
    OutOfTime(Player),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Verdict"))]
pub(in crate::app) struct GameVerdict {
    pub(in crate::app) winner: Option<Player>,
    pub(in crate::app) reason: &'static str,
}

#[derive(Clone, Debug)]
pub(in crate::app) struct Game {
    pub(in crate::app) sheet: Scoresheet,
    pub(in crate::app) course: Course,
}

impl Scoresheet {
    /// A game on two devices gets links that nobody has yet.
    pub(super) fn with_new_invitation(self, random: &mut impl CryptoRng) -> Self {
        let invite = || Invitation { seat: Key::random(random), watch: Key::random(random) };
        Self { invitation: (self.setup.mode == Mode::Devices).then(invite), guest_came: false, ..self }
    }

    /// The same for a game and its copy in a backup.
    pub(super) fn fingerprint(&self) -> String {
        store::encode(&(&self.setup, &self.acts, self.played))
    }
}

impl Game {
    pub(super) fn new(setup: Setup, date: u64, random: &mut impl CryptoRng) -> Result<Self, Notice> {
        let sheet = Scoresheet {
            opener: setup.first.unwrap_or_else(|| random.random_range(0..2)),
            setup,
            acts: Vec::new(),
            undone: Vec::new(),
            undos_used: 0,
            forfeit: None,
            clock: GameClock::default(),
            paused: false,
            invitation: None,
            guest_came: false,
            played: date,
        };
        Self::open(sheet.with_new_invitation(random))
    }

    pub(super) fn open(sheet: Scoresheet) -> Result<Self, Notice> {
        sheet.setup.check()?;
        let loser = sheet.forfeit.map(|(Forfeit::Resigned(loser) | Forfeit::OutOfTime(loser))| loser);
        if sheet.opener > 1 || loser > Some(1) {
            return Err(Notice::invalid("a game has only players 0 and 1"));
        }
        Ok(Self { course: Course::replay(&sheet.setup, sheet.opener, &sheet.acts)?, sheet })
    }

    pub(in crate::app) fn mode(&self) -> Mode {
        self.sheet.setup.mode
    }

    pub(in crate::app) fn has_begun(&self) -> bool {
        !self.sheet.acts.is_empty() || !self.sheet.undone.is_empty() || self.sheet.forfeit.is_some()
    }

    /// Whether it is over, or a person has moved in it.
    pub(super) fn was_played(&self) -> bool {
        let by_a_person = |&actor: &Player| self.mode().hands()[actor] != Hand::Engine;
        let undone_by_a_person = !self.sheet.undone.is_empty() && self.mode() != Mode::Engines;
        self.verdict().is_some() || undone_by_a_person || self.course.actors.iter().any(by_a_person)
    }

    /// Whether anyone may want it back: it was played or watched, or its links may have been sent.
    pub(in crate::app) fn is_worth_keeping(&self) -> bool {
        self.was_played() || self.sheet.invitation.is_some() || self.mode() == Mode::Engines && self.has_begun()
    }

    pub(in crate::app) fn guest_has_come(&self) -> bool {
        self.sheet.guest_came
    }

    pub(in crate::app) fn verdict(&self) -> Option<GameVerdict> {
        let (winner, reason) = match (self.sheet.forfeit, &self.course.outcome) {
            (Some(Forfeit::Resigned(loser)), _) => (Some(1 - loser), "resigned"),
            (Some(Forfeit::OutOfTime(loser)), _) => (Some(1 - loser), "time"),
            (None, outcome) => {
                let outcome = outcome.as_ref()?;
                (outcome.winner().map(|color| self.course.holder(color)), reason(outcome))
            }
        };
        Some(GameVerdict { winner, reason })
    }

    /// Whose hand the game waits for, unless it is over or paused.
    pub(in crate::app) fn awaited(&self) -> Option<Hand> {
        (self.verdict().is_none() && !self.sheet.paused).then(|| self.mode().hands()[self.course.actor()])
    }

    /// The players that a hand stands for, the one to move first.
    pub(super) fn players_of(&self, hand: Hand) -> impl Iterator<Item = Player> {
        let actor = self.course.actor();
        [actor, 1 - actor].into_iter().filter(move |&player| self.mode().hands()[player] == hand)
    }

    pub(in crate::app) fn turn(&self) -> TurnId {
        TurnId(self.sheet.acts.len(), self.sheet.undos_used)
    }

    /// The latest decision in the opening and who took it, until the other player has acted.
    pub(in crate::app) fn last_decision(&self) -> Option<(Player, Act)> {
        let acts = self.course.actors.iter().copied().zip(self.sheet.acts.iter().copied()).rev();
        let latest = *self.course.actors.last()?;
        acts.take_while(|&(actor, _)| actor == latest).find(|&(_, act)| act.point().is_none() && act != Act::Claim)
    }

    pub(super) fn check_turn(&self, hand: Hand) -> Result<(), Notice> {
        match self.awaited() {
            Some(awaited) if awaited == hand => Ok(()),
            Some(_) => Err(Notice::NotYourTurn),
            None if self.verdict().is_some() => Err(Notice::GameOver),
            None => Err(Notice::Paused),
        }
    }

    pub(super) fn act(&mut self, act: Act) -> Result<(), Notice> {
        self.course.apply(act)?;
        self.sheet.acts.push(act);
        self.sheet.undone.clear();
        self.sheet.clock.end_turn();
        Ok(())
    }

    pub(super) fn forfeit(&mut self, forfeit: Forfeit) -> Result<(), Notice> {
        if self.verdict().is_some() {
            return Err(Notice::GameOver);
        }
        self.sheet.forfeit = Some(forfeit);
        self.sheet.clock.end_turn();
        Ok(())
    }

    pub(super) fn pause(&mut self, paused: bool) -> Result<(), Notice> {
        if self.verdict().is_some() {
            return Err(Notice::GameOver);
        }
        self.sheet.paused = paused;
        Ok(())
    }

    pub(in crate::app) fn undos_left(&self) -> Option<u32> {
        self.sheet.setup.undos.map(|allowed| allowed.saturating_sub(self.sheet.undos_used))
    }

    /// How many acts would stay if this hand undid its last one, and with it any reply.
    pub(in crate::app) fn undo_target(&self, hand: Hand) -> Result<usize, Notice> {
        if self.sheet.forfeit.is_some() {
            return Err(Notice::GameOver);
        }
        if self.undos_left() == Some(0) {
            return Err(Notice::NoUndosLeft);
        }
        let is_own = |&actor: &Player| self.mode() == Mode::Engines || self.mode().hands()[actor] == hand;
        self.course.actors.iter().rposition(is_own).ok_or(Notice::NothingToUndo)
    }

    pub(super) fn undo(&mut self, hand: Hand) -> Result<(), Notice> {
        let kept = self.undo_target(hand)?;
        self.course = Course::replay(&self.sheet.setup, self.sheet.opener, &self.sheet.acts[..kept])?;
        self.sheet.undone.push(self.sheet.acts.split_off(kept));
        self.sheet.undos_used = self.sheet.undos_used.saturating_add(1);
        // Two engines would play the move again at once.
        self.sheet.paused |= self.mode() == Mode::Engines;
        self.sheet.clock.end_turn();
        Ok(())
    }

    /// On two devices a redo would make the other player's move for them.
    pub(in crate::app) fn can_redo(&self) -> bool {
        !self.sheet.undone.is_empty() && self.sheet.forfeit.is_none() && self.mode() != Mode::Devices
    }

    pub(super) fn redo(&mut self) -> Result<(), Notice> {
        let undone = self.sheet.undone.last().filter(|_| self.can_redo()).ok_or(Notice::NothingToUndo)?;
        let acts = [&self.sheet.acts[..], undone].concat();
        self.course = Course::replay(&self.sheet.setup, self.sheet.opener, &acts)?;
        self.sheet.acts = acts;
        self.sheet.undone.pop();
        self.sheet.clock.end_turn();
        Ok(())
    }

    pub(super) fn move_time_left(&self) -> Option<Duration> {
        Some(self.sheet.setup.move_time()?.saturating_sub(self.sheet.clock.turn))
    }

    pub(super) fn game_time_left(&self) -> Option<Duration> {
        Some(self.sheet.setup.game_time()?.saturating_sub(self.sheet.clock.game[self.course.actor()]))
    }

    /// How long until a running clock is out of time.
    pub(in crate::app) fn time_to_flag(&self) -> Option<Duration> {
        self.sheet.clock.running?;
        self.move_time_left().into_iter().chain(self.game_time_left()).min()
    }

    /// Ends the turn or the game of a player who is out of time, and whose pointer was last at this place.
    pub(super) fn flag(&mut self, pointer: [f32; 2]) -> Result<(), Notice> {
        let plays_on = self.sheet.setup.timeout == Timeout::Place && self.game_time_left() != Some(Duration::ZERO);
        match self.course.default_act(pointer).filter(|_| plays_on) {
            Some(act) => self.act(act),
            None => self.forfeit(Forfeit::OutOfTime(self.course.actor())),
        }
    }
}
