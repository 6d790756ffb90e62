//! Keeps one lane's engine on the query that the state wants now.

use super::event::{Effect, Lane, Ticket};
use super::query::Query;

pub(super) struct Searches {
    /// Of the newest query.
    ticket: Ticket,
    /// The revision of the state for which the newest query was made, while that query is wanted.
    revision: Option<u64>,
    /// Whether there was anything to ask at that revision.
    started: bool,
}

impl Searches {
    pub(super) fn new(lane: Lane) -> Self {
        Self { ticket: Ticket { lane, number: 0 }, revision: None, started: false }
    }

    /// Keeps one query going for this revision, or none. Any earlier query is stopped and its findings dropped.
    pub(super) fn follow(&mut self, revision: Option<u64>, query: impl FnOnce() -> Option<Query>) -> Vec<Effect> {
        if revision == self.revision {
            return Vec::new();
        }
        let stop = self.started.then_some(Effect::Stop(self.ticket.lane));
        (self.revision, self.ticket.number) = (revision, self.ticket.number + 1);
        let search = revision.and_then(|_| query()).map(|query| Effect::Search(self.ticket, query));
        self.started = search.is_some();
        stop.into_iter().chain(search).collect()
    }

    /// Whether findings with this ticket are about the state as it is now.
    pub(super) fn awaits(&self, ticket: Ticket, revision: u64) -> bool {
        ticket == self.ticket && self.revision == Some(revision)
    }
}
