//! Whole games, fed as each of the three managers feeds them.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::harness::{Brain, Game, OPEN_GAME, QUICK, board, moves};

const PISKVORK_INFO: &str = "INFO max_memory 367001600\nINFO timeout_match 180000\nINFO timeout_turn 30\n\
    INFO game_type 2\nINFO rule 0\nINFO time_left 179950\nINFO folder C:\\Program Files\\Piskvork";

fn pair(line_end: &'static str, set_up: impl Fn(&mut Brain)) -> [Brain; 2] {
    [(); 2].map(|()| {
        let mut brain = Brain::launch();
        brain.line_end = line_end;
        set_up(&mut brain);
        brain
    })
}

/// Plays to the end. `first_request` gives each brain's first question; TURN asks the rest.
fn play_out(brains: &mut [Brain; 2], game: &mut Game, first_request: impl Fn(&Game) -> String) {
    let opening = game.moves.len();
    while !game.is_over() {
        let request = if game.moves.len() < opening + 2 { first_request(game) } else { game.turn() };
        let brain = &mut brains[game.moves.len() % 2];
        game.play(brain.ask_move(&format!("INFO time_left 170000\n{request}")));
    }
}

fn piskvork_first_request(game: &Game) -> String {
    match game.moves.len() {
        0 => "BEGIN".into(),
        1 => game.turn(),
        _ => board(&game.moves),
    }
}

#[test]
fn piskvork_plays_takes_back_and_restarts() {
    let mut brains = pair("\r\n", |brain| {
        assert_eq!(brain.ask("RECTSTART 12,7"), "OK");
        brain.send(PISKVORK_INFO);
    });
    let mut game = Game::new((12, 7), "");
    play_out(&mut brains, &mut game, piskvork_first_request);

    let last_mover = &mut brains[(game.moves.len() - 1) % 2];
    for (x, y) in game.moves.drain(..).rev() {
        assert_eq!(last_mover.ask(&format!("TAKEBACK {x},{y}")), "OK");
    }
    game.play((11, 6));
    game.play(last_mover.ask_move(&game.turn()));

    for brain in &mut brains {
        assert_eq!(brain.ask("RESTART"), "OK");
        brain.send(PISKVORK_INFO);
    }
    play_out(&mut brains, &mut Game::new((12, 7), "f4 g4 f5"), piskvork_first_request);
    brains.into_iter().for_each(Brain::end);
}

#[test]
fn piskvork_goes_on_past_a_five_with_dead_stones() {
    let mut brain = Brain::started(&format!("{QUICK}\nINFO rule 2"));
    // Dead stones would complete row 0 if they counted for anyone, and they close one end of row 5.
    let dead = "0,0,3\n1,0,3\n2,0,3\n3,0,3\n2,5,3";
    assert_eq!(brain.ask_move(&format!("BOARD\n{dead}\n3,5,2\n4,5,2\n5,5,2\n6,5,2\n9,9,1\nDONE")), (7, 5));
}

#[test]
fn the_judge_never_waits_for_ok_and_freezes_the_brain_between_turns() {
    let mut brains = pair("\r\n", |brain| {
        brain.send("START 9\nINFO timeout_turn 30\nINFO timeout_match 180000\nINFO max_memory 367001600");
        brain.send("INFO game_type 3\nINFO rule 0\nINFO folder C:/folder");
        brain.set_suspended(true);
    });
    let mut game = Game::new((9, 9), "");
    while !game.is_over() {
        let is_first = game.moves.len() < 2;
        let brain = &mut brains[game.moves.len() % 2];
        brain.send("INFO time_left 180000");
        brain.send(&if is_first { board(&game.moves) } else { game.turn() });
        brain.set_suspended(false);
        if is_first {
            assert_eq!(brain.reply(), "OK");
        }
        game.play(crate::harness::cell(&brain.reply()));
        brain.set_suspended(true);
    }
    for brain in brains {
        brain.set_suspended(false);
        brain.end();
    }
}

#[test]
fn time_spent_frozen_is_not_counted() {
    let mut brain = Brain::started("INFO timeout_turn 1000");
    brain.set_suspended(true);
    sleep(Duration::from_millis(1200));
    brain.send(&format!("BOARD\n{OPEN_GAME}"));
    let asked = Instant::now();
    brain.set_suspended(false);
    brain.reply();
    assert!(asked.elapsed() > Duration::from_millis(150), "{:?}", brain.messages);
}

#[test]
fn c_gomoku_cli_keeps_one_process_for_many_games() {
    let mut brains = pair("\n", |brain| assert!(brain.ask("ABOUT").starts_with(r#"name="Fivefold", version=""#)));
    for (side, opening, threads) in [(15, "h8 h9 i7", 1), (5, "", 2), (20, "a1", 1)] {
        for brain in &mut brains {
            assert_eq!(brain.ask(&format!("START {side}")), "OK");
            brain.send(&format!("INFO rule 0\nINFO timeout_match 0\n{QUICK}\nINFO thread_num {threads}"));
        }
        let first_request = |game: &Game| if game.moves.is_empty() { "BEGIN".into() } else { board(&game.moves) };
        play_out(&mut brains, &mut Game::new((side, side), opening), first_request);
    }
    brains.into_iter().for_each(Brain::end);
}

#[test]
fn the_rule_that_follows_start_decides_the_move() {
    let cases = [
        (0, "h8 h9 i8 i9 j8 j9 k8 k9", "g8 l8"),
        (1, "h8 h9 i8 h10 g8 h11 j13 h12 g14 h14 i15", "f8 j8"),
        (8, "h8 f8 g8 f9 i8 f7 j8 l8", "f5 f6 f10 f11"),
        (9, "h8 f8 g8 f9 i8 f7 j8 l8", "f5 f6 f10 f11"),
    ];
    for (rule, game, allowed) in cases {
        let answer = Brain::started(&format!("INFO max_node 50000\nINFO rule {rule}")).ask_move(&board(&moves(game)));
        assert!(moves(allowed).contains(&answer), "rule {rule}: {answer:?}");
    }
}

/// On a busy core, laying it out at the first move would take all of a 30 ms limit.
#[test]
fn the_network_is_laid_out_before_the_first_ok() {
    let mut brain = Brain::launch();
    brain.ask("ABOUT");
    let Some(before) = brain.peak_memory() else { return };
    assert_eq!(brain.ask("START 20"), "OK");
    assert!(brain.peak_memory().unwrap() > before + (1 << 20));
}
