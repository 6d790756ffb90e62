//! Saving a file so that a kill or a full disk spoils nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes beside the file and renames, so that it is never seen in part. A link is followed; a device is written to.
pub(crate) fn save_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save(path, bytes, 0o666)
}

/// As [`save_whole`], for a file that only its owner may read.
#[allow(dead_code)]
pub(crate) fn save_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save(path, bytes, 0o600)
}

/// `mode` is the Unix permissions, before the umask.
fn save(path: &Path, bytes: &[u8], #[cfg_attr(not(unix), expect(unused))] mode: u32) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    options.write(true).create_new(true);
    // Opened and written by hand, as `tempfile` would put the draft's random name into each error.
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().prefix(".draft-").make_in(folder, |draft| options.open(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_data()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_and_no_draft_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        for text in ["the longer text", "short"] {
            save_whole(&path, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        assert!(save_whole(&path.join("inside"), b"").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_is_followed() {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        fs::write(&target, "old").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        save_whole(&link, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(&target).unwrap() == b"new");
    }

    #[test]
    #[cfg(unix)]
    fn a_private_file_is_its_owners_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("keys");
        save_private(&path, b"").unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    }
}
