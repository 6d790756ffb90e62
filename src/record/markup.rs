//! Labels and marks: what a node shows on the board besides its stones.

use super::sgf::{self, MARKS};
use super::{NodeId, Record};
use crate::game::Point;

impl Record {
    /// A value of the `LB` property: text shown on a cell.
    pub(crate) fn label(point: Point, text: &str) -> String {
        format!("{}:{text}", sgf::cell_name(point))
    }

    /// The node's labels that lie on the board.
    pub(crate) fn labels(&self, node: NodeId) -> impl Iterator<Item = (Point, &str)> {
        let values = self.properties(node).filter(|&(name, _)| name == "LB");
        values.filter_map(|(_, value)| {
            let (cell, text) = value.split_once(':')?;
            Some((sgf::parse_cell(cell, self.size)?, text))
        })
    }

    /// The node's marked cells, each with the name of its SGF property.
    pub(crate) fn marks(&self, node: NodeId) -> impl Iterator<Item = (Point, &str)> {
        self.properties(node).filter(|(name, _)| MARKS.contains(name)).flat_map(|(name, value)| {
            sgf::parse_cells(value, self.size).into_iter().flatten().map(move |point| (point, name))
        })
    }

    /// An empty text removes the cell's label.
    pub(crate) fn set_label(&mut self, node: NodeId, point: Point, text: &str) {
        let prefix = Self::label(point, "");
        self.retain_properties(node, |name, value| name != "LB" || !value.starts_with(&prefix));
        if !text.is_empty() {
            self.add_property(node, "LB", &Self::label(point, text));
        }
    }

    /// Marks the cell with this SGF property, or with none.
    pub(crate) fn set_mark(&mut self, node: NodeId, point: Point, mark: Option<&str>) {
        // One value may mark a whole rectangle, so the others are written again one by one.
        let others = self.marks(node).filter(|&(marked, _)| marked != point);
        let marks: Vec<_> =
            others.chain(mark.map(|name| (point, name))).map(|(at, name)| (at, name.to_owned())).collect();
        self.retain_properties(node, |name, _| !MARKS.contains(&name));
        marks.iter().for_each(|(at, name)| self.add_property(node, name, &sgf::cell_name(*at)));
    }

    /// The node's comment, whose paragraphs may be stored apart.
    pub(crate) fn whole_comment(&self, node: NodeId) -> String {
        let paragraphs = self.properties(node).filter(|&(name, _)| name == "C");
        paragraphs.map(|(_, text)| text).collect::<Vec<_>>().join("\n")
    }
}
