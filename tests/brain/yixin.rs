//! Yixin-Board's dialect.

use std::thread::sleep;
use std::time::Duration;

use crate::harness::{Brain, ENDLESS, OPEN_GAME, QUICK, moves, stones};

/// Black is to move, and wire cell 6,8 is a double three.
const DOUBLE_THREE: &str = "h8 h9 i7 i9 h10 i6 i11 i12";

fn launched(size: &str, settings: &str) -> Brain {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask(&format!("info show_detail 1\nyxshowinfo\nSTART {size}")), "OK");
    // The 32-bit brain, which these tests also run, keeps its table within 1 GB.
    let is_32_bit = std::env::var("FIVEFOLD_BRAIN").is_ok_and(|path| path.ends_with("pbrain-fivefold.exe"));
    let hash = if is_32_bit { "INFO MAX_HASH_SIZE 20" } else { "INFO MAX_HASH_SIZE 25" };
    assert_eq!(brain.messages, ["INFO MAX_THREAD_NUM 256", hash]);
    brain.send("INFO max_node -1\nINFO timeout_match 100000000\nINFO time_left 100000000\nINFO max_depth 225");
    brain.send(&format!("INFO caution_factor 1\nINFO thread_num 1\nINFO hash_size 65536\nINFO vcthread 0\n{settings}"));
    brain
}

fn set_position(brain: &mut Brain, game: &str) {
    assert_eq!(brain.ask(&format!("start 15 15\nyxboard\n{}", stones(&moves(game)))), "OK");
}

#[test]
fn rule_2_is_renju_and_outlives_start() {
    let mut brain = launched("15 15", "INFO rule 2");
    set_position(&mut brain, DOUBLE_THREE);
    assert_eq!(brain.ask("yxshowforbid"), "FORBID 0608.");
    assert_eq!(brain.ask("INFO rule 1\nyxshowforbid"), "FORBID .");
}

#[test]
fn cells_are_row_then_column() {
    let mut brain = launched("20 10", QUICK);
    let four = "9,15,1\n9,14,2\n9,16,1\n0,0,2\n9,17,1\n0,2,2\n9,18,1\n0,4,2";
    assert_eq!(brain.ask(&format!("board\n{four}\ndone")), "9,19");
    assert!(brain.said("REALTIME BEST 9,19") && brain.said("REALTIME PV t1"), "{:?}", brain.messages);
}

#[test]
fn nbest_reports_that_many_moves_and_blocks_leave_moves_out() {
    let mut brain = launched("15 15", "INFO max_node 20000");
    set_position(&mut brain, "h8 h9 i7");
    brain.ask_move("yxnbest 3");
    assert!(brain.said("line 3 ") && !brain.said("line 4 "), "{:?}", brain.messages);

    let mut best_after = |commands| {
        set_position(&mut brain, "h8 g8 i8 a1 j8 a3 k8 a5");
        brain.ask(&format!("{commands}\nyxnbest 1"))
    };
    assert_ne!(best_after("yxblock\n11,7\ndone"), "11,7");
    assert_ne!(best_after("yxhashclear"), "11,7");
    assert_eq!(best_after("yxblockundo\n11,7\ndone"), "11,7");
    assert_eq!(best_after("yxblock\n11,7\ndone\nyxblockreset"), "11,7");
}

#[test]
fn an_abandoned_search_prints_one_move_and_database_commands_derail_nothing() {
    let mut brain = launched("15 15", &format!("{ENDLESS}\nboard\n{OPEN_GAME}"));
    brain.await_thinking();
    brain.ask_move("yxstop\nyxquerytomorrow\n7,7\n8,8\ndone\nyxtxttodb\nbegin.txt");
    assert!(brain.reply().starts_with("UNKNOWN") && brain.reply().starts_with("UNKNOWN"));
    brain.assert_silent("yxstop\nyxquerydatabaseall\n7,7\n8,8\ndone");
}

#[test]
fn pondering_is_silent_and_gives_way() {
    let mut brain = launched("15 15", &format!("{QUICK}\nINFO pondering 1"));
    brain.ask_move(&format!("board\n{OPEN_GAME}"));
    for corner in ["14,14", "14,0"] {
        sleep(Duration::from_millis(200));
        brain.send("yxshowforbid");
        assert_eq!(brain.line(), "FORBID .");
        brain.ask_move(&format!("INFO time_left 100000\nturn {corner}"));
    }
    brain.close_input();
    assert_eq!(brain.exit(), [""; 0]);
}

#[test]
fn the_swap2_steps_are_answered_in_messages() {
    let mut brain = launched("15 15", "INFO rule 1\nINFO timeout_turn 6000\nyxswap2step1");
    for number in 1..=3 {
        let line = brain.line();
        let cell = line.strip_prefix(&format!("MESSAGE SWAP2 MOVE{number} ")).expect(&line);
        assert!(matches!(crate::harness::cell(&cell.replace(' ', ",")), (0..15, 0..15)));
    }
    for (game, step, answer) in
        [("h8 a1 i8", 2, "SWAP1 YES"), ("h8 a1 i8 o15 h9", 3, "SWAP2 YES"), ("a1 h8 o15 i8 a15", 3, "SWAP2 NO")]
    {
        set_position(&mut brain, game);
        brain.send(&format!("yxswap2step{step}"));
        assert_eq!(brain.line(), format!("MESSAGE SWAP2 {answer}"));
    }
    brain.assert_silent("");
}

#[test]
fn the_soosyrv_steps_are_answered_in_messages() {
    let mut brain = launched("15 15", "INFO rule 2");
    let (three, four) = ("7,7\n6,7\n5,7\n", "7,7\n6,7\n5,7\n8,7\n");
    let cases: [(String, &[&str]); 6] = [
        ("1".into(), &["MOVE1 7 7", "MOVE2 ", "MOVE3 "]),
        (format!("2\n{three}done"), &["SWAP1 "]),
        (format!("3\n{three}done"), &["MOVE4 "]),
        (format!("4 2\n{four}done"), &["SWAP2 "]),
        (format!("5 2\n{four}done"), &["MOVE5 REFRESH", "MOVE5 ", "MOVE5 ", "MOVE5 DONE"]),
        // The first two offers are mirror images, and the corner is much the worst for Black.
        (format!("6\n{four}6,6\n6,8\n0,0\ndone"), &["MOVE5C 0 0"]),
    ];
    for (step, starts) in cases {
        // Only the last step is judged by its choice, which must not depend on an idle machine.
        let turn_ms = if step.starts_with('6') { 3000 } else { 400 };
        brain.send(&format!("INFO timeout_turn {turn_ms}\nyxsoosorvstep{step}"));
        for start in starts {
            let line = brain.line();
            assert!(line.starts_with(&format!("MESSAGE SOOSORV {start}")), "{step}: {line}");
        }
    }
    assert!(brain.ask(&format!("yxsoosorvstep5 9\n{four}done")).contains("1 to 8"));
}
