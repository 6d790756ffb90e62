//! The fuzzers' way in to the board's saved games and to a page's requests.

use std::time::Duration;

use super::event::{Event, Now};
use super::role::Pass;
use super::state::App;
use super::store::{MemoryStorage, Storage};
use crate::time::Moment;

/// Takes a saved game on the first line, and on each of the others a request, or after a `!` an upload with a tab for
/// its line break. Any of it may be refused, but whatever the board then saves must open again.
pub(crate) fn board(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let at = |seconds| Now { moment: Moment::ORIGIN + Duration::from_secs(seconds), date: 1000 * seconds };
    let mut storage = MemoryStorage::default();
    storage.documents.insert("game-1".into(), lines.next().unwrap_or_default().into());
    let mut app = App::new(&mut storage, at(0), [0; 32], None);
    let requests = lines.map(|line| match line.strip_prefix('!') {
        Some(upload) => Event::Uploaded(0, upload.replacen('\t', "\n", 1).into()),
        None => Event::Asked(0, line.into()),
    });
    for (second, event) in (0..).zip([Event::Joined(0, Pass::Host)].into_iter().chain(requests)) {
        app.handle(event, at(second), &mut storage);
    }
    let saved = storage.names();
    App::new(&mut storage, at(0), [0; 32], None);
    assert_eq!(storage.names(), saved, "a document was set aside");
}
