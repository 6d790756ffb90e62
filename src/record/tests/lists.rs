use super::*;

#[test]
fn moves_are_read_however_people_paste_them() {
    let spellings = [
        "h8i9j10",
        "H8 I9 J10",
        "1. h8 2. i9 3. j10",
        "1.h8 i9 2.j10",
        "1) h8\n2) i9\n3) j10\n",
        "1. h8 i9\n2. j10",
        "1 h8 2 i9 3 j10",
        "h8,i9,j10",
        "h8, i9; j10.",
        "h8-i9-j10",
        "h8_i9_j10",
        "1、H8 2、I9 3、J10。",
        "1、H8 2、I9 3、\nJ10",
        "1-h8, 2-i9, 3-j10",
        "1. h8! i9?! 2. j10?? 1-0",
        "h8 i9 j10\n1/2-1/2",
        "My best game\nh8 i9 j10",
        "h8\ni9\nj10",
        "[\"h8\", \"i9\", \"j10\"]",
        "ｈ８，ｉ９、ｊ１０",
        "# a study\nh8\ti9\u{a0}j10  # sharp\n\n",
        "```text\nh8i9j10\n```",
        "7,7 8,6 9,5",
        "0,0, 1,-1, 2,-2",
    ];
    for spelling in spellings {
        assert_eq!(pos(spelling), "h8i9j10", "{spelling}");
    }
}

#[test]
fn a_file_holds_a_game_a_line_and_a_paste_one_game() {
    assert_eq!(pos("h8i9\nh8h9\n1. a1\n2. a2"), "h8i9 | h8h9 | a1a2");
    let pasted = read_pasted("h8i9\nj10k11", Hints::default()).unwrap();
    assert_eq!(write_pos(&pasted.records[0]).unwrap(), "h8i9j10k11");
}

#[test]
fn what_is_assumed_is_said() {
    assert_noted("h8", "freestyle assumed");
    assert_noted("h8 q17", "20x20 assumed");
    assert_noted("0,0, 1,1", "offsets");
    let hints = Hints { rule: Some(Rule::Renju), size: Size::square(19).ok(), ..Hints::default() };
    let reading = read_bytes(b"h8", hints).unwrap();
    assert_eq!((reading.records[0].rule, reading.records[0].size.width(), reading.notes.len()), (Rule::Renju, 19, 0));
}

#[test]
fn a_bad_list_is_refused_with_its_line_and_cause() {
    assert_refused("h8i9\n\nh8i9h8", "line 3: move 3: h8 is occupied");
    assert_refused("h8 z9", "move 2: z9 is off the 20x20 board");
    assert_refused("h8 i9 j", "line 1: `j` is not a move");
    assert_refused("7 7 8 8", "`7` is not a move");
    assert_refused(" \n", "holds no game");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary");
}

#[test]
fn openings_are_offsets_or_cells_by_their_look() {
    let parse = |text: &str, side| parse_openings(text.as_bytes(), Size::square(side).unwrap());
    let names = |text, side| -> Vec<_> {
        parse(text, side).unwrap().iter().map(|opening| move_names(opening, Size::square(side).unwrap())).collect()
    };
    assert_eq!(names("0,0, 1,0, -2,3\r\n\r\n0,1,1,1\r\n", 15), ["h8 i8 f5", "h7 i7"]);
    assert_eq!(names("0,0, 1,0, -2,3", 20), ["k10 l10 i7"]);
    assert_eq!(names("0,0\n1,1", 15), ["h8", "i7"]);
    assert_eq!(names("h8\nh8i9\nf7,f6", 15), ["h8", "h8 i9", "f7 f6"]);
    assert_eq!(names("7,7 8,6", 15), ["h8 i9"]);
    let refusal = |text| parse(text, 15).unwrap_err().to_string();
    assert_eq!(refusal("0,0\n-8,0, 1,1"), "line 2: move 1: the offset -8,0 from the centre is off the 15x15 board");
    assert!(refusal("0,0, 1").starts_with("line 1: `1` is not a move"));
    assert_eq!(refusal("# none\n"), "holds no opening");
}

#[test]
fn a_numbered_list_is_one_game_wherever_it_wraps() {
    for list in ["1. h8 i9 2. j7 g9 3. h9 h10 0-1", "1. h8 2. i9 3. j7 4. g9 5. h9 6. h10 0-1"] {
        for (at, _) in list.match_indices(' ') {
            let wrapped = format!("{}\n{}\n", &list[..at], &list[at..]);
            assert_eq!(pos(wrapped.repeat(2)), "h8i9j7g9h9h10 | h8i9j7g9h9h10", "{wrapped}");
            assert_eq!(game(wrapped).result, Some(GameResult::Win(Color::White, Manner::Plain)));
        }
    }
    assert_eq!(pos("1. h8 2. i9\nh8\n1. h8 i9 2. j7\nh8 h9"), "h8i9 | h8 | h8i9j7 | h8h9");
}

#[test]
fn a_mistyped_first_game_is_not_a_title() {
    assert_refused("hh8 i9\nh8 h9", "line 1: `hh8` is not a move");
    assert_refused("Notes\n\nh8 h8", "line 3: move 2: h8 is occupied");
}

#[test]
fn a_list_may_begin_with_an_openings_name() {
    for list in ["Kagetsu g7", "KAGETSU: 4. g7", "花月g7", "Kagetsu\nh8 h9 i9 g7"] {
        assert_eq!(pos(list), "h8h9i9g7", "{list}");
    }
    assert_eq!(pos("遊星\n游星\nYusei\n彗星\nd4"), "h8h9j6 | h8h9j6 | h8h9j6 | h8i9f6 | d4");
}
