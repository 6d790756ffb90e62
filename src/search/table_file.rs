//! The transposition table as a file: a head, a record for each entry, and a CRC-32 of the records.
//!
//! A record is the key (8 bytes), the score and the depth (2 each), the bound, and the best move's x and y, or 255 twice.

use std::io::{self, Read, Write};

use super::transposition::{Bound, Entry, TranspositionTable};
use crate::eval::Score;
use crate::game::{Point, Size};

/// With the format's version. The number of records follows in 8 bytes.
const SIGNATURE: &[u8; 16] = b"Fivefold hash 1\n";
const BOUNDS: [Bound; 4] = [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact];

/// No table makes a file of no entries. Returns their number.
pub(crate) fn write_table(table: Option<&TranspositionTable>, mut out: impl Write) -> io::Result<u64> {
    let entries =
        || table.into_iter().flat_map(TranspositionTable::entries).filter(|(_, entry)| entry.bound != Bound::None);
    let (count, mut checksum) = (entries().count() as u64, crc32fast::Hasher::new());
    out.write_all(SIGNATURE)?;
    out.write_all(&count.to_le_bytes())?;
    for (key, entry) in entries() {
        let Point { x, y } = entry.best.map_or(Point::new(u8::MAX, u8::MAX), |square| square.point());
        let mut record = [0; 15];
        record[..8].copy_from_slice(&key.to_le_bytes());
        record[8..10].copy_from_slice(&entry.score.points().to_le_bytes());
        record[10..12].copy_from_slice(&(entry.depth as i16).to_le_bytes());
        record[12..].copy_from_slice(&[entry.bound as u8, x, y]);
        checksum.update(&record);
        out.write_all(&record)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())?;
    out.flush().map(|()| count)
}

/// Reads the head, and gives the number of records.
pub(crate) fn read_table_head(input: &mut impl Read) -> io::Result<u64> {
    match take(input) {
        Ok(signature) if signature == *SIGNATURE => take(input).map(u64::from_le_bytes),
        _ => Err(io::Error::other("not a hash table that this Fivefold can read")),
    }
}

/// After an error the table holds records that failed their checksum, and must be dropped.
pub(crate) fn read_table_records(table: &TranspositionTable, count: u64, input: &mut impl Read) -> io::Result<()> {
    let mut checksum = crc32fast::Hasher::new();
    for _ in 0..count {
        let record: [u8; 15] = take(input)?;
        checksum.update(&record);
        let [key @ .., score_low, score_high, depth_low, depth_high, bound, x, y] = record;
        let entry = Entry {
            score: Score::from_points(i16::from_le_bytes([score_low, score_high])),
            static_eval: None,
            best: (usize::from(x.max(y)) < Size::MAX_SIDE).then(|| Point::new(x, y).into()),
            depth: i16::from_le_bytes([depth_low, depth_high]).into(),
            bound: BOUNDS[usize::from(bound) % BOUNDS.len()],
            lacks_vcf: false,
        };
        table.store(u64::from_le_bytes(key), 0, entry);
    }
    let is_sound = take(input)? == checksum.finalize().to_le_bytes();
    if is_sound { Ok(()) } else { Err(io::Error::other("the file is damaged: its checksum is wrong")) }
}

fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    match input.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(io::Error::other("the file ends too soon")),
        read => read.map(|()| bytes),
    }
}
