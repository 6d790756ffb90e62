//! A record with a place in it: walking its variations, and changing them.

use serde::{Deserialize, Serialize};

use crate::analysis::outcome_at;
use crate::app::notice::Notice;
use crate::game::{Color, Outcome, Point, Position};
use crate::record::{Move, NodeId, Record};

/// The longest line that is followed: four times the largest board, to leave room for passes and set-ups.
const MAX_DEPTH: usize = 4096;

/// A line from the root to a leaf, as the child taken at each node, and how far along it the board is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::app) struct Place {
    pub(in crate::app) turns: Vec<usize>,
    pub(in crate::app) depth: usize,
}

pub(in crate::app) struct Tree {
    pub(in crate::app) record: Record,
    pub(in crate::app) place: Place,
    /// The nodes of the place's line, the root first.
    pub(in crate::app) line: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) enum Edit<'a> {
    /// Makes the current line the main one.
    Promote,
    /// Drops the current node and all that follows it.
    Prune,
    Comment(&'a str),
}

impl Tree {
    /// Stands at the end of the main line.
    pub(super) fn new(record: Record) -> Self {
        let mut tree = Self { record, place: Place::default(), line: Vec::new() };
        tree.go(&[], usize::MAX);
        tree
    }

    /// Takes these turns as far as they exist, and first children from there on.
    pub(super) fn go(&mut self, turns: &[usize], depth: usize) {
        (self.line, self.place.turns) = (vec![Record::ROOT], Vec::new());
        let mut node = Record::ROOT;
        for &turn in turns.iter().chain(std::iter::repeat(&0)).take(MAX_DEPTH) {
            let Some((turn, child)) = self.record.children(node).enumerate().take(turn.saturating_add(1)).last() else {
                break;
            };
            self.place.turns.push(turn);
            self.line.push(child);
            node = child;
        }
        self.go_along(depth);
    }

    pub(super) fn go_along(&mut self, depth: usize) {
        self.place.depth = depth.min(self.place.turns.len());
    }

    /// Goes to one of the alternatives at a depth, counted from 1.
    pub(super) fn branch(&mut self, depth: usize, turn: usize) {
        let before = &self.place.turns[..depth.saturating_sub(1).min(self.place.turns.len())];
        if self.place.turns.get(before.len()) == Some(&turn) {
            self.go_along(depth);
        } else {
            self.go(&[before, &[turn]].concat(), depth);
        }
    }

    pub(in crate::app) fn node(&self) -> NodeId {
        self.line[self.place.depth]
    }

    pub(in crate::app) fn position(&self) -> Position {
        self.record.position_at(self.node()).expect("readers and edits keep stones off occupied cells")
    }

    /// How the game stands decided at the current node, if it does.
    pub(in crate::app) fn outcome(&self) -> Option<Outcome> {
        outcome_at(&self.record, self.node(), &self.position())
    }

    pub(in crate::app) fn comment(&self, node: NodeId) -> String {
        let paragraphs = self.record.properties(node).filter(|&(name, _)| name == "C").map(|(_, text)| text);
        paragraphs.collect::<Vec<_>>().join("\n")
    }

    /// Follows the move if the tree has it, or else adds it. Returns whether it was added.
    pub(super) fn play(&mut self, point: Point) -> Result<bool, Notice> {
        let mut position = self.position();
        let played = Move { color: position.to_move(), point: Some(point) };
        let known = self.record.children(self.node()).position(|child| self.record.move_at(child) == Some(played));
        if let Some(turn) = known {
            self.branch(self.place.depth + 1, turn);
        } else if self.outcome().is_some() {
            return Err(Notice::GameOver);
        } else {
            position.play(point)?;
            self.extend(Some(played))?;
        }
        Ok(known.is_none())
    }

    pub(super) fn put(&mut self, point: Point, color: Option<Color>) -> Result<(), Notice> {
        let mut position = self.position();
        let lifted = position.remove(point);
        position.place(point, Color::Black)?;
        if lifted.is_some() || color.is_some() {
            self.hand_turn_to(position.to_move())?;
            self.record.add_set_up(self.node(), point, color);
        }
        Ok(())
    }

    /// Set-ups go in a leaf without a move, so that they cannot spoil the moves of any line.
    pub(super) fn hand_turn_to(&mut self, color: Color) -> Result<(), Notice> {
        if self.record.move_at(self.node()).is_some() || self.record.children(self.node()).next().is_some() {
            self.extend(None)?;
        }
        self.record.set_to_move(self.node(), color);
        Ok(())
    }

    fn extend(&mut self, played: Option<Move>) -> Result<(), Notice> {
        if self.place.depth == MAX_DEPTH {
            return Err(Notice::TooManyMoves(MAX_DEPTH));
        }
        let turn = self.record.children(self.node()).count();
        self.record.add_node(self.node(), played);
        self.go(&[&self.place.turns[..self.place.depth], &[turn]].concat(), self.place.depth + 1);
        Ok(())
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.record = self.edited(edit);
        let Place { mut turns, mut depth } = self.place.clone();
        match edit {
            Edit::Promote => turns.fill(0),
            Edit::Prune => {
                depth = depth.saturating_sub(1);
                turns.truncate(depth);
            }
            Edit::Comment(_) => {}
        }
        self.go(&turns, depth);
    }

    /// The record with the current line as its main one.
    pub(super) fn as_main_line(&self) -> Record {
        self.edited(Edit::Promote)
    }

    /// The moves and set-ups of the line that takes these turns, and nothing else.
    pub(super) fn bare_line(&self, turns: &[usize]) -> Record {
        let (old, mut line) = (&self.record, Record::new(self.record.size, self.record.rule));
        let (mut from, mut to) = (Record::ROOT, Record::ROOT);
        copy_set_up(old, from, &mut line, to);
        for &turn in turns {
            let Some(child) = old.children(from).nth(turn) else { break };
            (from, to) = (child, line.add_node(to, old.move_at(child)));
            copy_set_up(old, from, &mut line, to);
        }
        line
    }

    /// A record only grows, so any other change is made by copying it.
    fn edited(&self, edit: Edit) -> Record {
        let old = &self.record;
        let mut new = Record::new(old.size, old.rule);
        (new.black, new.white) = (old.black.clone(), old.white.clone());
        let mut pending = vec![(Record::ROOT, Record::ROOT, 0)];
        while let Some((from, to, depth)) = pending.pop() {
            let comment = match edit {
                Edit::Comment(text) if from == self.node() => Some(text),
                _ => None,
            };
            copy_node(old, from, &mut new, to, comment);
            let mut children: Vec<NodeId> = old.children(from).collect();
            match edit {
                Edit::Promote => children.sort_by_key(|child| Some(child) != self.line.get(depth + 1)),
                Edit::Prune => children.retain(|&child| child != self.node()),
                _ => {}
            }
            pending.extend(children.into_iter().map(|child| (child, new.add_node(to, old.move_at(child)), depth + 1)));
        }
        // The result belongs to the game that was played.
        let moves = |record: &Record| record.main_line().filter_map(|node| record.move_at(node)).collect::<Vec<_>>();
        new.result = old.result.filter(|_| moves(old) == moves(&new));
        new
    }
}

fn copy_set_up(old: &Record, from: NodeId, new: &mut Record, to: NodeId) {
    old.set_up(from).iter().for_each(|&(point, color)| new.add_set_up(to, point, color));
    old.stated_to_move(from).into_iter().for_each(|color| new.set_to_move(to, color));
}

fn copy_node(old: &Record, from: NodeId, new: &mut Record, to: NodeId, comment: Option<&str>) {
    copy_set_up(old, from, new, to);
    old.time(from).into_iter().for_each(|time| new.set_time(to, time));
    let kept = old.properties(from).filter(|&(name, _)| name != "C" || comment.is_none());
    kept.for_each(|(name, value)| new.add_property(to, name, value));
    comment.into_iter().filter(|text| !text.is_empty()).for_each(|text| new.add_comment(to, text));
}
