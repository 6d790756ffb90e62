use super::*;
use crate::app::request::{Format, Upload};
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
    study.export(Format::Pos).unwrap().trim().to_owned()
}

#[test]
fn a_known_move_follows_its_variation() {
    let mut study = after(opened(FORKED), [StudyRequest::Go(1), StudyRequest::Play(cell("i9").into())]);
    assert_eq!((line(&mut study), study.tree.place.depth, study.edited), ("h8i9j10".into(), 2, false));
}

#[test]
fn promoting_keeps_the_other_lines_but_not_their_result() {
    let mut study = after(opened(FORKED), [StudyRequest::Branch(2, 1), StudyRequest::Promote]);
    assert!(study.export(Format::Sgf).unwrap().replace('\n', "").ends_with("(;W[ig];B[jf])(;W[ih]C[main];B[jh]))"));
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
