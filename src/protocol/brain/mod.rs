//! The brain: one thread reads commands, one searches, and the main thread alone decides and prints.

mod board;
mod config;
mod fallback;
mod inbox;
mod jobs;
mod options;
mod search_handle;
mod session;
mod time_settings;

use std::sync::mpsc::Sender;
use std::{io, panic};

use clap::Parser;

#[cfg(any(test, feature = "fuzzing"))]
pub(super) use self::config::mistakes_in;
use self::inbox::{Event, Inbox};
use self::options::Options;
use self::session::Session;
use super::setting::Setting;
use crate::native::{TUNING_VARIABLE, tuning_in_environment};

/// A Gomoku and Renju brain for Piskvork, Gomocup and Yixin-Board.
///
/// It speaks the Gomocup protocol on standard input and output: type START 15, then BEGIN. An optional
/// fivefold.toml beside the program sets strength, threads, hash_mb, network, book and log.
#[derive(Parser)]
#[command(name = "pbrain-fivefold", version)]
struct Arguments {}

/// Answers standard input until `END`, the end of input, or a manager that no longer listens.
pub fn run() {
    // A manager's own arguments, such as Yixin-Board's --force-utf8, are no reason to stop.
    if let Err(help) = Arguments::try_parse_from(crate::invocation::arguments())
        && !help.use_stderr()
    {
        help.exit();
    }
    let mut options = Options::default();
    config::apply_file_beside_program(&mut options);
    options.apply(Setting::tuning(TUNING_VARIABLE, &tuning_in_environment()));
    let inbox = Inbox::listen(io::BufReader::new(io::stdin()));
    report_panics_to(inbox.sender());
    if let Err(error) = Session::new(options, inbox, io::stdout()).run() {
        log::warn!("the manager stopped listening: {error}");
    }
}

/// The default hook writes to standard error, which Piskvork would read as the move.
fn report_panics_to(events: Sender<Event>) {
    panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}");
        events.send(Event::Panic(panic.to_string())).ok();
    }));
}
