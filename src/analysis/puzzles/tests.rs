use super::*;
use crate::analysis::tests::{game, limits, sloppy_game};
use crate::engine::{Engine, Stop};
use crate::game::testing::cell;
use crate::game::{Foul, Rule};
use crate::proof;
use crate::record::{Hints, read_bytes, write_sgf};

/// Black's k8 makes a four and an open three. White has an open three, so nothing slower wins.
const FOUR_THREE: &str = "h8 g8 i8 c3 j8 c4 k9 a15 k10 c5";

fn found_in(record: &Record) -> Vec<Puzzle> {
    let wanted = Wanted { lengths: 2..=12, only_win: false };
    find_puzzles(&mut Engine::new(), record, "game", &wanted, &limits(), &Stop::new()).unwrap()
}

fn puzzles_in(text: &str) -> Vec<Puzzle> {
    let records = read_bytes(text.as_bytes(), Hints::default()).unwrap().records;
    (1..).zip(&records).map(|(number, record)| Puzzle::from_record(record, number).unwrap()).collect()
}

fn answer(puzzle: &Puzzle, moves: &str) -> Answer {
    let moves: Vec<_> = moves.split(' ').map(cell).collect();
    puzzle.answer(&mut Engine::new(), &moves, &limits(), &Stop::new()).unwrap()
}

fn assert_proven(record: &Record) {
    assert_eq!(proof::verify(&Proof::from_record(record).unwrap()).err(), None, "{}", write_sgf(record));
}

#[test]
fn a_missed_win_comes_first_with_its_one_move() {
    let mut found = found_in(&game(&format!("{FOUR_THREE} o1 c6")));
    arrange(&mut found);
    let json = found[0].json();
    let fields = ["missed", "length", "grade", "kind", "source"].map(|key| proof::bare_text(&json[key]));
    assert_eq!(fields, ["o1", "3", "beginner", "vcf", "game, move 11"]);
    assert_eq!(json["line"][0], "k8");
}

#[test]
fn a_win_with_two_first_moves_is_no_puzzle() {
    let found = found_in(&game("h8 a1 i8 a15 j8 o1 k8"));
    assert!(found.iter().all(|puzzle| puzzle.position.stones().len() != 6), "{found:?}");
}

#[test]
fn whatever_is_found_is_proven_stored_whole_and_playable() {
    let games = (0..6).map(|seed| sloppy_game([Rule::Freestyle, Rule::Renju][seed as usize % 2], seed));
    let found: Vec<_> = games.flat_map(|record| found_in(&record)).collect();
    assert!(!found.is_empty());
    for puzzle in found {
        assert_proven(&puzzle.to_record());
        let stored = puzzles_in(&write_sgf(&puzzle.to_record())).remove(0);
        assert_eq!((&stored.proof, id_of(&stored.position)), (&puzzle.proof, puzzle.id.clone()));
        assert_eq!(Puzzle { position: puzzle.position.clone(), ..stored }, puzzle);
        let (mut engine, mut moves, stop) = (Engine::new(), Vec::new(), Stop::new());
        loop {
            moves.push(puzzle.solution(&mut engine, &moves, &limits(), &stop).unwrap().unwrap()[0]);
            match puzzle.answer(&mut engine, &moves, &limits(), &stop).unwrap() {
                Answer::Solved => break,
                Answer::Defended(defence) => moves.push(defence),
                refuted => panic!("{refuted:?} after {moves:?} in {puzzle:?}"),
            }
        }
    }
}

#[test]
fn a_wrong_move_is_refuted_by_cause() {
    let line = r#"{"kind": "vcf", "rule": "renju", "black": "h8 i8 j8 k9 k10 d12 e12 f13 f14", "white": "g8 c3 c4 c5", "to_move": "black"}"#;
    let puzzle = &puzzles_in(line)[0];
    assert_eq!(answer(puzzle, "k8"), Answer::Defended(cell("l8")));
    assert_eq!(answer(puzzle, "k8 l8 k11 k12 k7"), Answer::Solved);
    assert!(matches!(answer(puzzle, "l8"), Answer::Refuted(Refutation::Holds, line) if line[0] == cell("k8")));
    assert_eq!(answer(puzzle, "f12"), Answer::Refuted(Refutation::Foul(Foul::DoubleThree), Vec::new()));
    assert!(matches!(answer(puzzle, "a15"), Answer::Refuted(Refutation::Loses, line) if line[0].x == 2));
    assert!(matches!(answer(puzzle, "c6"), Answer::Refuted(Refutation::NotAFour, _)));
}

#[test]
fn any_record_of_an_open_game_is_a_puzzle() {
    assert_eq!(puzzles_in(FOUR_THREE)[0].position.stones().len(), 10);
    let problem = &puzzles_in("(;AB[hh][ih][jh]AW[aa]PL[B];B[kh];W[lh];B[gh])")[0];
    assert_eq!((problem.position.stones().len(), problem.id.as_str()), (4, "1"));
    assert!(Puzzle::from_record(&game("h8a1i8a3j8a5k8a7l8"), 1).unwrap_err().to_string().contains("game is over"));
}

#[test]
fn a_position_keeps_its_id_in_any_orientation() {
    let id = |moves| id_of(&puzzles_in(moves)[0].position);
    assert_eq!(id("h8 h9 j10"), id("f6 g8 h8"));
    assert_ne!(id("h8 h9 j10"), id("h9 h8 j10"));
}

#[test]
fn the_last_position_of_a_resigned_game_is_a_puzzle_unless_a_slower_win_rules_it_out() {
    let ends_in_puzzle = |moves: &str, only_win| {
        let wanted = Wanted { lengths: 3..=3, only_win };
        let found = find_puzzles(&mut Engine::new(), &game(moves), "", &wanted, &limits(), &Stop::new()).unwrap();
        found.iter().any(|puzzle| puzzle.position.stones().len() == moves.split(' ').count())
    };
    assert!(ends_in_puzzle(FOUR_THREE, false) && !ends_in_puzzle(FOUR_THREE, true));
    // Against two open threes, Black has no time for a slower win.
    assert!(ends_in_puzzle(&format!("{FOUR_THREE} o1 e11 a1 e12 o15 e13"), true));
}

#[test]
fn every_shipped_puzzle_is_proven_graded_and_given_once() {
    read_bytes(SHIPPED.as_bytes(), Hints::default()).unwrap().records.iter().for_each(assert_proven);
    let puzzles = puzzles_in(SHIPPED);
    let ids: HashSet<_> = puzzles.iter().map(|puzzle| id_of(&puzzle.position)).collect();
    assert!(ids.len() == puzzles.len() && puzzles.len() >= 200, "{} of {}", ids.len(), puzzles.len());
    assert!(puzzles.iter().all(|puzzle| puzzle.proof.is_some() && ids.contains(&puzzle.id)));
    let grades: HashSet<_> = puzzles.iter().map(|puzzle| puzzle.grade().unwrap()).collect();
    assert_eq!(grades.len(), GRADES.len());
}

#[test]
fn the_stored_puzzle_opens_whole() {
    let puzzle = puzzles_in(include_str!("../../../tests/formats/puzzles-v1.sgf")).remove(0);
    assert_eq!((puzzle.length, puzzle.missed), (Some(3), Some(cell("o1"))));
    assert_eq!((puzzle.source.as_deref(), &puzzle.id), (Some("moves, move 11"), &id_of(&puzzle.position)));
    assert_eq!(puzzle.proof.unwrap().point, cell("k8"));
}
