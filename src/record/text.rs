//! Bytes to text, by what the bytes are rather than by what the file says they are.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// U+FFFD in UTF-8. Editors leave it inside files that are otherwise GBK.
const REPLACEMENT: &[u8] = b"\xEF\xBF\xBD";

/// A whole text file, with every line end made a line feed.
pub(super) fn decode(bytes: &[u8], given: Option<&'static Encoding>) -> String {
    let (encoding, body) = match Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding != UTF_8 => (encoding, &bytes[length..]),
        Some((_, length)) => (guess(&bytes[length..]), &bytes[length..]),
        None => (given.or_else(|| unmarked_utf16(bytes)).unwrap_or_else(|| guess(bytes)), bytes),
    };
    tidy(&decode_as(encoding, body))
}

/// The lines that hold something, with their numbers, of a text file that is not a record.
pub(crate) fn numbered_lines(bytes: &[u8]) -> Vec<(usize, String)> {
    lines(&decode(bytes, None)).map(|(number, line)| (number, line.to_owned())).collect()
}

/// DOS ended files with Ctrl-Z, and files that were joined have a byte-order mark inside.
pub(super) fn tidy(text: &str) -> String {
    let text = text.trim_end_matches(['\x1a', '\0']);
    if text.contains(['\r', '\u{feff}']) { plain_lines(text).replace('\u{feff}', "") } else { text.to_owned() }
}

pub(super) fn plain_lines(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines that hold something, trimmed, with their numbers. Text copied from a chat brings Markdown's fences along.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with("```"))
}

/// The encoding of bytes that extend ASCII.
pub(super) fn guess(bytes: &[u8]) -> &'static Encoding {
    let declared = declared(bytes).filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible());
    let (mut narrow, mut wide, mut broken) = (0, 0, 0);
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars().filter(|&letter| !letter.is_ascii() && letter != '\u{fffd}') {
            *(if letter.len_utf8() == 2 { &mut narrow } else { &mut wide }) += 1;
        }
        broken += chunk.invalid().len();
    }
    match declared {
        // Many a GBK character is by chance a two-byte sequence of UTF-8.
        Some(encoding) if wide == 0 && narrow > 0 && !encoding.is_single_byte() => encoding,
        _ if broken == 0 || wide > 4 * broken => UTF_8,
        Some(encoding) => encoding,
        None if looks_western(bytes) => WINDOWS_1252,
        None => GBK,
    }
}

/// Accents stand among plain letters, whereas both bytes of nearly every Chinese character are high.
fn looks_western(bytes: &[u8]) -> bool {
    let runs = bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    runs.map(|run| if run.len() == 1 { 1 } else { -1 }).sum::<i64>() > 0
}

/// What SGF's `CA` names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).take(4096).position(|window| window == b"CA[")? + 3;
    Encoding::for_label(bytes[start..].split(|&byte| byte == b']').next()?)
}

fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes.chunks_exact(2).take(32);
    let mostly_zero = |side: usize| 2 * pairs.clone().filter(|pair| pair[side] == 0).count() > pairs.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    }
}

pub(super) fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> String {
    let piece = |bytes| encoding.decode_without_bom_handling(bytes).0;
    if ![GBK, BIG5, SHIFT_JIS].contains(&encoding) {
        return piece(bytes).into_owned();
    }
    // The second byte of a character may be `]`, so half a character would swallow the bracket that ends a value.
    let (mut text, mut start, mut at) = (String::new(), 0, 0);
    while let Some(&byte) = bytes.get(at) {
        let is_lead = byte > 0x80 && !(encoding == SHIFT_JIS && (0xA1..=0xDF).contains(&byte));
        let damaged = match &bytes[at..] {
            rest if rest.starts_with(REPLACEMENT) => REPLACEMENT.len(),
            [_, b']', rest @ ..] if is_lead && continues_sgf(rest) => 1,
            _ => 0,
        };
        if damaged == 0 {
            at += 1 + usize::from(is_lead);
        } else {
            text += &piece(&bytes[start..at]);
            text.push('\u{fffd}');
            at += damaged;
            start = at;
        }
    }
    text + &piece(&bytes[start..])
}

/// Whether these bytes could only follow the end of a value.
fn continues_sgf(rest: &[u8]) -> bool {
    let mut rest = rest.iter().take(64).skip_while(|byte| byte.is_ascii_whitespace() || b"();".contains(byte));
    rest.find(|byte| !byte.is_ascii_uppercase()).is_none_or(|&byte| byte == b'[')
}
