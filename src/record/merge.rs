//! Joins games and trees into one tree, in which every node is a turn and no two siblings share a cell.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::builder::Quota;
use super::{Move, NodeId, Record, RecordError, sgf};
use crate::game::{Color, Point, Rule, Size, Symmetry};

/// SGF's comment, node name and judgements: the properties besides markup that still hold in another tree.
const ANNOTATIONS: [&str; 12] = ["C", "N", "BM", "TE", "DO", "IT", "GB", "GW", "DM", "UC", "HO", "V"];

/// Whether a line joins its mirror image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mirrors {
    Together,
    Apart,
}

/// The tree so far. Whatever comes first decides a line's orientation, its place among its siblings and its labels.
pub(crate) struct Merger {
    tree: Record,
    symmetries: Vec<Symmetry>,
    quota: Quota,
    /// Hashes of the annotations that the tree has, so that none is added twice.
    annotations: HashSet<u64>,
    dropped_branches: usize,
    other_rules: usize,
    clashing_labels: usize,
}

/// A node of the record that is being added, and its place in the tree.
#[derive(Clone, Copy)]
struct Cursor {
    source: NodeId,
    target: NodeId,
    to_move: Color,
    /// The Zobrist key of the source's stones under each symmetry.
    keys: [u64; 8],
    /// The index of a symmetry that takes the source's stones to the target's.
    symmetry: usize,
}

impl Merger {
    pub(crate) fn new(size: Size, rule: Rule, mirrors: Mirrors) -> Self {
        Self {
            tree: Record::new(size, rule),
            symmetries: Symmetry::of(size).take(if mirrors == Mirrors::Together { 8 } else { 1 }).collect(),
            quota: Quota::default(),
            annotations: HashSet::new(),
            dropped_branches: 0,
            other_rules: 0,
            clashing_labels: 0,
        }
    }

    /// As [`Merger::add`], and names the players and the result in a comment where the game ends.
    pub(crate) fn add_game(&mut self, record: &Record) -> Result<(), RecordError> {
        let end = self.add(record)?;
        record.caption().map_or(Ok(()), |caption| self.annotate(end, "C", &caption, &caption).map(drop))
    }

    /// Adds every variation, and gives the node at which the main line ends.
    pub(crate) fn add(&mut self, record: &Record) -> Result<NodeId, RecordError> {
        if record.size != self.tree.size {
            return Err(RecordError::new(format!(
                "the board is {}, and the tree's is {}",
                record.size, self.tree.size
            )));
        }
        record.turns()?;
        self.other_rules += usize::from(record.rule != self.tree.rule);
        self.tree.rule_assumed = record.rule_assumed && (self.tree.rule_assumed || self.tree.node_count() == 1);
        let mut start =
            Cursor { source: Record::ROOT, target: Record::ROOT, to_move: Color::Black, keys: [0; 8], symmetry: 0 };
        for point in record.dealt_stones()? {
            start = self.follow(start, Some(point))?;
        }
        let (mut pending, mut end) = (vec![start], None);
        while let Some(cursor) = pending.pop() {
            let next = self.add_children(record, cursor)?;
            end = end.or(next.is_empty().then_some(cursor.target));
            pending.extend(next.into_iter().rev());
        }
        Ok(end.unwrap_or(Record::ROOT))
    }

    /// Whether the tree has reached the limit for one file, so that nothing more can be added.
    pub(crate) fn is_full(&self) -> bool {
        self.quota.is_spent()
    }

    /// The tree, and notes on what it lacks.
    pub(crate) fn finish(self) -> (Record, Vec<String>) {
        let losses = [
            (self.dropped_branches, "variations that set up stones or play out of turn are left out".to_owned()),
            (self.other_rules, format!("games of other rules are merged as {}", self.tree.rule)),
            (self.clashing_labels, "labels are left out, since their cell has another".to_owned()),
        ];
        let notes = losses.into_iter().filter(|&(count, _)| count > 0).map(|(count, what)| format!("{count} {what}"));
        (self.tree, notes.collect())
    }

    /// Adds the moves that follow the cursor, and its annotations. Nodes with no move are folded into it.
    fn add_children(&mut self, record: &Record, cursor: Cursor) -> Result<Vec<Cursor>, RecordError> {
        let (mut next, mut annotated) = (Vec::new(), vec![cursor.source]);
        let mut pending = Vec::from_iter(record.children(cursor.source).next());
        while let Some(node) = pending.pop() {
            pending.extend(record.next_sibling(node));
            match record.move_at(node) {
                _ if !record.set_up(node).is_empty() => self.dropped_branches += 1,
                Some(played) if played.color != cursor.to_move => self.dropped_branches += 1,
                Some(played) => next.push(Cursor { source: node, ..self.follow(cursor, played.point)? }),
                None => {
                    annotated.push(node);
                    pending.extend(record.children(node).next());
                }
            }
        }
        annotated.into_iter().try_for_each(|node| self.copy_annotations(record, Cursor { source: node, ..cursor }))?;
        Ok(next)
    }

    /// The child that is this move in some orientation of the cursor's position, and that orientation.
    fn find(&self, cursor: Cursor, point: Option<Point>) -> Option<(NodeId, usize)> {
        let twins = (0..self.symmetries.len()).filter(|&index| cursor.keys[index] == cursor.keys[cursor.symmetry]);
        [cursor.symmetry].into_iter().chain(twins).find_map(|index| {
            let played = Some(Move { color: cursor.to_move, point: point.map(|point| self.image(point, index)) });
            Some((self.tree.children(cursor.target).find(|&child| self.tree.move_at(child) == played)?, index))
        })
    }

    fn follow(&mut self, mut cursor: Cursor, point: Option<Point>) -> Result<Cursor, RecordError> {
        let color = cursor.to_move;
        match self.find(cursor, point) {
            Some(found) => (cursor.target, cursor.symmetry) = found,
            None => {
                self.quota.spend_node()?;
                let point = point.map(|point| self.image(point, cursor.symmetry));
                cursor.target = self.tree.add_node(cursor.target, Some(Move { color, point }));
            }
        }
        for index in 0..self.symmetries.len() {
            cursor.keys[index] ^= point.map_or(0, |point| hash((self.image(point, index), color)));
        }
        Ok(Cursor { to_move: color.opponent(), ..cursor })
    }

    fn image(&self, point: Point, symmetry: usize) -> Point {
        self.symmetries[symmetry].apply(point, self.tree.size)
    }

    fn copy_annotations(&mut self, record: &Record, cursor: Cursor) -> Result<(), RecordError> {
        // The label of a move goes where that move went.
        let image = |merger: &Self, point| {
            let is_move = |child| record.move_at(child).is_some_and(|played| played.point == Some(point));
            let joined = merger.find(cursor, Some(point)).filter(|_| record.children(cursor.source).any(is_move));
            merger.image(point, joined.map_or(cursor.symmetry, |(_, symmetry)| symmetry))
        };
        for (point, text) in record.labels(cursor.source) {
            let point = image(self, point);
            let is_new = self.annotate(cursor.target, "LB", point, &Record::label(point, text))?;
            let is_known = !self.annotations.insert(hash((cursor.target, point, text)));
            self.clashing_labels += usize::from(!is_new && !is_known);
        }
        for (point, name) in record.marks(cursor.source) {
            let point = image(self, point);
            self.annotate(cursor.target, name, point, &sgf::cell_name(point))?;
        }
        for (name, value) in record.properties(cursor.source).filter(|(name, _)| ANNOTATIONS.contains(name)) {
            self.annotate(cursor.target, name, if name == "C" { value } else { "" }, value)?;
        }
        Ok(())
    }

    /// Adds the value, unless the node has one with this name and key. Tells whether it did.
    fn annotate(&mut self, node: NodeId, name: &str, key: impl Hash, value: &str) -> Result<bool, RecordError> {
        let is_new = self.annotations.insert(hash((node, name, key)));
        if is_new {
            self.quota.spend_value()?;
            self.tree.add_property(node, name, value);
        }
        Ok(is_new)
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
