//! Bytes to text, and text to lines.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

/// U+FFFD in UTF-8. Editors leave it inside files that are otherwise GBK.
const REPLACEMENT: &[u8] = b"\xEF\xBF\xBD";
/// The detector is slow, and long since sure after this much.
const DETECTED_BYTES: usize = 4 << 20;
/// With fewer characters than this, the detector can't tell Chinese from Korean or Japanese.
const ENOUGH_CHARACTERS: usize = 12;

/// An encoding, and how it was come by.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) encoding: &'static Encoding,
    pub(super) is_guess: bool,
}

/// A byte-order mark outranks the user's word, which outranks the file's own, which outranks the detector's.
pub(super) fn decode<'a>(bytes: &'a [u8], given: Option<&'static Encoding>) -> (Cow<'a, str>, Choice) {
    let (marked, length) = Encoding::for_bom(bytes).unzip();
    let stated = marked.or(given).or_else(|| unmarked_utf16(bytes)).or_else(|| declared(bytes));
    let encoding =
        stated.unwrap_or_else(|| if is_surely_utf8(bytes) || is_utf8(bytes) { UTF_8 } else { detect(bytes) });
    (decode_as(encoding, &bytes[length.unwrap_or(0)..]), Choice { encoding, is_guess: stated.is_none() })
}

/// A whole text file, with every line end made a line feed.
pub(super) fn decode_tidily(bytes: &[u8]) -> String {
    tidy(&decode(bytes, None).0)
}

/// The lines that hold something, with their numbers, of a text file that is not a record.
pub(crate) fn numbered_lines(bytes: &[u8]) -> Vec<(usize, String)> {
    lines(&decode_tidily(bytes)).map(|(number, line)| (number, line.to_owned())).collect()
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

/// The code page of bytes that are not UTF-8.
pub(crate) fn detect(bytes: &[u8]) -> &'static Encoding {
    let length = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..length], length == bytes.len());
    let guess = detector.guess(None, Utf8Detection::Deny);
    match everyday_chinese(&bytes[..length]) {
        Some(count) if count < ENOUGH_CHARACTERS || ![EUC_KR, EUC_JP].contains(&guess) => GBK,
        _ => guess,
    }
}

/// The number of characters, if read as GBK most are GB2312's everyday ones or its punctuation, and few are broken.
/// The detector misses these: two names are too little for it, and one character cut in half rules GBK out.
fn everyday_chinese(mut bytes: &[u8]) -> Option<usize> {
    let (mut everyday, mut rare, mut broken) = (0, 0, 0);
    loop {
        let (count, length) = match bytes[Encoding::ascii_valid_up_to(bytes)..] {
            [] => return (everyday > rare && everyday >= 8 * broken).then_some(everyday + rare),
            [0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..=0xFE, ..] => (&mut everyday, 2),
            [0x81..=0xFE, 0x40..=0xFE, ..] => (&mut rare, 2),
            _ => (&mut broken, 1),
        };
        *count += 1;
        bytes = &bytes[Encoding::ascii_valid_up_to(bytes) + length..];
    }
}

fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok()
}

/// Sequences of three bytes seldom come by chance, so they show UTF-8 even where a character was cut in half.
pub(super) fn is_surely_utf8(bytes: &[u8]) -> bool {
    let is_long = |letter: char| letter.len_utf8() > 2 && letter != '\u{fffd}';
    let evidence = |chunk: std::str::Utf8Chunk<'_>| {
        chunk.valid().matches(is_long).count() as i64 - 4 * chunk.invalid().len() as i64
    };
    bytes.utf8_chunks().map(evidence).sum::<i64>() > 0
}

/// The code page that SGF's `CA` or XML's declaration names. Real files call GBK UTF-8 and the reverse, so the bytes
/// must bear it out. Many a Chinese character is by chance a two-byte sequence of UTF-8, which thus shows nothing.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(4096)];
    let after = |key: &[u8]| head.windows(key.len()).position(|window| window == key).map(|at| at + key.len());
    let start = after(b"CA[").or_else(|| after(b"encoding=").map(|quote| quote + 1))?;
    let encoding = Encoding::for_label(head.get(start..)?.split(|byte| b"]\"'".contains(byte)).next()?)?;
    let is_belied = || is_surely_utf8(bytes) || encoding.is_single_byte() && is_utf8(bytes);
    (encoding != UTF_8 && encoding.is_ascii_compatible() && !is_belied()).then_some(encoding)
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

fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    let piece = |bytes| encoding.decode_without_bom_handling(bytes).0;
    if ![GBK, BIG5, SHIFT_JIS].contains(&encoding) {
        return piece(bytes);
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
    (text + &piece(&bytes[start..])).into()
}

/// Whether these bytes could only follow the end of a value.
fn continues_sgf(rest: &[u8]) -> bool {
    let mut rest = rest.iter().take(64).skip_while(|byte| byte.is_ascii_whitespace() || b"();".contains(byte));
    rest.find(|byte| !byte.is_ascii_uppercase()).is_none_or(|&byte| byte == b'[')
}

/// Takes the web's names, and Windows' numbers for the code pages that the web knows by name only.
pub(crate) fn parse_encoding(name: &str) -> Result<&'static Encoding, String> {
    let name = name.to_ascii_lowercase();
    let label = match name.trim_start_matches("cp") {
        "932" => "shift_jis".to_owned(),
        "936" => "gbk".to_owned(),
        "949" => "euc-kr".to_owned(),
        "950" => "big5".to_owned(),
        number if number.starts_with("125") => format!("windows-{number}"),
        _ => name.clone(),
    };
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| "use a name such as utf-8, gbk, big5, shift_jis, windows-1251 or windows-1252".to_owned())
}
