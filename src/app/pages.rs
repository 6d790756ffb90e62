//! The pages that are connected, and what is on its way to them.

use std::collections::BTreeMap;

use super::event::{Effect, PageId};
use super::play::Game;
use super::request::{Attention, View};
use super::role::{Pass, Role};
use super::view::Message;

/// For the host, and for each link apart, so that watchers cannot crowd out a player.
const MAX_PAGES: usize = 32;

pub(super) struct Page {
    pub(super) pass: Pass,
    /// None until the page has said what it shows.
    pub(super) view: Option<View>,
    pub(super) attention: Attention,
    last_state: String,
}

#[derive(Default)]
pub(super) struct Pages {
    pub(super) open: BTreeMap<PageId, Page>,
    pub(super) outbox: Vec<Effect>,
}

impl Pages {
    /// Returns whether there was room.
    pub(super) fn admit(&mut self, id: PageId, pass: Pass) -> bool {
        let has_room = self.open.values().filter(|page| page.pass == pass).count() < MAX_PAGES;
        if has_room {
            self.open.insert(id, Page { pass, view: None, attention: Attention::Looking, last_state: String::new() });
        }
        has_room
    }

    /// `reason` is the page's word for why.
    pub(super) fn turn_away(&mut self, id: PageId, reason: &'static str) {
        self.open.remove(&id);
        self.send(id, &Message::TurnedAway(reason));
        self.outbox.push(Effect::HangUp(id));
    }

    /// Leaves out a state that the page has already.
    pub(super) fn send(&mut self, id: PageId, message: &Message) {
        let text = serde_json::to_string(message).expect("messages are plain data");
        if let (Message::State(_), Some(page)) = (message, self.open.get_mut(&id)) {
            if text == page.last_state {
                return;
            }
            page.last_state.clone_from(&text);
        }
        self.outbox.push(Effect::Send(id, text));
    }

    pub(super) fn send_to_role(&mut self, role: Role, game: &Game, message: &Message) {
        for id in self.ids(|page| page.pass.role_in(game) == Some(role)) {
            self.send(id, message);
        }
    }

    pub(super) fn ids(&self, wanted: impl Fn(&Page) -> bool) -> Vec<PageId> {
        self.open.iter().filter(|(_, page)| wanted(page)).map(|(&id, _)| id).collect()
    }

    pub(super) fn in_role(&self, role: Role, game: &Game) -> impl Iterator<Item = &Page> {
        self.open.values().filter(move |page| page.pass.role_in(game) == Some(role))
    }

    pub(super) fn is_present(&self, role: Role, game: &Game) -> bool {
        self.in_role(role, game).next().is_some()
    }
}
