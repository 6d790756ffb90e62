//! Renju's 26 named openings: the ways, turns and flips apart, to lay three stones in the central 1x1, 3x3 and 5x5.

use super::mirror_images::offset;
use crate::game::{Offset, Point, Position, Size, Symmetry};

/// White's stone touches the centre from above, or from the upper right.
const DIRECT: Offset = (0, -1);
const INDIRECT: Offset = (1, -1);

/// Black in the centre, White beside it, and Black again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NamedOpening {
    /// `D1` to `D13` for the direct openings, `I1` to `I13` for the indirect.
    pub(crate) code: &'static str,
    /// The Japanese name.
    pub(crate) name: &'static str,
    second: Offset,
    third: Offset,
}

impl NamedOpening {
    pub(crate) const ALL: [Self; 26] = [
        Self::new("D1", "Kansei", DIRECT, (0, -2)),
        Self::new("D2", "Keigetsu", DIRECT, (1, -2)),
        Self::new("D3", "Sosei", DIRECT, (2, -2)),
        Self::new("D4", "Kagetsu", DIRECT, (1, -1)),
        Self::new("D5", "Zangetsu", DIRECT, (2, -1)),
        Self::new("D6", "Ugetsu", DIRECT, (1, 0)),
        Self::new("D7", "Kinsei", DIRECT, (2, 0)),
        Self::new("D8", "Shogetsu", DIRECT, (0, 1)),
        Self::new("D9", "Kyugetsu", DIRECT, (1, 1)),
        Self::new("D10", "Shingetsu", DIRECT, (2, 1)),
        Self::new("D11", "Zuisei", DIRECT, (0, 2)),
        Self::new("D12", "Sangetsu", DIRECT, (1, 2)),
        Self::new("D13", "Yusei", DIRECT, (2, 2)),
        Self::new("I1", "Chosei", INDIRECT, (2, -2)),
        Self::new("I2", "Kyogetsu", INDIRECT, (2, -1)),
        Self::new("I3", "Kosei", INDIRECT, (2, 0)),
        Self::new("I4", "Suigetsu", INDIRECT, (2, 1)),
        Self::new("I5", "Ryusei", INDIRECT, (2, 2)),
        Self::new("I6", "Ungetsu", INDIRECT, (1, 0)),
        Self::new("I7", "Hogetsu", INDIRECT, (1, 1)),
        Self::new("I8", "Rangetsu", INDIRECT, (1, 2)),
        Self::new("I9", "Gingetsu", INDIRECT, (0, 1)),
        Self::new("I10", "Myojo", INDIRECT, (0, 2)),
        Self::new("I11", "Shagetsu", INDIRECT, (-1, 1)),
        Self::new("I12", "Meigetsu", INDIRECT, (-1, 2)),
        Self::new("I13", "Suisei", INDIRECT, (-2, 2)),
    ];

    const fn new(code: &'static str, name: &'static str, second: Offset, third: Offset) -> Self {
        Self { code, name, second, third }
    }

    /// Looks up a code or a name, in any letter case.
    pub(crate) fn find(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|named| [named.code, named.name].iter().any(|key| key.eq_ignore_ascii_case(text)))
    }

    /// The opening that a game's first three moves make, however they are turned or flipped.
    pub(crate) fn of(position: &Position) -> Option<Self> {
        let centre = offset(position.size().centre());
        let moves = position.stones().first_chunk::<3>()?;
        let offsets = moves.map(|(point, _)| offset(point)).map(|(x, y)| (x - centre.0, y - centre.1));
        let fits = |named: &Self, symmetry: Symmetry| {
            named.offsets().map(|offset| symmetry.inverse().apply_to_offset(offset)) == offsets
        };
        Self::ALL.into_iter().find(|named| Symmetry::all().any(|symmetry| fits(named, symmetry)))
    }

    /// The three moves, on a board of at least 5x5.
    pub(crate) fn moves(self, size: Size) -> [Point; 3] {
        self.offsets().map(|offset| size.step(size.centre(), offset, 1).expect("a 5x5 square fits every such board"))
    }

    fn offsets(self) -> [Offset; 3] {
        [(0, 0), self.second, self.third]
    }
}
