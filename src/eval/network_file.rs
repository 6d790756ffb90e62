//! A network's weights, and the file that holds them. docs/training.md gives the layout.

use super::features::LINES;
use super::head::{DrawHead, HIDDEN, Head, Layers, PairHead, RiskHead};
use super::{CHANNELS, PAIR_CHANNELS, PAIR_REACH};
use crate::board::Shape;
use crate::header::{FormatError, Header};

const HEADER: Header = Header { magic: b"Fivefold net", noun: "a Fivefold network", version: 4 };
/// What the body begins with from version 2 on.
const ARCHITECTURE: [u8; 4] = [CHANNELS as u8, HIDDEN as u8, PAIR_CHANNELS as u8, PAIR_REACH as u8];
const WRONG_LENGTH: FormatError = FormatError::Damaged("it holds the wrong number of weights");

/// A row for each line, then for each colour's view a row for each own code and one for each enemy code.
pub(crate) const ROWS: usize = LINES + 4 * Shape::CODES;

/// A layer over the cells, and the dense layers that read it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part<H> {
    /// `ROWS` rows, in units of `1 / ROW_SCALE`.
    pub(crate) rows: Vec<[i8; CHANNELS]>,
    /// For Black to move and for White.
    pub(crate) heads: Box<[H; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NetworkFile {
    pub(crate) cells: Part<Head>,
    /// None in version 1.
    pub(crate) pairs: Option<Part<PairHead>>,
    /// For Black to move and for White. None before version 3.
    pub(crate) risks: Option<Box<[RiskHead; 2]>>,
    /// Likewise. None before version 4.
    pub(crate) draws: Option<Box<[DrawHead; 2]>>,
}

/// Takes their bytes off the front.
fn read_heads<H: Layers>(bytes: &mut &[u8]) -> Result<Box<[H; 2]>, FormatError> {
    let mut heads = Box::new([H::ZERO; 2]);
    for weight in heads.iter_mut().flat_map(H::weights_mut) {
        let (float, rest) = bytes.split_first_chunk().ok_or(WRONG_LENGTH)?;
        (*weight, *bytes) = (f32::from_le_bytes(*float), rest);
        if !(-1000.0..=1000.0).contains(weight) {
            return Err(FormatError::Damaged("a weight is out of range"));
        }
    }
    Ok(heads)
}

fn write_heads<H: Layers>(heads: &[H; 2], bytes: &mut Vec<u8>) {
    bytes.extend(heads.clone().iter_mut().flat_map(H::weights_mut).flat_map(|weight| weight.to_le_bytes()));
}

impl<H: Layers> Part<H> {
    /// Takes its bytes off the front.
    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        let rows = bytes.split_off(..ROWS * CHANNELS).ok_or(WRONG_LENGTH)?;
        let rows = rows.as_chunks().0.iter().map(|row| row.map(u8::cast_signed)).collect();
        Ok(Self { rows, heads: read_heads(bytes)? })
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.rows.as_flattened().iter().map(|weight| weight.cast_unsigned()));
        write_heads(&self.heads, bytes);
    }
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
        let (version, mut body) = HEADER.unseal(bytes)?;
        if version > 1 {
            body = body.strip_prefix(&ARCHITECTURE).ok_or(FormatError::OtherKind("of this program's architecture"))?;
        }
        let (cells, pairs) = (Part::read(&mut body)?, (version > 1).then(|| Part::read(&mut body)).transpose()?);
        let risks = (version > 2).then(|| read_heads(&mut body)).transpose()?;
        let draws = (version > 3).then(|| read_heads(&mut body)).transpose()?;
        if body.is_empty() { Ok(Self { cells, pairs, risks, draws }) } else { Err(WRONG_LENGTH) }
    }

    /// In the version that it came from.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut body = self.pairs.as_ref().map_or(Vec::new(), |_| ARCHITECTURE.to_vec());
        self.cells.write(&mut body);
        let additions = [
            self.pairs.as_ref().map(|pairs| pairs.write(&mut body)),
            self.risks.as_ref().map(|risks| write_heads(risks, &mut body)),
            self.draws.as_ref().map(|draws| write_heads(draws, &mut body)),
        ];
        Header { version: 1 + additions.into_iter().flatten().count() as u32, ..HEADER }.seal(&body)
    }
}
