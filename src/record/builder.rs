//! Builds a record as a reader meets its nodes, keeping stones off occupied cells and the file within its limits.

use super::{Move, NodeId, Reading, Record, RecordError};
use crate::game::{Color, GameError, Point};

pub(super) const MAX_GAMES: usize = 200_000;
pub(super) const MAX_NODES: usize = 4_000_000;
/// Comments, labels, set-up stones and other SGF values.
pub(super) const MAX_VALUES: usize = 2_000_000;
const MAX_VALUE_BYTES: usize = 1 << 20;

pub(super) fn check_value_length(bytes: usize) -> Result<(), RecordError> {
    if bytes > MAX_VALUE_BYTES {
        return Err(RecordError::new(format!("a text is longer than {} MiB, the limit", MAX_VALUE_BYTES >> 20)));
    }
    Ok(())
}

/// Whether a variation may open inside this many others.
pub(super) fn check_nesting(depth: usize) -> Result<(), RecordError> {
    if depth >= MAX_NODES {
        return Err(RecordError::new(format!("variations nest more than {MAX_NODES} deep, the limit")));
    }
    Ok(())
}

/// What one file has used so far.
#[derive(Default)]
pub(super) struct Quota {
    games: usize,
    nodes: usize,
    values: usize,
}

impl Quota {
    pub(super) fn spend_game(&mut self) -> Result<(), RecordError> {
        spend(&mut self.games, MAX_GAMES, "games")
    }

    /// A game that was built under another quota.
    pub(super) fn spend_record(&mut self, record: &Record) -> Result<(), RecordError> {
        self.spend_game()?;
        (1..record.node_count()).try_for_each(|_| self.spend_node())
    }

    pub(super) fn is_spent(&self) -> bool {
        self.nodes > MAX_NODES || self.values > MAX_VALUES
    }

    pub(super) fn spend_node(&mut self) -> Result<(), RecordError> {
        spend(&mut self.nodes, MAX_NODES, "nodes")
    }

    pub(super) fn spend_value(&mut self) -> Result<(), RecordError> {
        spend(&mut self.values, MAX_VALUES, "comments, labels and other values")
    }
}

fn spend(used: &mut usize, limit: usize, what: &str) -> Result<(), RecordError> {
    *used += 1;
    if *used > limit {
        return Err(RecordError::new(format!("more than {limit} {what}, the limit for one file")));
    }
    Ok(())
}

/// The branches of a file that are left out, since they begin on an occupied cell.
#[derive(Default)]
pub(super) struct DroppedBranches {
    count: usize,
    first: Option<RecordError>,
}

impl DroppedBranches {
    /// `locate` is called for the first only, since it may take a pass over the file.
    pub(super) fn add(&mut self, cell: String, locate: impl FnOnce(RecordError) -> RecordError) {
        self.count += 1;
        self.first.get_or_insert_with(|| locate(GameError::Occupied(cell).into()));
    }

    pub(super) fn tell(self, reading: &mut Reading) {
        let Some(first) = self.first else { return };
        let others =
            if self.count > 1 { format!(", as are {} more such branches", self.count - 1) } else { String::new() };
        reading.notes.insert(0, format!("{first}: that move and all that follow it are left out{others}"));
    }
}

/// A place in the tree to come back to for the next variation.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    node: NodeId,
    changes: u32,
}

pub(super) struct Builder<'a> {
    pub(super) record: Record,
    pub(super) quota: &'a mut Quota,
    /// The newest node of the line being read.
    pub(super) node: NodeId,
    occupied: Vec<bool>,
    /// The cells that this line has filled or emptied.
    changes: Vec<u16>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(record: Record, quota: &'a mut Quota) -> Result<Self, RecordError> {
        quota.spend_game()?;
        let occupied = vec![false; record.size.area()];
        Ok(Self { record, quota, node: Record::ROOT, occupied, changes: Vec::new() })
    }

    pub(super) fn is_occupied(&self, point: Point) -> bool {
        self.occupied[self.index(point)]
    }

    /// Whether a node with this set-up may put a stone on the cell.
    pub(super) fn is_free_after(&self, set_up: &[(Point, Option<Color>)], point: Point) -> bool {
        let changed = set_up.iter().rfind(|&&(changed, _)| changed == point);
        changed.map_or(!self.is_occupied(point), |(_, color)| color.is_none())
    }

    /// The side to move where every node is a turn.
    pub(super) fn next_color(&self) -> Color {
        self.record.move_at(self.node).map_or(Color::Black, |played| played.color.opponent())
    }

    /// Adds the next side's stone or pass.
    pub(super) fn take_turn(&mut self, point: Option<Point>) -> Result<(), RecordError> {
        self.add(&[], Some(Move { color: self.next_color(), point }))
    }

    /// Adds a node that sets up these stones and then plays this move.
    pub(super) fn add(&mut self, set_up: &[(Point, Option<Color>)], played: Option<Move>) -> Result<(), RecordError> {
        self.quota.spend_node()?;
        self.node = self.record.add_node(self.node, played);
        self.set_up(set_up)?;
        if let Some(point) = played.and_then(|played| played.point) {
            if self.is_occupied(point) {
                return Err(GameError::Occupied(point.name(self.record.size)).into());
            }
            self.toggle(point);
        }
        Ok(())
    }

    pub(super) fn set_up(&mut self, stones: &[(Point, Option<Color>)]) -> Result<(), RecordError> {
        for &(point, color) in stones {
            self.quota.spend_value()?;
            self.record.add_set_up(self.node, point, color);
            if self.is_occupied(point) != color.is_some() {
                self.toggle(point);
            }
        }
        Ok(())
    }

    pub(super) fn add_property(&mut self, node: NodeId, name: &str, value: &str) -> Result<(), RecordError> {
        self.quota.spend_value()?;
        self.record.add_property(node, name, value);
        Ok(())
    }

    pub(super) fn fork(&self) -> Fork {
        Fork { node: self.node, changes: self.changes.len() as u32 }
    }

    pub(super) fn return_to(&mut self, fork: Fork) {
        self.node = fork.node;
        for index in self.changes.drain(fork.changes as usize..) {
            self.occupied[usize::from(index)] ^= true;
        }
    }

    fn toggle(&mut self, point: Point) {
        let index = self.index(point);
        self.occupied[index] ^= true;
        self.changes.push(index as u16);
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * self.record.size.width() + usize::from(point.x)
    }
}
