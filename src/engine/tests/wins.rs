//! A win that was announced, or that needs no search, is played out at any limit and never grows longer.

use super::*;

fn smallest_limits() -> [Limits; 3] {
    [Limits::default().nodes(1), Limits::default().depth(1), Limits::default().turn_time(Duration::ZERO)]
}

/// Plays an announced win out against another engine, checking the count at each move.
fn play_out(attacker: &mut Engine, start: &Position, announced: &Report, limits: &Limits) {
    let (mut defender, mut owed) = (Engine::new(), announced.lines[0].forced.unwrap());
    defender.use_patterns();
    let winner = finish(start.clone(), |now| {
        if now.to_move() != start.to_move() {
            return think(&mut defender, now, Limits::default().nodes(2_000)).best_move();
        }
        if now.stones().len() == start.stones().len() {
            return announced.best_move();
        }
        let report = think(attacker, now, limits.clone());
        let forced = report.lines[0].forced.filter(|plies| (1..=owed - 2).contains(plies));
        owed = forced.unwrap_or_else(|| panic!("{:?} after a win in {owed}: {now:?}", report.lines[0]));
        report.best_move()
    });
    assert_eq!(winner, Some(start.to_move()), "{start:?}");
}

#[test]
fn an_announced_win_comes_true_and_never_grows_longer() {
    let (mut attacker, mut rules) = (Engine::new(), Vec::new());
    for (index, start) in random_positions(21, 900).enumerate() {
        attacker.clear();
        let report = think(&mut attacker, &start, Limits::default().nodes(1_500));
        if report.lines[0].forced.is_some_and(|plies| plies >= 5) {
            play_out(&mut attacker, &start, &report, &smallest_limits()[index % 3]);
            rules.push(start.rule());
        }
    }
    assert!(rules.len() > 50 && Rule::ALL.iter().all(|rule| rules.contains(rule)), "{rules:?}");
}

#[test]
fn a_long_win_in_caro_is_played_out() {
    let mut start = Position::new(Size::square(32).unwrap(), Rule::Caro);
    let stones = [(12, 23), (11, 25), (11, 23), (12, 21), (15, 24), (15, 25), (13, 24), (11, 22)];
    stones.into_iter().for_each(|(x, y)| start.play(Point::new(x, y)).unwrap());
    let mut attacker = Engine::new();
    let report = think(&mut attacker, &start, Limits::default().nodes(30_000));
    assert!(report.lines[0].forced.is_some_and(|plies| plies >= 9), "{:?}", report.lines[0]);
    play_out(&mut attacker, &start, &report, &Limits::default().nodes(2_500));
}

#[test]
fn an_open_four_is_made_at_any_limit() {
    let freestyle = position(Rule::Freestyle, "g8 j5 j10 f11 h9 i5 i9 i10 h10 f9 j8 e8");
    let caro = "l4 h8 k4 h4 i4 j6 i5 h9 k9 i8 j10 k3 f2 h2 f9 k5 n8 i2 m7 k2 l9 n4 f8 g8 n3 j9 n2 h6";
    for (start, wins) in [(freestyle, ["g11", "k7"].as_slice()), (position(Rule::Caro, caro), &["l8"])] {
        let analysis = [Limits::default().nodes(2_500).lines(1), Limits::default().depth(12).lines(1)];
        for limits in smallest_limits().into_iter().chain(analysis) {
            let report = think(&mut Engine::new(), &start, limits);
            assert!(wins.contains(&report.best_move().name(start.size()).as_str()), "{report:?}");
            assert_eq!(report.lines[0].forced, Some(3));
        }
    }
}

#[test]
fn a_win_that_needs_no_search_is_taken_at_one_node() {
    let mut wins = 0;
    for start in random_positions(23, 600) {
        let crate::board::Situation::Won { plies, .. } = crate::board::Board::new(&start).situation() else { continue };
        if start.stones().len() + plies <= start.stones_at_draw() {
            let forced = think(&mut Engine::new(), &start, Limits::default().nodes(1)).lines[0].forced;
            assert!(forced.is_some_and(|found| (1..=plies as i32).contains(&found)), "{forced:?}: {start:?}");
            wins += 1;
        }
    }
    assert!(wins > 100, "{wins}");
}

#[test]
fn a_win_by_fours_that_build_nothing_themselves_is_taken_at_one_node() {
    let games = [
        "f15 f17 b19 e18 f19 g19 h15 e17 e16 d17 g17 d16 f18 e15 c17 h16 g14 i16 j16 g15 h14 i14 i17 h13 j15 d14 d15 \
         i15 i13 c13 b12 e13 j17",
        "r12 o10 q13 r14 p13 r13 t17 q12 p11 p14 o11 n11 p9 p10 q10 r9 m9 n10 o8 n7 n9 o9 l10 q7 p8 p7 o7 n8 m7 o6 n5 \
         q14 o14 s12 p15 p6 o15",
    ];
    for moves in games {
        let mut start = Position::new(Size::square(20).unwrap(), Rule::Freestyle);
        moves.split(' ').for_each(|name| start.play(Point::parse(name, start.size()).unwrap()).unwrap());
        let (mut attacker, limits) = (Engine::new(), Limits::default().nodes(1));
        let report = think(&mut attacker, &start, limits.clone());
        assert!(report.lines[0].forced.is_some_and(|plies| plies >= 9), "{:?}: {moves}", report.lines[0]);
        play_out(&mut attacker, &start, &report, &limits);
    }
}

#[test]
fn two_idle_fours_whose_blocks_make_a_foul_are_seen_at_the_root_and_a_move_before() {
    // White's m6 and e6 draw Black to l7 and f7, after which the block of k6 is a double four.
    let mut position = Position::new(Size::default(), Rule::Renju);
    let cell = |name| Point::parse(name, Size::default()).unwrap();
    for name in "e10 g11 h8 g8 h10 h9 f11 i10 j11 g12 g9 f10 h12 i11 h11 i8 i12 k10 j13 g10 i7 j9 h7 k8".split(' ') {
        position.play(cell(name)).unwrap();
    }
    let others = position.free_points().filter(|&point| point != cell("j12") && point != cell("k14"));
    let before = think(&mut Engine::new(), &position, Limits::default().depth(14).lines(2).exclude(others));
    assert_eq!((before.lines[1].moves[0], before.lines[1].forced), (cell("j12"), Some(-8)));
    position.play(cell("j12")).unwrap();
    assert_eq!(think(&mut Engine::new(), &position, Limits::default().depth(12)).lines[0].forced, Some(7));
}
