//! `fivefold book`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::{analysis, fivefold, texts};

fn within(folder: &TempDir, arguments: &str) -> Command {
    let mut command = fivefold(arguments);
    command.current_dir(folder);
    command
}

fn done(folder: &TempDir, arguments: &str) -> String {
    let (status, out, errors) = texts(within(folder, arguments).output().unwrap());
    assert_eq!(status, Some(0), "{arguments}: {errors}");
    out
}

fn refused(folder: &TempDir, arguments: &str) -> String {
    let (status, _, errors) = texts(within(folder, arguments).output().unwrap());
    assert_eq!(status, Some(1), "{arguments}: {errors}");
    errors
}

fn shown(folder: &TempDir, book_and_moves: &str) -> Value {
    serde_json::from_str(&done(folder, &format!("book show --json --rule renju {book_and_moves}"))).unwrap()
}

fn column(listing: &Value, key: &str) -> Vec<Value> {
    listing["moves"].as_array().unwrap().iter().map(|known| known[key].clone()).collect()
}

fn with_sample(name: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name), folder.path().join(name)).unwrap();
    folder
}

#[test]
fn a_grown_opening_shows_from_a_mirror_image_and_its_proofs_hold() {
    let folder = tempdir().unwrap();
    let root = "h8h9i9a1g7a15";
    done(&folder, &format!("book grow my.book {root} --rule renju --positions 3 --nodes 20000"));
    let listing = shown(&folder, &format!("my.book {root}"));
    assert!(column(&listing, "move").len() >= 4);
    let sorted = |listing| {
        let mut rates: Vec<_> = column(listing, "win_rate").iter().map(Value::to_string).collect();
        rates.sort();
        rates
    };
    assert_eq!(sorted(&listing), sorted(&shown(&folder, "my.book i7h7h8a15g9a1")));
    let won = listing["moves"].as_array().unwrap().iter().filter(|known| known["proven"] == "win");
    let fresh = won.map(|known| analysis(&format!("{root}{} --rule renju --lines 1", known["move"].as_str().unwrap())));
    let results: Vec<_> = fresh.map(|found| found["lines"][0]["forced"].as_i64().map(i64::signum)).collect();
    assert!(!results.is_empty() && results.iter().all(|&result| result == Some(-1)), "{results:?}");
}

#[test]
fn a_growing_book_has_one_writer_and_outlives_a_kill() {
    let folder = tempdir().unwrap();
    let grow = "book grow my.book h8h9j10 --rule renju --nodes 2000 --positions";
    let mut child = within(&folder, &format!("{grow} 1000000")).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let told: Vec<_> = progress.by_ref().filter(|line| line.contains("/1000000: ")).take(5).collect();
    let second_writer = texts(within(&folder, &format!("{grow} 1")).output().unwrap());
    let reader = texts(within(&folder, "book show my.book h8h9j10 --rule renju").output().unwrap());
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(second_writer.0 == Some(1) && second_writer.2.contains("my.book: another program is writing"));
    assert!(reader.1.contains("win rate"), "{reader:?}");
    for line in &told[1..] {
        let moves = line.split_once(": ").unwrap().1;
        assert!(!column(&shown(&folder, &format!("my.book h8 h9 j10 {moves}")), "move").is_empty(), "{line}");
    }
    assert!(done(&folder, &format!("{grow} 1")).starts_with("1 positions searched"));
}

#[test]
fn a_folder_of_games_is_counted_and_a_bad_file_is_named() {
    let folder = tempdir().unwrap();
    let games = folder.path().join("games");
    fs::create_dir_all(games.join("round 2")).unwrap();
    fs::write(games.join("one.sgf"), "(;GM[4]SZ[15]RE[B+];B[hh];W[hg])").unwrap();
    fs::write(games.join("round 2/two.SGF"), "(;GM[4]SZ[15]RE[W+];B[hh];W[ig])").unwrap();
    fs::write(games.join("cut.db"), b"\x09\0\0\0\x03\0").unwrap();
    fs::write(games.join("notes.doc"), "not a game").unwrap();
    let errors = refused(&folder, "book import my.book games --rule renju");
    assert!(errors.contains("cut.db: not a whole Yixin database") && errors.contains("1 of 3 files"), "{errors}");
    let first = &shown(&folder, "my.book")["moves"][0];
    assert_eq!([&first["move"], &first["games"], &first["score"]], [&json!("h8"), &json!(2), &json!(0.5)]);
}

#[test]
fn the_first_format_opens_and_every_export_keeps_it() {
    let folder = with_sample("book-v1.book");
    let listing = shown(&folder, "book-v1.book h8g7");
    assert_eq!((&listing["comment"], &listing["games"]), (&json!("one\ntwo \"q\""), &json!(1)));
    assert_eq!([column(&listing, "forced")[0].clone(), column(&listing, "label")[0].clone()], [json!(8), json!("A")]);
    for format in ["db", "sgf", "lib"] {
        done(&folder, &format!("book export book-v1.book out.{format}"));
        done(&folder, &format!("book import {format}.book out.{format} --rule renju"));
        let copy = shown(&folder, &format!("{format}.book h8g7"));
        assert_eq!(copy["comment"], listing["comment"], "{format}");
        assert!(["move", "label"].iter().all(|key| column(&copy, key) == column(&listing, key)), "{copy}");
        assert_eq!((&copy["win_rate"], copy["moves"][0]["forced"] == 8), (&listing["win_rate"], format == "db"));
    }
}

#[test]
fn a_file_that_is_no_book_is_refused_and_left_as_it_is() {
    let folder = with_sample("book-v1.book");
    let book = fs::read(folder.path().join("book-v1.book")).unwrap();
    let cases = [
        ("game.sgf", &b"(;GM[4];B[hh])"[..], "neither a book nor a .db"),
        ("cut.book", &book[..5000], "the book is cut short"),
        ("cut.db", b"\x02\0", "not a whole Yixin database"),
    ];
    for (name, bytes, cause) in cases {
        fs::write(folder.path().join(name), bytes).unwrap();
        for arguments in [format!("book show {name} h8 --rule 0"), format!("book grow {name} h8 --rule 0 --nodes 100")]
        {
            let errors = refused(&folder, &arguments);
            assert!(errors.starts_with(&format!("error: {name}: {cause}")) && errors.lines().count() == 1, "{errors}");
        }
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
    }
    assert!(refused(&folder, "book show missing.book").contains("missing.book"));
    assert!(!folder.path().join("missing.book").exists());
}

#[test]
fn analysis_is_kept_and_a_shallower_search_gives_the_books_lines() {
    let folder = tempdir().unwrap();
    for book in ["my.book", "my.db"] {
        let analyze = |depth| -> Value {
            let arguments = format!("analyze h8h9 --rule renju --json --lines 1 --book {book} --depth {depth}");
            serde_json::from_str(&done(&folder, &arguments)).unwrap()
        };
        let (deep, again) = (analyze(7)["lines"][0].clone(), shown(&folder, &format!("{book} h8g8")));
        assert_eq!((&deep["book"], &again["win_rate"], &again["depth"]), (&json!(false), &deep["win_rate"], &json!(7)));
        let arguments = format!("analyze h8h9 --rule renju --lines 9 --book {book} --depth 2");
        assert_eq!(done(&folder, &arguments).matches("(book)").count(), 1);
    }
}

#[test]
fn defence_gives_every_move_that_holds_and_balance_its_win_rate() {
    let found = analysis("g8a1h8b15i8 --defend --depth 1");
    let mut moves: Vec<_> = found["lines"].as_array().unwrap().iter().map(|line| line["move"].as_str()).collect();
    moves.sort();
    assert_eq!(moves, [Some("f8"), Some("j8")]);
    for (flags, rate) in [("--balance 50", 0.5), ("--balance 70% --pair", 0.7)] {
        let found = analysis(&format!("h8h9 --rule renju --depth 1 {flags}"));
        assert!((found["lines"][0]["win_rate"].as_f64().unwrap() - rate).abs() < 0.1, "{found}");
    }
}
