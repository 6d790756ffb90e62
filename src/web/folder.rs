//! The data folder: one JSON file for each of the board's documents, and the book.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::app::Storage;
use crate::book::Book;
use crate::book_file::{Access, BookFile};
use crate::save::save_private;

const MAX_FILE_BYTES: u64 = 256 << 20;

pub(super) struct DataFolder {
    folder: PathBuf,
    /// The lock that keeps a second server from writing here, or why this one may not write.
    lock: Result<File, String>,
    /// The cause of failure that the terminal was told last, so that retries do not repeat it.
    reported: Option<String>,
}

impl DataFolder {
    /// A folder that cannot be written is still read, so that the board opens; each save then fails with the cause.
    pub(super) fn open(folder: PathBuf) -> Self {
        let lock = lock(&folder).map_err(|error| format!("{}: {error}", folder.display()));
        Self { folder, lock, reported: None }
    }

    pub(super) fn open_book(&self) -> Result<Book, String> {
        self.lock.as_ref().map_err(String::clone)?;
        let file = BookFile::open(&self.folder.join("study.book"), Access::Write);
        file.map(|file| file.book).map_err(|error| format!("{error:#}"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }

    fn change(&self, path: &Path, text: Option<String>) -> Result<(), String> {
        self.lock.as_ref().map_err(String::clone)?;
        let changed = match text {
            // The files hold keys.
            Some(text) => save_private(path, text.as_bytes()),
            None if path.exists() => fs::remove_file(path),
            None => Ok(()),
        };
        changed.map_err(|error| format!("{}: {error}", path.display()))
    }
}

impl Storage for DataFolder {
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned())).collect()
    }

    fn read(&self, name: &str) -> Option<Result<String, String>> {
        let path = self.path(name);
        Some(if path.metadata().ok()?.len() > MAX_FILE_BYTES {
            Err(format!("it is larger than {} MB", MAX_FILE_BYTES >> 20))
        } else {
            fs::read_to_string(path).map_err(|error| error.to_string())
        })
    }

    fn write(&mut self, name: &str, text: Option<String>) -> Result<(), String> {
        let changed = self.change(&self.path(name), text);
        if let Err(cause) = &changed
            && self.reported.replace(cause.clone()).as_ref() != Some(cause)
        {
            eprintln!("warning: nothing new can be saved: {cause}");
        }
        changed
    }

    fn set_aside(&mut self, name: &str, cause: &str) -> Option<String> {
        let path = self.path(name);
        eprintln!("warning: {} cannot be opened: {cause}", path.display());
        self.lock.as_ref().ok()?;
        let aside = (1..).map(|copy| path.with_extension(format!("damaged-{copy}"))).find(|name| !name.exists())?;
        if let Err(error) = fs::rename(&path, &aside) {
            // Saving nothing is the only way left not to overwrite it.
            self.lock = Err(format!("{} is damaged and cannot be moved: {error}", path.display()));
            return None;
        }
        eprintln!("warning: it is kept as {}", aside.display());
        Some(aside.display().to_string())
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another `fivefold play` is using this folder")),
        // Some network file systems have no locks, which is no reason to lose games.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_damaged_file_is_kept_under_a_name_of_its_own() {
        let home = tempfile::tempdir().unwrap();
        let mut folder = DataFolder::open(home.path().into());
        for text in ["first", "second"] {
            folder.write("game", Some(text.into())).unwrap();
            let aside = folder.set_aside("game", "on purpose").unwrap();
            assert_eq!((fs::read_to_string(aside).unwrap().as_str(), folder.read("game")), (text, None));
        }
        assert_eq!(fs::read_to_string(home.path().join("game.damaged-1")).unwrap(), "first");
    }

    #[test]
    fn a_failed_save_names_the_file() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("game.json")).unwrap();
        let cause = DataFolder::open(home.path().into()).write("game", Some(String::new())).unwrap_err();
        assert!(cause.contains("game.json"), "{cause}");
    }

    #[test]
    fn a_second_server_reads_but_does_not_write() {
        let home = tempfile::tempdir().unwrap();
        let mut first = DataFolder::open(home.path().into());
        first.write("game", Some("first".into())).unwrap();
        let mut second = DataFolder::open(home.path().into());
        assert!(second.write("game", None).unwrap_err().contains("another"));
        assert_eq!(second.read("game"), Some(Ok("first".into())));
    }
}
