use std::time::Duration;

use super::*;

#[test]
fn a_stored_game_opens_and_is_written_as_it_was() {
    let stored = text::plain_lines(include_str!("../../../tests/formats/game-v1.sgf"));
    let record = game(&stored);
    assert_eq!((record.rule, record.black.as_deref()), (Rule::Renju, Some("Ann [B]")));
    assert_eq!(record.result, Some(GameResult::Win(Color::White, Manner::Time)));
    assert_eq!(record.time(record.end()), Some(Duration::from_millis(812)));
    assert_eq!(write_pos(&record).unwrap(), "a15b14h8i9");
    assert_eq!(write_sgf(&record), stored.replace("0.1.0", env!("CARGO_PKG_VERSION")));
    assert_eq!(pos(include_str!("../../../tests/formats/game-v1.psq")), "a15b14h8i9");
}

#[test]
fn what_real_programs_write_is_read() {
    let spellings = [
        "(;GM[1]SZ[15];B[hh];W[ig])",
        "From: a friend (really)\n\n(\n  ;\nGM[5];\n;B [hh]\n;W[ig];)\nregards",
        "(;B[hh];W[IG])",
        "(;B[hh]W[ig])",
        "(;B[hh](W[ig])(W[aa]))",
        "(;Black[hh];w[ig])",
        "(;XX[a\\]b]C[(;B[aa\\])];B[hh]((;W[ig]))(;W[aa]))",
    ];
    for spelling in spellings {
        assert_eq!(pos(spelling), "h8i9", "{spelling}");
    }
}

#[test]
fn collections_passes_and_rectangles_are_read() {
    assert_eq!(pos("(;B[hh];W[];B[tt])\n(;SZ[20];B[tt])(;SZ[32:5];B[Fa];W[ae])"), "h8passpass | t1 | 31,0 0,4");
    let record = game("(;AB[aa:bb]AW[cc]PL[B];AE[aa];B[aa])");
    assert_eq!(record.position_at(Record::ROOT).unwrap().to_move(), Color::Black);
    assert_eq!(record.position_at(record.end()).unwrap().stones().len(), 5);
}

#[test]
fn the_rule_is_the_users_then_the_files() {
    for (value, rule) in [("4", Rule::Renju), ("Standard", Rule::Standard), ("Soosyrv-8", Rule::Renju)] {
        let text = format!("(;SZ[15]RU[{value}])");
        assert_eq!((game(&text).rule, read(&text).notes.len()), (rule, 0));
    }
    assert!(write_sgf(&game("(;RU[Soosyrv-8])")).contains("RU[Soosyrv-8]"));
    assert!(!write_sgf(&game("(;B[hh])")).contains("RU"));
    assert_noted("(;RU[Japanese])", "`Japanese` is unknown");
    let overridden = read_bytes(b"(;RU[RIF])", Hints { rule: Some(Rule::Caro), ..Hints::default() }).unwrap();
    assert!(write_sgf(&overridden.records[0]).contains("RU[caro]"));
}

#[test]
fn a_broken_file_is_refused_with_its_place_and_cause() {
    assert_refused("(;B[hh];W[pp])", "`pp` is not a cell of the 15x15 board");
    assert_refused("(;B[hh];W[ig]", "ends before the game's closing `)`");
    assert_refused("(;B[hh];C[oops", "no closing `]`");
    assert_refused("(;B[hh][ig])", "two moves");
    assert_refused("(;B[hh]);W[ig])", "outside the brackets");
    assert_refused("(;B[hh](;W[ig]);W[aa])", "follows a variation");
    assert_refused("(;SZ[3])", "3x3 board is not supported");
}

#[test]
fn a_move_on_an_occupied_cell_costs_its_branch() {
    let text = "(;B[hh]\n(;W[ig])\n  (;W[aa];B[hh];W[bb](;B[cc])(;B[dd]))(;W[hh])(;W[ee]))";
    assert!(write_sgf(&game(text)).ends_with("(;W[ig])\n(;W[aa])\n(;W[ee]))\n"));
    assert_noted(
        text,
        "line 3, column 10: h8 is occupied: that move and all that follow it are left out, as are 1 more",
    );
}

#[test]
fn moves_with_no_semicolons_keep_their_comments() {
    let sgf = write_sgf(&game("(;C[game]B[hh]C[one]W[ig]C[two];C[three]B[aa]W[bb])"));
    assert!(sgf.ends_with("C[game]\n;B[hh]C[one];W[ig]C[two];B[aa]C[three];W[bb])\n"), "{sgf}");
}

#[test]
fn renju_is_known_by_its_other_names_and_signs() {
    let rule = |root: &str| game(write_sgf(&game(format!("(;{root})")))).rule;
    for root in
        ["RU[Tarannikov]", "RU[SAKATA]", "GN[a-b : RIF rule]", "GN[Renju Cup]", "5A[i8]", "PB[a (1500)]PW[b (9)]"]
    {
        assert_eq!(rule(root), Rule::Renju, "{root}");
    }
    for root in ["GN[Sakata - Caro]PB[G. Sakata]", "GN[a rift]", "RU[freestyle]GN[Renju Cup]"] {
        assert_eq!(rule(root), Rule::Freestyle, "{root}");
    }
}

#[test]
fn an_old_servers_draw_and_offer_are_written_in_legal_sgf() {
    assert_eq!(game("(;RE[B+Draw])").result, Some(GameResult::Draw));
    let sgf = write_sgf(&game(samples::sample("sgf-5a.sgf")));
    assert!(!sgf.contains("5A") && sgf.contains("offered: i9]") && sgf.contains("W[gg]LB[ig:A]"), "{sgf}");
}

#[test]
fn our_own_comment_is_never_taken_for_a_time() {
    let mut record = game("h8");
    record.set_comment(record.end(), "812ms");
    assert_eq!(game(write_sgf(&record)).whole_comment(record.end()), "812ms");
}
