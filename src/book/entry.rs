//! What the book knows of one position, and which of two pieces of knowledge is kept.

use crate::eval::Score;
use crate::game::Point;

/// A five in p plies is worth this less p, as in a `.db`.
const FIVE: i16 = 30_000;
/// The value of a proven result whose length is not known. Larger values have a length.
const UNKNOWN_LENGTH: i16 = 29_500;
/// An exact value outranks a bound that is up to this much deeper.
const EXACT_IS_DEEPER_BY: i16 = 4;

/// What a value says of the true one. The numbers are a `.db`'s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ValueBound {
    #[default]
    None,
    Upper,
    Lower,
    Exact,
}

/// One character about the move into a position, as a `.db` stores it: a proven result or a person's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tag(pub(crate) i8);

impl Tag {
    /// The position is only a link on the way to deeper ones.
    pub(crate) const LINK: Self = Self(0);
    pub(crate) const NONE: Self = Self(-1);
    pub(crate) const WINS: Self = Self(b'w' as i8);
    pub(crate) const LOSES: Self = Self(b'l' as i8);
    pub(crate) const DRAWS: Self = Self(b'd' as i8);
    /// The search must not make this move.
    pub(crate) const AVOID: Self = Self(b'x' as i8);
    /// This move is played without a search.
    pub(crate) const PLAY: Self = Self(b'!' as i8);

    pub(crate) fn lowercase(self) -> Self {
        Self(self.0.cast_unsigned().to_ascii_lowercase().cast_signed())
    }

    pub(crate) fn is_result(self) -> bool {
        [Self::WINS, Self::LOSES, Self::DRAWS].contains(&self.lowercase())
    }

    pub(crate) fn mark(self) -> Option<char> {
        Some(char::from(self.0.cast_unsigned())).filter(|mark| mark.is_ascii_graphic() && !self.is_result())
    }
}

/// A result that no search could overturn, with the plies to the five where they are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proven {
    Win(Option<u16>),
    Loss(Option<u16>),
    Draw,
}

impl Proven {
    /// The result of the move that led here, for the side that made it.
    pub(crate) fn for_last_mover(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies.map(|plies| plies + 1)),
            Self::Loss(plies) => Self::Win(plies.map(|plies| plies + 1)),
            Self::Draw => Self::Draw,
        }
    }

    /// A result of unknown length has no place among the search's forced scores, so it is the largest estimate.
    pub(crate) fn score(self) -> Score {
        match self {
            Self::Win(plies) => plies.map_or(Score::estimate(i32::MAX), |plies| Score::win_in(plies.into())),
            Self::Loss(plies) => -Self::Win(plies).score(),
            Self::Draw => Score::DRAW,
        }
    }

    fn adds_to(self, old: Self) -> bool {
        match (self, old) {
            (Self::Win(new), Self::Win(old)) | (Self::Loss(new), Self::Loss(old)) => {
                new.unwrap_or(u16::MAX) < old.unwrap_or(u16::MAX)
            }
            _ => self != old,
        }
    }
}

/// How the imported games that passed through a position ended, for the side that had just moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameCounts {
    /// Those with no known result too.
    pub(crate) games: u32,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
}

impl GameCounts {
    /// From 0 to 1, over the games with a result.
    pub(crate) fn score(self) -> Option<f64> {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(f64::from);
        (wins + draws + losses > 0.0).then(|| (wins + draws / 2.0) / (wins + draws + losses))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BookEntry {
    pub(crate) tag: Tag,
    /// For the side to move, on the search's scale.
    pub(crate) value: i16,
    pub(crate) depth: i16,
    pub(crate) bound: ValueBound,
    pub(crate) comment: String,
    /// A person's short texts on cells, in the key's orientation.
    pub(super) labels: Vec<(Point, String)>,
    pub(crate) counts: GameCounts,
    /// Whether `grow` has searched the position.
    pub(super) grown: bool,
}

impl Default for BookEntry {
    fn default() -> Self {
        Self {
            tag: Tag::NONE,
            value: 0,
            depth: 0,
            bound: ValueBound::None,
            comment: String::new(),
            labels: Vec::new(),
            counts: GameCounts::default(),
            grown: false,
        }
    }
}

impl BookEntry {
    /// The most that a `.db` holds.
    pub(crate) const MAX_DEPTH: i16 = i16::MAX / 4;

    /// A search's score for the side to move.
    pub(super) fn searched(score: Score, depth: u32, bound: ValueBound) -> Self {
        let depth = depth.min(Self::MAX_DEPTH as u32) as i16;
        let mut entry = Self { value: score.points(), depth, bound, ..Self::default() };
        if let Some(plies) = score.forced_plies() {
            let plies = Some(plies.unsigned_abs() as u16);
            entry.set_proven(if score.is_win() { Proven::Win(plies) } else { Proven::Loss(plies) });
        }
        entry
    }

    pub(super) fn of_proof(proven: Proven) -> Self {
        let mut entry = Self::default();
        entry.set_proven(proven);
        entry
    }

    /// For the side to move. Where a person's mark takes the tag, the value alone holds the proof.
    pub(crate) fn proven(&self) -> Option<Proven> {
        let plies = |value: i32| u16::try_from(i32::from(FIVE) - value).ok().filter(|_| value > UNKNOWN_LENGTH.into());
        let value = i32::from(self.value);
        let (win, loss) = (Proven::Win(plies(value)), Proven::Loss(plies(-value)));
        match self.tag.lowercase() {
            Tag::WINS => Some(loss),
            Tag::LOSES => Some(win),
            Tag::DRAWS => Some(Proven::Draw),
            tag if tag.mark().is_none() || self.bound != ValueBound::Exact => None,
            _ => (value.abs() >= UNKNOWN_LENGTH.into()).then_some(if value > 0 { win } else { loss }),
        }
    }

    /// For the side to move: the proven result, or else the value if it is exact.
    pub(crate) fn score(&self) -> Option<Score> {
        let estimate = || (self.bound == ValueBound::Exact).then(|| Score::estimate(self.value.into()));
        self.proven().map(Proven::score).or_else(estimate)
    }

    /// The move into this position as a board shows it on its cell: `w7`, `l*`, a mark, `54%` or nothing.
    pub(crate) fn caption(&self) -> String {
        let tag = char::from(self.tag.0.cast_unsigned());
        match self.proven().filter(|_| self.tag.is_result()).map(Proven::for_last_mover) {
            Some(Proven::Win(Some(plies)) | Proven::Loss(Some(plies))) => format!("{tag}{plies}"),
            Some(Proven::Win(None) | Proven::Loss(None)) => format!("{tag}*"),
            _ if tag.is_ascii_graphic() => tag.to_string(),
            _ => self
                .score()
                .map_or_else(String::new, |score| format!("{}%", (100.0 * (-score).win_rate()).min(99.0) as u8)),
        }
    }

    /// Takes the other's value if it is a new proof, or an estimate as deep as ours. True if it is a new proof.
    pub(super) fn take_value(&mut self, other: &Self) -> bool {
        match (other.proven(), self.proven()) {
            (Some(new), old) if old.is_none_or(|old| new.adds_to(old)) => {
                self.depth = self.depth.max(other.depth);
                self.set_proven(new);
                return true;
            }
            (None, None) if other.weight() >= self.weight() && other.weight().is_some() => {
                (self.value, self.depth, self.bound) = (other.value, other.depth, other.bound);
                if self.tag == Tag::LINK {
                    self.tag = Tag::NONE;
                }
            }
            _ => {}
        }
        false
    }

    /// Takes the better value, and the other's mark and texts where we have none. True if it brings a new proof.
    pub(super) fn merge(&mut self, other: Self) -> bool {
        let is_new_proof = self.take_value(&other);
        if self.tag.mark().is_none() && other.tag.mark().is_some() {
            self.set_mark(other.tag);
        }
        if self.comment.is_empty() {
            self.comment = other.comment;
        }
        for (cell, text) in other.labels {
            if self.labels.iter().all(|(labelled, _)| *labelled != cell) {
                self.labels.push((cell, text));
            }
        }
        self.grown |= other.grown;
        is_new_proof
    }

    /// Keeps a proven win or loss, which the value then holds.
    pub(crate) fn set_mark(&mut self, mark: Tag) {
        let proven = self.proven();
        self.tag = mark;
        if let Some(proven) = proven {
            self.set_proven(proven);
        }
    }

    fn weight(&self) -> Option<i16> {
        let has_value = self.bound != ValueBound::None || self.value != 0;
        has_value.then(|| self.depth + if self.bound == ValueBound::Exact { EXACT_IS_DEEPER_BY } else { 0 })
    }

    fn set_proven(&mut self, proven: Proven) {
        let value =
            |plies: Option<u16>| plies.map_or(UNKNOWN_LENGTH, |plies| (FIVE - plies as i16).max(UNKNOWN_LENGTH));
        let (tag, value) = match proven {
            Proven::Win(plies) => (Tag::LOSES, value(plies)),
            Proven::Loss(plies) => (Tag::WINS, -value(plies)),
            Proven::Draw => (Tag::DRAWS, 0),
        };
        (self.value, self.bound) = (value, ValueBound::Exact);
        if self.tag.mark().is_none() {
            self.tag = tag;
        }
    }
}
