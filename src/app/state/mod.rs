//! The whole state, which takes events one at a time.

mod requests;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::book_documents::BookDocuments;
use super::event::{Effect, Event, Lane, Now, PageId, Ticket};
use super::key::Key;
use super::notice::Notice;
use super::pages::Pages;
use super::play::Play;
use super::profile::Profile;
use super::puzzles::Puzzles;
use super::query::{Finding, Query};
use super::request::{Attention, View};
use super::role::{Pass, Role};
use super::searches::Searches;
use super::setup::Mode;
use super::store::{Storage, Store};
use super::study::Study;
use super::view::{Catalogue, Message, Scene};
use crate::book::Book;

const PROFILE_DOCUMENT: &str = "profile";

/// What only a server has.
pub(crate) struct ServerSide {
    /// Where other devices find the page, if it is shared.
    pub(crate) guest_url: Option<String>,
    /// A book in a file of its own, or why that cannot be opened.
    pub(crate) book: Result<Book, String>,
}

/// Where the study's book is saved.
enum BookPlace {
    File,
    Documents(BookDocuments),
    Nowhere(Notice),
}

pub(crate) struct App {
    now: Now,
    pages: Pages,
    /// Where other devices find the page, if it is shared.
    guest_url: Option<String>,
    /// Why the last save failed.
    trouble: Option<Notice>,
    /// Where damaged documents went, until the host has been told.
    set_aside: Vec<String>,
    profile: Profile,
    saved_profile: Option<Profile>,
    play: Play,
    study: Study,
    book_place: BookPlace,
    puzzles: Puzzles,
    play_searches: Searches,
    puzzle_searches: Searches,
    study_searches: Searches,
}

impl App {
    /// Keys are drawn from `seed`, so it must be unguessable.
    pub(crate) fn new(storage: &mut dyn Storage, now: Now, seed: [u8; 32], server: Option<ServerSide>) -> Self {
        let (mut store, mut random) = (Store::new(storage), ChaCha20Rng::from_seed(seed));
        let saved_profile = store.load(PROFILE_DOCUMENT, Profile::checked);
        let profile = saved_profile.clone().unwrap_or_else(|| Profile::new(&mut random));
        let (guest_url, book, book_place) = match server {
            Some(ServerSide { guest_url, book: Ok(book) }) => (guest_url, book, BookPlace::File),
            Some(ServerSide { guest_url, book: Err(cause) }) => {
                (guest_url, Book::in_memory(), BookPlace::Nowhere(Notice::NotSaved(cause)))
            }
            None => {
                let documents = BookDocuments::load(&mut store);
                (None, Book::new(Box::new(documents.clone())), BookPlace::Documents(documents))
            }
        };
        let mut app = Self {
            play: Play::load(&mut store, profile.game, now.date, random),
            study: Study::load(&mut store),
            puzzles: Puzzles::load(&mut store),
            set_aside: mem::take(&mut store.set_aside),
            play_searches: Searches::new(Lane::Play),
            study_searches: Searches::new(Lane::Study),
            puzzle_searches: Searches::new(Lane::Puzzle),
            pages: Pages::default(),
            trouble: None,
            now,
            guest_url,
            book_place,
            profile,
            saved_profile,
        };
        app.study.book = book;
        app.save(&mut store);
        app
    }

    pub(crate) fn host_key(&self) -> &Key {
        &self.profile.host_key
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn rule_in_play(&self) -> crate::game::Rule {
        self.play.game().sheet.setup.rule
    }

    /// Saves before it returns what to show, so whatever a page has shown survives a kill.
    pub(crate) fn handle(&mut self, event: Event, now: Now, storage: &mut dyn Storage) -> Vec<Effect> {
        let elapsed = now.moment - mem::replace(&mut self.now, now).moment;
        let flagged = self.play.advance(elapsed, now.date);
        self.warn_host(flagged);
        match event {
            Event::Joined(page, pass) => self.admit(page, pass),
            Event::Asked(page, request) => self.answer(page, &request),
            Event::Uploaded(page, bytes) => self.take_upload(page, &bytes),
            Event::Left(page) => drop(self.pages.open.remove(&page)),
            Event::Found(ticket, finding) => self.take_finding(ticket, finding),
            Event::Woke => {}
        }
        let played = self.play.make_engine_move();
        self.warn_host(played);
        let mut effects = self.direct_work();
        self.save(&mut Store::new(storage));
        self.publish();
        effects.append(&mut self.pages.outbox);
        effects
    }

    /// How long after the last event the host must send [`Event::Woke`], if no other comes first.
    pub(crate) fn time_to_wake(&self) -> Option<Duration> {
        self.play.time_to_wake()
    }

    fn admit(&mut self, page: PageId, pass: Pass) {
        let is_host = pass == Pass::Host;
        if !self.knows(&pass) {
            return self.pages.turn_away(page, "unknownLink");
        }
        if !self.pages.admit(page, pass) {
            return self.pages.turn_away(page, "crowded");
        }
        self.pages.send(page, &Message::Welcome(Catalogue::new()));
        if is_host && !self.set_aside.is_empty() {
            self.pages.send(page, &Message::Notice(Notice::SetAside(mem::take(&mut self.set_aside))));
        }
    }

    fn knows(&self, pass: &Pass) -> bool {
        self.play.archive.games().any(|(_, game)| pass.role_in(game).is_some())
    }

    fn take_finding(&mut self, ticket: Ticket, finding: Finding) {
        let for_play = self.play_searches.awaits(ticket, self.play.revision);
        let for_study = self.study_searches.awaits(ticket, self.study.revision);
        let for_puzzle = self.puzzle_searches.awaits(ticket, self.puzzles.revision);
        let taken = match finding {
            Finding::Puzzle(finding) if for_puzzle => self.puzzles.receive(finding),
            Finding::Failed if for_puzzle => Err(self.puzzles.engine_failed()),
            Finding::Turn(acts) if for_play => {
                self.play.receive(acts);
                Ok(())
            }
            Finding::Study(finding) if for_study => self.study.receive(finding),
            Finding::Failed if for_play => Err(self.play.engine_failed()),
            Finding::Failed if for_study => Err(self.study.engine_failed()),
            _ => Ok(()),
        };
        self.warn_host(taken);
    }

    fn warn_host(&mut self, result: Result<(), Notice>) {
        if let Err(notice) = result {
            self.pages.send_to_role(Role::Host, self.play.game(), &Message::Notice(notice));
        }
    }

    /// Clocks and searches run only while someone is looking.
    fn direct_work(&mut self) -> Vec<Effect> {
        if self.pages.is_present(Role::Guest, self.play.game()) {
            self.play.seat_guest();
        }
        self.study.use_book(self.profile.settings.book);
        self.play.run_clock(self.clock_may_run());
        let [playing, studying, puzzling] = [View::Play, View::Study, View::Puzzle]
            .map(|view| self.pages.in_role(Role::Host, self.play.game()).any(|page| page.view == Some(view)));
        let (play, study, lines) = (&mut self.play, &mut self.study, self.profile.settings.lines);
        let mut effects = self.play_searches.follow(playing.then_some(play.revision), || play.query().map(Query::Turn));
        // An errand has an end, so it may go on behind another view.
        let has_errand = study.errand.is_some() && self.pages.is_present(Role::Host, play.game());
        let revision = (studying || has_errand).then_some(study.revision);
        effects.extend(self.study_searches.follow(revision, || study.query(lines).map(Query::Study)));
        let revision = puzzling.then(|| self.puzzles.prepare().revision);
        effects.extend(self.puzzle_searches.follow(revision, || self.puzzles.query().map(Query::Puzzle)));
        effects
    }

    /// On two devices a player cannot stop the clock by looking away, but it waits for the guest's first visit.
    fn clock_may_run(&self) -> bool {
        let game = self.play.game();
        let mut host_pages = self.pages.in_role(Role::Host, game);
        if game.mode() != Mode::Devices {
            return host_pages.any(|page| page.view == Some(View::Play) && page.attention == Attention::Looking);
        }
        let [host, guest] = [Role::Host, Role::Guest].map(|role| self.pages.is_present(role, game));
        let attended = guest || host && game.has_begun() && game.guest_has_come();
        attended && host_pages.all(|page| page.attention != Attention::SettingUp)
    }

    /// What could not be saved stays in memory, and is tried again after each event.
    fn save(&mut self, store: &mut Store) {
        self.profile.game = self.play.current;
        let book = match &self.book_place {
            BookPlace::Documents(documents) => documents.save(store),
            BookPlace::Nowhere(notice) if self.study.uses_book => Err(notice.clone()),
            _ => Ok(()),
        };
        let results = [
            self.play.archive.save(store),
            self.study.save(store),
            self.puzzles.save(store),
            self.save_profile(store),
            book,
        ];
        self.trouble = results.into_iter().find_map(Result::err);
    }

    fn save_profile(&mut self, store: &mut Store) -> Result<(), Notice> {
        if self.saved_profile.as_ref() != Some(&self.profile) {
            store.save(PROFILE_DOCUMENT, &self.profile)?;
            self.saved_profile = Some(self.profile.clone());
        }
        Ok(())
    }

    fn publish(&mut self) {
        let game = self.play.game();
        let scene = Scene {
            play: &self.play,
            study: &self.study,
            puzzles: &self.puzzles,
            profile: &self.profile,
            trouble: self.trouble.as_ref(),
            guest_url: self.guest_url.as_deref(),
            host_present: self.pages.is_present(Role::Host, game),
            guest_present: self.pages.is_present(Role::Guest, game),
        };
        let pages = self.pages.open.iter();
        let shown: Vec<_> = pages.filter_map(|(&id, page)| Some((id, page.pass.role_in(game), page.view?))).collect();
        for (id, role, view) in shown {
            self.pages.send(id, &scene.state(role, view));
        }
    }
}
