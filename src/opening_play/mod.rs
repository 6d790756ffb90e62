//! The engine's play of either seat under an opening rule.

mod fifth;
mod judge;
mod level;
#[cfg(test)]
mod tests;

use std::time::Duration;

use rand::Rng;

use crate::engine::{Engine, Stop};
use crate::game::Color;
use crate::game::opening::{Action, Opening, OpeningRule, Step};
use judge::{Judge, LEVEL};

/// Ten fifth moves are offered only if the worst of them beats what a later swap is sure to get.
const TEN_OFFERS_NEED: f64 = 0.55;

/// Everything that [`Opening::seat_to_act`] does before the other seat is asked or the opening is done; the first
/// ordinary move is not part of it. The actions are legal in order, also when time is up or `stop` is set.
pub(crate) fn play_turn(
    engine: &mut Engine,
    opening: &Opening,
    time: Duration,
    stop: &Stop,
    random: &mut impl Rng,
) -> Vec<Action> {
    judged_turn(Judge::new(engine, time, stop), opening, random)
}

fn judged_turn(mut judge: Judge, opening: &Opening, random: &mut impl Rng) -> Vec<Action> {
    let mut opening = opening.clone();
    let seat = opening.seat_to_act();
    let mut turn = Vec::new();
    while !opening.is_done() && opening.seat_to_act() == seat {
        for action in decide(&mut judge, &opening, random) {
            opening.apply(action).expect("candidates are drawn from the legal actions");
            turn.push(action);
        }
    }
    turn
}

/// Answers one step, or several that are only worth anything together.
fn decide(judge: &mut Judge, opening: &Opening, random: &mut impl Rng) -> Vec<Action> {
    let time = judge.time_left();
    let next = opening.steps().nth(1);
    match (opening.step(), next) {
        (Step::Place { .. }, Some(Step::Offer)) => {
            vec![Action::Place(fifth::best_fourth(judge, opening.position(), time).0)]
        }
        (Step::Place { .. }, Some(Step::Declare { most })) => {
            vec![Action::Place(fifth::level_fourth(judge, opening.position(), most, time.mul_f64(0.7), random))]
        }
        (Step::Place { .. }, _) => level::lay(judge, opening, time, random).into_iter().map(Action::Place).collect(),
        (Step::ChooseColor { or }, _) => {
            let more_may_follow = next.is_some();
            vec![choose_color(judge, opening, or, if more_may_follow { time / 2 } else { time })]
        }
        (Step::Declare { most }, _) => {
            vec![Action::Declare(fifth::level_count(judge, opening.position(), most, time).0)]
        }
        (Step::Offer, _) => fifth::offers(judge, opening, time).into_iter().map(Action::Offer).collect(),
        (Step::Keep, _) => vec![Action::Keep(fifth::keep(judge, opening, time))],
        (Step::Done, _) => Vec::new(),
    }
}

fn choose_color(judge: &mut Judge, opening: &Opening, or: Option<Action>, time: Duration) -> Action {
    if or == Some(Action::OfferTen) && fifth::rate_of_offers(judge, opening.position(), 10, time) > TEN_OFFERS_NEED {
        return Action::OfferTen;
    }
    // Whoever lays a stone before a swap can do no better than level, so that task goes to the other player.
    if opening.steps().skip(1).any(|step| matches!(step, Step::ChooseColor { .. })) {
        return Action::Take(opening.position().to_move().opponent());
    }
    let black_rate = match opening.rule() {
        OpeningRule::Rif => fifth::best_fourth(judge, opening.position(), time).1,
        OpeningRule::Soosyrv8 => fifth::rate_of_offers(judge, opening.position(), opening.offers_due(), time),
        _ => judge.black_rate(opening.position(), time),
    };
    Action::Take(if black_rate > LEVEL { Color::Black } else { Color::White })
}
