//! `fivefold play`: the board in the browser.

use std::io::{self, Write};
use std::net::IpAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use crate::engine::Engine;
use crate::web::{Options, Server};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 5155)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Let other devices follow an invitation link, on all of this computer's IPv4 addresses or on the one given
    #[arg(long, value_name = "IP", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    share: Option<IpAddr>,
    /// Where games and settings are kept [default: fivefold in the user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Threads for each search [default: half of the processor's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let half_the_processor = || thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let threads = self.threads.map_or_else(half_the_processor, usize::from);
        let server = Server::start(Options { port: self.port, share: self.share, data: self.data, threads })?;
        writeln!(io::stdout(), "{}", server.url())?;
        if let Some((url, qr_code)) = server.shared_url() {
            eprintln!("{qr_code}\nOn your own phone, scan the code or open {url}");
            eprintln!("These addresses hold your own key. For guests, start a game on two devices and send its link.");
        }
        eprintln!("The board is open until you press Ctrl+C.");
        if !self.no_open
            && let Err(error) = open::that_detached(server.url())
        {
            eprintln!("No browser could be started ({error}): open the address above in one.");
        }
        server.run()
    }
}
