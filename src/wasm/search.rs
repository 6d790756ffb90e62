//! An engine on a worker's one thread.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::abi;
use crate::app::Query;
use crate::engine::{Engine, Limits, Platform, Stop};
use crate::eval::{Network, Weights};
use crate::record::{self, Hints};
use crate::time::{Clock, Moment};

/// Small enough for a phone.
const TABLE_BYTES: usize = 64 << 20;
/// As in `fivefold bench`.
const BENCH_TABLE_BYTES: usize = 16 << 20;
/// Asking whether to stop costs about a millisecond.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::on(Platform { clock: Clock(poll), start_threads: |_| None }));
    static STOP: RefCell<Stop> = RefCell::new(Stop::new());
    static NEXT_POLL: Cell<Moment> = const { Cell::new(Moment::ORIGIN) };
}

/// A busy worker gets no messages, so whenever a search looks at the clock, the clock may ask the page whether to stop.
fn poll() -> Moment {
    let now = abi::now();
    if now >= NEXT_POLL.get() {
        NEXT_POLL.set(now + POLL_INTERVAL);
        if abi::is_stopped() {
            STOP.with_borrow(Stop::stop);
        }
    }
    now
}

abi::export!(load_network, search, bench);

/// The module holds no network, so that a game needs the download of only its own.
fn load_network(bytes: Vec<u8>) {
    let network = Network::from_bytes(&bytes).expect("the site's networks are this build's");
    ENGINE.with_borrow_mut(|engine| engine.set_weights(Weights::Network(Arc::new(network))));
}

fn search(json: Vec<u8>) {
    let (query, stop): (Query, _) = (abi::parse(&json), Stop::new());
    STOP.set(stop.clone());
    ENGINE.with_borrow_mut(|engine| {
        engine.set_table_bytes(TABLE_BYTES);
        query.run(engine, &stop, &mut |finding| abi::emit(&finding));
    });
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct BenchPosition {
    rule: String,
    size: String,
    moves: String,
    depth: u32,
}

/// Searches one position as `fivefold bench` does, and gives the nodes.
fn bench(json: Vec<u8>) {
    let BenchPosition { rule, size, moves, depth } = abi::parse(&json);
    let searched = ENGINE.with_borrow_mut(|engine| -> Result<_, Box<dyn std::error::Error>> {
        let hints = Hints { rule: Some(rule.parse()?), size: Some(size.parse()?), ..Hints::default() };
        let record = record::read_pasted(&moves, hints)?.records.swap_remove(0);
        engine.set_table_bytes(BENCH_TABLE_BYTES);
        // A time limit makes the search poll, as it does in play.
        let limits = Limits::default().depth(depth).turn_time(Duration::from_secs(3600));
        Ok(engine.search(&record.position_at(record.end())?, &limits, &Stop::new(), |_| {})?)
    });
    abi::emit(&searched.expect("the bench's positions are sound").nodes);
}
