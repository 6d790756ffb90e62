use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::renlib::library;
use super::samples::{GAME, sample, sample_text};
use super::*;

const LIB: Format = Format::Lib(CodePage::Any);

fn written(text: &str, format: Format) -> Vec<u8> {
    export(&game(text), format).unwrap().bytes
}

#[test]
fn a_library_is_laid_out_as_renlib_does_it() {
    let tree = "(;B[hh]LB[hg:A](;W[hg]C[t\nb])(;W[ig]))";
    assert_eq!(written(tree, LIB), library(b"\x78\0\x68\xC9\0\x01t\x08b\0A\0\x69\x40"));
    assert_eq!(written("(;B[hh]LB[hg:A];W[ig])", LIB)[20..], *b"\x78\0\x69\xC0\x68\x43\0\x01A\0");
    for (rooted, nodes) in
        [("a15", &b"\0\0\x01\x40"[..]), ("h8 pass", b"\0\0\x78\0\0\x40"), ("(;C[ab])", b"\0\x48ab\0\0")]
    {
        let bytes = written(rooted, LIB);
        assert_eq!((&bytes[8..10], &bytes[20..]), (&[3, 4][..], nodes), "{rooted}");
    }
}

#[test]
fn the_stored_library_opens_and_is_written_as_it_was() {
    let stored = include_bytes!("../../../tests/formats/library-v1.lib");
    let sgf = write_sgf(&game(stored));
    assert!(
        sgf.ends_with("C[title\nline 1\nline 2]\n;B[hh]LB[hg:A][aa:far]MA[ig]\n(;W[hg];B[])\n(;W[ig]))\n"),
        "{sgf}"
    );
    assert_eq!(export(&game(stored), LIB).unwrap().bytes, stored);
}

#[test]
fn a_librarys_code_page_fits_its_text_unless_one_is_chosen() {
    let texts = [
        ("黑方必胜的变化", GBK),
        ("ここからの変化", SHIFT_JIS),
        ("Чёрные выигрывают", WINDOWS_1251),
        ("João", WINDOWS_1252),
    ];
    for (text, encoding) in texts {
        let bytes = written(&format!("(;B[hh]C[{text}])"), LIB);
        assert!(bytes[22..].starts_with(&encoding.encode(text).0), "{text}");
        assert_eq!(game(&bytes).whole_comment(game(&bytes).end()), text);
    }
    let chosen = export(&game("(;B[hh]C[黑胜])"), Format::Lib(CodePage::Chosen(BIG5))).unwrap();
    let again = &read_bytes(&chosen.bytes, Hints { encoding: Some(BIG5), ..Hints::default() }).unwrap().records[0];
    assert_eq!(again.whole_comment(again.end()), "黑胜");
    let lossy = export(&game("(;B[hh]C[a黑])"), Format::Lib(CodePage::Chosen(WINDOWS_1252))).unwrap();
    assert!(lossy.bytes.ends_with(b"a?\0\0") && lossy.notes[0].contains("lacks"));
}

#[test]
fn sav_is_written_as_yixin_board_writes_it() {
    assert_eq!(written(GAME, Format::Sav), sample_text("yixin.sav").replace('\n', "\r\n").as_bytes());
}

#[test]
fn what_a_format_cannot_hold_is_named_or_refused() {
    let left_out = |text: &str, format| export(&game(text), format).unwrap().left_out.join(", ");
    let tree = "(;RU[caro]PB[a]RE[B+];B[hh]C[c]LB[aa:x](;W[ig])(;W[hg]))";
    assert_eq!(
        left_out(tree, Format::Sav),
        "variations, comments, labels and marks, the players, the result, the rule"
    );
    assert_eq!(left_out(tree, Format::Psq), "variations, comments, labels and marks");
    assert_eq!(left_out(tree, LIB), "which variation is the main line, the players, the result, the rule");
    assert_eq!(left_out(tree, Format::Sgf) + &left_out("h8i9", Format::Pos), "");
    assert!(export(&game("(;B[hh]LB[hh:x])"), LIB).unwrap().notes[0].contains("on stones are left out"));
    assert!(export(&game("(;B[hh](;W[ig])(;B[hg]))"), LIB).unwrap().notes[0].contains("out of turn"));
    for (text, format, cause) in [("h8 t20", LIB, "only 15x15"), ("h8 pass", Format::Sav, "move 2 is a pass")] {
        assert!(export(&game(text), format).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_diagram_numbers_its_stones_and_keeps_text_as_text() {
    let svg = String::from_utf8(written("(;PB[<a>&];B[hh];W[ig]LB[aa:<b]TR[bb])", Format::Svg)).unwrap();
    for part in [
        "fill=\"#fff\">1</text>",
        "<circle cx=\"300\" cy=\"236\" r=\"15\" fill=\"#fff\"",
        ">&lt;b<",
        "&lt;a&gt;&amp; - ?",
    ] {
        assert!(svg.contains(part), "{part} in {svg}");
    }
    assert_eq!(export(&game(sample("binary.pos")), Format::Svg).unwrap().bytes, written(GAME, Format::Svg));
}
