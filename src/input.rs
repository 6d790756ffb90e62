//! Files and standard input as bytes, for the readers of the core.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::record::{self, RecordError};

/// The content of a file, or of standard input for `-`, within the limit for one file.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>, RecordError> {
    if path == Path::new("-") {
        record::load(io::stdin().lock())
    } else if path.is_dir() {
        Err(RecordError::new("is a folder, not a file"))
    } else {
        record::load(File::open(path).map_err(RecordError::new)?)
    }
}
