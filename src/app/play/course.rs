//! Where a list of acts has led: the opening rule first, then ordinary play, then the referee's verdict.

use crate::app::notice::Notice;
use crate::app::setup::{Fouls, Player, Setup};
use crate::app::wire::{Act, foul_name};
use crate::game::opening::{Action, NamedOpening, Opening, OpeningRule, Seat, Step};
use crate::game::{Color, Foul, Outcome, Point, Position};

#[derive(Clone, Debug)]
pub(in crate::app) struct Course {
    pub(in crate::app) opening: Opening,
    pub(in crate::app) position: Position,
    pub(in crate::app) outcome: Option<Outcome>,
    /// Black's last move was this foul, and White may still claim it.
    pub(super) unclaimed: Option<Foul>,
    /// Who did each act so far.
    pub(super) actors: Vec<Player>,
    opener: Player,
    fouls: Fouls,
}

impl Course {
    pub(super) fn replay(setup: &Setup, opener: Player, acts: &[Act]) -> Result<Self, Notice> {
        let (opening, position) = if setup.tic_tac_toe {
            let position = Position::tic_tac_toe();
            (Opening::new(OpeningRule::Free, position.size(), position.rule())?, position)
        } else {
            (Opening::new(setup.opening, setup.size, setup.rule)?, Position::new(setup.size, setup.rule))
        };
        let fouls = setup.fouls;
        let mut course = Self { opening, position, outcome: None, unclaimed: None, actors: Vec::new(), opener, fouls };
        if let Some(code) = setup.named.as_ref().filter(|_| !setup.tic_tac_toe) {
            course
                .lay(NamedOpening::find(code).ok_or_else(|| Notice::Invalid(format!("no opening is named {code}")))?)?;
        }
        acts.iter().try_for_each(|&act| course.apply(act))?;
        Ok(course)
    }

    /// The three stones are nobody's acts, so undo leaves them; a swap that falls between them is declined.
    fn lay(&mut self, named: NamedOpening) -> Result<(), Notice> {
        for point in named.moves(self.position.size()) {
            if matches!(self.opening.step(), Step::ChooseColor { .. }) {
                self.apply(Act::Take(self.color_of(self.actor()).into()))?;
            }
            self.apply(Act::Place(point.into()))?;
        }
        self.actors.clear();
        Ok(())
    }

    /// Who must act next.
    pub(in crate::app) fn actor(&self) -> Player {
        if self.opening.is_done() {
            self.holder(self.position.to_move())
        } else {
            self.seated(self.opening.seat_to_act())
        }
    }

    pub(in crate::app) fn holder(&self, color: Color) -> Player {
        self.seated(self.opening.seat_of(color))
    }

    pub(in crate::app) fn color_of(&self, player: Player) -> Color {
        self.opening.color_of(if player == self.opener { Seat::First } else { Seat::Second })
    }

    fn seated(&self, seat: Seat) -> Player {
        if seat == Seat::First { self.opener } else { 1 - self.opener }
    }

    /// Whether White may try a claim now. Whether it would hold is for White to see.
    pub(in crate::app) fn is_open_to_claim(&self) -> bool {
        let after_black = self.position.to_move() == Color::White && self.opening.is_done();
        self.fouls == Fouls::Claim && self.position.rule().has_fouls(Color::Black) && after_black
    }

    /// A refused act changes nothing.
    pub(super) fn apply(&mut self, act: Act) -> Result<(), Notice> {
        if self.outcome.is_some() {
            return Err(Notice::GameOver);
        }
        let actor = self.actor();
        match act.action() {
            None => self.outcome = Some(Outcome::Foul(self.unclaimed.ok_or(Notice::NoFoul)?)),
            Some(Action::Place(point)) if self.opening.is_done() => self.play(point)?,
            Some(action) => {
                self.opening.apply(action)?;
                self.position = self.opening.position().clone();
            }
        }
        self.actors.push(actor);
        Ok(())
    }

    fn play(&mut self, point: Point) -> Result<(), Notice> {
        let mut next = self.position.clone();
        next.play(point)?;
        (self.outcome, self.unclaimed) = match (self.position.outcome_of(point), self.fouls) {
            // With nothing but fouls left, Black has to play one and lose.
            (Some(Outcome::Foul(foul)), Fouls::Refuse) if self.legal_points().next().is_some() => {
                return Err(Notice::Forbidden(foul_name(foul)));
            }
            (Some(Outcome::Foul(foul)), Fouls::Claim) if next.free_points().next().is_some() => (None, Some(foul)),
            (outcome, _) => (outcome, None),
        };
        self.position = next;
        Ok(())
    }

    fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.position.free_points().filter(|&point| self.position.is_legal(point, self.position.to_move()))
    }

    /// What is done for a player whose time is up: the allowed cell nearest to a place, or else the least change.
    pub(super) fn default_act(&self, [x, y]: [f32; 2]) -> Option<Act> {
        let mut acts: Vec<Act> = match self.opening.step() {
            Step::ChooseColor { .. } => return Some(Act::Take(self.color_of(self.actor()).into())),
            Step::Done => self.legal_points().map(|point| Act::Place(point.into())).collect(),
            _ => self.opening.legal_actions().into_iter().map(Act::from).collect(),
        };
        let distance = |act: &Act| act.point().map_or(0.0, |at| (f32::from(at.x) - x).hypot(f32::from(at.y) - y));
        acts.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        acts.first().copied()
    }
}
