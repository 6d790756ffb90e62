//! The browser board's host with a server: it serves `page/`, and joins each page's WebSocket to the board's state.

mod address;
mod assets;
mod folder;
mod guard;
mod hub;
mod qr;
mod routes;
mod socket;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::{io, thread};

use anyhow::{Context, bail};

use folder::DataFolder;
use hub::{Hub, Mail};
use socket::Gate;

pub(crate) struct Options {
    pub(crate) port: u16,
    /// The address to listen on for other devices. Without one, only this computer can connect.
    pub(crate) share: Option<IpAddr>,
    pub(crate) data: Option<PathBuf>,
    pub(crate) threads: usize,
}

/// A server that holds its port and has read its files.
pub(crate) struct Server {
    listener: TcpListener,
    url: String,
    shared_url: Option<String>,
    gate: Gate,
    hub: Hub,
}

impl Server {
    pub(crate) fn start(options: Options) -> anyhow::Result<Self> {
        let listener = listen(SocketAddr::new(options.share.unwrap_or(Ipv4Addr::LOCALHOST.into()), options.port))?;
        let address = listener.local_addr()?;
        let folder = options.data.or_else(|| Some(dirs::data_dir()?.join("fivefold")));
        let folder = DataFolder::open(folder.context("this user has no data folder: name one with --data")?);
        let guest_url = options.share.map(|_| format!("http://{}/", address::for_guests(address)));
        let hub = Hub::new(folder, options.threads, guest_url.clone());

        let host_key = options.share.map(|_| hub.host_key().clone());
        let fragment = host_key.as_ref().map(|key| format!("#host={key}")).unwrap_or_default();
        let url = format!("http://{}/{fragment}", address::for_host(address));
        let shared_url = guest_url.as_ref().map(|url| format!("{url}{fragment}"));
        Ok(Self { listener, url, shared_url, gate: Gate { host_key, guest_url, hub: hub.mailbox() }, hub })
    }

    /// Where the host opens the board. When shared, it holds the host's key.
    pub(crate) fn url(&self) -> &str {
        &self.url
    }

    /// Where the host opens a shared board on another device, and the same as a QR code for a terminal.
    pub(crate) fn shared_url(&self) -> Option<(&str, String)> {
        self.shared_url.as_deref().and_then(|url| Some((url, qr::as_text(url)?)))
    }

    /// Serves until the process is ended.
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let Self { listener, gate, hub, .. } = self;
        let failure = hub.mailbox();
        thread::Builder::new().name("http".into()).spawn(move || {
            if let Err(error) = routes::serve(listener, gate) {
                let _ = failure.send(Mail::Failed(error));
            }
        })?;
        Err(hub.run()).context("the server stopped")
    }
}

fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    match TcpListener::bind(address) {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => bail!(
            "port {} is in use. If the board is running already, open http://{}/; otherwise choose another port with \
             --port, or --port 0 for any free one",
            address.port(),
            address::for_host(address)
        ),
        bound => bound.with_context(|| format!("cannot listen on {address}")),
    }
}
