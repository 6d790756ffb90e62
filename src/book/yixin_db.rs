//! The `.db` of Yixin-Board's engines: a count, then keys and records with their lengths, plain or in one LZ4 frame.

use std::cell::OnceCell;
use std::io::{self, BufReader, Read, Write};

use encoding_rs::{Encoding, UTF_8};
use lz4_flex::frame::{BlockMode, BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use super::codec::text_of;
use super::entry::BookEntry;
use super::error::{BookError, BookResult};
use super::key::{BookKey, Images};
use super::positions::Book;
use crate::record::detect_code_page;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4D, 0x18];
/// The entry that names the encoding of the texts after it.
const METADATA_KEY: [u8; 3] = [0; 3];
const METADATA: &[u8] = b"\0\0\0\0\0charset=\"UTF-8\"";

const SAMPLE_BYTES: usize = 1 << 20;

pub(crate) fn is_compressed_db(bytes: &[u8]) -> bool {
    bytes.starts_with(&LZ4_MAGIC)
}

/// How many positions were written, and how many the format cannot hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Exported {
    pub(crate) written: u64,
    pub(crate) left_out: u64,
}

impl Book {
    pub(crate) fn write_db(&self, out: impl Write) -> BookResult<Exported> {
        let mut counts = Exported::default();
        self.for_each(|key, _| {
            *(if key.to_yixin().is_some() { &mut counts.written } else { &mut counts.left_out }) += 1;
            Ok(())
        })?;
        let count = u32::try_from(counts.written + 1).map_err(|_| io::Error::other("too many positions for a .db"))?;
        let frame = FrameInfo::new().block_mode(BlockMode::Linked).block_size(BlockSize::Max64KB);
        let mut out = FrameEncoder::with_frame_info(frame.content_checksum(true), out);
        out.write_all(&count.to_le_bytes())?;
        let mut write = |fields: [&[u8]; 2]| {
            fields.into_iter().try_for_each(|field| {
                out.write_all(&(field.len() as u16).to_le_bytes()).and_then(|()| out.write_all(field))
            })
        };
        write([&METADATA_KEY, METADATA])?;
        self.for_each(|key, entry| Ok(key.to_yixin().map_or(Ok(()), |key| write([&key, &entry.to_record()]))?))?;
        out.finish().map_err(io::Error::from)?.flush()?;
        Ok(counts)
    }
}

/// Whether the whole file is sound. It is much quicker than reading the entries.
pub(super) fn check(bytes: &[u8]) -> BookResult {
    read_fields(bytes, |_, _, _| Ok(()))
}

/// Visits each position in the book's own orientation. An error may come after any number of them.
pub(super) fn read(bytes: &[u8], mut visit: impl FnMut(BookKey, BookEntry) -> BookResult) -> BookResult {
    let code_page = OnceCell::new();
    read_fields(bytes, |key, record, is_utf8| {
        let decode = |text: &[u8]| match is_utf8 || text.is_ascii() {
            true => String::from_utf8_lossy(text).into_owned(),
            false => code_page.get_or_init(|| guess_code_page(bytes)).decode_without_bom_handling(text).0.into_owned(),
        };
        let mut entry = BookEntry::from_record(record, key.size(), decode);
        if key.is_canonical() {
            return visit(key, entry);
        }
        let Some(images) = key.position().as_ref().and_then(Images::of) else { return visit(key, entry) };
        entry.labels.iter_mut().for_each(|(cell, _)| *cell = images.label_cell(*cell));
        visit(images.key(), entry)
    })
}

/// An older file names no encoding. One text is too short to tell it by, so all are judged together.
fn guess_code_page(bytes: &[u8]) -> &'static Encoding {
    let mut texts = Vec::new();
    let _ = read_fields(bytes, |_, record, is_utf8| {
        if !is_utf8 && !text_of(record).is_ascii() && texts.len() < SAMPLE_BYTES {
            texts.extend(text_of(record).iter().chain(b" "));
        }
        Ok(())
    });
    if str::from_utf8(&texts).is_ok() { UTF_8 } else { detect_code_page(&texts) }
}

/// Gives each key, its record, and whether its texts are declared to be UTF-8.
fn read_fields(bytes: &[u8], mut visit: impl FnMut(BookKey, &[u8], bool) -> BookResult) -> BookResult {
    let mut input: Box<dyn Read> = match is_compressed_db(bytes) {
        true => Box::new(BufReader::new(FrameDecoder::new(bytes.chain(CutShort)))),
        false => Box::new(bytes),
    };
    let fault = |place: &str, error: io::Error| {
        let cause =
            if error.kind() == io::ErrorKind::UnexpectedEof { CutShort::CAUSE.into() } else { error.to_string() };
        BookError::BadDatabase(format!("{cause} ({place})"))
    };
    let mut count = [0; 4];
    input.read_exact(&mut count).map_err(|error| fault("before the first entry", error))?;
    let count = u32::from_le_bytes(count);
    let (mut key, mut record, mut is_utf8) = (Vec::new(), Vec::new(), false);
    for number in 1..=count {
        let fault = |error| fault(&format!("entry {number} of {count}"), error);
        read_field(&mut input, &mut key).map_err(fault)?;
        if key.is_empty() {
            continue;
        }
        read_field(&mut input, &mut record).map_err(fault)?;
        if key == METADATA_KEY {
            is_utf8 = record.windows(5).any(|word| word.eq_ignore_ascii_case(b"UTF-8"));
        } else {
            let key = BookKey::from_yixin(&key).ok_or_else(|| fault(io::Error::other("a key is not a position")))?;
            visit(key, &record, is_utf8)?;
        }
    }
    // Reading on is what makes the decoder compare the frame's checksum.
    match input.read(&mut [0]) {
        Ok(0) => Ok(()),
        more => Err(fault("after the last entry", more.err().unwrap_or_else(|| io::Error::other("more bytes follow")))),
    }
}

fn read_field(input: &mut impl Read, field: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    field.resize(u16::from_le_bytes(length).into(), 0);
    input.read_exact(field)
}

/// Follows the file's last byte. The decoder would take a plain end of input between two blocks for the frame's end.
struct CutShort;

impl CutShort {
    const CAUSE: &str = "the file ends too soon";
}

impl Read for CutShort {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other(Self::CAUSE))
    }
}
