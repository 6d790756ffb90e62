//! A position's key: its stones in the one orientation that all its mirror images share.

use std::cmp::Ordering;
use std::collections::HashSet;

use crate::game::{Color, Point, Position, Rule, Size, Stone, Symmetry};

/// A rule's number is its index. Yixin's files know the first three.
const RULES: [Rule; 5] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroOverline];
const YIXIN_RULES: u8 = 3;
/// The rule, the width, the height, and the number of stones in two bytes.
const HEAD_BYTES: usize = 5;
const PASS: [u8; 2] = [0xFF; 2];
/// The symmetries in the order in which Yixin's files try them, each known by where it takes the first offset.
const SYMMETRY_ORDER: [(i32, i32); 8] = [(1, 2), (2, -1), (-1, -2), (-2, 1), (1, -2), (-1, 2), (2, 1), (-2, -1)];

/// The head, then Black's cells and White's, each sorted. Keys sort as the entries of a `.db` do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BookKey(Vec<u8>);

impl BookKey {
    pub(crate) fn of(position: &Position) -> Option<Self> {
        Images::of(position).map(|images| images.key())
    }

    /// None unless the bytes are a key: a known rule and size, and each stone on a cell of its own.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[rule, width, height, high, low], stones) = bytes.split_first_chunk()?;
        let size = Size::new(width.into(), height.into()).ok()?;
        let mut taken = [0_u32; Size::MAX_SIDE];
        let mut is_new = |[x, y]: [u8; 2]| {
            size.contains(Point::new(x, y)) && {
                let row = &mut taken[usize::from(y)];
                std::mem::replace(row, *row | 1 << x) >> x & 1 == 0
            }
        };
        let is_sound = usize::from(rule) < RULES.len()
            && stones.len() == 2 * usize::from(u16::from_be_bytes([high, low]))
            && stones.as_chunks().0.iter().all(|&cell| cell == PASS || is_new(cell));
        is_sound.then(|| Self(bytes.to_vec()))
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// A `.db` leaves out the number of stones.
    pub(super) fn from_yixin(bytes: &[u8]) -> Option<Self> {
        let (head, stones) = bytes.split_first_chunk::<3>().filter(|(head, _)| head[0] < YIXIN_RULES)?;
        let count = u16::try_from(stones.len() / 2).ok()?;
        Self::from_bytes(&[head, &count.to_be_bytes()[..], stones].concat())
    }

    /// None for Caro and for a board that is not square, which a `.db` cannot hold.
    pub(super) fn to_yixin(&self) -> Option<Vec<u8>> {
        (self.0[0] < YIXIN_RULES && self.0[1] == self.0[2]).then(|| [&self.0[..3], &self.0[HEAD_BYTES..]].concat())
    }

    pub(crate) fn rule(&self) -> Rule {
        RULES[usize::from(self.0[0])]
    }

    pub(crate) fn size(&self) -> Size {
        Size::new(self.0[1].into(), self.0[2].into()).expect("a key's size was checked")
    }

    /// Black's cells and White's. A pass, which only another program's file holds, is a cell off the board.
    pub(super) fn stones(&self) -> [Vec<Point>; 2] {
        let cells = self.0[HEAD_BYTES..].as_chunks().0;
        let (black, white) = cells.split_at(cells.len().div_ceil(2));
        [black, white].map(|cells| cells.iter().map(|&[x, y]| Point::new(x, y)).collect())
    }

    /// Whether the stones are sorted and in their lowest orientation, as another program's need not be.
    pub(super) fn is_canonical(&self) -> bool {
        let (size, stones) = (self.size(), self.stones());
        let lowest_cell = |symmetry: Symmetry| stones[0].iter().map(|&point| symmetry.apply(point, size)).min();
        let is_no_lower = |symmetry| match lowest_cell(symmetry).as_ref().cmp(&stones[0].first()) {
            Ordering::Equal => turned(&stones, symmetry, size) >= stones,
            order => order.is_gt(),
        };
        stones.iter().all(|cells| cells.is_sorted() && cells.iter().all(|&point| size.contains(point)))
            && Symmetry::of(size).skip(1).all(is_no_lower)
    }

    /// The position in the key's orientation. None if the key holds a pass.
    pub(super) fn position(&self) -> Option<Position> {
        let mut position = Position::new(self.size(), self.rule());
        in_turn(&self.stones()).try_for_each(|point| position.play(point)).ok().map(|()| position)
    }
}

fn turned(stones: &[Vec<Point>; 2], symmetry: Symmetry, size: Size) -> [Vec<Point>; 2] {
    stones.each_ref().map(|cells| {
        let mut cells: Vec<_> = cells.iter().map(|&point| symmetry.apply(point, size)).collect();
        cells.sort_unstable();
        cells
    })
}

fn in_turn(stones: &[Vec<Point>; 2]) -> impl Iterator<Item = Point> {
    (0..stones[0].len() + stones[1].len()).map(|turn| stones[turn % 2][turn / 2])
}

/// Moves that lead to the position. None if turn-about play cannot reach it, and then it has no key.
pub(super) fn moves_to(position: &Position) -> Option<Vec<Point>> {
    stones_by_color(position).map(|stones| in_turn(&stones).collect())
}

fn stones_by_color(position: &Position) -> Option<[Vec<Point>; 2]> {
    let [black, white] = Color::BOTH.map(|color| {
        let own = position.stones().iter().filter(|&&(_, stone)| stone == Stone::Live(color));
        own.map(|&(point, _)| point).collect::<Vec<_>>()
    });
    let alternates = black.len() == white.len() + usize::from(position.to_move() == Color::White);
    let is_plain = black.len() + white.len() == position.stones().len() && position.goal() == 5;
    (alternates && is_plain).then_some([black, white])
}

/// A position under each symmetry of its board, from which its key and its neighbours' keys come without sorting.
pub(super) struct Images {
    rule: u8,
    size: Size,
    /// Each with Black's cells and White's, sorted.
    images: Vec<(Symmetry, [Vec<Point>; 2])>,
    /// The first of the lowest images, which is the key's.
    lowest: usize,
}

impl Images {
    pub(super) fn of(position: &Position) -> Option<Self> {
        let (size, stones) = (position.size(), stones_by_color(position)?);
        let image = |symmetry| (symmetry, turned(&stones, symmetry, size));
        let find =
            |&landing| Symmetry::of(size).find(|symmetry| symmetry.apply_to_offset(SYMMETRY_ORDER[0]) == landing);
        let images: Vec<_> = SYMMETRY_ORDER.iter().filter_map(find).map(image).collect();
        let lowest = (0..images.len()).min_by_key(|&index| &images[index].1)?;
        let rule = RULES.iter().position(|&rule| rule == position.rule())? as u8;
        Some(Self { rule, size, images, lowest })
    }

    pub(super) fn key(&self) -> BookKey {
        self.encode(&self.images[self.lowest].1)
    }

    /// The key after the side to move plays on this free cell.
    pub(super) fn key_after(&self, point: Point) -> BookKey {
        let mover = self.stone_count() % 2;
        self.lowest_key(|symmetry, stones| {
            let point = symmetry.apply(point, self.size);
            let place = stones[mover].partition_point(|&other| other < point);
            stones[mover].insert(place, point);
        })
    }

    /// The key before the side that has just moved played this stone.
    pub(super) fn key_before(&self, point: Point) -> BookKey {
        let mover = 1 - self.stone_count() % 2;
        self.lowest_key(|symmetry, stones| stones[mover].retain(|&other| other != symmetry.apply(point, self.size)))
    }

    /// Where a cell of the position lies in the key's orientation.
    pub(super) fn to_key(&self, point: Point) -> Point {
        self.images[self.lowest].0.apply(point, self.size)
    }

    /// The cells of the position that a cell of the key stands for: several if the position is symmetric.
    pub(super) fn cells_of(&self, key_cell: Point) -> impl Iterator<Item = Point> {
        let lowest = self.images.iter().filter(|(_, stones)| *stones == self.images[self.lowest].1);
        lowest.map(move |(symmetry, _)| symmetry.inverse().apply(key_cell, self.size))
    }

    /// The cell of the key under which a label on this cell, and on its mirror images, is filed.
    pub(super) fn label_cell(&self, point: Point) -> Point {
        let twins = self.cells_of(self.to_key(point)).map(|twin| self.to_key(twin));
        twins.min_by_key(|cell| (cell.y, cell.x)).unwrap_or(point)
    }

    fn stone_count(&self) -> usize {
        self.images[0].1.iter().map(Vec::len).sum()
    }

    fn lowest_key(&self, change: impl Fn(Symmetry, &mut [Vec<Point>; 2])) -> BookKey {
        let (mut lowest, mut trial) = (<[Vec<Point>; 2]>::default(), <[Vec<Point>; 2]>::default());
        for (index, (symmetry, stones)) in self.images.iter().enumerate() {
            trial.clone_from(stones);
            change(*symmetry, &mut trial);
            if index == 0 || trial < lowest {
                std::mem::swap(&mut lowest, &mut trial);
            }
        }
        self.encode(&lowest)
    }

    fn encode(&self, [black, white]: &[Vec<Point>; 2]) -> BookKey {
        let count = black.len() + white.len();
        let mut bytes = Vec::with_capacity(HEAD_BYTES + 2 * count);
        bytes.extend([self.rule, self.size.width() as u8, self.size.height() as u8]);
        bytes.extend((count as u16).to_be_bytes());
        bytes.extend(black.iter().chain(white).flat_map(|point| [point.x, point.y]));
        BookKey(bytes)
    }
}

/// Whether each legal move is one of these, or a mirror image of one.
pub(super) fn covers_every_move(position: &Position, points: impl Iterator<Item = Point>) -> bool {
    let Some(images) = Images::of(position) else { return false };
    let covered: HashSet<_> = points.map(|point| images.label_cell(point)).collect();
    let mut missing = position.free_points().filter(|&point| !covered.contains(&images.label_cell(point)));
    missing.all(|point| !position.is_legal(point, position.to_move()))
}
