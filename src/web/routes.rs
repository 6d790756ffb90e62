//! HTTP. The routes serve this page only and may change in any release.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};

use super::socket::{self, Gate};
use super::{assets, guard, qr};

pub(super) fn serve(listener: TcpListener, gate: Gate) -> io::Result<()> {
    let shared = gate.host_key.is_some();
    let routes = Router::new()
        .route("/socket/{door}/{key}", get(socket::upgrade))
        .route("/invitation/{key}", get(qr::of_invitation))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(shared, guard::guard))
        .with_state(Arc::new(gate));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Nagle's algorithm would hold a small reply back for some 40 ms.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, routes).await
    })
}
