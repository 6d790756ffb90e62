//! What makes a match's figure worth believing.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::{command, read, refusal, report, result, scratch, tally};

/// The table and the remarks of a run that succeeds.
fn printed(folder: &Path, engines: &[&str], options: &str) -> [String; 2] {
    let output = command(folder, engines, options).output().unwrap();
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{}", texts[1]);
    texts
}

fn cells(folder: &Path, out: &str, number: u64) -> Vec<String> {
    let psq = read(folder, &format!("{out}/games/{number:05}.psq"));
    psq.lines()
        .filter(|line| line.matches(',').count() == 2)
        .map(|line| line.rsplit_once(',').unwrap().0.into())
        .collect()
}

#[test]
fn node_limited_games_repeat_in_any_order_and_in_any_process() {
    let folder = scratch();
    let play = |options: &str| report(folder.path(), &[], &format!("--games 6 --nodes 600 --draw-after 40 {options}"));
    let reused = play("--out reused");
    play("--out last --shard 3/3 --fresh-processes");
    let [wins, _, losses, _] = tally(&reused, 0);
    assert_eq!(wins, losses);
    for number in [1, 3, 5] {
        assert_eq!(cells(folder.path(), "reused", number), cells(folder.path(), "reused", number + 1));
    }
    assert!(cells(folder.path(), "last", 6).len() > 10);
    assert_eq!(cells(folder.path(), "reused", 6), cells(folder.path(), "last", 6));
}

#[test]
fn a_setting_that_fivefold_refuses_stops_the_match_before_any_game() {
    let folder = scratch();
    fs::copy(env!("CARGO_BIN_EXE_pbrain-fivefold"), folder.path().join("brain.exe")).unwrap();
    for (engine, cause) in [
        ("builtin info.network=nosuch.net", "nosuch.net"),
        ("./brain.exe name=other info.network=nosuch.net", "nosuch.net"),
        ("builtin info.strength=high", "expected a whole number"),
        ("builtin info.tune=aspration=9", "aspration"),
        ("builtin env.FIVEFOLD_TUNE=aspration=9", "aspration"),
    ] {
        let error = refusal(folder.path(), &["plain", "plain"], &format!("--engine {engine} --nodes 100 --out out"));
        assert!(error.contains("refuses a setting") && error.contains(cause), "{error}");
        assert!(!folder.path().join("out").exists());
    }
}

#[test]
fn another_engines_complaint_is_shown_once() {
    let [_, remarks] = printed(scratch().path(), &["winner", "grumbler"], "--games 4 --match-ms 90000 --concurrency 2");
    assert_eq!(remarks.matches("warning: grumbler said \"ERROR what is time_left").count(), 1, "{remarks}");
}

#[test]
fn an_engine_is_left_alone_just_after_its_move() {
    let forfeits = |engine: &str, options: &str| {
        let report =
            report(scratch().path(), &["winner", engine], &format!("--games 2 --openings centre.txt {options}"));
        (tally(&report, 1)[3], report["engines"][1]["ms_per_move"].as_f64().unwrap())
    };
    assert_eq!(forfeits("deaf env.MOCK_DEAF_MS=9", "").0, 0);
    assert_eq!(forfeits("deaf env.MOCK_DEAF_MS=60000", "--pause-ms 0").0, 2);
    let (count, ms_per_move) = forfeits("deaf env.MOCK_DEAF_MS=290", "--pause-ms 300 --draw-after 5");
    assert!(count == 0 && ms_per_move < 150.0, "the pause is off the clock");
}

#[test]
fn pairs_are_counted_and_a_suite_that_decides_them_is_warned_of() {
    let options = "--games 6 --opening-rule free";
    let [table, _] = printed(scratch().path(), &["plain name=a", "plain name=b"], options);
    assert!(table.contains("warning: 3 of 3 pairs went to one colour twice (Black 3, White 0)"), "{table}");
    assert!(table.contains("a lost game 2, 4, 6\nb lost game 1, 3, 5\n"), "{table}");
    let [table, _] = printed(scratch().path(), &["winner name=a", "plain name=b"], options);
    let pairs: Vec<_> = table.lines().skip_while(|line| !line.starts_with("Pairs")).take(3).collect();
    let words = pairs.join(" | ").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words, "Pairs 2-0 1.5-0.5 1-1 0.5-1.5 0-2 One colour twice | 1 a 3 0 0 0 0 0 | 2 b 0 0 0 0 3 0");
    assert!(!table.contains("warning"), "{table}");
    let engine = &report(scratch().path(), &["plain", "plain"], options)["engines"][0];
    assert_eq!((&engine["pairs_black_won_twice"], &engine["lost_games"]), (&json!(3), &json!([2, 4, 6])));
}

#[test]
fn the_sgf_holds_both_engines_scores_and_depths() {
    let folder = scratch();
    report(folder.path(), &["boaster"], "--games 1 --depth 2 --opening-rule free --draw-after 2 --out out");
    let sgf = read(folder.path(), "out/games/00001.sgf");
    let (black, white) = sgf.split_once(";W[").unwrap();
    assert!(
        black.contains("C[score win 5, depth 5]") && white.contains("C[score ") && white.contains(", depth 2]"),
        "{sgf}"
    );
}

#[test]
fn of_two_matches_that_begin_in_one_folder_exactly_one_is_played() {
    for attempt in 0..10 {
        let folder = scratch();
        let start = |(rule, shard): (&str, u32)| {
            let options = format!("--games 4 --draw-after 8 --pause-ms 0 --rule {rule} --shard {shard}/2 --out out");
            let mut runner = command(folder.path(), &["plain", "winner"], &options);
            runner.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        let runners = [("renju", 1), ("caro", 1 + attempt % 2)].map(start);
        let [renju, caro] = runners.map(|mut runner| runner.wait().unwrap().success());
        assert_ne!(renju, caro);
        assert_eq!(report(folder.path(), &[], "--report out")["rule"], if renju { "renju" } else { "caro" });
    }
}

#[test]
#[cfg(unix)]
fn an_engine_that_exits_while_its_child_holds_the_pipe_has_crashed() {
    for last_act in ["sleep 600 & exit 3", "sleep 600 & exit 0", "while sleep 0.01; do echo DEBUG; done & exit 3"] {
        let folder = scratch();
        let script = format!("while read a b; do case $a in START) echo OK;; DONE) {last_act};; esac; done");
        fs::write(folder.path().join("engine.sh"), script).unwrap();
        let mut runner = command(folder.path(), &["winner"], "--games 1 --tolerance-ms 20000 --out out");
        assert!(runner.args(["--engine", "sh engine.sh", "name=x"]).output().unwrap().status.success());
        assert_eq!(result(folder.path(), 1)["ending"], json!({"forfeit": "crash"}), "{last_act}");
    }
}

#[test]
#[cfg(unix)]
fn a_launcher_may_leave_the_game_to_its_child() {
    let folder = scratch();
    let slow = &crate::mock::entry("slow")[1];
    fs::write(folder.path().join("launcher.sh"), format!("exec 3<&0; (sleep 0.3; MOCK=slow {slow}) <&3 &")).unwrap();
    let mut runner = command(folder.path(), &["winner"], "--games 1 --out out");
    assert!(runner.args(["--engine", "sh launcher.sh"]).output().unwrap().status.success());
    assert_eq!(result(folder.path(), 1)["ending"], "five");
}

#[test]
fn a_lone_pair_that_could_be_a_cell_gets_a_note() {
    let folder = scratch();
    for (list, has_note) in [("7,7", true), ("0,0", false), ("h8", false), ("7,7\n-1,2", false), ("7,7 8,8", false)] {
        fs::write(folder.path().join("list.txt"), list).unwrap();
        let [_, remarks] = printed(folder.path(), &["plain", "winner"], "--games 1 --draw-after 3 --openings list.txt");
        let note = "note: list.txt: a lone x,y is read as an offset from the centre, so the first is o1";
        assert_eq!((remarks.contains(note), remarks.is_empty()), (has_note, !has_note), "{list}");
    }
}
