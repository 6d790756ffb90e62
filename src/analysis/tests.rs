use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::twins::twins;
use super::*;
use crate::engine::{Engine, Limits, Stop};
use crate::game::testing::{cell, played};
use crate::game::{Position, Rule, Size};
use crate::record::{Hints, Record, read_pasted, write_sgf};

pub(super) fn game(text: &str) -> Record {
    read_pasted(text, Hints::default()).unwrap().records.remove(0)
}

pub(super) fn limits() -> Limits {
    Limits::default().nodes(1000)
}

fn reviewed(record: &Record) -> Review {
    review(&mut Engine::new(), record, &limits(), &Stop::new(), |_| {}).unwrap()
}

/// Each move is one of the three best of a very short search, so there are errors of every size.
pub(super) fn sloppy_game(rule: Rule, seed: u64) -> Record {
    let (mut rng, mut engine) = (ChaCha8Rng::seed_from_u64(seed), Engine::new());
    let mut position = Position::new(Size::default(), rule);
    while position.stones().len() < 30 && position.standing_outcome().is_none() {
        let limits = Limits::default().nodes(200).lines(rng.random_range(1..=3));
        let report = engine.search(&position, &limits, &Stop::new(), |_| {}).unwrap();
        position.play(report.lines.choose(&mut rng).unwrap().moves[0]).unwrap();
    }
    Record::from_position(&position)
}

#[test]
fn an_ignored_three_is_named_with_its_block() {
    let ignored = &reviewed(&game("h8 h9 i8 i9 j8 g10 k8 l8 g8")).moves[5];
    assert!(ignored.fault().is_some() && ignored.eval.forced == Some(-4), "{ignored:?}");
    assert!(["g8", "k8", "f8", "l8"].map(cell).contains(&ignored.best_line[0]), "{ignored:?}");
}

#[test]
fn a_fault_is_graded_by_what_the_move_gave_up() {
    let (rate, forced) = (|win_rate| Evaluation { win_rate, forced: None }, Evaluation::forced_in);
    for (played, better, fault) in [
        (rate(0.45), rate(0.5), None),
        (rate(0.35), rate(0.5), Some(Fault::Inaccuracy)),
        (forced(-20), rate(0.02), Some(Fault::Mistake)),
        (forced(-4), rate(0.02), Some(Fault::Blunder)),
        (forced(-4), forced(-12), Some(Fault::Mistake)),
        (forced(-4), forced(-6), None),
        (forced(-12), forced(-30), None),
        (rate(0.99), forced(3), Some(Fault::MissedWin)),
        (rate(0.99), forced(21), None),
        (rate(0.6), forced(21), Some(Fault::MissedWin)),
        (forced(9), forced(3), None),
    ] {
        assert!(better.is_better_than(played) && !played.is_better_than(better));
        assert_eq!(Fault::of(played, better), fault, "{played} against {better}");
    }
}

#[test]
fn the_verdicts_along_any_game_agree() {
    for (seed, rule) in (0..).zip([Rule::Freestyle, Rule::Renju, Rule::Caro]) {
        let review = reviewed(&sloppy_game(rule, seed));
        assert!(review.moves.iter().any(|reviewed| reviewed.fault().is_some()), "{rule}");
        for pair in review.moves.windows(2) {
            assert_eq!(pair[0].eval, pair[1].best_eval.to_last_mover(), "{rule}: {pair:?}");
        }
        for reviewed in &review.moves {
            assert!(!reviewed.eval.is_better_than(reviewed.best_eval), "{reviewed:?}");
            assert!(reviewed.fault().is_none() || Some(reviewed.best_line[0]) != reviewed.played.point, "{reviewed:?}");
        }
    }
}

#[test]
fn a_prescribed_opening_is_not_judged_unless_asked() {
    let record = game("Piskvorky 15x15, 11:11, 0\n1,1,0\n1,2,0\n15,15,0\n8,8,40\n9,9,0\n-1");
    let review = reviewed(&record);
    assert_eq!(
        review.moves.iter().map(|reviewed| reviewed.is_prescribed).collect::<Vec<_>>(),
        [true, true, true, false, false]
    );
    assert!(review.moves[..3].iter().all(|reviewed| reviewed.fault().is_none()));
    let from = |first| review_from(Some(first), &mut Engine::new(), &record, &limits(), &Stop::new(), |_| {});
    assert!(from(1).unwrap().moves[0].fault().is_some());
    assert_eq!(from(5).unwrap().moves.iter().map(|reviewed| reviewed.number).collect::<Vec<_>>(), [5]);
    assert_eq!(from(6).unwrap_err().to_string(), "the game ends at move 5");
    for (rule, count) in [("Soosyrv-8", 4), ("RIF", 3), ("Gomoku - Swap2", 3), ("renju", 0)] {
        assert_eq!(game(&format!("(;RU[{rule}];B[hh];W[hg];B[aa];W[bb])")).prescribed_moves(), count, "{rule}");
    }
}

#[test]
fn passes_and_set_ups_within_a_game_are_reviewed() {
    let review = reviewed(&game("(;B[hh];W[];B[ih];AB[jh];W[];B[kh];W[aa])"));
    assert!(review.is_complete() && review.moves.iter().all(|reviewed| !reviewed.best_line.is_empty()));
    assert_eq!(review.moves[3].eval.forced, Some(-4));
}

#[test]
fn a_stopped_review_keeps_the_moves_that_are_judged() {
    let stop = Stop::new();
    let stop_at_three = |so_far: &Review| {
        if so_far.moves.len() == 3 {
            stop.stop();
        }
    };
    let review = review(&mut Engine::new(), &game("h8 h9 i8 i9 j8 g8"), &limits(), &stop, stop_at_three).unwrap();
    assert_eq!((review.moves.len(), review.moves[0].number, review.total), (3, 4, 6));
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_the_users_work() {
    let annotated = |text: &str| write_sgf(&reviewed(&game(text)).annotate(&game(text)));
    let once = annotated("(;C[mine];B[hh]TE[1];W[hg];B[ih];W[ig];B[jh](;W[gf]C[why?];B[kh];W[lh];B[gh])(;W[aa]C[or]))");
    assert!(["mine", "TE[1]", "why?", "C[or]", "better: ", "BM["].iter().all(|part| once.contains(part)), "{once}");
    assert_eq!(annotated(&once), once);
    let built_on = annotated(&once.replace("C[better: ", "TR[aa]C[better: "));
    for part in ["TR[aa]", "C[better: "] {
        assert_eq!(built_on.matches(part).count(), once.matches("C[better: ").count(), "{built_on}");
    }
}

#[test]
fn twins_count_as_one_move() {
    let searched =
        |position: &Position, excluded: &[_]| 225 - position.stones().len() - excluding_twins(position, excluded).len();
    assert_eq!(searched(&played(Rule::Freestyle, "h8"), &[]), 35);
    assert_eq!(searched(&played(Rule::Freestyle, "h8 h9 j10"), &[]), 222);
    let column = played(Rule::Renju, "h8 h9 h10 h7");
    assert_eq!((twins(&column, cell("g8")), twins(&column, cell("h6"))), (vec![cell("i8")], vec![]));
    assert!(excluding_twins(&column, &[]).contains(&cell("g8")));
    assert!(!excluding_twins(&column, &[cell("i8")]).contains(&cell("g8")));
    // A shape that is symmetrical off the centre has twins only as an offer.
    assert_eq!(twins(&played(Rule::Renju, "h8 h9 i8 i9"), cell("g7")), [cell("j7")]);
    assert_eq!(twins(&played(Rule::Freestyle, "h8 h9 i8 i9"), cell("g7")), []);
}
