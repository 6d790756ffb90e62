//! Who is behind a page.

use serde::Serialize;

use super::play::Game;
use super::setup::Hand;

/// What a page showed on connecting.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Pass {
    Host,
    /// The key from an invitation's link.
    Visitor(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Role {
    Host,
    Guest,
    Watcher,
}

impl Pass {
    /// None if the pass is not for this game.
    pub(super) fn role_in(&self, game: &Game) -> Option<Role> {
        match (self, &game.sheet.invitation) {
            (Self::Host, _) => Some(Role::Host),
            (Self::Visitor(key), Some(invitation)) if invitation.seat.opens(key) => Some(Role::Guest),
            (Self::Visitor(key), Some(invitation)) if invitation.watch.opens(key) => Some(Role::Watcher),
            _ => None,
        }
    }
}

impl Role {
    pub(super) fn hand(self) -> Option<Hand> {
        match self {
            Self::Host => Some(Hand::Host),
            Self::Guest => Some(Hand::Guest),
            Self::Watcher => None,
        }
    }
}
