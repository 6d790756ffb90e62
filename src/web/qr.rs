//! Links as QR codes, for a phone's camera.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use qrcode::render::{svg, unicode::Dense1x2};
use qrcode::{EcLevel, QrCode};

use super::socket::Gate;

/// A screen is not torn or stained, so the least error correction will do, and makes the smallest code.
fn code_of(url: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(url, EcLevel::L).ok()
}

/// For light letters on a dark terminal. Cameras read the inverse too.
pub(super) fn as_text(url: &str) -> Option<String> {
    Some(code_of(url)?.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}

/// It draws any key that it is given, and so tells nothing of which keys there are.
pub(super) async fn of_invitation(
    State(gate): State<Arc<Gate>>,
    Path(key): Path<String>,
) -> Result<impl IntoResponse, StatusCode> {
    let code = gate.guest_url.as_ref().and_then(|url| code_of(&format!("{url}#join={key}")));
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.ok_or(StatusCode::NOT_FOUND)?.render::<svg::Color>().build()))
}
