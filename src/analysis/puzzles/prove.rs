//! A proof that begins with a given move. The solver takes the first win that it finds, however long, so the main line,
//! which is the puzzle's solution, comes from the engine, and only the side lines from the solver.

use crate::analysis::AnalysisError;
use crate::analysis::analyst::Analyst;
use crate::game::{Point, Position};
use crate::proof::{self, Attack, Budget, Kind, Proof, Solver};

const SOLVER_BYTES: usize = 2 << 20;
const SIDE_LINE: Budget = Budget { time: None, nodes: Some(100_000) };
/// A larger proof is no use to a reader, and a file of them would pass the limits of a record.
const MOST_PROOF_MOVES: usize = 2_000;

/// None if the win needs a move that threatens no win by fours, or is beyond the solver's budget.
pub(super) fn prove(
    analyst: &mut Analyst<'_>,
    position: &Position,
    first: Point,
) -> Result<Option<Attack>, AnalysisError> {
    let mut solver = Solver::new(SOLVER_BYTES, analyst.engine.clock()).with_proofs(true);
    let attack = attack(analyst, &mut solver, position, first)?;
    if analyst.stop.is_stopped() {
        return Err(AnalysisError::Stopped);
    }
    Ok(attack.filter(|attack| attack.size() <= MOST_PROOF_MOVES && holds(position, attack)))
}

fn holds(position: &Position, attack: &Attack) -> bool {
    proof::verify(&Proof { position: position.clone(), first: attack.clone() }).is_ok()
}

fn attack(
    analyst: &mut Analyst<'_>,
    solver: &mut Solver,
    position: &Position,
    point: Point,
) -> Result<Option<Attack>, AnalysisError> {
    let (attacker, mut proven) = (position.to_move(), Attack::last(point));
    if holds(position, &proven) {
        return Ok(Some(proven));
    }
    let stop = analyst.stop;
    let solve = |solver: &mut Solver, position: &Position, kind| {
        Some(solver.solve(position, kind, &SIDE_LINE, stop).ok()?.proof?.ok()?.first)
    };
    let mut after = position.clone();
    after.play(point)?;
    let mut passed = after.clone();
    passed.set_to_move(attacker);
    let Some(threat) = solve(solver, &passed, Kind::Vcf) else { return Ok(None) };
    let makes_five =
        |board: &Position| board.is_free(threat.point) && board.winning_line(threat.point, attacker).is_some();
    let is_four = makes_five(&passed);
    let longest = analyst.best(&after, 1)?.line[0];
    let defences = [longest].into_iter().chain(after.free_points().filter(|&defence| defence != longest));
    for defence in defences.filter(|&defence| after.is_legal(defence, attacker.opponent())) {
        let mut next = after.clone();
        next.play(defence)?;
        let mut answer = None;
        if is_four && makes_five(&next) {
            continue;
        } else if defence == longest {
            let best = analyst.best(&next, 1)?;
            if best.eval.is_win() {
                answer = attack(analyst, solver, &next, best.line[0])?;
            }
        } else if holds(&next, &threat) {
            continue;
        }
        let Some(answer) = answer.or_else(|| solve(solver, &next, Kind::Vct)) else { return Ok(None) };
        proven.answers.push((defence, answer));
    }
    proven.default = (!is_four).then(|| Box::new(threat));
    Ok(Some(proven))
}
