//! What a stone would make on all four lines together.

use std::sync::OnceLock;

use super::class::Class;
use crate::game::{Color, Rule};

/// How forcing a move is. The board keeps a set of cells for each rank above `Quiet`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Quiet,
    /// Black's overline or double four in Renju.
    Foul,
    /// Never Black's in Renju.
    DoubleThree,
    Four,
    /// A four that also makes an open two or a closed three.
    FourPlus,
    FourThree,
    /// An open four or two fours.
    OpenFour,
    Five,
}

impl Rank {
    pub(super) const ALL: [Self; 8] = {
        use Rank::*;
        [Quiet, Foul, DoubleThree, Four, FourPlus, FourThree, OpenFour, Five]
    };
    /// Every rank that makes a four, strongest first.
    pub(crate) const FOURS: [Self; 4] = [Self::OpenFour, Self::FourThree, Self::FourPlus, Self::Four];
}

/// A cell's four classes for one colour, order ignored, with what follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape(u16);

impl Shape {
    /// The number of ways to choose four classes with repetition.
    pub(crate) const CODES: usize = 1820;
    /// Of a cell that is not free: quiet, with the code `CODES`.
    pub(super) const TAKEN: Self = Self((Self::CODES as u16) << Self::CODE_SHIFT);
    /// From the lowest bit: rank 3, code 11, suspect 1. Each becomes an address with one instruction.
    const CODE_SHIFT: u32 = 3;
    const SUSPECT: u16 = 1 << 14;

    pub(crate) fn new(mut classes: [Class; 4], has_fouls: bool) -> Self {
        classes.sort_unstable();
        let count = |test: fn(Class) -> bool| classes.into_iter().filter(|&class| test(class)).count();
        let (fours, threes) = (count(Class::is_four), count(Class::is_open_three));
        let rank = match classes {
            [.., Class::Five] => Rank::Five,
            _ if has_fouls && (fours > 1 || classes.contains(&Class::Foul)) => Rank::Foul,
            [.., Class::OpenFour] | [.., Class::Four, Class::Four] => Rank::OpenFour,
            [.., Class::Four] if threes > 0 => Rank::FourThree,
            [.., second, Class::Four] if second >= Class::OpenTwo => Rank::FourPlus,
            [.., Class::Four] => Rank::Four,
            _ if threes > 1 && !has_fouls => Rank::DoubleThree,
            _ => Rank::Quiet,
        };
        let suspect = rank == Rank::Foul || has_fouls && threes > 1 && rank != Rank::Five;
        // The combinatorial number system numbers sorted choices without gaps.
        let [a, b, c, d] = classes.map(|class| class as u32);
        let code = a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;
        Self(rank as u16 | (code as u16) << Self::CODE_SHIFT | if suspect { Self::SUSPECT } else { 0 })
    }

    /// The classes of each code, weakest first, in the order of the codes.
    pub(crate) fn all_classes() -> impl Iterator<Item = [Class; 4]> {
        let up_to = |limit: Class| Class::ALL.into_iter().take(limit as usize + 1);
        up_to(Class::Five).flat_map(move |d| {
            up_to(d).flat_map(move |c| up_to(c).flat_map(move |b| up_to(b).map(move |a| [a, b, c, d])))
        })
    }

    /// Below `CODES` for a free cell. Network files depend on this numbering.
    pub(crate) fn code(self) -> usize {
        usize::from(self.0 % Self::SUSPECT) >> Self::CODE_SHIFT
    }

    pub(crate) fn rank(self) -> Rank {
        Rank::ALL[self.rank_index()]
    }

    pub(super) fn rank_index(self) -> usize {
        usize::from(self.0) % Rank::ALL.len()
    }

    /// Whether either colour's rank differs.
    pub(super) fn ranks_differ(former: [Self; 2], present: [Self; 2]) -> bool {
        Self((former[0].0 ^ present[0].0) | (former[1].0 ^ present[1].0)).rank_index() != 0
    }

    /// Whether the move may be a foul; only the board can tell.
    pub(crate) fn is_suspect(self) -> bool {
        self.0 & Self::SUSPECT != 0
    }
}

/// For each colour, the shape of every four classes, packed a nibble each.
#[derive(Clone, Copy)]
pub(super) struct ShapeTables([&'static [Shape; 1 << 16]; 2]);

impl ShapeTables {
    pub(super) fn new(rule: Rule) -> Self {
        static TABLES: [OnceLock<Box<[Shape; 1 << 16]>>; 2] = [const { OnceLock::new() }; 2];
        let build = |has_fouls| {
            let shape =
                |nibbles: u32| Shape::new([0, 4, 8, 12].map(|shift| Class::from_nibble(nibbles >> shift)), has_fouls);
            (0..1 << 16).map(shape).collect::<Vec<_>>().try_into().expect("the length is the array's")
        };
        let table = |has_fouls| &**TABLES[usize::from(has_fouls)].get_or_init(|| build(has_fouls));
        Self(Color::BOTH.map(|color| table(rule.has_fouls(color))))
    }

    /// Both colours' shapes, from Black's four nibbles and White's above them.
    #[inline]
    pub(super) fn of(self, classes: u32) -> [Shape; 2] {
        [self.0[0][classes as usize % (1 << 16)], self.0[1][(classes >> 16) as usize]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_number_the_choices_without_gaps() {
        assert!(Shape::all_classes().map(|classes| Shape::new(classes, false).code()).eq(0..Shape::CODES));
    }
}
