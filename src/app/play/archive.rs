//! All of the host's games, one document each.

use std::collections::{BTreeMap, BTreeSet};

use super::game::Game;
use crate::app::notice::Notice;
use crate::app::store::Store;

const MAX_GAMES: usize = 10_000;

pub(in crate::app) struct Archive {
    games: BTreeMap<u64, Game>,
    /// Never falls, so that a request for a deleted game cannot reach a new one.
    last_id: u64,
    /// Games changed or removed since their document was written.
    unsaved: BTreeSet<u64>,
}

fn document_name(id: u64) -> String {
    format!("game-{id}")
}

impl Archive {
    pub(super) fn load(store: &mut Store) -> Self {
        let names = store.names();
        let ids = names.iter().filter_map(|name| name.strip_prefix("game-")?.parse::<u32>().ok()).map(u64::from);
        let games: BTreeMap<_, _> =
            ids.filter_map(|id| Some((id, store.load(&document_name(id), Game::open)?))).collect();
        Self { last_id: games.last_key_value().map_or(0, |(&id, _)| id), games, unsaved: BTreeSet::new() }
    }

    pub(in crate::app) fn save(&mut self, store: &mut Store) -> Result<(), Notice> {
        while let Some(&id) = self.unsaved.last() {
            match self.games.get(&id) {
                Some(game) => store.save(&document_name(id), &game.sheet)?,
                None => store.remove(&document_name(id))?,
            }
            self.unsaved.remove(&id);
        }
        Ok(())
    }

    pub(super) fn get(&self, id: u64) -> Option<&Game> {
        self.games.get(&id)
    }

    /// A change is saved only after [`Self::mark_changed`].
    pub(super) fn get_mut(&mut self, id: u64) -> Option<&mut Game> {
        self.games.get_mut(&id)
    }

    pub(super) fn mark_changed(&mut self, id: u64) {
        self.unsaved.insert(id);
    }

    pub(super) fn check_room(&self, more: usize) -> Result<(), Notice> {
        if self.games.len() + more > MAX_GAMES { Err(Notice::TooManyGames(MAX_GAMES)) } else { Ok(()) }
    }

    pub(super) fn add(&mut self, game: Game) -> u64 {
        self.last_id += 1;
        self.games.insert(self.last_id, game);
        self.mark_changed(self.last_id);
        self.last_id
    }

    pub(super) fn remove(&mut self, id: u64) {
        if self.games.remove(&id).is_some() {
            self.mark_changed(id);
        }
    }

    /// In the order in which they were started.
    pub(in crate::app) fn games(&self) -> impl Iterator<Item = (u64, &Game)> {
        self.games.iter().map(|(&id, game)| (id, game))
    }
}
