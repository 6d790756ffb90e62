//! Reads a won search back as one line or as a whole proof, solving again whatever the table has given up.

use std::collections::HashSet;

use super::budget::Interrupted;
use super::dfpn::Dfpn;
use super::transposition::NodeState;
use super::tree::Attack;
use super::vcf::ANY_JUMPS;
use super::{SolveError, threat};
use crate::board::{Rank, Square};
use crate::game::Point;

/// Below what one SGF file may hold.
pub(crate) const MOST_PROOF_MOVES: usize = 3_000_000;

/// How the attacker goes on in a won position.
enum Way {
    Fours(Attack),
    Threat(Square),
}

/// What has been written of a proof.
#[derive(Default)]
struct Written {
    positions: HashSet<u64>,
    moves: usize,
}

impl Dfpn<'_> {
    /// The attacker's win against the most stubborn defence.
    pub(super) fn winning_line(&mut self) -> Result<Vec<Point>, Interrupted> {
        let threat = match self.way()? {
            Way::Fours(fours) => return Ok(fours.main_line()),
            Way::Threat(threat) => threat,
        };
        let mut line = vec![threat.point()];
        self.board.make(threat);
        let (defences, default) = self.defences()?;
        if let Some(defence) = defences.first().copied().or_else(|| default.and_then(|_| self.any_legal_move())) {
            self.board.make(defence);
            line.push(defence.point());
            line.extend(self.winning_line()?);
            self.board.unmake();
        }
        self.board.unmake();
        Ok(line)
    }

    pub(super) fn proof(&mut self) -> Result<Attack, SolveError> {
        self.attack(&mut Written::default())
    }

    fn attack(&mut self, written: &mut Written) -> Result<Attack, SolveError> {
        if written.moves > MOST_PROOF_MOVES {
            return Err(SolveError::ProofTooLarge);
        }
        let threat = match self.way()? {
            Way::Fours(fours) => {
                written.moves += 1 + fours.size();
                return Ok(fours);
            }
            Way::Threat(threat) => threat,
        };
        let mut attack = Attack::last(threat.point());
        written.moves += 2;
        self.board.make(threat);
        if written.positions.insert(self.board.key()) {
            let (defences, default) = self.defences()?;
            written.moves += default.as_ref().map_or(0, |default| 1 + default.size());
            attack.default = default.map(Box::new);
            attack.answers.reserve_exact(defences.len());
            for defence in defences {
                self.board.make(defence);
                attack.answers.push((defence.point(), self.attack(written)?));
                self.board.unmake();
            }
        }
        self.board.unmake();
        Ok(attack)
    }

    fn way(&mut self) -> Result<Way, Interrupted> {
        if let Some(threat) = self.stored_move() {
            return Ok(Way::Threat(threat));
        }
        if let Some(fours) = self.fours.find(&mut self.board, &mut self.budget, ANY_JUMPS)? {
            return Ok(Way::Fours(fours));
        }
        self.wins_by_threats()?;
        Ok(Way::Threat(self.stored_move().expect("a position that was won can be won again")))
    }

    /// The defences that need an answer of their own, the most stubborn first, and the answer to all others.
    fn defences(&mut self) -> Result<(Vec<Square>, Option<Attack>), Interrupted> {
        if !self.board.ranked(self.attacker, Rank::Five).is_empty() {
            return Ok((self.board.blocks().collect(), None));
        }
        self.board.pass();
        let default = self.fours.find(&mut self.board, &mut self.budget, ANY_JUMPS)?.expect("a threat threatens fours");
        self.board.unmake();
        let mut defences = threat::defences(&mut self.board, &default);
        let stubborn = self.stored_move();
        defences
            .sort_by_key(|&defence| (Some(defence) != stubborn, self.board.cell(defence).rank(self.board.to_move())));
        Ok((defences, Some(default)))
    }

    fn stored_move(&self) -> Option<Square> {
        match self.table.get(self.board.key())?.state {
            NodeState::Won(square) => square,
            NodeState::Open(_) | NodeState::Lost => None,
        }
    }
}
