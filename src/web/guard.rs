//! Keeps other web sites out: by Host against DNS rebinding, and by Origin against their scripts.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub(super) async fn guard(State(shared): State<bool>, request: Request, next: Next) -> Response {
    if let Some(cause) = refusal(request.headers(), shared) {
        return (StatusCode::FORBIDDEN, cause).into_response();
    }
    let policy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";
    let mut response = next.run(request).await;
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
    ]);
    response
}

fn refusal(headers: &HeaderMap, shared: bool) -> Option<&'static str> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    if !is_own_host(host, shared) {
        return Some("Foreign Host: use the address that `fivefold play` printed.\n");
    }
    let is_foreign = text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    is_foreign.then_some("Foreign Origin: only the board's own page may call it.\n")
}

/// Rebinding needs a name that a stranger controls, so numbers are safe. Any port will do, for the sake of tunnels.
fn is_own_host(host: &str, shared: bool) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| shared || address.is_loopback())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_foreign_and_so_are_other_addresses_unless_shared() {
        for shared in [false, true] {
            for host in ["localhost:5155", "127.0.0.1:80", "[::1]:5155", "LOCALHOST"] {
                assert!(is_own_host(host, shared), "{host}");
            }
            for host in ["", "board.example", "localhost.example:5155", "127.0.0.1.example"] {
                assert!(!is_own_host(host, shared), "{host}");
            }
            assert_eq!(is_own_host("192.0.2.1:5155", shared), shared);
        }
    }
}
