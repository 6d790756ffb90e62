//! Opening rules, as one state machine: ask [`Opening::step`] what [`Opening::seat_to_act`] must do, and apply it.

mod mirror_images;
mod named;
mod rule;
#[cfg(test)]
mod tests;

pub(crate) use named::NamedOpening;
pub(crate) use rule::OpeningRule;
use rule::Script;

use super::{Color, GameError, Point, Position, Rule, Size};

/// A player, known by the order of sitting down, since colours change hands. The first begins with Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    First,
    Second,
}

impl Seat {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// What the rule asks for next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// [`Action::Place`], at most `within` cells from the centre.
    Place { within: Option<u8> },
    /// [`Action::Take`], or else the action in `or`.
    ChooseColor { or: Option<Action> },
    /// [`Action::Declare`], from 1 to `most`.
    Declare { most: usize },
    /// [`Action::Offer`], until there are [`Opening::offers_due`].
    Offer,
    /// [`Action::Keep`].
    Keep,
    /// Nothing: ordinary play goes on from [`Opening::position`].
    Done,
}

/// An answer to a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Lays a stone of the colour to move, whoever holds that colour.
    Place(Point),
    /// Plays this colour from here on.
    Take(Color),
    /// In Swap2: lay two more stones and let the other player choose.
    AddTwo,
    /// In Taraguchi-10: keep Black and offer ten fifth moves.
    OfferTen,
    /// How many fifth moves Black must offer.
    Declare(usize),
    /// One fifth move.
    Offer(Point),
    /// The offered fifth move that stays on the board.
    Keep(Point),
}

/// Why an opening rule or an action was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OpeningError {
    #[error("`{0}` is not an opening rule: use free, centre, swap2, rif, soosyrv8 or taraguchi10")]
    UnknownRule(String),
    #[error("the {0} opening needs a board of at least {side}x{side}", side = .0.min_side())]
    BoardTooSmall(OpeningRule),
    #[error("Swap2 asks for a decision after 0, 3 or 5 stones, not {0}")]
    Swap2Stones(usize),
    #[error("the opening rule now asks {0}")]
    OutOfTurn(&'static str),
    #[error("{cell} is outside the central {side}x{side}")]
    OutsideSquare { cell: String, side: u8 },
    #[error("the number of fifth moves must be from 1 to {0}")]
    BadCount(usize),
    #[error("{0} is offered already")]
    OfferedTwice(String),
    #[error("{0} is a mirror image of {1}, which is offered already")]
    Mirrored(String, String),
    #[error("{0} is not one of the offered fifth moves")]
    NotOffered(String),
    #[error(transparent)]
    Game(#[from] GameError),
}

/// A game from the empty board until its opening rule has no more to ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    rule: OpeningRule,
    position: Position,
    script: Script,
    black: Seat,
    offers: Vec<Point>,
    offers_due: usize,
}

impl Opening {
    pub(crate) fn new(opening_rule: OpeningRule, size: Size, rule: Rule) -> Result<Self, OpeningError> {
        if size.width().min(size.height()) < opening_rule.min_side() {
            return Err(OpeningError::BoardTooSmall(opening_rule));
        }
        Ok(Self {
            rule: opening_rule,
            position: Position::new(size, rule),
            script: opening_rule.script(),
            black: Seat::First,
            offers: Vec::new(),
            offers_due: opening_rule.fixed_offers(),
        })
    }

    /// The Swap2 game in which these 0, 3 or 5 stones have been laid, as `SWAP2BOARD` lists them.
    pub(crate) fn swap2_after(stones: &[Point], size: Size, rule: Rule) -> Result<Self, OpeningError> {
        if ![0, 3, 5].contains(&stones.len()) {
            return Err(OpeningError::Swap2Stones(stones.len()));
        }
        let mut opening = Self::new(OpeningRule::Swap2, size, rule)?;
        for (laid, &point) in stones.iter().enumerate() {
            if laid == 3 {
                opening.apply(Action::AddTwo)?;
            }
            opening.apply(Action::Place(point))?;
        }
        Ok(opening)
    }

    pub(crate) fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far. Offered fifth moves are not among them.
    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn step(&self) -> Step {
        self.steps().next().unwrap_or(Step::Done)
    }

    /// The steps to come, unless a player takes the `or` of a [`Step::ChooseColor`].
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        self.script.iter().map(|&(_, step)| step)
    }

    pub(crate) fn is_done(&self) -> bool {
        self.script.is_empty()
    }

    /// Who must answer the step; once done, who makes the first ordinary move.
    pub(crate) fn seat_to_act(&self) -> Seat {
        self.seat_of(self.script.first().map_or(self.position.to_move(), |&(holder, _)| holder))
    }

    /// Who holds a colour for now.
    pub(crate) fn seat_of(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { self.black.other() }
    }

    pub(crate) fn color_of(&self, seat: Seat) -> Color {
        if seat == self.black { Color::Black } else { Color::White }
    }

    /// The fifth moves on offer.
    pub(crate) fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// How many fifth moves Black must offer in all; 0 until that is settled.
    pub(crate) fn offers_due(&self) -> usize {
        self.offers_due
    }

    /// Every action that [`Self::apply`] would accept.
    pub(crate) fn legal_actions(&self) -> Vec<Action> {
        let cells = |action: fn(Point) -> Action| self.position.free_points().map(action).collect();
        let mut actions: Vec<Action> = match self.step() {
            Step::Place { .. } => cells(Action::Place),
            Step::ChooseColor { or } => Color::BOTH.map(Action::Take).into_iter().chain(or).collect(),
            Step::Declare { most } => (1..=most).map(Action::Declare).collect(),
            Step::Offer => cells(Action::Offer),
            Step::Keep => cells(Action::Keep),
            Step::Done => Vec::new(),
        };
        actions.retain(|&action| self.check(action).is_ok());
        actions
    }

    /// Acts for [`Self::seat_to_act`]. A refused action changes nothing.
    pub(crate) fn apply(&mut self, action: Action) -> Result<(), OpeningError> {
        self.check(action)?;
        let seat = self.seat_to_act();
        let mut rest = &self.script[1..];
        match action {
            Action::Place(point) => self.position.play(point)?,
            Action::Take(color) => self.black = if color == Color::Black { seat } else { seat.other() },
            Action::AddTwo => rest = rule::TWO_MORE_STONES,
            Action::OfferTen => (rest, self.offers_due) = (rule::FIFTH_MOVES, 10),
            Action::Declare(count) => self.offers_due = count,
            Action::Offer(point) => {
                self.offers.push(point);
                if self.offers.len() < self.offers_due {
                    rest = self.script;
                }
            }
            Action::Keep(point) => {
                self.position.play(point)?;
                self.offers.clear();
            }
        }
        self.script = rest;
        Ok(())
    }

    fn check(&self, action: Action) -> Result<(), OpeningError> {
        match (self.step(), action) {
            (Step::Place { within }, Action::Place(point)) => self.check_place(point, within),
            (Step::ChooseColor { .. }, Action::Take(_)) => Ok(()),
            (Step::ChooseColor { or }, _) if or == Some(action) => Ok(()),
            (Step::Declare { most }, Action::Declare(count)) if (1..=most).contains(&count) => Ok(()),
            (Step::Declare { most }, Action::Declare(_)) => Err(OpeningError::BadCount(most)),
            (Step::Offer, Action::Offer(point)) => self.check_offer(point),
            (Step::Keep, Action::Keep(point)) if self.offers.contains(&point) => Ok(()),
            (Step::Keep, Action::Keep(point)) => Err(OpeningError::NotOffered(self.name(point))),
            (step, _) => Err(OpeningError::OutOfTurn(match step {
                Step::Place { .. } => "for a stone",
                Step::ChooseColor { .. } => "for a choice of colour",
                Step::Declare { .. } => "for the number of fifth moves",
                Step::Offer => "for a fifth move to be offered",
                Step::Keep => "which fifth move stays",
                Step::Done => "for nothing more",
            })),
        }
    }

    /// Five stones are too few for a five or a foul, so any free cell in the square will do.
    fn check_place(&self, point: Point, within: Option<u8>) -> Result<(), OpeningError> {
        self.position.clone().play(point)?;
        match within {
            Some(reach) if point.distance(self.position.size().centre()) > reach => {
                Err(OpeningError::OutsideSquare { cell: self.name(point), side: 2 * reach + 1 })
            }
            _ => Ok(()),
        }
    }

    fn check_offer(&self, point: Point) -> Result<(), OpeningError> {
        self.check_place(point, None)?;
        match self.position.mirror_images(point).into_iter().find(|image| self.offers.contains(image)) {
            Some(image) if image == point => Err(OpeningError::OfferedTwice(self.name(point))),
            Some(image) => Err(OpeningError::Mirrored(self.name(point), self.name(image))),
            None => Ok(()),
        }
    }

    fn name(&self, point: Point) -> String {
        point.name(self.position.size())
    }
}
