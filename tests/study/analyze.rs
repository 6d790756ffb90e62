use serde_json::Value;

use crate::{analysis, fivefold, printed, refusal, texts};

/// Black's open three, with White's stones far away.
const THREE: &str = "--black h8,i8,j8 --white a1,a15,o1";

fn column<'a>(analysis: &'a Value, key: &str) -> Vec<&'a Value> {
    analysis["lines"].as_array().unwrap().iter().map(|line| &line[key]).collect()
}

fn first_moves(analysis: &Value) -> Vec<&str> {
    let mut moves: Vec<_> = column(analysis, "move").iter().map(|name| name.as_str().unwrap()).collect();
    moves.sort_unstable();
    moves
}

#[test]
fn the_best_moves_are_distinct_and_come_best_first() {
    let found = analysis("h8 h9 j10 --lines 5");
    let mut moves = first_moves(&found);
    moves.dedup();
    assert_eq!((moves.len(), &found["to_move"]), (5, &"white".into()));
    assert!(column(&found, "win_rate").iter().map(|rate| -rate.as_f64().unwrap()).is_sorted());
    assert!(column(&found, "line").iter().zip(column(&found, "move")).all(|(line, first)| line[0] == *first));
    assert_eq!(found["lines"], analysis("h8 h9 j10 --lines 5")["lines"]);
}

#[test]
fn a_set_up_is_searched_for_either_side() {
    let black = analysis(&format!("{THREE} --lines 2"));
    assert_eq!(first_moves(&black), ["g8", "k8"]);
    assert_eq!(column(&black, "forced"), [3, 3]);
    let white = analysis(&format!("{THREE} --to-move white --lines 2"));
    assert!(first_moves(&white).iter().all(|name| ["f8", "g8", "k8", "l8"].contains(name)), "{white}");
}

#[test]
fn with_the_best_moves_excluded_the_rest_are_searched_in_earnest() {
    // Black wins at once at f1, and otherwise by the open three.
    let position = "--black b1,c1,d1,e1,h8,i8,j8 --white a1,a15,o15,o1 --to-move black --lines 1";
    assert_eq!(first_moves(&analysis(position)), ["f1"]);
    let rest = analysis(&format!("{position} --exclude f1"));
    assert!(first_moves(&rest) != ["f1"] && rest["lines"][0]["forced"].as_i64() > Some(1), "{rest}");

    let all = analysis("h8 h9 j10 --lines 1");
    let rest = analysis(&format!("h8 h9 j10 --lines 1 --exclude {}", first_moves(&all)[0]));
    assert_ne!(first_moves(&all), first_moves(&rest));
    assert!(rest["nodes"].as_u64() >= Some(19_000), "{rest}");
}

#[test]
fn the_board_is_drawn_with_its_fouls_and_the_search_is_logged() {
    let (_, out, log) = texts(fivefold("analyze h8a1i8a15j9o1j10o15 --rule renju --depth 3").output().unwrap());
    assert!(out.contains("\n 8  .  .  .  .  .  .  .  X  X  !  .") && out.contains(".  . (O)\n"), "{out}");
    assert!(out.contains("renju 15x15, black to move") && out.contains("win rate"), "{out}");
    assert!(log.contains("depth 1, ") && log.contains("depth 3, "), "{log}");
}

#[test]
fn a_finished_game_is_named_and_can_be_taken_back() {
    let game = "h8a1i8a3j8a5k8a7l8";
    assert_eq!(analysis(game)["winner"], "black");
    assert_eq!(analysis(&format!("{game} --after 8"))["lines"][0]["forced"], 1);
    assert!(printed("analyze h8a1i8a15j9o1j10o15j8 --rule renju").contains("white wins by black's"));
}

#[test]
fn bad_input_is_refused_by_cause() {
    for (arguments, cause) in [
        ("h8h8", "h8 is occupied"),
        ("h8 --exclude z99", "--exclude"),
        ("h8 --after 2", "only 1 move"),
        ("missing.sgf", "missing.sgf"),
        ("--black h8 --white h8", "--white"),
        ("h8 --network missing.net", "missing.net"),
        ("--review", "no moves"),
    ] {
        assert!(refusal(&format!("analyze {arguments}")).contains(cause), "{arguments}");
    }
}

#[test]
#[cfg(unix)]
fn an_interrupted_search_prints_what_it_has() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let mut command = fivefold("analyze h8h9j10 --time-ms 600000 --threads 1 --hash-mb 8");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    log.find(|line| line.as_ref().unwrap().starts_with("depth")).unwrap().unwrap();
    Command::new("sh").args(["-c", &format!("kill -s INT {}", child.id())]).status().unwrap();
    let (status, out, _) = texts(child.wait_with_output().unwrap());
    assert!(status == Some(1) && out.contains("win rate"), "{out}");
}

#[test]
fn the_lines_after_four_stones_are_distinct_offers() {
    let found = analysis("h8h9h10h7 --rule renju --lines 8");
    let moves = first_moves(&found);
    let twins: Vec<_> = column(&found, "twins").into_iter().flat_map(|twins| twins.as_array().unwrap()).collect();
    assert!(moves.len() == 8 && !twins.is_empty(), "{found}");
    assert!(twins.iter().all(|twin| !moves.contains(&twin.as_str().unwrap())), "{found}");
}

#[test]
fn the_lines_of_a_named_opening_are_saved_as_a_tree() {
    let sgf = printed("analyze 花月 --rule renju --lines 4 --nodes 5000 --sgf");
    assert!(sgf.contains(";B[hh];W[hg];B[ig]LB[") && sgf.contains("RU[renju]"), "{sgf}");
    assert_eq!((sgf.matches("(;W[").count(), sgf.matches("C[white: ").count()), (4, 4), "{sgf}");
}
