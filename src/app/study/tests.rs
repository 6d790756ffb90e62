use super::*;
use crate::app::request::{Format, Shape, Upload};
use crate::app::store::{MemoryStorage, Store};
use crate::app::wire::Side;
use crate::engine::{Engine, Stop};
use crate::game::testing::cell;
use crate::game::{Color, Foul, Outcome};

const FORKED: &str = "(;SZ[15]RE[B+R];B[hh](;W[ih]C[main];B[jh])(;W[ig];B[jf]))";

fn pasted() -> Upload {
    Upload { pasted: true, ..Upload::default() }
}

fn opened(record: &str) -> Study {
    let mut study = Study::default();
    study.upload(&pasted(), record.as_bytes()).unwrap();
    study
}

fn after(mut study: Study, requests: impl IntoIterator<Item = StudyRequest>) -> Study {
    requests.into_iter().for_each(|request| study.serve(request).unwrap());
    study
}

fn line(study: &mut Study) -> String {
    study.export(Format::Pos).unwrap().text.trim().to_owned()
}

#[test]
fn a_known_move_follows_its_variation() {
    let mut study = after(opened(FORKED), [StudyRequest::Go(1), StudyRequest::Play(cell("i9").into())]);
    assert_eq!((line(&mut study), study.tree.place.depth, study.edited), ("h8i9j10".into(), 2, false));
}

#[test]
fn promoting_keeps_the_other_lines_but_not_their_result() {
    let study = after(opened(FORKED), [StudyRequest::Branch(2, 1), StudyRequest::Promote]);
    assert!(study.sgf().replace('\n', "").ends_with("(;W[ig];B[jf])(;W[ih]C[main];B[jh]))"));
    assert_eq!((study.tree.record.result, study.tree.place.depth), (None, 2));
}

#[test]
fn pruning_drops_one_branch() {
    let mut study = after(opened(FORKED), [StudyRequest::Go(2), StudyRequest::Prune]);
    assert_eq!((line(&mut study), study.tree.record.node_count()), ("h8i9j10".into(), 4));
}

#[test]
fn a_set_up_spoils_no_later_move() {
    let put = StudyRequest::Put(cell("i8").into(), Some(Side::Black));
    let study = after(opened(FORKED), [StudyRequest::Go(1), put]);
    assert_eq!(study.tree.position().to_move(), Color::White);
    let mut study = after(study, [StudyRequest::Branch(2, 0)]);
    assert_eq!(line(&mut study), "h8i8j8");
}

#[test]
fn places_out_of_range_go_to_the_nearest() {
    let far = usize::MAX;
    let requests = [StudyRequest::Game(far), StudyRequest::Branch(2, far), StudyRequest::Step(isize::MAX)];
    assert_eq!(after(opened(FORKED), requests).tree.place.turns, [0, 1, 0]);
}

#[test]
fn every_game_and_the_place_survive_a_restart() {
    let mut storage = MemoryStorage::default();
    let mut store = Store::new(&mut storage);
    let requests = [StudyRequest::Game(1), StudyRequest::Rule(Rule::Renju), StudyRequest::Branch(2, 1)];
    let mut study = after(opened(&format!("(;SZ[9];B[aa]){FORKED}(;B[bb])")), requests);
    study.save(&mut store).unwrap();
    let mut reloaded = Study::load(&mut store);
    assert_eq!((reloaded.tree.position(), reloaded.edited), (study.tree.position(), true));
    assert_eq!(reloaded.export(Format::Sgf), study.export(Format::Sgf));
}

#[test]
fn a_bad_record_leaves_the_study_alone() {
    let mut study = opened(FORKED);
    let refusal = study.upload(&pasted(), b"h8h8").unwrap_err();
    assert!(refusal.cause().contains("h8 is occupied"));
    assert_eq!(line(&mut study), "h8i8j8");
}

/// How the line that "Find the win" adds to this record ends.
fn end_of_the_win(record: &str) -> Option<Outcome> {
    let mut study = after(opened(record), [StudyRequest::Solve]);
    study.query(1).unwrap().run(&mut Engine::new(), &Stop::new(), &mut |finding| study.receive(finding).unwrap());
    after(study, [StudyRequest::Step(isize::MAX)]).tree.outcome()
}

#[test]
fn a_win_is_played_out_to_its_five_or_to_the_foul_that_it_forces() {
    for stones in ["AB[ee][fe][ge]", "AB[aa][ba][ca][da]", "AB[ee][fe][ge][he]", "AB[ee][fe][hg][hh]"] {
        let outcome = end_of_the_win(&format!("(;SZ[15]{stones}PL[B])"));
        assert!(matches!(outcome, Some(Outcome::Five { winner: Color::Black, .. })), "{stones}");
    }
    let trap = "(;SZ[15]RU[renju]AB[fh][gh][hi][hj][cc]AW[dd][ee][ff]PL[W])";
    assert_eq!(end_of_the_win(trap), Some(Outcome::Foul(Foul::DoubleThree)));
}

fn play(name: &str) -> StudyRequest {
    StudyRequest::Play(cell(name).into())
}

fn restarted(study: &mut Study) -> Study {
    let mut storage = MemoryStorage::default();
    study.save(&mut Store::new(&mut storage)).unwrap();
    Study::load(&mut Store::new(&mut storage))
}

#[test]
fn every_kind_of_edit_is_undone_and_redone() {
    let edits = [
        play("a1"),
        StudyRequest::Comment("note".into()),
        StudyRequest::Label(cell("b2").into(), "A".into()),
        StudyRequest::Mark(cell("b2").into(), Some(Shape::Square)),
        StudyRequest::Put(cell("c3").into(), Some(Side::White)),
        StudyRequest::OtherSide,
        StudyRequest::Promote,
        StudyRequest::Rule(Rule::Renju),
        StudyRequest::Prune,
    ];
    let mut study = after(opened(FORKED), [StudyRequest::Go(1)]);
    let mut texts = vec![study.sgf()];
    for edit in edits {
        study.serve(edit).unwrap();
        assert!(!texts.contains(&study.sgf()));
        texts.push(study.sgf());
    }
    for text in texts.iter().rev().skip(1) {
        study.serve(StudyRequest::Undo).unwrap();
        assert_eq!(study.sgf(), *text);
    }
    assert_eq!(study.serve(StudyRequest::Undo), Err(Notice::NothingToUndo));
    for text in &texts[1..] {
        study.serve(StudyRequest::Redo).unwrap();
        assert_eq!(study.sgf(), *text);
    }
}

#[test]
fn a_draft_goes_to_its_own_node_as_one_step_or_nowhere() {
    let mut study = opened(FORKED);
    let (node, leaf) = (study.tree.address(), study.tree.node());
    study.serve(StudyRequest::Go(1)).unwrap();
    for text in ["81", "812ms"] {
        study.take_draft(&Draft { node: node.clone(), text: text.into() }).unwrap();
    }
    assert_eq!(study.tree.record.whole_comment(leaf), "812ms");
    let reloaded = restarted(&mut study).tree.record;
    assert_eq!(reloaded.whole_comment(reloaded.end()), "812ms");

    let mut study = after(study, [StudyRequest::Undo]);
    assert!(!study.history.can_undo());
    study = after(study, [StudyRequest::Branch(2, 1), StudyRequest::Promote]);
    assert_eq!(study.take_draft(&Draft { node, text: "late".into() }), Err(Notice::Lapsed));
}

#[test]
fn a_result_stays_with_a_variation_and_goes_when_the_game_is_extended() {
    let study = after(opened(FORKED), [StudyRequest::Go(2), play("a1")]);
    assert!(study.tree.record.result.is_some());
    assert_eq!(after(opened(FORKED), [play("a1")]).tree.record.result, None);
}

#[test]
fn a_paste_takes_from_the_study_only_what_it_does_not_store() {
    for (side, text, rule, size) in [
        (20, "t20a1", Rule::Caro, 20),
        (20, "h8", Rule::Caro, 20),
        (9, "o15", Rule::Caro, 15),
        (20, "(;SZ[9];B[aa])", Rule::Caro, 9),
        (20, "(;SZ[15]RU[renju];B[aa])", Rule::Renju, 15),
    ] {
        let blank = StudyRequest::Blank { rule: Rule::Caro, size: Size::square(side).unwrap() };
        let mut study = after(Study::default(), [blank]);
        let notes = study.upload(&Upload { like_study: true, ..pasted() }, text.as_bytes()).unwrap();
        assert_eq!((study.tree.record.rule, study.tree.record.size.width(), notes), (rule, size, vec![]), "{text}");
    }
}

#[test]
fn a_review_outlasts_trying_the_better_move_reordering_and_a_restart() {
    // White leaves Black's four open at move 8.
    let mut study = after(opened("a1 h8 b1 j9 c1 l12 d1 o15"), [StudyRequest::Review]);
    assert!(restarted(&mut study).errand == Some(Errand::Review));
    study.query(1).unwrap().run(&mut Engine::new(), &Stop::new(), &mut |finding| study.receive(finding).unwrap());
    let mut study = after(study, [StudyRequest::TryBetter, StudyRequest::Promote]);
    assert_eq!(line(&mut study), "a1h8b1j9c1l12d1e1");

    study.unsaved = true;
    let mut study = after(restarted(&mut study), [StudyRequest::GoReviewed(8)]);
    assert_eq!((line(&mut study), study.errand.is_none()), ("a1h8b1j9c1l12d1o15".into(), true));
    let mut study = after(study, [StudyRequest::Prune]);
    assert_eq!(study.serve(StudyRequest::GoReviewed(1)), Err(Notice::Lapsed));
    let study = after(study, [StudyRequest::Undo]);
    assert_eq!(study.review.unwrap().remark_at(&study.tree).unwrap().better, Some(cell("e1").into()));
}
