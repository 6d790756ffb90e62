//! A network's weights, and the file that holds them. docs/training.md gives the layout.

use super::CHANNELS;
use super::features::LINES;
use super::head::Head;
use crate::board::Shape;
use crate::header::{FormatError, Header};

const HEADER: Header = Header { magic: b"Fivefold net", noun: "a Fivefold network", version: 1 };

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

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(FormatError::TooLarge(Self::MOST_BYTES));
        }
        let (_, body) = HEADER.unseal(bytes)?;
        let mut heads = Box::new([Head::ZERO; 2]);
        let length = ROWS * CHANNELS + 4 * heads.iter_mut().flat_map(Head::weights_mut).count();
        if body.len() != length {
            return Err(FormatError::Damaged("it holds the wrong number of weights"));
        }
        let (rows, floats) = body.split_at(ROWS * CHANNELS);
        for (weight, bytes) in heads.iter_mut().flat_map(Head::weights_mut).zip(floats.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
            if !(-1000.0..=1000.0).contains(weight) {
                return Err(FormatError::Damaged("a weight is out of range"));
            }
        }
        Ok(Self { rows: rows.as_chunks().0.iter().map(|row| row.map(u8::cast_signed)).collect(), heads })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        HEADER.seal(&self.body())
    }

    pub(super) fn checksum(&self) -> u32 {
        crc32fast::hash(&self.body())
    }

    fn body(&self) -> Vec<u8> {
        let mut body: Vec<u8> = self.rows.as_flattened().iter().map(|weight| weight.cast_unsigned()).collect();
        body.extend(self.heads.clone().iter_mut().flat_map(Head::weights_mut).flat_map(|weight| weight.to_le_bytes()));
        body
    }
}
