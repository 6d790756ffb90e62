use std::time::Duration;

use super::*;

/// Three opening stones, so the judge's 1 is a win for White.
const JUDGE: &str =
    "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,0\r\n10,6,0\r\n1,15,1532\r\nALPHA.zip\r\nBETA.zip\r\n-1\r\n1,Renju\r\n";

#[test]
fn a_judges_record_gives_players_times_rule_and_winner() {
    let record = game(JUDGE);
    assert_eq!(pos(JUDGE), "h8i9j10a1");
    assert_eq!((record.black.as_deref(), record.white.as_deref()), (Some("ALPHA.zip"), Some("BETA.zip")));
    assert_eq!((record.rule, record.result), (Rule::Renju, Some(GameResult::Win(Color::White, Manner::Plain))));
    assert_eq!(record.time(record.end()), Some(Duration::from_millis(1532)));
    assert_eq!(write_psq(&record).unwrap(), JUDGE.replace("Renju", "renju"));
}

#[test]
fn piskvorks_own_records_name_player_one_first() {
    let record = game("Piskvorky 20x15, 7:0, 1\n8,8\n9,7\n1,1\npbrain-a.exe\nhomo-2\n15\n");
    assert_eq!((record.black, record.white.as_deref(), record.size.width()), (None, Some("pbrain-a.exe"), 20));
    assert_eq!(record.result, Some(GameResult::Win(Color::Black, Manner::Time)));
    assert_eq!(game("Piskvorky 15x15, 0:0, 0\n8,8,5\n-1\n").result, None);
}

#[test]
fn bare_moves_count_from_one_and_rec_from_zero() {
    assert_eq!(pos("8,8\n9,7\n"), "h8i9");
    assert_noted("8,8\n9,7\n", "count from 1");
    let rec = game("first\nx1\n10,10,672\n0,19,5\n15\n");
    assert_eq!((write_pos(&rec).unwrap().as_str(), rec.white.as_deref()), ("k10a1", Some("x1")));
}

#[test]
fn a_name_or_comment_that_looks_like_sgf_does_not_change_the_format() {
    let named = game(JUDGE.replace("ALPHA.zip", "(;B[aa])"));
    assert_eq!((write_pos(&named).unwrap().as_str(), named.black.as_deref()), ("h8i9j10a1", Some("(;B[aa])")));
    assert_eq!(pos("first\n(;B[aa])\n10,10,672\n0,19,5\n15\n"), "k10a1");
    assert_eq!(pos("h8 i9 # a trap (;\n"), "h8i9");
}

#[test]
fn a_name_that_the_reader_would_skip_or_mistake_is_marked() {
    for (name, stored) in [("```", "_```"), ("\u{feff}5", "_5"), ("3,4", "_3,4"), ("Piskvorky 5x5", "_Piskvorky 5x5")] {
        let mut record = game(JUDGE);
        record.black = Some(name.to_owned());
        assert_eq!(game(write_psq(&record).unwrap()).black.as_deref(), Some(stored));
    }
}

#[test]
fn a_last_move_on_a_stone_loses_the_game() {
    let text = JUDGE.replace("1,15,1532", "8,8,1532");
    assert_eq!(pos(&text), "h8i9j10");
    assert_eq!(game(&text).result, Some(GameResult::Win(Color::Black, Manner::Forfeit)));
    assert_noted(&text, "line 5: white lost by playing move 4 on h8, an occupied cell");
}

#[test]
fn a_damaged_record_is_never_a_shorter_game() {
    let damaged = |from, to| JUDGE.replace(from, to);
    assert_refused(damaged("9,7,0", "8,8,0"), "line 3: h8 is occupied");
    assert_refused(damaged("9,7,0", "9,16,0"), "line 3: 9,16 is off the 15x15 board");
    for line in ["9,x,0", "nine", "9", "9;7;0", "9,7,0,0"] {
        assert_refused(damaged("9,7,0", line), &format!("line 3: `{line}` is not a move"));
    }
    assert_refused(damaged("1,15,1532", "oops"), "line 5: `oops` is not a move");
    assert_refused(format!("{JUDGE}3,3,0"), "line 10: `3,3,0` follows the end of the game");
    assert_refused(damaged("15x15", "40x40"), "line 1: a 40x40 board is not supported");
    assert_noted(&JUDGE[..JUDGE.find("10,6").unwrap()], "cut short");
}

#[test]
fn joined_records_are_a_collection() {
    assert_eq!(pos(JUDGE.repeat(2)), "h8i9j10a1 | h8i9j10a1");
}

#[test]
fn names_are_written_so_that_they_are_not_taken_for_moves() {
    for name in ["3,3", "-1", "Piskvorky 9x9", "two\nlines"] {
        let mut record = game(JUDGE);
        record.black = Some(name.to_owned());
        let again = game(write_psq(&record).unwrap());
        assert_eq!((again.turns(), again.white), (record.turns(), record.white), "{name}");
    }
}

#[test]
fn what_psq_cannot_hold_is_refused() {
    let refusal = |text: &str| write_psq(&game(text)).unwrap_err().to_string();
    assert!(refusal("h8 pass").contains("move 2 is a pass"));
    assert!(refusal("(;B[aa];B[bb])").contains("move 2: played out of turn"));
    assert!(refusal("(;AB[aa][bb])").contains("2 black and 0 white stones"));
    assert_eq!(pos("(;AB[aa][bb]AW[cc];W[dd])"), "a15c13b14d12");
}

#[test]
fn piskvork_calls_a_draw_with_25_cells_left() {
    let moves = |count| (0..count).map(|turn| format!("{},{}\n", turn / 6 + 1, turn % 6 + 1)).collect::<String>();
    let result = |count, end: &str| game(format!("Piskvorky 6x6, 11:11, 0\n{}{end}", moves(count))).result;
    assert_eq!(result(11, "a\nb\n0"), Some(GameResult::Draw));
    assert_eq!((result(10, "a\nb\n0"), result(11, "-1")), (None, None));
}

#[test]
fn a_title_above_the_header_is_not_a_players_name() {
    assert_eq!(game(format!("Final, game B2\n{JUDGE}")), game(JUDGE));
}
