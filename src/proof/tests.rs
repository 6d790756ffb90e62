use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::check::verify_within;
use super::tree::Attack;
use super::{Budget, Kind, Proof, Solution, Solver, Verdict, verify};
use crate::engine::Stop;
use crate::game::testing::{cell, played, set_up};
use crate::game::{Color, Point, Position, Rule, Size, Stone};
use crate::native::SYSTEM_CLOCK;
use crate::record::{self, Hints};

fn solve(position: &Position, kind: Kind, nodes: u64) -> Solution {
    let budget = Budget { time: None, nodes: Some(nodes) };
    Solver::new(Solver::LEAST_BYTES, SYSTEM_CLOCK)
        .with_proofs(true)
        .solve(position, kind, &budget, &Stop::new())
        .unwrap()
}

fn proof_of(position: &Position, kind: Kind) -> Proof {
    solve(position, kind, 5_000_000).proof.expect("a win").unwrap()
}

fn white_to_move(mut position: Position) -> Position {
    position.set_to_move(Color::White);
    position
}

/// Stones scattered over a small board, with no five and no four.
fn random_position(rule: Rule, side: usize, stones: usize, random: &mut impl Rng) -> Position {
    let mut position = Position::new(Size::square(side).unwrap(), rule);
    for _ in 0..stones {
        let free: Vec<Point> = position.free_points().collect();
        let color = if random.random_bool(0.55) { Color::Black } else { Color::White };
        position.place(*free.choose(random).unwrap(), color).unwrap();
        if !five_points(&position, color).is_empty() {
            position.undo();
        }
    }
    position.set_to_move(*Color::BOTH.choose(random).unwrap());
    position
}

fn five_points(position: &Position, color: Color) -> Vec<Point> {
    position.free_points().filter(|&point| position.winning_line(point, color).is_some()).collect()
}

/// The positions after each legal move.
fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.free_points().filter(|&point| position.is_legal(point, position.to_move())).map(|point| {
        let mut next = position.clone();
        next.play(point).unwrap();
        next
    })
}

/// Every four against every reply, by the referee alone.
fn wins_by_fours_slowly(position: &Position) -> bool {
    let attacker = position.to_move();
    !five_points(position, attacker).is_empty()
        || successors(position).any(|after_four| {
            !five_points(&after_four, attacker).is_empty()
                && five_points(&after_four, attacker.opponent()).is_empty()
                && successors(&after_four).all(|after_block| wins_by_fours_slowly(&after_block))
        })
}

#[test]
fn fours_win_exactly_where_brute_force_says() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for rule in Rule::ALL {
        let mut wins = 0;
        for _ in 0..60 {
            let position = random_position(rule, 8, 20, &mut random);
            let verdict = solve(&position, Kind::Vcf, u64::MAX).verdict;
            assert_eq!(verdict != Verdict::None, wins_by_fours_slowly(&position), "{position:?}");
            wins += usize::from(verdict != Verdict::None);
        }
        assert!((5..55).contains(&wins), "{rule}: {wins}");
    }
}

/// Every move that leaves a win by fours against every reply, with the solver trusted from there on.
fn has_winning_threat(position: &Position, solver: &mut Solver) -> bool {
    let attacker = position.to_move();
    let mut wins = |mut position: Position, kind| {
        position.set_to_move(attacker);
        let budget = Budget { time: None, nodes: Some(500) };
        matches!(solver.solve(&position, kind, &budget, &Stop::new()).unwrap().verdict, Verdict::Win(_))
    };
    successors(position).any(|after_threat| {
        wins(after_threat.clone(), Kind::Vcf)
            && five_points(&after_threat, attacker.opponent()).is_empty()
            && successors(&after_threat).all(|after_defence| wins(after_defence, Kind::Vct))
    })
}

#[test]
fn none_overlooks_no_threat() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut solver = Solver::new(0, SYSTEM_CLOCK);
    for rule in Rule::ALL {
        let mut searched = 0;
        for _ in 0..40 {
            let position = random_position(rule, 8, 16, &mut random);
            if let Solution { verdict: Verdict::None, nodes: 100.., .. } = solve(&position, Kind::Vct, 1500) {
                assert!(!has_winning_threat(&position, &mut solver), "{position:?}");
                searched += 1;
            }
        }
        assert!(searched >= 3, "{rule}: {searched}");
    }
}

#[test]
fn a_table_that_overflows_still_yields_a_whole_proof() {
    let mut solver = Solver { bytes: 60_000, ..Solver::new(0, SYSTEM_CLOCK).with_proofs(true) };
    let position = played(Rule::Renju, "h8 g9 i9 g7 j8 g8 g10 a1");
    let budget = Budget { time: None, nodes: Some(1_000_000) };
    let proof = solver.solve(&position, Kind::Vct, &budget, &Stop::new()).unwrap().proof.expect("a win");
    assert!(verify(&proof.unwrap()).unwrap().listed > 100);
}

#[test]
fn every_win_by_threats_passes_the_checker() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for rule in Rule::ALL {
        let mut with_defaults = 0;
        for _ in 0..150 {
            let position = random_position(rule, 10, random.random_range(12..36), &mut random);
            let Solution { verdict: Verdict::Win(line), proof, .. } = solve(&position, Kind::Vct, 10_000) else {
                continue;
            };
            let proof = proof.unwrap().unwrap();
            let checked =
                verify(&proof).unwrap_or_else(|hole| panic!("{hole}\n{}", record::write_sgf(&proof.to_record())));
            with_defaults += usize::from(checked.replayed > 0);
            assert_line_wins(position, &line);
        }
        assert!(with_defaults >= 5, "{rule}: {with_defaults}");
    }
}

fn assert_line_wins(mut position: Position, line: &[Point]) {
    let (&last, before) = line.split_last().unwrap();
    for &point in before {
        assert_eq!(position.outcome_of(point), None);
        position.play(point).unwrap();
    }
    assert_eq!(line.len() % 2, 1);
    assert!(verify(&Proof { position, first: Attack::last(last) }).is_ok());
}

#[test]
fn a_foul_is_whites_weapon_and_blacks_obstacle() {
    // White's four can only be blocked on h8, where Black would make two threes.
    let trap = |rule| white_to_move(set_up(rule, "f8 g8 h6 h7 m13", "j10 k11 l12"));
    assert_eq!(solve(&trap(Rule::Renju), Kind::Vcf, 1000).verdict, Verdict::Win(vec![cell("i9")]));
    assert_eq!(solve(&trap(Rule::Standard), Kind::Vcf, 1000).verdict, Verdict::None);
    let two_fours = |rule| set_up(rule, "e8 f8 g8 h5 h6 h7", "d8 h4");
    assert_eq!(solve(&two_fours(Rule::Standard), Kind::Vcf, 1000).verdict, Verdict::Win(vec![cell("h8")]));
    let claim = Proof { position: two_fours(Rule::Renju), first: Attack::last(cell("h8")) };
    assert_eq!(verify(&claim).unwrap_err().to_string(), "at the start: h8 is a foul: double four");
}

#[test]
fn none_is_told_from_unknown() {
    assert_eq!(solve(&played(Rule::Freestyle, "h8 h9"), Kind::Vct, 1_000_000).verdict, Verdict::None);
    let hard = played(Rule::Renju, "h8 h9 i9 g7 i8 g8 g9 j6");
    assert_eq!(solve(&hard, Kind::Vct, 100).verdict, Verdict::Unknown);
    let stop = Stop::new();
    stop.stop();
    let stopped = Solver::new(0, SYSTEM_CLOCK).solve(&hard, Kind::Vct, &Budget::default(), &stop).unwrap();
    assert_eq!(stopped.verdict, Verdict::Unknown);
}

fn read(sgf: &str) -> Result<Proof, String> {
    let record = &record::read_bytes(sgf.as_bytes(), Hints::default()).unwrap().records[0];
    Proof::from_record(record).map_err(|error| error.to_string())
}

fn check(sgf: &str) -> Result<(), String> {
    verify(&read(sgf)?).map(drop).map_err(|hole| hole.to_string())
}

fn sample() -> Proof {
    proof_of(&played(Rule::Renju, "h8 h9 i9 g7 i8 j10 j7 k6"), Kind::Vct)
}

#[test]
fn a_proof_reads_back_from_sgf() {
    let proof = sample();
    assert_eq!(read(&record::write_sgf(&proof.to_record())).map(|read| read.first), Ok(proof.first));
}

#[test]
fn the_first_format_still_verifies() {
    assert_eq!(check(include_str!("../../tests/formats/proof-v1.sgf")), Ok(()));
}

/// Every tree that differs from `attack` by one `change` somewhere in it.
fn mutants(attack: &Attack, change: &dyn Fn(&Attack) -> Vec<Attack>) -> Vec<Attack> {
    let mut found = change(attack);
    for (index, (_, answer)) in attack.answers.iter().enumerate() {
        found.extend(mutants(answer, change).into_iter().map(|mutant| {
            let mut whole = attack.clone();
            whole.answers[index].1 = mutant;
            whole
        }));
    }
    let defaults = attack.default.iter().flat_map(|default| mutants(default, change));
    found.extend(defaults.map(|mutant| Attack { default: Some(Box::new(mutant)), ..attack.clone() }));
    found
}

#[test]
fn no_branch_can_be_removed_and_no_move_changed() {
    let proof = sample();
    let far = cell("o1");
    let mutants = mutants(&proof.first, &|attack| {
        let mut changed = vec![Attack { point: far, ..attack.clone() }];
        changed.extend(attack.default.is_some().then(|| Attack { default: None, ..attack.clone() }));
        for index in 0..attack.answers.len() {
            let (mut removed, mut moved) = (attack.clone(), attack.clone());
            removed.answers.remove(index);
            moved.answers[index].0 = far;
            changed.extend([removed, moved]);
        }
        changed
    });
    assert!(verify(&proof).is_ok() && mutants.len() > 30, "{}", mutants.len());
    for first in mutants {
        assert!(verify(&Proof { position: proof.position.clone(), first }).is_err());
    }
}

#[test]
fn the_checker_finds_defences_that_a_proof_leaves_out() {
    // Two open threes from h8; the default makes an open four on the row.
    let proof = |white: &str| {
        let root = format!("(;RU[freestyle]SZ[15]AB[fh][gh][hi][hj]AW{white}PL[B]");
        format!("{root};B[hh](;W[ih];B[hg])(;W[eh];B[hg])(;W[dh];B[hg])(;W[jh];B[hg])(;W[];B[ih]))")
    };
    assert_eq!(check(&proof("[aa]")), Ok(()));
    let hole = check(&proof("[aa][ba][ca]")).unwrap_err();
    assert!(hole.starts_with("after h8 d15: this defence is not listed") && hole.contains("five at e15"), "{hole}");
    // In Caro a stone beyond the five stops it too.
    let caro = "(;RU[caro]SZ[15]AB[bh][ch][dh][eg][ef]AW[ah]PL[B];B[eh];W[fh];B[ee])";
    assert_eq!(check(caro), Err("after e8 g8: the proof has no answer to this defence".into()));
    assert_eq!(check(&caro.replace("caro", "standard")), Ok(()));
}

#[test]
fn a_leaf_may_rest_on_an_earlier_position_that_has_only_a_default() {
    let root = "(;RU[freestyle]SZ[15]AB[eh][fh][gh][ao][an][am][oo][on][om][hd][id][jd]AW[dh]PL[B];B[hh]";
    let (proven, leaf) = ("(;W[ih];B[al];W[ak];B[ol];W[];B[kd])", "(;W[ak];B[al];W[ih];B[ol])");
    assert_eq!(check(&format!("{root}{proven}{leaf})")), Ok(()));
    let hole = check(&format!("{root}{leaf}{proven})")).unwrap_err();
    assert_eq!(hole, "after h8 a5 a4 i8 o4 o5: the proof has no answer to this defence");
}

#[test]
fn a_check_that_runs_out_of_trials_accepts_nothing() {
    let proof = sample();
    let hole = verify_within(&proof, 1000).unwrap_err();
    assert!(hole.cause.starts_with("not checked"), "{hole}");
    assert_eq!(verify_within(&proof, 4 * 225 * proof.first.size() as u64), Ok(verify(&proof).unwrap()));
}

#[test]
fn the_longest_line_fits_the_stack() {
    let mut position = Position::new(Size::square(32).unwrap(), Rule::Freestyle);
    // Pairs of cells along a row, shifted from row to row, make no five.
    let [black, white] = [0, 1]
        .map(|side| position.size().points().filter(|point| (point.x / 2 + point.y) % 2 == side).collect::<Vec<_>>());
    position.place(white[511], Color::White).unwrap();
    let first = (0..511).rev().fold(Attack::last(black[511]), |answer, turn| Attack {
        answers: vec![(white[turn], answer)],
        ..Attack::last(black[turn])
    });
    let hole = check(&record::write_sgf(&Proof { position, first }.to_record())).unwrap_err();
    assert!(hole.ends_with("the game ends without a five"), "{hole}");
}

#[test]
fn trees_that_are_not_proofs_are_refused_by_cause() {
    let cases = [
        ("FP[2];B[hh]", "version 2"),
        ("", "gives black no move"),
        (";B[hh];W[aa]", "after h8 a15: the proof gives black no move"),
        ("(;B[hh])(;B[aa])", "one move, not several"),
        (";B[hh];B[aa]", "it is white's turn"),
        (";B[hh];W[];B[]", "may not pass"),
        (";B[hh];AB[aa]", "set up during play"),
        (";B[hh](;W[];B[aa])(;W[];B[aa])", "listed twice"),
        ("AW[aa][ab][ac][ad][ae];B[hh]", "white has a five already"),
        ("AB[aa][ab][ac][ad];B[ae];W[hh];B[ii]", "past the five"),
        (";B[hh]", "after h8 a15: the proof has no answer"),
    ];
    for (tree, cause) in cases {
        let error = check(&format!("(;RU[freestyle]SZ[15]PL[B]{tree})")).unwrap_err();
        assert!(error.contains(cause), "{tree}: {error}");
    }
    assert!(check("(;SZ[15];B[hh])").unwrap_err().contains("no rule"));
}

#[test]
fn a_threat_on_the_last_free_cell_is_a_draw() {
    let mut position = Position::new(Size::square(5).unwrap(), Rule::Freestyle);
    for point in position.size().points().skip(1) {
        position.put(point, Stone::Dead).unwrap();
    }
    assert_eq!(solve(&position, Kind::Vct, 1000).verdict, Verdict::None);
    let hole = verify(&Proof { position, first: Attack::last(Point::new(0, 0)) }).unwrap_err();
    assert_eq!(hole.cause, "the game ends without a five");
}
