//! Single commands, good and bad.

use crate::harness::{Brain, ENDLESS, Game, OPEN_GAME, QUICK, board, cell, moves};

/// The side to move completes row 8 at l8.
const WIN_IN_ONE: &str = "h8 g8 i8 a1 j8 a3 k8 a5";

#[test]
fn nothing_is_printed_unasked() {
    let mut brain = Brain::launch();
    brain.assert_silent("INFO unheard_of 1\nINFO thread_num lots\nINFO\nINFO evaluate 3,4\nyxstop\n\n  ");
    brain.end();
}

#[test]
fn untidy_input_is_understood() {
    let mut brain = Brain::launch();
    brain.send_bytes(
        b"\xEF\xBB\xBFinfo MAX_NODE 100\rInfo folder C:\\\xE8\xFF\r\n\r\n  start\t15 \rplay 3 , 4\n\xFF\x80\n",
    );
    assert_eq!([brain.reply(), brain.reply()], ["OK", "3,4"]);
    assert!(brain.reply().starts_with("UNKNOWN "));
}

#[test]
fn a_bad_command_gets_one_line_with_the_cause_and_changes_nothing() {
    let mut brain = Brain::launch();
    assert!(brain.ask("BEGIN").contains("START first"));
    let mut brain = brain.start(QUICK);
    for (x, y) in moves(WIN_IN_ONE) {
        assert_eq!(brain.ask_move(&format!("PLAY {x},{y}")), (x, y));
    }
    let cases = [
        ("START 4", "ERROR", "5 to 32"),
        ("START 33", "ERROR", "5 to 32"),
        ("START", "ERROR", "5 to 32"),
        ("RECTSTART 20,40", "ERROR", "5 to 32"),
        ("TURN 7,7", "ERROR", "7,7 is occupied"),
        ("TURN 15,0", "ERROR", "off the 15x15 board"),
        ("TURN 263,7", "ERROR", "off the board"),
        ("TURN -1,2", "ERROR", "not a cell"),
        ("TAKEBACK 1,1", "ERROR", "no stone"),
        ("TAKEBACK 99,99", "ERROR", "no stone"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "ERROR", "1,1 is occupied"),
        ("BOARD\n1,1,4\n2,2\nDONE", "ERROR", "`1,1,4`"),
        ("SWAP2BOARD\n1,1\nDONE", "ERROR", "0, 3 or 5"),
        ("DONE", "UNKNOWN", "`done`"),
        ("RESIGN now", "UNKNOWN", "`resign`"),
    ];
    for (command, word, cause) in cases {
        let reply = brain.ask(command);
        assert!(reply.starts_with(word) && reply.contains(cause), "{command}: {reply}");
    }
    assert_eq!(brain.ask("TAKEBACK 0,4"), "OK");
    assert_eq!(brain.ask("TURN 0,4"), "11,7");
}

#[test]
fn a_setting_that_cannot_be_met_is_reported_once_at_the_next_move() {
    let mut brain = Brain::launch();
    brain.assert_silent(&format!("{QUICK}\nINFO strength 99\nINFO rule many\nINFO network no such.net"));
    assert_eq!(brain.ask("START 15"), "OK");
    brain.ask_move("BEGIN");
    for notice in ["strength 99 is outside 1 to 8", "rule `many` is ignored", "no such.net"] {
        assert!(brain.said(notice), "{notice}: {:?}", brain.messages);
    }
    brain.ask_move("TURN 0,14");
    assert!(brain.messages.iter().all(|message| message.starts_with("depth ")), "{:?}", brain.messages);
}

#[test]
fn forced_results_are_reported_in_words() {
    let mut brain = Brain::started(QUICK);
    brain.ask(&board(&moves(WIN_IN_ONE)));
    assert!(brain.said(" score win 1 ") && brain.said(" pv l8"), "{:?}", brain.messages);
    brain.ask(&board(&moves("h8 a1 i8 a3 j8 a5 k8")));
    assert!(brain.said(" score loss 2 "), "{:?}", brain.messages);
}

#[test]
fn a_node_limit_repeats_exactly_under_each_evaluation() {
    let search = |network| {
        let mut brain = Brain::started(&format!("INFO max_node 20000\nINFO network {network}"));
        let reply = brain.ask(&format!("BOARD\n{OPEN_GAME}"));
        (reply, brain.messages.pop().unwrap().split_once(" nps").unwrap().0.to_owned())
    };
    for network in ["default", "none"] {
        assert_eq!(search(network), search(network));
    }
}

#[test]
fn a_hopeless_position_still_gets_a_legal_move() {
    let mut brain = Brain::started(&format!("{ENDLESS}\nINFO rule 4"));
    let only_block_is_a_foul = "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1";
    let mut game = Game::new((15, 15), only_block_is_a_foul);
    game.play(brain.ask_move(&board(&game.moves)));
    assert_ne!(game.moves[10], moves("g7")[0]);

    let mut past_a_five = Game::new((15, 15), &format!("{WIN_IN_ONE} l8"));
    past_a_five.play(brain.ask_move(&format!("{QUICK}\n{}", board(&past_a_five.moves))));
}

#[test]
fn the_last_cell_is_played_and_a_full_board_is_an_error() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("START 5"), "OK");
    let cells: Vec<_> = (0..25).map(|index| (index % 5, index / 5)).collect();
    assert_eq!(brain.ask_move(&board(&cells[..24])), (4, 4));
    assert_eq!(brain.ask("BEGIN"), "ERROR the board is full");
}

#[test]
fn a_200_mb_line_is_refused_without_being_held() {
    let mut brain = Brain::started(QUICK);
    let megabyte = vec![b'7'; 1 << 20];
    brain.send_bytes(b"TURN ");
    (0..200).for_each(|_| brain.send_bytes(&megabyte));
    assert_eq!(brain.ask(""), "ERROR a line is longer than 65536 bytes");
    assert!(brain.peak_memory().is_none_or(|bytes| bytes < 32 << 20));
    brain.assert_silent(&format!("INFO folder {}", "x".repeat(70_000)));
    assert_ne!(cell(&brain.ask("TURN 7,7")), (7, 7));
    assert!(brain.said("65536"));
}

#[test]
fn the_peak_stays_under_max_memory() {
    for (limit, threads) in [(32 << 20, 1), (32 << 20, 4), (32 << 20, 256), (60 << 20, 2)] {
        let settings = format!("INFO max_memory {limit}\nINFO hash_size 1048576\nINFO thread_num {threads}\n{ENDLESS}");
        let mut brain = Brain::started(&format!("{settings}\nBOARD\n{OPEN_GAME}"));
        std::thread::sleep(std::time::Duration::from_millis(700));
        brain.ask_move("yxstop");
        let peak = brain.peak_memory();
        assert!(peak.is_none_or(|bytes| bytes < limit), "{peak:?} of {limit} on {threads} threads");
    }
}

#[test]
fn a_depth_limit_takes_a_table_to_suit_it() {
    let mut brain = Brain::started(&format!("{ENDLESS}\nINFO max_depth 12"));
    brain.ask_move(&format!("BOARD\n{OPEN_GAME}"));
    assert!(brain.peak_memory().is_none_or(|bytes| bytes < 48 << 20), "{:?}", brain.peak_memory());
}

#[test]
fn tables_that_were_replaced_do_not_add_to_the_peak() {
    let mut brain = Brain::started(&format!("INFO max_memory {}\n{ENDLESS}", 48 << 20));
    let mut peaks = Vec::new();
    for megabytes in [22, 8, 20, 4, 16, 2, 21] {
        brain.send(&format!("INFO hash_size {}\nBOARD\n{OPEN_GAME}", megabytes << 10));
        brain.await_thinking();
        brain.ask_move("yxstop");
        peaks.extend(brain.peak_memory());
    }
    assert!(peaks.iter().all(|peak| *peak < peaks[0] + (3 << 20)), "{peaks:?}");
}

#[test]
fn threads_that_filled_the_largest_board_leave_their_room_to_the_table() {
    let limit = 48 << 20;
    let mut brain = Brain::started(&format!("INFO max_memory {limit}\n{ENDLESS}"));
    assert_eq!(brain.ask("START 32"), "OK");
    // Pairs of like stones, shifted in each row, hold no five.
    let stone = |cell: usize| format!("{},{},{}\n", cell % 32, cell / 32, (cell % 32 / 2 + cell / 32) % 2 + 1);
    for rule in [0, 1, 4, 8, 9] {
        brain.send(&format!("INFO rule {rule}\nINFO thread_num 4\nINFO max_node 2000"));
        for count in [200, 450, 900, 950] {
            let stones: String = (0..count).map(|index| stone(index * 389 % 1024)).collect();
            brain.ask_move(&format!("BOARD\n{stones}DONE"));
        }
        brain.send(&format!("INFO thread_num 1\nINFO max_node 0\nBOARD\n{OPEN_GAME}"));
        brain.await_thinking();
        brain.ask_move("yxstop");
    }
    let peak = brain.peak_memory();
    assert!(peak.is_none_or(|bytes| bytes < limit), "{peak:?}");
}

#[test]
fn every_rule_on_the_largest_board_fits_the_least_memory() {
    let limit = 32 << 20;
    let mut brain = Brain::started(&format!("INFO max_memory {limit}\nINFO timeout_turn 300"));
    for rule in [0, 1, 4, 8, 9] {
        assert_eq!(brain.ask("START 32"), "OK");
        brain.ask_move(&format!("INFO rule {rule}\nBOARD\n{OPEN_GAME}"));
    }
    let peak = brain.peak_memory();
    assert!(peak.is_none_or(|bytes| bytes < limit), "{peak:?}");
    brain.ask_move(&format!("INFO max_memory 1\nBOARD\n{OPEN_GAME}"));
    assert!(brain.said("max_memory 1 is under 32 MB"), "{:?}", brain.messages);
}

#[test]
fn a_foul_is_played_when_nothing_else_is_left() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("INFO rule 4\nSTART 7"), "OK");
    // 3,0 would join five black stones of the top row. Each side has 24.
    let owner = |index| if (6..30).contains(&index) { 2 } else { 1 };
    let stone = |index| format!("{},{},{}\n", index % 7, index / 7, owner(index));
    let stones: String = (0..49).filter(|&index| index != 3).map(stone).collect();
    assert_eq!(brain.ask(&format!("yxboard\n{stones}DONE\nyxshowforbid")), "FORBID 0300.");
    assert_eq!(brain.ask_move(&format!("BOARD\n{stones}DONE")), (3, 0));
}
