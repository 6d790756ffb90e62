//! The fuzzers' way in to the `.db` reader.

use super::positions::Book;
use super::yixin_db;

/// A file that opens is saved as one that opens with the same entries.
pub(crate) fn yixin_db(bytes: &[u8]) {
    let save = |book: Book| {
        let mut saved = Vec::new();
        book.write_db(&mut saved).expect("memory takes any file");
        saved
    };
    let Ok(book) = Book::from_db(bytes) else { return };
    yixin_db::check(bytes).expect("what opens is sound");
    let saved = save(book);
    assert_eq!(save(Book::from_db(&saved).expect("our own file opens")), saved);
}
