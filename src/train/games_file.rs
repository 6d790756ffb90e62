//! The file that self-play games are appended to. docs/training.md gives the layout.
//!
//! Each game has a frame with its length and checksum, so a reader can step over damage and go on from the next.

use std::fmt;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};

use anyhow::{Result, bail};

use super::game::Game;
use crate::header::Header;

pub(super) const HEADER: Header =
    Header { magic: b"Fivefold gms", noun: "a file of Fivefold's self-play games", version: 2 };
pub(super) const EXTENSION: &str = "games";
const LONGEST_GAME: usize = 1 << 20;
const LONGEST_FRAME: usize = LONGEST_GAME + 12;

pub(super) fn frame(body: &[u8]) -> Vec<u8> {
    let length = body.len() as u32;
    [[length, !length, crc32fast::hash(body)].map(u32::to_le_bytes).as_flattened(), body].concat()
}

/// A sound game at the start of some bytes.
pub(super) struct Framed<'a> {
    pub(super) game: Game,
    pub(super) body: &'a [u8],
    /// With the frame.
    pub(super) length: usize,
}

/// A file that was begun in version 1 holds frames of both versions. They differ in the width of the length.
pub(super) fn unframe(bytes: &[u8]) -> Option<Framed<'_>> {
    [(2, 4), (1, 2)].into_iter().find_map(|(version, width)| {
        let (head, rest) = bytes.split_at_checked(2 * width + 4)?;
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte));
        let (length, inverted, sum) = (&head[..width], &head[width..2 * width], &head[2 * width..]);
        let is_length = length.iter().zip(inverted).all(|(byte, inverted)| *byte == !inverted);
        let body = rest.get(..number(length) as usize).filter(|body| is_length && body.len() <= LONGEST_GAME)?;
        let game = (crc32fast::hash(body) == number(sum)).then(|| Game::from_bytes(body, version))??;
        Some(Framed { game, body, length: head.len() + body.len() })
    })
}

/// What a pass over a file found besides its games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Damage {
    /// The bytes that belong to no sound game, and where the first of them is.
    pub(super) bytes: u64,
    first: u64,
    /// The end of the last sound game; 0 if even the header is unfinished.
    sound_end: u64,
}

impl fmt::Display for Damage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "skipped {} damaged or unfinished bytes, the first at byte {}", self.bytes, self.first)
    }
}

/// Hands over each sound game with its offset, holding only a little of the file at a time.
pub(super) fn scan(mut input: impl Read, mut visit: impl FnMut(u64, Framed)) -> Result<Damage> {
    let (mut buffer, header) = (Vec::new(), HEADER.to_bytes());
    let mut refill = |buffer: &mut Vec<u8>| input.by_ref().take(4 * LONGEST_FRAME as u64).read_to_end(buffer);
    let (mut is_whole, mut damage) = (refill(&mut buffer)? == 0, Damage::default());
    // A kill leaves a file cut short, and a power cut leaves zeros where its last writes should be.
    let written = &buffer[..buffer.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let mut start = 0;
    if written.len() > HEADER.magic.len() && buffer.len() >= header.len() || !is_header_so_far(written) {
        HEADER.strip(&buffer)?;
        (start, damage.sound_end) = (header.len(), header.len() as u64);
    }
    let mut offset = start as u64;
    loop {
        while !is_whole && buffer.len() - start < LONGEST_FRAME {
            buffer.drain(..std::mem::take(&mut start));
            is_whole = refill(&mut buffer)? == 0;
        }
        if start == buffer.len() {
            return Ok(damage);
        }
        let length = if let Some(framed) = unframe(&buffer[start..]) {
            let length = framed.length;
            visit(offset, framed);
            damage.sound_end = offset + length as u64;
            length
        } else {
            damage.first = if damage.bytes == 0 { offset } else { damage.first };
            damage.bytes += 1;
            1
        };
        (start, offset) = (start + length, offset + length as u64);
    }
}

fn is_header_so_far(written: &[u8]) -> bool {
    HEADER.magic.starts_with(&written[..written.len().min(HEADER.magic.len())])
}

/// Appends whole games to a file that it holds locked.
pub(super) struct Appender(File);

impl Appender {
    /// Opens or creates the file and shows the games that are in it. It changes nothing yet.
    pub(super) fn open(path: &std::path::Path, mut visit: impl FnMut(Game)) -> Result<(Self, Damage)> {
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another process is writing to it");
        }
        let damage = scan(&file, |_, framed| visit(framed.game))?;
        Ok((Self(file), damage))
    }

    /// Drops what follows the last sound game, and marks the file as one of today's version.
    pub(super) fn prepare(&mut self, damage: Damage) -> io::Result<()> {
        self.0.set_len(damage.sound_end)?;
        self.0.rewind()?;
        self.0.write_all(&HEADER.to_bytes())?;
        self.0.seek(SeekFrom::End(0)).map(drop)
    }

    pub(super) fn append(&mut self, game: &Game) -> io::Result<()> {
        self.0.write_all(&frame(&game.to_bytes()))
    }
}
