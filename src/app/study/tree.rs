//! A record with a place in it: walking its variations, and changing them.

use serde::{Deserialize, Serialize};

use super::MAX_LABEL_CHARS;
use crate::analysis::outcome_at;
use crate::app::notice::Notice;
use crate::app::request::{NodeAddress, Shape};
use crate::game::{Color, Outcome, Point, Position};
use crate::record::{self, Move, NodeId, Record};

/// The longest line that is followed: four times the largest board, to leave room for passes and set-ups.
const MAX_DEPTH: usize = 4096;

/// A line from the root to a leaf, as the child taken at each node, and how far along it the board is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::app) struct Place {
    pub(in crate::app) turns: Vec<usize>,
    pub(in crate::app) depth: usize,
}

#[derive(Clone)]
pub(in crate::app) struct Tree {
    pub(in crate::app) record: Record,
    pub(in crate::app) place: Place,
    /// The nodes of the place's line, the root first.
    pub(in crate::app) line: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) enum Edit {
    /// Makes the current line the main one.
    Promote,
    /// Drops the current node and all that follows it.
    Prune,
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

    pub(in crate::app) fn address(&self) -> NodeAddress {
        self.address_of(&self.place.turns[..self.place.depth])
    }

    fn address_of(&self, turns: &[usize]) -> NodeAddress {
        NodeAddress(turns.into(), crc32fast::hash(record::write_sgf(&self.bare_line(turns)).as_bytes()))
    }

    /// None if other moves lead there now.
    pub(super) fn node_at(&self, address: &NodeAddress) -> Option<NodeId> {
        let node = address.0.iter().try_fold(Record::ROOT, |node, &turn| self.record.children(node).nth(turn))?;
        (self.address_of(&address.0) == *address).then_some(node)
    }

    /// The turns that lead along this line, if the tree has all of it.
    pub(super) fn turns_of(&self, line: &Record) -> Option<Vec<usize>> {
        // SGF lists a node's set-up by colour, and so in another order.
        let is_same = |own, other| {
            let (stones, others) = (self.record.set_up(own), line.set_up(other));
            self.record.move_at(own) == line.move_at(other) && others.iter().all(|stone| stones.contains(stone))
        };
        let has_start = self.record.position_at(Record::ROOT).ok()?.stones().len()
            == line.position_at(Record::ROOT).ok()?.stones().len();
        let is_same_game = (self.record.rule, self.record.size) == (line.rule, line.size);
        let mut node = (has_start && is_same_game && is_same(Record::ROOT, Record::ROOT)).then_some(Record::ROOT)?;
        let turns = line.main_line().skip(1).map(|wanted| {
            let (turn, child) = self.record.children(node).enumerate().find(|&(_, child)| is_same(child, wanted))?;
            node = child;
            Some(turn)
        });
        turns.collect()
    }

    /// Returns whether the tree has the move.
    pub(super) fn follow(&mut self, point: Point) -> bool {
        let played = Move { color: self.position().to_move(), point: Some(point) };
        let known = self.record.children(self.node()).position(|child| self.record.move_at(child) == Some(played));
        known.map(|turn| self.branch(self.place.depth + 1, turn)).is_some()
    }

    /// Follows the move if the tree has it, or else adds it.
    pub(super) fn play(&mut self, point: Point) -> Result<(), Notice> {
        if self.follow(point) {
            return Ok(());
        }
        if self.outcome().is_some() {
            return Err(Notice::GameOver);
        }
        let (mut position, ends_the_game) = (self.position(), self.node() == self.record.end());
        let color = position.to_move();
        position.play(point)?;
        self.extend(Some(Move { color, point: Some(point) }))?;
        // The result belongs to the game that was played.
        self.record.result.take_if(|_| ends_the_game);
        Ok(())
    }

    pub(super) fn label(&mut self, point: Point, text: &str) -> Result<(), Notice> {
        if text.trim().chars().count() > MAX_LABEL_CHARS {
            return Err(Notice::Invalid(format!("a label holds at most {MAX_LABEL_CHARS} letters")));
        }
        self.check_cell(point)?;
        self.record.set_label(self.node(), point, text.trim());
        Ok(())
    }

    pub(super) fn mark(&mut self, point: Point, shape: Option<Shape>) -> Result<(), Notice> {
        self.check_cell(point)?;
        self.record.set_mark(self.node(), point, shape.map(Shape::property));
        Ok(())
    }

    fn check_cell(&self, point: Point) -> Result<(), Notice> {
        Ok(Position::new(self.record.size, self.record.rule).place(point, Color::Black)?)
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

    /// A record keeps its nodes in one vector, so removing or reordering them is done by copying it.
    fn edited(&self, edit: Edit) -> Record {
        let old = &self.record;
        let mut new = Record::new(old.size, old.rule);
        (new.black, new.white) = (old.black.clone(), old.white.clone());
        let mut pending = vec![(Record::ROOT, Record::ROOT, 0)];
        while let Some((from, to, depth)) = pending.pop() {
            copy_node(old, from, &mut new, to);
            let mut children: Vec<NodeId> = old.children(from).collect();
            match edit {
                Edit::Promote => children.sort_by_key(|child| Some(child) != self.line.get(depth + 1)),
                Edit::Prune => children.retain(|&child| child != self.node()),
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

fn copy_node(old: &Record, from: NodeId, new: &mut Record, to: NodeId) {
    copy_set_up(old, from, new, to);
    old.time(from).into_iter().for_each(|time| new.set_time(to, time));
    old.properties(from).for_each(|(name, value)| new.add_property(to, name, value));
}
