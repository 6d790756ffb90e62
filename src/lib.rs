//! A Gomoku and Renju engine. [`Engine`] takes a [`Position`] and [`Limits`] and returns a [`Report`].
//!
//! ```
//! use std::time::Duration;
//!
//! use fivefold::{Engine, Limits, Point, Position, Rule, Size, Stop};
//!
//! let size = Size::square(15)?;
//! let mut position = Position::new(size, Rule::Renju);
//! for name in ["h8", "g8", "i8", "a1", "j8", "a3", "k8", "a5"] {
//!     position.play(Point::parse(name, size)?)?;
//! }
//!
//! let mut engine = Engine::new();
//! let limits = Limits::default().turn_time(Duration::from_secs(1));
//! let report = engine.search(&position, &limits, &Stop::new(), |progress| {
//!     println!("depth {}: {:.0}%", progress.depth, 100.0 * progress.lines[0].win_rate);
//! })?;
//! assert_eq!(report.best_move().name(size), "l8");
//! assert_eq!(report.lines[0].forced, Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search with no limits runs until another thread stops it, and still returns its best move. Bad input is a
//! [`GameError`], and a search that cannot be made is an [`EngineError`].
//!
//! ```
//! use std::thread;
//! use std::time::Duration;
//!
//! use fivefold::{Engine, GameError, Limits, Point, Position, Rule, Size, Stop};
//!
//! let mut position = Position::new(Size::new(20, 15)?, Rule::Freestyle);
//! position.play(Point::new(0, 0))?;
//! assert!(matches!(position.play(Point::new(0, 0)), Err(GameError::Occupied(_))));
//!
//! let stop = Stop::new();
//! let report = thread::scope(|scope| {
//!     scope.spawn(|| {
//!         thread::sleep(Duration::from_millis(50));
//!         stop.stop();
//!     });
//!     Engine::new().search(&position, &Limits::default(), &stop, |_| {})
//! })?;
//! position.play(report.best_move())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | The rules | [`Position::legal_moves`], [`Position::foul_at`], [`Position::outcome`] |
//! | Levels, threads and networks | [`Engine::set_strength`], [`Engine::set_threads`], [`Engine::load_network`] |
//! | The network alone | [`Engine::estimate`] |
//! | Game records | [`Record`] |
//! | Forced wins | [`solve`], [`verify`] |
//! | The mistakes in a game | [`Engine::review`] |
//! | Books | [`Book`] |

// Where a host is left out, some of the core has no caller.
#![cfg_attr(any(target_family = "wasm", not(feature = "web")), allow(dead_code, unused_imports))]

// The core: no file, socket, process, terminal, new thread or system clock. docs/architecture.md draws the rings.
mod analysis;
#[cfg(any(feature = "web", feature = "static-board"))]
mod app;
mod balance;
mod board;
mod book;
mod engine;
mod eval;
mod game;
mod header;
mod opening_play;
mod proof;
mod record;
mod search;
mod shard;
mod stop;
mod time;

// The hosts, which need an operating system.
#[cfg(not(target_family = "wasm"))]
mod api;
#[cfg(not(target_family = "wasm"))]
mod arena;
#[cfg(not(target_family = "wasm"))]
mod book_file;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod engine_thread;
#[cfg(any(test, feature = "fuzzing"))]
mod fuzzing;
#[cfg(not(target_family = "wasm"))]
mod input;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
#[cfg(not(target_family = "wasm"))]
mod invocation;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(not(target_family = "wasm"))]
mod protocol;
#[cfg(all(feature = "python", not(target_family = "wasm")))]
mod python;
#[cfg(not(target_family = "wasm"))]
mod save;
#[cfg(not(target_family = "wasm"))]
mod solving;
#[cfg(not(target_family = "wasm"))]
mod system;
#[cfg(not(target_family = "wasm"))]
mod train;
#[cfg(all(feature = "web", not(target_family = "wasm")))]
mod web;

// The host in a page.
#[cfg(all(feature = "static-board", target_family = "wasm"))]
mod wasm;

pub use analysis::Fault;
#[cfg(not(target_family = "wasm"))]
pub use api::{
    Book, BookMove, Error, MoveReview, ReadOptions, Reading, Record, RecordFormat, Solution, SolveOptions, solve,
    verify,
};
pub use engine::{Engine, EngineError, Estimate, Limits, Line, Report, Stop};
pub use game::{Color, Foul, GameError, Outcome, Point, Position, Rule, Size};
pub use proof::Verdict;

/// Serves this package's own binaries and fuzzers. It may change in any release.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod internal {
    pub use crate::cli::run as run_tool;
    #[cfg(feature = "fuzzing")]
    pub use crate::fuzzing::fuzz;
    pub use crate::protocol::brain::run as run_brain;
}
