//! A network's weights, and the file that holds them. docs/training.md gives the layout.

use super::CHANNELS;
use super::features::LINES;
use super::head::Head;
use crate::board::Shape;

const MAGIC: &[u8; 12] = b"Fivefold net";
const VERSION: u32 = 1;

/// Why a file is no usable network.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkFileError {
    #[error("it is not a Fivefold network")]
    NotANetwork,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    UnknownVersion(u32),
    #[error("it is over the limit of {} MB", NetworkFile::MOST_BYTES >> 20)]
    TooLarge,
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

/// A row for each line, then for each colour's view a row for each own code and one for each enemy code.
pub(crate) const ROWS: usize = LINES + 4 * Shape::CODES;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NetworkFile {
    /// `ROWS` rows, in units of `1 / ROW_SCALE`.
    pub(crate) rows: Vec<[i8; CHANNELS]>,
    /// For Black to move and for White.
    pub(crate) heads: Box<[Head; 2]>,
}

impl NetworkFile {
    pub(crate) const MOST_BYTES: usize = 16 << 20;
    pub(crate) const ROW_SCALE: f32 = 32.0;
    /// Two rows add without overflow.
    pub(crate) const ROW_LIMIT: i8 = 63;

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkFileError> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(NetworkFileError::TooLarge);
        }
        let cut_short = || NetworkFileError::Damaged("it is cut short");
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkFileError::NotANetwork)?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        if u32::from_le_bytes(*version) != VERSION {
            return Err(NetworkFileError::UnknownVersion(u32::from_le_bytes(*version)));
        }
        let (sum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let mut heads = Box::new([Head::ZERO; 2]);
        let length = ROWS * CHANNELS + 4 * heads.iter_mut().flat_map(Head::weights_mut).count();
        if body.len() != length {
            return Err(if body.len() < length { cut_short() } else { NetworkFileError::Damaged("it is too long") });
        }
        if u32::from_le_bytes(*sum) != crc32fast::hash(body) {
            return Err(NetworkFileError::Damaged("its checksum does not match"));
        }
        let (rows, floats) = body.split_at(ROWS * CHANNELS);
        for (weight, bytes) in heads.iter_mut().flat_map(Head::weights_mut).zip(floats.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
            if !(-1000.0..=1000.0).contains(weight) {
                return Err(NetworkFileError::Damaged("a weight is out of range"));
            }
        }
        Ok(Self { rows: rows.as_chunks().0.iter().map(|row| row.map(u8::cast_signed)).collect(), heads })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut body: Vec<u8> = self.rows.as_flattened().iter().map(|weight| weight.cast_unsigned()).collect();
        body.extend(self.heads.clone().iter_mut().flat_map(Head::weights_mut).flat_map(|weight| weight.to_le_bytes()));
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}
