//! The Windows code page of a library's texts, which the file does not name.

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1257,
};

use crate::record::text::{self, Choice};

/// One text is too short to tell a code page by, so all are judged together.
pub(super) fn of_texts(texts: &[u8], given: Option<&'static Encoding>) -> Choice {
    match given {
        Some(encoding) => Choice { encoding, is_guess: false },
        // RenLib itself writes no UTF-8, so only that encoding's longer sequences are taken as a sign of it.
        None if texts.is_empty() || text::is_surely_utf8(texts) => Choice { encoding: UTF_8, is_guess: false },
        None => Choice { encoding: text::detect(texts), is_guess: true },
    }
}

pub(super) fn holds(code_page: &'static Encoding, texts: &str) -> bool {
    !code_page.encode(texts).2
}

/// The first of the usual code pages that has every character; UTF-8 if none has.
pub(super) fn for_texts(texts: &str) -> &'static Encoding {
    // GBK has kana too, but their readers don't use it.
    let japanese = texts.contains(|letter| ('ぁ'..='ヶ').contains(&letter)).then_some(SHIFT_JIS);
    let usual = [WINDOWS_1252, WINDOWS_1251, WINDOWS_1257, WINDOWS_1250, GBK, SHIFT_JIS, BIG5, EUC_KR];
    japanese.into_iter().chain(usual).find(|code_page| holds(code_page, texts)).unwrap_or(UTF_8)
}

/// A character that the code page lacks becomes `?`.
pub(super) fn encode(code_page: &'static Encoding, text: &str) -> Vec<u8> {
    if let (bytes, _, false) = code_page.encode(text) {
        return bytes.into_owned();
    }
    let held = text.replace(|letter: char| !holds(code_page, letter.encode_utf8(&mut [0; 4])), "?");
    code_page.encode(&held).0.into_owned()
}
