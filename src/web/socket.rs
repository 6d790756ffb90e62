//! One page's WebSocket: its requests go to the hub, and the hub's messages come back.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{self, Instant};

use super::hub::Mail;
use crate::app::{Event, Key, MAX_UPLOAD_BYTES, PageId, Pass};

/// Enough for anything that a guest may ask, and for the line before an upload.
const MAX_REQUEST_BYTES: usize = 1024;
/// A page this many messages behind is dropped; it reconnects and starts afresh.
const BACKLOG: usize = 256;
/// Lost Wi-Fi leaves a socket open, so each end takes silence for a lost line. The page hears an empty message this
/// often, since scripts cannot see pings, and the browser answers a ping.
const HEARTBEAT: Duration = Duration::from_secs(1);
const VISITOR_SILENCE: Duration = Duration::from_secs(5);
/// Longer, since the host's answers wait behind an upload.
const HOST_SILENCE: Duration = Duration::from_secs(20);

/// What every connection needs.
pub(super) struct Gate {
    /// Asked of the host when the board is shared. Otherwise whoever reaches loopback is the host.
    pub(super) host_key: Option<Key>,
    /// Where other devices find the page, if it is shared.
    pub(super) guest_url: Option<String>,
    pub(super) hub: Sender<Mail>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Door {
    Host,
    Guest,
}

pub(super) async fn upgrade(
    State(gate): State<Arc<Gate>>,
    Path((door, key)): Path<(Door, String)>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let (pass, limit, silence) = match door {
        Door::Host if gate.host_key.as_ref().is_none_or(|own| own.opens(&key)) => {
            (Pass::Host, MAX_UPLOAD_BYTES + MAX_REQUEST_BYTES, HOST_SILENCE)
        }
        _ => (Pass::Visitor(key), MAX_REQUEST_BYTES, VISITOR_SILENCE),
    };
    upgrade.max_message_size(limit).max_frame_size(limit).on_upgrade(async move |socket| {
        static PAGES: AtomicU64 = AtomicU64::new(0);
        let page = PAGES.fetch_add(1, Ordering::Relaxed);
        let (outbox, inbox) = mpsc::channel(BACKLOG);
        if gate.hub.send(Mail::Joined { page, pass, outbox }).is_ok() {
            Connection { socket, page, silence }.converse(inbox, &gate.hub).await;
            let _ = gate.hub.send(Mail::Left(page));
        }
    })
}

struct Connection {
    socket: WebSocket,
    page: PageId,
    /// A page that has not been heard for this long is taken to be gone.
    silence: Duration,
}

impl Connection {
    /// Returns when either end has gone. It reads no request while the hub has the last, so no page can pile up work.
    async fn converse(mut self, mut inbox: mpsc::Receiver<String>, hub: &Sender<Mail>) -> Option<()> {
        let mut heartbeat = time::interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(time::MissedTickBehavior::Delay);
        let (mut heard, mut handled) = (Instant::now(), None);
        loop {
            tokio::select! {
                text = inbox.recv() => self.send(Message::text(text?)).await?,
                _ = heartbeat.tick() => {
                    (handled.is_some() || heard.elapsed() < self.silence).then_some(())?;
                    self.send(Message::text("")).await?;
                    self.send(Message::Ping(Default::default())).await?;
                }
                Some(_) = async { Some(handled.as_mut()?.await) } => (heard, handled) = (Instant::now(), None),
                incoming = self.socket.recv(), if handled.is_none() => {
                    heard = Instant::now();
                    let event = match incoming?.ok()? {
                        Message::Text(text) => Event::Asked(self.page, text.as_str().into()),
                        Message::Binary(bytes) => Event::Uploaded(self.page, bytes.into()),
                        Message::Ping(_) | Message::Pong(_) => continue,
                        Message::Close(_) => return None,
                    };
                    let (receipt, pending) = oneshot::channel();
                    hub.send(Mail::Request(event, receipt)).ok()?;
                    handled = Some(pending);
                }
            }
        }
    }

    async fn send(&mut self, message: Message) -> Option<()> {
        time::timeout(self.silence, self.socket.send(message)).await.ok()?.ok()
    }
}
