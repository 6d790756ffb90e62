//! The page's files. A release build holds them, and a debug build reads them from the source folder.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

#[derive(rust_embed::Embed)]
#[folder = "src/web/page"]
struct PageFiles;

pub(super) async fn serve(uri: Uri) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    match PageFiles::get(name) {
        Some(file) => ([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data.clone()).into_response(),
        None => (StatusCode::NOT_FOUND, "The board has no such page.\n").into_response(),
    }
}
