//! One small file of each kind that players have. The fuzzer starts from the same files.

use std::io::Write;

use super::*;

pub(super) const GAME: &str = "h8g7i7g9j8i8h6k9f5e10";
const TEXTS: [&str; 10] = [
    "c5.txt",
    "gomocalc-link.txt",
    "playok.txt",
    "renjunet.rif",
    "renjuoffline.xml",
    "sgf-5a.sgf",
    "sgf-no-semicolons.sgf",
    "underscores.txt",
    "wrapped-list.txt",
    "yixin.sav",
];

pub(super) fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/fuzz/seeds/records/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub(super) fn sample_text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

#[test]
fn each_kind_gives_the_game_however_it_is_saved_or_pasted() {
    assert_eq!(pos(sample("binary.pos")), GAME);
    for name in TEXTS {
        let text = sample_text(name);
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(text.as_bytes()).unwrap();
        let titled = format!("Spring Cup, round 2\n\n{text}");
        let mut forms = encodings::saved_forms(&text);
        forms.extend([packed.finish().unwrap(), titled.clone().into(), format!("\n\n{text}\n\n").into()]);
        for form in forms {
            assert_eq!(read(&form).records, read(&text).records, "{}", form.escape_ascii());
        }
        for form in [text.to_uppercase(), text.to_lowercase(), text.clone(), titled] {
            assert_eq!(pos(&form), GAME, "{form}");
            assert_eq!(write_pos(&read_pasted(&form, Hints::default()).unwrap().records[0]).unwrap(), GAME, "{form}");
        }
    }
}

#[test]
fn players_results_and_rules_come_along() {
    for (name, caption, rule) in [
        ("c5.txt", "松林 - 竹海, 1-0, 夏季赛, 2018-08-04", Rule::Renju),
        ("playok.txt", "north - south, 1-0, 2016-11-23", Rule::Standard),
        ("renjunet.rif", "South Seat - North Seat, 1/2-1/2", Rule::Renju),
        ("renjuoffline.xml", "ann - 1977, 0-1, 2020-03-01", Rule::Renju),
        ("sgf-5a.sgf", "north - south, 0-1", Rule::Renju),
        ("sgf-no-semicolons.sgf", "north - south, 1/2-1/2", Rule::Renju),
    ] {
        for record in [game(sample(name)), game(write_sgf(&game(sample(name))))] {
            assert_eq!((record.caption().unwrap().as_str(), record.rule), (caption, rule), "{name}");
        }
    }
}

#[test]
fn playok_names_seats_and_not_colours() {
    let caption = |moves: &str| game(format!("[Black \"a\"] [White \"b\"] [Result \"1-0\"]\n{moves} 1-0")).caption();
    for (moves, expected) in [
        ("1. d4 d5 2. e5 black 3. f6 f7 4. g8", "b - a, 0-1"),
        ("1. d4 d5 2. e5 black", "b - a, 0-1"),
        ("1. d4 d5 2. e5 white 3. -- f6", "a - b, 1-0"),
        ("1. d4 d5 2. e5 f6 3. f7 g8 4.\ng9 h1", "a - b, 1-0"),
    ] {
        assert_eq!(caption(moves).unwrap(), expected, "{moves}");
    }
    assert_eq!(pos("1. d4 d5 2. e5 black 3. f6"), "d4d5e5f6");
    assert_eq!(pos(sample_text("playok.txt").repeat(2)), format!("{GAME} | {GAME}"));
    assert_refused(sample_text("playok.txt").replace("e10", "el0"), "line 8: `el0` is not a move");
}

#[test]
fn playoks_offers_are_not_stones() {
    let record = game("[Black \"a\"]\n1. h8 -- 2. h9 -- 3. h7 black 4. h6 i8 5. -- j8 6. j8 -- 7. g8 f7 *");
    assert_eq!((write_pos(&record).unwrap().as_str(), record.rule), ("h8h9h7h6j8g8f7", Rule::Renju));
    assert_eq!(record.property(Record::ROOT, "GC"), Some("Other fifth moves offered: i8"));
    assert_eq!(record.white.as_deref(), Some("a"));
}

#[test]
fn a_link_gives_the_game_that_it_carries() {
    assert_eq!(pos("https://www.playok.com/p/?g=gm+h8i9j10#2\ngomocalc.com/#/h8h9"), "h8i9j10 | h8h9");
    assert_eq!(pos("https://www.playok.com/p/?g=gm%2Bh8i9"), "h8i9");
    assert_eq!(
        (pos(sample("playok-link.txt")), game(sample("playok-link.txt")).white),
        ("h8i9j7".into(), Some("a".into()))
    );
    assert_refused("https://www.playok.com/p/?g=gm148862421#38", "open https://www.playok.com/p/?g=gm148862421.txt");
    assert_refused("https://www.gomocalc.com/", "carries no game");
}

#[test]
fn a_damaged_file_of_each_kind_is_refused_by_cause() {
    assert_refused(sample_text("yixin.sav").replace("5 4\n", ""), "announces 10 moves and holds 9");
    assert_refused(sample_text("yixin.sav").replace("8 6", "8 15"), "line 5: 8 15 is off the 15x15 board");
    assert_refused(sample_text("c5.txt").replace("I,7", "I"), "line 1: move 3: `B(I)` is not a move");
    assert_refused(sample_text("c5.txt").replace('}', ""), "ends before the game's closing");
    assert_refused(b"\x02\xF0\x70", "binary pos: move 1: 240 is not a cell");
    assert_refused(b"\x1f\x8b\x08\0", "gzip");
}

#[test]
fn text_as_long_as_its_first_byte_is_not_binary_pos() {
    assert_eq!(pos("\nh8i9j7g6\r\n"), "h8i9j7g6");
    assert_eq!(pos(b"\x02\x70\x71"), "h8h7");
}

#[test]
fn a_line_of_json_is_a_game_or_a_position() {
    let [played, set_up] = read(sample("positions.jsonl")).records.try_into().unwrap();
    assert_eq!((write_pos(&played).unwrap().as_str(), played.rule, played.id()), ("h8g7", Rule::Renju, Some(7.into())));
    let position = set_up.position_at(set_up.end()).unwrap();
    assert_eq!((position.stones().len(), position.to_move(), position.size().width()), (3, Color::Black, 20));
    assert_eq!((played.black.as_deref(), set_up.id()), (Some("north"), Some("x".into())));
    assert_refused("{\"moves\": \"h8\"}\n{\"black\": \"h8\", \"white\": \"h8\"}", "line 2: white: h8 is occupied");
    assert_refused("{\"moves\": \"h8\", \"black\": \"a1 a2\"}", "not both");
    assert_refused("{\"game\": \"h8\"}", "no `moves`");
    assert_refused("[\n  {\n    \"moves\": \"h8\"\n  }\n]", "one a line");
}
