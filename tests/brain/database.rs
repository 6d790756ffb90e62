//! The newer Yixin-Board: its database, and its tools for study.

use std::fs;
use std::path::Path;

use crate::harness::{Brain, QUICK, cell, command, moves, program, stones};

/// Starts the brain as the board does on Windows.
fn launched(folder: &Path, settings: &str) -> Brain {
    let mut brain = Brain::spawn(command(&program()).arg("--force-utf8").current_dir(folder));
    assert_eq!(brain.ask("yxshowinfo\nSTART 15"), "OK");
    brain.send(&format!("{QUICK}\nINFO rule 2\n{settings}"));
    brain
}

/// The lines that these commands are answered with.
fn replies(brain: &mut Brain, commands: &str) -> Vec<String> {
    brain.send(&format!("{commands}\nABOUT"));
    let lines = std::iter::repeat_with(|| brain.line()).take_while(|line| !line.starts_with("name="));
    lines
        .map(|line| line.trim_start_matches("MESSAGE ").trim_start_matches("DATABASE ").trim_end().to_owned())
        .collect()
}

fn set_position(brain: &mut Brain, game: &str) {
    assert_eq!(brain.ask(&format!("start 15\nyxboard\n{}", stones(&moves(game)))), "OK");
}

#[test]
fn a_plain_start_after_yxshowinfo_is_rows_first_and_no_file_is_written_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = launched(folder.path(), "info show_detail 3");
    brain.send("board\n2,3,1\n2,2,2\n2,4,1\n9,0,2\n2,5,1\n9,2,2\n2,6,1\n9,4,2\ndone");
    let lines: Vec<_> = std::iter::repeat_with(|| brain.line()).take_while(|line| line != "2,7").collect();
    for expected in ["MESSAGE REALTIME PV h13", "INFO EVAL +M1", "INFO BESTLINE 2,7", "INFO PV DONE"] {
        assert!(lines.iter().any(|line| line == expected), "{expected}: {lines:?}");
    }
    brain.assert_silent("yxquerydatabaseallt\n7,7\ndone\nyxedittextdatabase \"Black wins\nend of line\"7,7\ndone");
    brain.end();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn edits_and_searches_outlive_a_kill_and_show_from_a_mirror_image() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = launched(folder.path(), "info usedatabase 1");
    let edits = "yxedittextdatabase \"黑胜 \\\"a\\\"\nend\"7,7\n6,8\ndone\nyxeditlabeldatabase 9,8 A\n7,7\n6,8\ndone\n\
                 yxedittvddatabase 7 87 -29993 12\n7,7\n6,8\n9,8\ndone";
    assert_eq!(replies(&mut brain, edits), ["ONE 119 -29993 12 3 w8"]);
    set_position(&mut brain, "h8 h9");
    let (row, column) = brain.ask_move("yxnbest 1");
    brain.assert_silent("");
    drop(brain);

    let mut brain = launched(folder.path(), "info usedatabase 1");
    assert_eq!(replies(&mut brain, ""), ["LOAD START fivefold.book", "LOAD DONE"]);
    let shown = replies(&mut brain, "yxquerydatabaseallt\n7,7\n8,8\ndone");
    let known = ["8 5 30520 -29993 12 3 0 A", "5 8 30520 -29993 12 3 0 A"];
    assert_eq!(shown, ["REFRESH", known[0], known[1], "DONE", "TEXT \"黑胜 \\\"a\\\"", "end\""]);
    assert!(replies(&mut brain, &format!("yxquerydatabaseone\n7,7\n7,8\n{row},{column}\ndone"))[0].ends_with('%'));
    assert_eq!(brain.ask("start 15"), "OK");
    assert!(["9,8", "6,5"].contains(&&brain.ask("board\n7,7,1\n6,8,2\ndone")[..]));
    assert!(brain.said("book depth 13 score win 8"), "{:?}", brain.messages);
}

#[test]
fn a_db_is_saved_as_one_and_has_one_writer() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = launched(folder.path(), "yxsetdatabase\nend game.db\nyxquerydatabaseall\n7,7\ndone");
    assert_eq!(replies(&mut brain, "yxsavedatabase\nyxsavedatabase")[2..], ["SAVE START end game.db", "SAVE DONE"]);
    let mut second = launched(folder.path(), "");
    assert!(replies(&mut second, "yxsetdatabase\nend game.db")[2].contains("another program is writing"));
    assert_eq!(replies(&mut second, "yxquerydatabaseone\n7,7\ndone"), ["ONE -1 0 0 0"]);
    brain.send(
        "yxedittextdatabase \"kept\"7,7\ndone\ninfo database_readonly 1\nyxedittextdatabase \"dropped\"7,7\ndone",
    );
    brain.end();

    let bytes = fs::read(folder.path().join("end game.db")).unwrap();
    assert!(bytes.starts_with(b"\x04\x22\x4D\x18"));
    fs::write(folder.path().join("cut.db"), &bytes[..bytes.len() - 9]).unwrap();
    let refusal = replies(&mut second, "yxsetdatabase\ncut.db");
    assert!(refusal[1] == "LOAD DONE" && refusal[2].starts_with("ERROR cut.db: not a whole"), "{refusal:?}");
    let merged =
        replies(&mut second, "yxsetdatabase\nother.book\nyxdbmerge\nend game.db\nyxquerydatabasetext\n7,7\ndone");
    assert_eq!(merged, ["merged 1 positions: end game.db", "TEXT \"kept\""]);
}

#[test]
fn balance_and_defence_end_in_moves() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = launched(folder.path(), "");
    for (request, count) in [("yxbalanceone 0", 1), ("yxbalancetwo -50", 2)] {
        set_position(&mut brain, "h8 h9 i9");
        assert_eq!(brain.ask(request).split(' ').map(cell).count(), count);
    }
    set_position(&mut brain, "g8 a1 h8 a15 i8");
    assert!(["5,7", "9,7"].contains(&&brain.ask("yxsearchdefend")[..]));
}

#[test]
fn a_blocked_path_takes_a_move_from_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = launched(folder.path(), "INFO max_depth 4\nINFO max_node 0");
    // After Black's three at wire cell 8,7, White is not allowed either block.
    let game = "6,7\n0,0\n7,7\n0,14";
    let mut wins = |commands: &str| {
        set_position(&mut brain, "g8 a1 h8 a15");
        brain.ask_move(&format!("{commands}\nyxnbest 30"));
        brain.said("score win 5")
    };
    let block = |word| ["4,7", "5,7", "9,7", "10,7"].map(|end| format!("{word}\n{game}\n8,7\n{end}\ndone")).join("\n");
    assert_eq!([wins(""), wins(&block("yxblockpath")), wins(&block("yxblockpathundo"))], [false, true, false]);
    assert!(!wins(&(block("yxblockpath") + "\nyxblockpathreset")));
}

#[test]
fn the_hash_table_is_dumped_and_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let nodes = |brain: &mut Brain| -> u64 {
        set_position(brain, "h8 h9 j10");
        brain.ask_move("yxnbest 1");
        brain.messages.last().unwrap().split(' ').nth(5).unwrap().parse().unwrap()
    };
    let settings = "INFO max_node 0\nINFO max_depth 8";
    let mut brain = launched(folder.path(), settings);
    let from_nothing = nodes(&mut brain);
    assert!(replies(&mut brain, "yxhashdump\nend.hash")[0].starts_with("wrote "));
    let bytes = fs::read(folder.path().join("end.hash")).unwrap();
    fs::write(folder.path().join("cut.hash"), &bytes[..bytes.len() - 1]).unwrap();
    fs::write(folder.path().join("first.hash"), include_bytes!("../formats/hash-v1.hash")).unwrap();

    let mut brain = launched(folder.path(), settings);
    let answers =
        replies(&mut brain, "yxhashload\nfirst.hash\nyxhashload\ncut.hash\nyxshowhashusage\nyxhashload\nend.hash");
    assert!(answers[0].starts_with("read ") && answers[1] == "ERROR cut.hash: the file ends too soon", "{answers:?}");
    assert!(answers[2].starts_with("hash usage: 0 of") && answers[3].starts_with("read "), "{answers:?}");
    assert!(nodes(&mut brain) < from_nothing);
}
