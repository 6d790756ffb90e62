use serde_json::json;

use crate::{fivefold, json_lines, printed, texts};

/// Each side has an open three. Black's o15 throws the win away, White's a1 returns it, and so on to White's five.
const GAME: &str = "h8c3i8d3j8e3o15a1o13f3o11g3";

fn review(options: &str) -> String {
    printed(&format!("analyze {GAME} --review --nodes 1000 {options}"))
}

#[test]
fn a_missed_win_is_found_with_the_better_move() {
    let review = json_lines(&review("--json")).remove(0);
    let missed = &review["moves"][6];
    assert_eq!((&missed["move"], &missed["fault"]), (&json!("o15"), &json!("missed win")), "{review}");
    assert!(missed["best"]["forced"] == 3 && ["g8", "k8"].contains(&missed["best"]["move"].as_str().unwrap()));
    assert!(review["first_win"].as_u64().is_some_and(|number| number <= 7 && number % 2 == 1));
    assert_eq!(review["moves"][7]["fault"], "missed win");
    assert_eq!((&review["complete"], &review["moves"][11]["black_win_rate"]), (&json!(true), &json!(0.0)));
}

#[test]
fn the_table_sums_up_the_faults() {
    let table = review("");
    assert!(table.contains("missed win at ") && table.contains("first forced win: black's win in"), "{table}");
    assert!(table.contains("white wins with five in a row"), "{table}");
}

#[test]
fn the_annotated_game_keeps_its_main_line() {
    let folder = tempfile::tempdir().unwrap();
    let sgf = review("--sgf");
    assert!(sgf.contains("BM[2]") && sgf.contains("better: win in 3") && sgf.contains("RU[freestyle]"), "{sgf}");
    std::fs::write(folder.path().join("review.sgf"), sgf).unwrap();
    let (_, moves, _) = texts(fivefold("convert review.sgf --to pos").current_dir(&folder).output().unwrap());
    assert_eq!(moves.trim(), GAME);
}

#[test]
fn moves_after_the_end_are_left_out_with_a_note() {
    let (_, out, notes) = texts(fivefold("analyze h8a1i8a3j8a5k8a7l8a9 --review --nodes 500").output().unwrap());
    assert!(notes.contains("ends at move 9 of 10") && !out.contains("  10  white"), "{out}{notes}");
}
