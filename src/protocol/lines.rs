//! Bytes to lines, in bounded memory.

use std::io::{BufRead, ErrorKind, Read};

/// Room for the longest path that Windows allows.
pub(super) const MAX_LINE_BYTES: usize = 65_536;

const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];

/// The one command that is followed by a text in quotes. Its line ends at the opening quote.
const TEXT_COMMAND: &[u8] = b"yxedittextdatabase";

/// A line that is not blank, without its end or the space around it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct InputLine {
    pub(super) bytes: Vec<u8>,
    /// Whether `bytes` is only the start of a line past the limit.
    pub(super) too_long: bool,
}

/// The next line, ended by CR, LF or the end of input. A read error counts as the end of input.
pub(super) fn next_line(input: &mut impl BufRead) -> Option<InputLine> {
    loop {
        let mut bytes = read_to_line_end(input)?;
        let too_long = bytes.len() > MAX_LINE_BYTES;
        // Without its zero bytes, the UTF-16 that some Windows shells send is plain ASCII.
        bytes.retain(|&byte| byte != 0);
        let text = BYTE_ORDER_MARKS.iter().find_map(|mark| bytes.strip_prefix(*mark)).unwrap_or(&bytes).trim_ascii();
        if too_long || !text.is_empty() {
            return Some(InputLine { bytes: text.to_vec(), too_long });
        }
    }
}

/// Keeps one byte more than the limit, and skips the rest.
fn read_to_line_end(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    loop {
        let chunk = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok([]) | Err(_) => return (!line.is_empty()).then_some(line),
            Ok(chunk) => chunk,
        };
        let end = chunk.iter().position(|byte| matches!(byte, b'\r' | b'\n' | b'"'));
        let is_quote = end.is_some_and(|end| chunk[end] == b'"');
        let length = end.map_or(chunk.len(), |end| end + usize::from(is_quote));
        line.extend_from_slice(&chunk[..length.min(MAX_LINE_BYTES + 1 - line.len())]);
        input.consume(end.map_or(length, |end| end + 1));
        let opens_text = || line[..line.len() - 1].trim_ascii().eq_ignore_ascii_case(TEXT_COMMAND);
        if end.is_some() && (!is_quote || opens_text()) {
            return Some(line);
        }
    }
}

/// The text up to the closing quote, with `\"` and `\\` read as the second character. One past the limit is
/// skipped whole, so that none of it is taken for a command.
pub(super) fn rest_of_text(input: &mut impl BufRead) -> Result<Vec<u8>, String> {
    let (mut text, mut is_escaped) = (Vec::new(), false);
    for byte in input.bytes().map_while(Result::ok) {
        match byte {
            b'"' if !is_escaped && text.len() > MAX_LINE_BYTES => {
                return Err(format!("the text is longer than {MAX_LINE_BYTES} bytes"));
            }
            b'"' if !is_escaped => return Ok(text),
            b'\\' if !is_escaped => is_escaped = true,
            _ => {
                text.extend((text.len() <= MAX_LINE_BYTES).then_some(byte));
                is_escaped = false;
            }
        }
    }
    Err("the text has no closing quote".into())
}

/// The first word in lower case, and what follows it.
pub(super) fn split_word(bytes: &[u8]) -> (String, &[u8]) {
    let (word, rest) = bytes.split_at(bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len()));
    (String::from_utf8_lossy(word).to_ascii_lowercase(), rest.trim_ascii())
}

/// The start of some input, in backquotes, fit to be repeated in a reply.
pub(super) fn quoted(bytes: &[u8]) -> String {
    const MOST: usize = 40;
    let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(MOST)]);
    format!("`{shown}{}`", if bytes.len() > MOST { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(mut input: &[u8]) -> Vec<InputLine> {
        std::iter::from_fn(|| next_line(&mut input)).collect()
    }

    #[test]
    fn every_line_end_and_mark_gives_the_same_lines() {
        let inputs: [&[u8]; 4] =
            [b"a b\nc\n", b"\xEF\xBB\xBFa b\r\n\r\nc", b"\r a b\t\rc\r", b"\xFF\xFEa\0 \0b\0\r\0\n\0c\0\r\0\n\0"];
        for input in inputs {
            let texts: Vec<_> = lines(input).into_iter().map(|line| line.bytes).collect();
            assert_eq!(texts, [&b"a b"[..], b"c"]);
        }
    }

    #[test]
    fn the_limit_is_exact_and_spares_the_next_line() {
        let input = ["x".repeat(MAX_LINE_BYTES), "x".repeat(MAX_LINE_BYTES + 1), "y".into()].join("\n");
        let verdicts: Vec<_> = lines(input.as_bytes()).iter().map(|line| line.too_long).collect();
        assert_eq!(verdicts, [false, true, false]);
    }
}
