use std::fs;

use serde_json::json;

use crate::{folder_of, json_lines, run_in};

/// Mirror images of Kagetsu. In the first, White ignores an open three.
const GAMES: [(&str, &str); 3] = [
    ("a.sgf", "(;PB[north]PW[south];B[hh];W[hg];B[ig];W[aa];B[gi];W[ao];B[jf];W[ke];B[fj])"),
    ("b.sgf", "(;PB[south]PW[north]RE[0];B[hh];W[gh];B[gi];W[ig])"),
    ("notes.md", "no game"),
];

#[test]
fn a_folder_is_reviewed_and_summed_up_by_player_and_opening() {
    let folder = folder_of(&GAMES);
    let (status, out, progress) = run_in(&folder, "analyze . --review --nodes 300 --json --threads 2");
    assert!(status == Some(0) && progress.contains("2 of 2 done"), "{progress}");
    let [first, second, last] = json_lines(&out).try_into().unwrap();
    assert_eq!((&first["black"], &second["black"]), (&json!("north"), &json!("south")));
    let (north, opening) = (&last["summary"]["players"][0], &last["summary"]["openings"][0]);
    assert_eq!([&north["name"], &north["score"], &north["moves"]], [&json!("north"), &json!(0.75), &json!(7)]);
    assert_eq!([&opening["name"], &opening["games"]], [&json!("Kagetsu (D4)"), &json!(2)]);
    assert_eq!(run_in(&folder, "analyze . --review --nodes 300 --json --threads 1").1, out);
    let table = run_in(&folder, "analyze a.sgf b.sgf --review --nodes 300").1;
    assert!(
        table.starts_with("== a.sgf: north - south\n") && table.contains("\nKagetsu (D4)      2    75%"),
        "{table}"
    );
}

#[test]
fn json_lines_come_back_in_order_with_their_ids_past_a_bad_file() {
    let lines =
        "{\"id\": 7, \"moves\": \"h8 a1 i8 a3 j8 a5\"}\n{\"id\": \"x\", \"black\": \"h8\", \"rule\": \"renju\"}";
    let folder = folder_of(&[("in.jsonl", lines), ("bad.pos", "h8h8")]);
    let (status, out, errors) = run_in(&folder, "analyze bad.pos in.jsonl --nodes 500 --json");
    assert!(status == Some(1) && errors.contains("bad.pos: line 1: move 2: h8 is occupied"), "{errors}");
    let [first, second] = json_lines(&out).try_into().unwrap();
    assert_eq!([&first["id"], &first["lines"][0]["forced"]], [7, 3]);
    assert_eq!([&second["id"], &second["to_move"], &second["source"]], ["x", "white", "in.jsonl, game 2"]);
}

#[test]
fn a_batch_goes_on_from_a_file_that_was_cut_short() {
    let folder = folder_of(&GAMES);
    let command = "analyze a.sgf b.sgf --review --nodes 300 --resume kept";
    let (path, whole) = (folder.path().join("kept"), run_in(&folder, command).1);
    let kept = fs::read(&path).unwrap();
    fs::write(&path, &kept[..kept.len() - 20]).unwrap();
    for note in ["1 of 2 results are kept", "2 of 2 results are kept"] {
        let (_, out, notes) = run_in(&folder, command);
        assert!(out == whole && notes.contains(note), "{out}{notes}");
    }
    assert!(!run_in(&folder, &command.replace("300", "301")).2.contains("are kept"));
    let (status, _, errors) = run_in(&folder, &command.replace("kept", "a.sgf"));
    assert!(status == Some(1) && errors.contains("a.sgf: not a file that"), "{errors}");
    assert_eq!(fs::read_to_string(folder.path().join("a.sgf")).unwrap(), GAMES[0].1);
}

#[test]
fn a_game_that_a_match_keeps_twice_is_reviewed_once() {
    let folder = folder_of(&[("1.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n"), ("1.sgf", "(;B[hh])")]);
    assert_eq!(run_in(&folder, "analyze . --review --nodes 100").1.matches("== ").count(), 1);
}
