//! The game tree. Its nodes lie in one vector, so that no depth of line needs recursion, not even to drop it.

use std::iter::successors;
use std::num::NonZeroU32;
use std::time::Duration;

use super::RecordError;
use crate::game::{Color, GameError, Point, Position, Rule, Size, Stone};

/// A stone or a pass, and the time that it took.
type Turn = (Option<Point>, Option<Duration>);

/// A game or a tree of variations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
    /// Neither the file nor the user named the rule.
    pub(crate) rule_assumed: bool,
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    pub(crate) result: Option<GameResult>,
    nodes: Vec<TreeNode>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    Draw,
    Win(Color, Manner),
}

/// The ways to win that SGF tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    /// By a five or a foul, or in a way that is not recorded.
    Plain,
    Resignation,
    Time,
    Forfeit,
}

/// A turn: a stone, or with no point a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) color: Color,
    pub(crate) point: Option<Point>,
}

/// A node of one [`Record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(NonZeroU32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct TreeNode {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    played: Option<Move>,
    to_move: Option<Color>,
    millis: Option<u32>,
    extras: Option<Box<Extras>>,
}

/// What most nodes of a large tree lack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Extras {
    set_up: Vec<(Point, Option<Color>)>,
    properties: Vec<(Box<str>, Box<str>)>,
}

/// Building. Nothing here checks that a move is legal: the readers do, and so does [`Record::position_at`].
impl Record {
    /// Holds the set-up and the game's own properties, and never a move.
    pub(crate) const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    pub(crate) fn new(size: Size, rule: Rule) -> Self {
        Self {
            size,
            rule,
            rule_assumed: false,
            black: None,
            white: None,
            result: None,
            nodes: vec![TreeNode::default()],
        }
    }

    /// A record that leads to `position`: by moves if its stones were played in turn, or else by a set-up.
    pub(crate) fn from_position(position: &Position) -> Self {
        let mut record = Self::new(position.size(), position.rule());
        let stones = position.stones().iter().filter_map(|&(point, stone)| match stone {
            Stone::Live(color) => Some((point, color)),
            Stone::Dead => None,
        });
        let turns = stones.clone().map(|(_, color)| color).chain([position.to_move()]);
        if turns.zip(Color::BOTH.into_iter().cycle()).all(|(turn, expected)| turn == expected) {
            stones.fold(Self::ROOT, |node, (point, color)| record.add_move(node, color, point));
        } else {
            stones.for_each(|(point, color)| record.add_set_up(Self::ROOT, point, Some(color)));
            record.set_to_move(Self::ROOT, position.to_move());
        }
        record
    }

    /// Adds a last child to `parent`. The first child continues the main line.
    pub(crate) fn add_move(&mut self, parent: NodeId, color: Color, point: Point) -> NodeId {
        self.add_node(parent, Some(Move { color, point: Some(point) }))
    }

    /// Adds a last child that holds a move, a pass or neither.
    pub(crate) fn add_node(&mut self, parent: NodeId, played: Option<Move>) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        self.nodes.push(TreeNode { parent: Some(parent), played, ..TreeNode::default() });
        match self.node_mut(parent).last_child.replace(id) {
            Some(elder) => self.node_mut(elder).next_sibling = Some(id),
            None => self.node_mut(parent).first_child = Some(id),
        }
        id
    }

    /// Puts a stone on a cell, or with no colour empties it, before the node's move.
    pub(crate) fn add_set_up(&mut self, node: NodeId, point: Point, color: Option<Color>) {
        self.extras_mut(node).set_up.push((point, color));
    }

    /// Names the side to move after this node.
    pub(crate) fn set_to_move(&mut self, node: NodeId, color: Color) {
        self.node_mut(node).to_move = Some(color);
    }

    /// The time that the node's move took. In psq, the leading moves with no time are the prepared opening.
    pub(crate) fn set_time(&mut self, node: NodeId, time: Duration) {
        self.node_mut(node).millis = Some(time.as_millis().try_into().unwrap_or(u32::MAX));
    }

    /// Adds a paragraph to the node's comment.
    pub(crate) fn add_comment(&mut self, node: NodeId, text: &str) {
        self.add_property(node, "C", text);
    }

    /// Adds a value of an SGF property that has no field here, such as `GC`, `DT` or `LB`. Names are in capitals.
    pub(crate) fn add_property(&mut self, node: NodeId, name: &str, value: &str) {
        let properties = &mut self.extras_mut(node).properties;
        // Most nodes have one at most, and a vector's first growth makes room for four.
        if properties.is_empty() {
            properties.reserve_exact(1);
        }
        properties.push((name.into(), value.into()));
    }

    /// Keeps only the node's properties for whose name and value `keep` holds.
    pub(crate) fn retain_properties(&mut self, node: NodeId, mut keep: impl FnMut(&str, &str) -> bool) {
        if let Some(extras) = &mut self.node_mut(node).extras {
            extras.properties.retain(|(name, value)| keep(name, value));
        }
    }

    /// Replaces the node's comment. An empty one is none.
    pub(crate) fn set_comment(&mut self, node: NodeId, text: &str) {
        self.retain_properties(node, |name, _| name != "C");
        if !text.is_empty() {
            self.add_comment(node, text);
        }
    }

    /// A copy that lacks these nodes and all that follows them. Its nodes have other ids.
    pub(crate) fn without(&self, branches: &[NodeId]) -> Self {
        let nodes = vec![TreeNode { first_child: None, last_child: None, ..self.node(Self::ROOT).clone() }];
        let mut copy = Self { black: self.black.clone(), white: self.white.clone(), nodes, ..*self };
        let mut pending = vec![(Self::ROOT, Self::ROOT)];
        while let Some((parent, twin)) = pending.pop() {
            for child in self.children(parent).filter(|child| !branches.contains(child)) {
                let id = copy.add_node(twin, None);
                let (first_child, last_child, next_sibling) = (None, None, None);
                *copy.node_mut(id) =
                    TreeNode { parent: Some(twin), first_child, last_child, next_sibling, ..self.node(child).clone() };
                pending.push((child, id));
            }
        }
        copy
    }

    /// The line that leads to this node, as a record of its own. A result does not hold for a part of the game.
    pub(crate) fn line_to(&self, end: NodeId) -> Self {
        let mut path: Vec<_> = successors(Some(end), |&node| self.parent(node)).collect();
        path.reverse();
        let id = |index: usize| (index < path.len()).then(|| NodeId(NonZeroU32::MIN.saturating_add(index as u32)));
        let nodes = path.iter().enumerate().map(|(index, &node)| TreeNode {
            parent: index.checked_sub(1).and_then(id),
            first_child: id(index + 1),
            last_child: id(index + 1),
            next_sibling: None,
            ..self.node(node).clone()
        });
        let result = self.result.filter(|_| end == self.end());
        Self { black: self.black.clone(), white: self.white.clone(), result, nodes: nodes.collect(), ..*self }
    }

    fn node_mut(&mut self, id: NodeId) -> &mut TreeNode {
        &mut self.nodes[id.0.get() as usize - 1]
    }

    fn extras_mut(&mut self, id: NodeId) -> &mut Extras {
        self.node_mut(id).extras.get_or_insert_default()
    }
}

/// Reading.
impl Record {
    /// The number of nodes, the root included.
    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every node, each after its parent.
    pub(super) fn nodes(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len() as u32).map(|index| NodeId(NonZeroU32::MIN.saturating_add(index)))
    }

    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(node).first_child, |&child| self.next_sibling(child))
    }

    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    pub(crate) fn move_at(&self, node: NodeId) -> Option<Move> {
        self.node(node).played
    }

    pub(crate) fn time(&self, node: NodeId) -> Option<Duration> {
        self.node(node).millis.map(|millis| Duration::from_millis(millis.into()))
    }

    pub(crate) fn set_up(&self, node: NodeId) -> &[(Point, Option<Color>)] {
        self.node(node).extras.as_ref().map_or(&[], |extras| &extras.set_up)
    }

    /// The side that the node itself names as the one to move.
    pub(crate) fn stated_to_move(&self, node: NodeId) -> Option<Color> {
        self.node(node).to_move
    }

    /// Names and values of the SGF properties that have no field here, comments among them.
    pub(crate) fn properties(&self, node: NodeId) -> impl Iterator<Item = (&str, &str)> {
        self.node(node).extras.iter().flat_map(|extras| &extras.properties).map(|(name, value)| (&**name, &**value))
    }

    /// The first value of a property.
    pub(crate) fn property(&self, node: NodeId, name: &str) -> Option<&str> {
        self.properties(node).find_map(|(found, value)| (found == name).then_some(value))
    }

    /// The root, then each first child.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(Self::ROOT), |&node| self.node(node).first_child)
    }

    /// The last node of the main line.
    pub(crate) fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(Self::ROOT)
    }

    /// The board after this node.
    pub(crate) fn position_at(&self, node: NodeId) -> Result<Position, GameError> {
        let path: Vec<_> = successors(Some(node), |&node| self.parent(node)).collect();
        let mut position = Position::new(self.size, self.rule);
        path.into_iter().rev().try_for_each(|node| self.apply(node, &mut position))?;
        Ok(position)
    }

    /// Takes the board before this node to the board after it.
    pub(crate) fn apply(&self, node: NodeId, position: &mut Position) -> Result<(), GameError> {
        for &(point, color) in self.set_up(node) {
            if position.at(point).is_some() {
                position.remove(point);
            }
            color.map_or(Ok(()), |color| position.place(point, color))?;
        }
        if let Some(Move { color, point }) = self.move_at(node) {
            point.map_or(Ok(()), |point| position.place(point, color))?;
            position.set_to_move(color.opponent());
        } else if let Some(next) = self.node(node).first_child.and_then(|child| self.move_at(child)) {
            position.set_to_move(next.color);
        } else if !self.set_up(node).is_empty() {
            position.set_to_move(turn_by_count(position));
        }
        if let Some(color) = self.stated_to_move(node) {
            position.set_to_move(color);
        }
        Ok(())
    }

    /// The stones that are set up at the root, as turns from Black's first.
    pub(super) fn dealt_stones(&self) -> Result<Vec<Point>, RecordError> {
        let start = self.position_at(Self::ROOT)?;
        let (black, white) = (stones_of(&start, Color::Black), stones_of(&start, Color::White));
        if black.len() != white.len() + usize::from(start.to_move() == Color::White) {
            let (black, white, side) = (black.len(), white.len(), start.to_move());
            let cause = format!("{black} black and {white} white stones with {side} to move can't be played in turn");
            return Err(RecordError::new(cause + ": only SGF holds this"));
        }
        Ok((0..black.len() + white.len()).map(|turn| [&black, &white][turn % 2][turn / 2]).collect())
    }

    /// The main line as turns from Black's first, for formats that know nothing else. A pass has no point.
    pub(crate) fn turns(&self) -> Result<Vec<Turn>, RecordError> {
        let mut turns: Vec<_> = self.dealt_stones()?.into_iter().map(|point| (Some(point), None)).collect();
        for node in self.main_line().skip(1) {
            let number = turns.len() + 1;
            let refuse = |what| RecordError::new(format!("move {number}: {what}: only SGF holds this"));
            match self.move_at(node) {
                _ if !self.set_up(node).is_empty() => return Err(refuse("stones are set up during the game")),
                Some(played) if played.color != Color::BOTH[turns.len() % 2] => {
                    return Err(refuse("played out of turn"));
                }
                Some(played) => turns.push((played.point, self.time(node))),
                None => {}
            }
        }
        Ok(turns)
    }

    fn node(&self, id: NodeId) -> &TreeNode {
        &self.nodes[id.0.get() as usize - 1]
    }
}

fn stones_of(position: &Position, color: Color) -> Vec<Point> {
    position.stones().iter().filter(|(_, stone)| *stone == Stone::Live(color)).map(|&(point, _)| point).collect()
}

/// White moves when Black has more stones.
pub(crate) fn turn_by_count(position: &Position) -> Color {
    let [black, white] = Color::BOTH.map(|color| stones_of(position, color).len());
    if black > white { Color::White } else { Color::Black }
}
