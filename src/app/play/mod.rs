//! Play: the game on the board, the requests that change it, and the archive of the others.

mod archive;
mod clock;
mod course;
mod game;
mod query;
mod record;
mod tally;
#[cfg(test)]
mod tests;
mod tic_tac_toe;

use std::collections::HashSet;
use std::time::Duration;

use rand::Rng;
use rand_chacha::ChaCha20Rng;

pub(super) use game::{Game, GameVerdict, Invitation, Scoresheet};
pub(super) use query::TurnQuery;

use super::notice::Notice;
use super::request::{Address, GameRequest, SeatRequest};
use super::setup::{Hand, Mode, Player, Setup};
use super::store::Store;
use super::wire::Act;
use crate::record::Record;
use archive::Archive;
use game::Forfeit;

/// Two engines take at least this long a move, so that people can follow them.
const WATCHABLE_PACE: Duration = Duration::from_millis(400);
/// The most that a killed host gives back to a player on the clock.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Play {
    pub(super) archive: Archive,
    /// The game on the board, which is always in the archive too.
    pub(super) current: u64,
    /// Rises with every change that makes a search of the game out of date.
    pub(super) revision: u64,
    pub(super) hint: Hint,
    /// Who is waiting for the other player to allow an undo.
    pub(super) undo_asked_by: Option<Hand>,
    /// Where the host's and the guest's pointers were last, in cells.
    pointers: Vec<(Hand, [f32; 2])>,
    /// The engine's answer, which waits until `delay` has run down.
    engine_move: Option<Vec<Act>>,
    delay: Duration,
    /// What the clock has run since it was saved.
    unsaved_time: Duration,
    /// In milliseconds since 1970.
    date: u64,
    random: ChaCha20Rng,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hint {
    None,
    Sought,
    Found(Act),
}

impl Play {
    pub(super) fn load(store: &mut Store, wanted: u64, date: u64, mut random: ChaCha20Rng) -> Self {
        let mut archive = Archive::load(store);
        let newest = archive.games().last().map(|(id, _)| id);
        let current = archive.get(wanted).map(|_| wanted).or(newest).unwrap_or_else(|| {
            archive.add(Game::new(Setup::default(), date, &mut random).expect("the default game is sound"))
        });
        Self {
            archive,
            current,
            revision: 0,
            hint: Hint::None,
            undo_asked_by: None,
            pointers: Vec::new(),
            engine_move: None,
            delay: Duration::ZERO,
            unsaved_time: Duration::ZERO,
            date,
            random,
        }
    }

    pub(super) fn game(&self) -> &Game {
        self.archive.get(self.current).expect("the game on the board is never removed")
    }

    /// The game will be saved again.
    fn game_mut(&mut self) -> &mut Game {
        self.unsaved_time = Duration::ZERO;
        self.archive.mark_changed(self.current);
        self.archive.get_mut(self.current).expect("the game on the board is never removed")
    }

    fn change(&mut self, change: impl FnOnce(&mut Game) -> Result<(), Notice>) -> Result<(), Notice> {
        change(self.game_mut())?;
        self.game_mut().sheet.played = self.date;
        self.revise();
        Ok(())
    }

    fn revise(&mut self) {
        (self.revision, self.hint, self.undo_asked_by, self.engine_move) = (self.revision + 1, Hint::None, None, None);
        let setup = &self.game().sheet.setup;
        let is_paced = setup.mode == Mode::Engines && setup.game_ms.is_none();
        self.delay = if is_paced { setup.think_time().min(WATCHABLE_PACE) } else { Duration::ZERO };
    }

    /// A request lapses with the game, and the turn, that it was made for.
    pub(super) fn check_address(&self, address: &Address) -> Result<(), Notice> {
        let stands = address.game == self.current && address.turn.is_none_or(|turn| turn == self.game().turn());
        if stands { Ok(()) } else { Err(Notice::Lapsed) }
    }

    /// What the host or the guest does as a player. `player` tells two people at one screen apart.
    pub(super) fn serve_seat(
        &mut self,
        hand: Hand,
        player: Option<Player>,
        request: SeatRequest,
    ) -> Result<(), Notice> {
        let game = self.game();
        match request {
            SeatRequest::Act(act) => game.check_turn(hand).and_then(|()| self.change(|game| game.act(act)))?,
            SeatRequest::Undo if game.mode() == Mode::Devices => {
                game.undo_target(hand)?;
                self.undo_asked_by.get_or_insert(hand);
            }
            SeatRequest::Undo => self.change(|game| game.undo(hand))?,
            SeatRequest::AllowUndo(_) if self.undo_asked_by.is_none() => return Err(Notice::Lapsed),
            SeatRequest::AllowUndo(allowed) => {
                let asker = self.undo_asked_by.take_if(|asker| *asker != hand).ok_or(Notice::NotAllowed)?;
                if allowed {
                    self.change(|game| game.undo(asker))?;
                }
            }
            SeatRequest::Resign => {
                let loser = game.players_of(hand).find(|&own| player.is_none_or(|named| named == own));
                let loser = loser.ok_or(Notice::NotAllowed)?;
                self.change(|game| game.forfeit(Forfeit::Resigned(loser)))?;
            }
            SeatRequest::Pointer(place) => {
                self.pointers.retain(|&(owner, _)| owner != hand);
                self.pointers.push((hand, place));
            }
        }
        Ok(())
    }

    /// What only the host may do.
    pub(super) fn serve_host(&mut self, request: GameRequest) -> Result<(), Notice> {
        let game = self.game();
        match request {
            GameRequest::Hint | GameRequest::Pause(_) if game.mode() == Mode::Devices => {
                return Err(Notice::NotAllowed);
            }
            GameRequest::Hint => {
                game.check_turn(Hand::Host)?;
                self.revise();
                self.hint = Hint::Sought;
            }
            GameRequest::Pause(paused) => self.change(|game| game.pause(paused))?,
            GameRequest::Redo => self.change(Game::redo)?,
            GameRequest::Start(setup) => self.start(setup, game.is_worth_keeping())?,
            GameRequest::Restart => {
                let invitation = game.sheet.invitation.clone();
                self.start(game.sheet.setup.clone(), game.was_played())?;
                self.game_mut().sheet.invitation = invitation;
            }
            GameRequest::Resume(id) => self.resume(id)?,
            GameRequest::Delete(id) if id == self.current => {
                // A new invitation would at once stand in the list again.
                let mode = if game.mode() == Mode::Devices { Mode::Engine } else { game.mode() };
                self.start(Setup { mode, ..game.sheet.setup.clone() }, false)?;
            }
            GameRequest::Delete(id) => self.archive.remove(id),
        }
        Ok(())
    }

    fn start(&mut self, setup: Setup, keeps_last: bool) -> Result<(), Notice> {
        self.archive.check_room(keeps_last.into())?;
        let id = self.archive.add(Game::new(setup, self.date, &mut self.random)?);
        self.put_on_board(id, keeps_last);
        Ok(())
    }

    fn resume(&mut self, id: u64) -> Result<(), Notice> {
        let goes_on = self.archive.get(id).ok_or(Notice::Lapsed)?.verdict().is_none();
        self.put_on_board(id, id == self.current || self.game().is_worth_keeping());
        if goes_on {
            self.game_mut().sheet.played = self.date;
        }
        Ok(())
    }

    fn put_on_board(&mut self, id: u64, keeps_last: bool) {
        self.run_clock(false);
        if !keeps_last {
            self.archive.remove(self.current);
        }
        self.current = id;
        self.pointers.clear();
        self.revise();
    }

    pub(super) fn seat_guest(&mut self) {
        if !self.game().sheet.guest_came {
            self.game_mut().sheet.guest_came = true;
        }
    }

    /// Lets the time of whoever is to act pass, or stops it.
    pub(super) fn run_clock(&mut self, attended: bool) {
        let game = self.game();
        let player = game.awaited().filter(|_| attended).map(|_| game.course.actor());
        if player != game.sheet.clock.running {
            self.game_mut().sheet.clock.running = player;
        }
    }

    /// Lets time pass, and deals with a player whose time is then up.
    pub(super) fn advance(&mut self, elapsed: Duration, date: u64) -> Result<(), Notice> {
        (self.date, self.delay) = (date, self.delay.saturating_sub(elapsed));
        self.archive.get_mut(self.current).into_iter().for_each(|game| game.sheet.clock.advance(elapsed));
        let Some(left) = self.game().time_to_flag() else { return Ok(()) };
        self.unsaved_time += elapsed;
        if self.unsaved_time >= CLOCK_SAVE_INTERVAL {
            self.game_mut();
        }
        if left.is_zero() { self.flag() } else { Ok(()) }
    }

    fn flag(&mut self) -> Result<(), Notice> {
        let game = self.game();
        let centre = game.course.position.size().centre();
        let pointer = self.pointers.iter().find(|&&(hand, _)| Some(hand) == game.awaited());
        let place = pointer.map_or([centre.x.into(), centre.y.into()], |&(_, place)| place);
        self.change(|game| game.flag(place))
    }

    pub(super) fn time_to_wake(&self) -> Option<Duration> {
        let to_save = CLOCK_SAVE_INTERVAL.saturating_sub(self.unsaved_time);
        let clock = self.game().time_to_flag().map(|left| left.min(to_save));
        clock.into_iter().chain(self.engine_move.as_ref().map(|_| self.delay)).min()
    }

    pub(super) fn query(&mut self) -> Option<TurnQuery> {
        let seed = self.random.random();
        let wanted = self.game().awaited() == Some(Hand::Engine) || self.hint == Hint::Sought;
        (wanted && self.engine_move.is_none()).then(|| TurnQuery::new(self.game(), seed))
    }

    /// Takes the answer to [`Self::query`].
    pub(super) fn receive(&mut self, acts: Vec<Act>) {
        if self.hint == Hint::Sought {
            self.hint = acts.first().map_or(Hint::None, |&act| Hint::Found(act));
        } else {
            self.engine_move = Some(acts);
        }
    }

    pub(super) fn hurry(&mut self) {
        self.delay = Duration::ZERO;
    }

    pub(super) fn make_engine_move(&mut self) -> Result<(), Notice> {
        let Some(acts) = self.engine_move.take_if(|_| self.delay.is_zero()) else { return Ok(()) };
        acts.into_iter().try_for_each(|act| self.change(|game| game.act(act))).map_err(|_| self.engine_failed())
    }

    /// Pauses the game, since the same query would fail again.
    pub(super) fn engine_failed(&mut self) -> Notice {
        self.change(|game| game.pause(true)).err().unwrap_or(Notice::EngineFailed)
    }

    /// Counts the games that ended after this date.
    pub(super) fn tally(&self, since: u64) -> [usize; 3] {
        let games = self.archive.games().map(|(_, game)| game).filter(|game| game.sheet.played > since);
        tally::tally(&self.game().sheet.setup, games)
    }

    pub(super) fn record_of(&self, id: u64) -> Result<Record, Notice> {
        self.archive.get(id).ok_or(Notice::Lapsed)?.record().ok_or(Notice::NotAllowed)
    }

    /// The games that have begun, without their invitations.
    pub(super) fn scoresheets(&self) -> Vec<Scoresheet> {
        let games = self.archive.games().filter(|(_, game)| game.has_begun());
        games.map(|(_, game)| Scoresheet { invitation: None, ..game.sheet.clone() }).collect()
    }

    /// Adds those of the games that are not here already, and counts them. If one is refused, none is added.
    pub(super) fn merge(&mut self, sheets: Vec<Scoresheet>) -> Result<usize, Notice> {
        let mut known: HashSet<_> = self.archive.games().map(|(_, game)| game.sheet.fingerprint()).collect();
        let new: Vec<_> = sheets.into_iter().filter(|sheet| known.insert(sheet.fingerprint())).collect();
        self.archive.check_room(new.len())?;
        let games = new.into_iter().map(|sheet| Game::open(sheet.with_new_invitation(&mut self.random)));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        Ok(games.into_iter().map(|game| self.archive.add(game)).count())
    }
}
