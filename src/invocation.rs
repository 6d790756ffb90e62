//! How this program was started. Under Python the process is the interpreter's, and the program is a script.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, io};

static ADOPTED: OnceLock<Vec<OsString>> = OnceLock::new();

/// Takes this command line, which begins with the script's path, in place of the process's.
#[cfg(feature = "python")]
pub(crate) fn adopt(words: Vec<OsString>) {
    ADOPTED.get_or_init(|| words);
}

pub(crate) fn arguments() -> Vec<OsString> {
    ADOPTED.get().cloned().unwrap_or_else(|| env::args_os().collect())
}

/// The file that starts this program again.
pub(crate) fn program() -> io::Result<PathBuf> {
    ADOPTED.get().and_then(|words| words.first()).map_or_else(env::current_exe, std::path::absolute)
}
