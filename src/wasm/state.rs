//! The board's state, for the one page that started it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem;

use serde::{Deserialize, Serialize};

use super::abi;
use crate::app::{App, Effect, Event, Lane, MemoryStorage, Now, PageId, Pass, Query, Ticket};
use crate::eval::network_name;

const PAGE: PageId = 0;

thread_local! {
    static BOARD: RefCell<Option<(App, MemoryStorage)>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
struct Start {
    documents: BTreeMap<String, String>,
    seed: [u8; 32],
}

/// What the scripts must do after an event.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Step {
    orders: Vec<Order>,
    /// The network that the game on the board will need.
    network: &'static str,
    /// Documents to write, or with no text to remove, before the messages are shown.
    changes: Vec<(String, Option<String>)>,
    messages: Vec<String>,
    wake_ms: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Order {
    Search { ticket: Ticket, query: Query, network: Option<&'static str> },
    Stop(Lane),
}

abi::export!(start, ask, upload, found, wake);

fn now() -> Now {
    Now { moment: abi::now(), date: abi::date_ms() as u64 }
}

fn start(json: Vec<u8>) {
    let Start { documents, seed } = abi::parse(&json);
    let mut storage = MemoryStorage { documents, ..MemoryStorage::default() };
    BOARD.set(Some((App::new(&mut storage, now(), seed, None), storage)));
    handle(Event::Joined(PAGE, Pass::Host));
}

fn ask(json: Vec<u8>) {
    handle(Event::Asked(PAGE, String::from_utf8_lossy(&json).into()));
}

fn upload(bytes: Vec<u8>) {
    handle(Event::Uploaded(PAGE, bytes));
}

fn found(json: Vec<u8>) {
    let (ticket, finding) = abi::parse(&json);
    handle(Event::Found(ticket, finding));
}

fn wake(_: Vec<u8>) {
    handle(Event::Woke);
}

fn handle(event: Event) {
    BOARD.with_borrow_mut(|board| {
        let (app, storage) = board.as_mut().expect("`start` is called first");
        let mut step = Step { network: network_name(app.rule_in_play()), ..Step::default() };
        for effect in app.handle(event, now(), storage) {
            match effect {
                Effect::Send(_, message) => step.messages.push(message),
                Effect::Search(ticket, query) => {
                    step.orders.push(Order::Search { network: query.rule().map(network_name), ticket, query });
                }
                Effect::Stop(lane) => step.orders.push(Order::Stop(lane)),
                // Only visitors and crowds are turned away.
                Effect::HangUp(_) => {}
            }
        }
        // The state reads documents only at its start, so none needs to stay in memory.
        let MemoryStorage { mut documents, changed } = mem::take(storage);
        for name in changed {
            let text = documents.remove(&name);
            step.changes.push((name, text));
        }
        step.wake_ms = app.time_to_wake().map(|time| time.as_secs_f64() * 1000.0);
        abi::emit(&step);
    });
}
