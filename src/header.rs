//! How Fivefold's binary files begin: twelve bytes of text, a version, and in most a checksum of the rest.

/// One kind of file.
pub(crate) struct Header {
    pub(crate) magic: &'static [u8; 12],
    /// What to call such a file, with its article.
    pub(crate) noun: &'static str,
    /// The version that is written. Every one from 1 up to it is read.
    pub(crate) version: u32,
}

/// Why a file cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FormatError {
    #[error("it is not {0}")]
    OtherKind(&'static str),
    #[error("it has format version {found}, and this program reads up to version {newest}")]
    UnknownVersion { found: u32, newest: u32 },
    #[error("it is over the limit of {} MB", .0 >> 20)]
    TooLarge(usize),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

impl FormatError {
    pub(crate) const CUT_SHORT: Self = Self::Damaged("it is cut short");
}

impl Header {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        [self.magic.as_slice(), &self.version.to_le_bytes()].concat()
    }

    /// The file's version, and the bytes after it.
    pub(crate) fn strip<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), FormatError> {
        let rest = bytes.strip_prefix(self.magic).ok_or(FormatError::OtherKind(self.noun))?;
        let (version, rest) = rest.split_first_chunk().ok_or(FormatError::CUT_SHORT)?;
        match u32::from_le_bytes(*version) {
            version if (1..=self.version).contains(&version) => Ok((version, rest)),
            found => Err(FormatError::UnknownVersion { found, newest: self.version }),
        }
    }

    /// A whole file: the header, the body's CRC-32, and the body.
    pub(crate) fn seal(&self, body: &[u8]) -> Vec<u8> {
        [&self.to_bytes(), &crc32fast::hash(body).to_le_bytes()[..], body].concat()
    }

    /// The checksum of a file that `unseal` has accepted.
    pub(crate) fn checksum_in(sealed: &[u8]) -> u32 {
        u32::from_le_bytes(*sealed[16..].first_chunk().expect("a sealed file has one"))
    }

    /// The version and the body of a sealed file.
    pub(crate) fn unseal<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), FormatError> {
        let (version, rest) = self.strip(bytes)?;
        let (sum, body) = rest.split_first_chunk().ok_or(FormatError::CUT_SHORT)?;
        if u32::from_le_bytes(*sum) != crc32fast::hash(body) {
            return Err(FormatError::Damaged("it is cut short, too long or changed, as its checksum does not match"));
        }
        Ok((version, body))
    }
}
