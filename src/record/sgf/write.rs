//! Writes SGF version 4 in UTF-8.

use std::collections::{BTreeMap, BTreeSet};

use super::{MOVE_TIME, cell_name, parse_rule};
use crate::game::Color;
use crate::record::{GameResult, Manner, NodeId, Record};

const LINE_BYTES: usize = 100;

/// The whole tree, ending with a line feed. Games that are joined make a collection.
pub(crate) fn write_sgf(record: &Record) -> String {
    let mut writer = Writer { record, text: String::new(), line_start: 0 };
    let mut next = Some(Record::ROOT);
    while let Some(node) = next {
        writer.open(node);
        next = record.children(node).next().or_else(|| writer.close_up_to_sibling(node));
    }
    writer.text + "\n"
}

struct Writer<'a> {
    record: &'a Record,
    text: String,
    line_start: usize,
}

impl Writer<'_> {
    fn has_brackets(&self, node: NodeId) -> bool {
        self.record.parent(node).is_none_or(|parent| self.record.children(parent).nth(1).is_some())
    }

    fn open(&mut self, node: NodeId) {
        let has_brackets = self.has_brackets(node);
        let after_root = self.record.parent(node) == Some(Record::ROOT);
        if node != Record::ROOT && (has_brackets || after_root || self.text.len() - self.line_start > LINE_BYTES) {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
        self.text += if has_brackets { "(;" } else { ";" };
        if node == Record::ROOT {
            self.game_info();
        }
        self.stones(node);
        self.kept_properties(node);
    }

    /// Closes the variations that end with this leaf, and gives the node that comes next.
    fn close_up_to_sibling(&mut self, leaf: NodeId) -> Option<NodeId> {
        let mut node = leaf;
        loop {
            if self.has_brackets(node) {
                self.text.push(')');
            }
            match self.record.next_sibling(node) {
                None => node = self.record.parent(node)?,
                sibling => return sibling,
            }
        }
    }

    fn game_info(&mut self) {
        let record = self.record;
        self.text += concat!("FF[4]GM[4]CA[UTF-8]AP[Fivefold:", env!("CARGO_PKG_VERSION"), "]");
        let (width, height) = (record.size.width(), record.size.height());
        self.property("SZ", [if width == height { width.to_string() } else { format!("{width}:{height}") }]);
        // The file's own word says more, where it still holds: `Soosyrv-8`, or a rule that is unknown here.
        let known = (!record.rule_assumed).then_some(record.rule);
        let stated = record.property(Record::ROOT, "RU").filter(|&stated| parse_rule(stated) == known);
        self.property("RU", stated.or(known.map(|rule| rule.name())));
        self.property("PB", &record.black);
        self.property("PW", &record.white);
        let stated = || record.property(Record::ROOT, "RE").map(str::to_owned);
        self.property("RE", record.result.map(result_text).or_else(stated));
    }

    fn stones(&mut self, node: NodeId) {
        let record = self.record;
        // SGF forbids naming a cell twice in a node, so its last state is written.
        let set_up: BTreeMap<_, _> = record.set_up(node).iter().copied().collect();
        for (name, content) in [("AB", Some(Color::Black)), ("AW", Some(Color::White)), ("AE", None)] {
            let mut seen = BTreeSet::new();
            let points = record.set_up(node).iter().map(|&(point, _)| point);
            self.property(name, points.filter(|point| set_up[point] == content && seen.insert(*point)).map(cell_name));
        }
        if let Some(played) = record.move_at(node) {
            self.property(letter(played.color), [played.point.map(cell_name).unwrap_or_default()]);
        }
        self.property("PL", record.stated_to_move(node).map(letter));
        self.property(MOVE_TIME, record.time(node).map(|time| time.as_millis().to_string()));
    }

    /// SGF forbids repeating a name in a node, so values are gathered under it.
    fn kept_properties(&mut self, node: NodeId) {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (name, value) in self.record.properties(node) {
            by_name.entry(name).or_default().push(value);
        }
        for (name, values) in by_name {
            match name {
                "RU" | "RE" if node == Record::ROOT => {}
                "C" | "GC" => self.property(name, [values.join("\n")]),
                _ => self.property(name, values),
            }
        }
    }

    /// Writes nothing if there is no value.
    fn property(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for (index, value) in values.into_iter().enumerate() {
            if index == 0 {
                self.text += name;
            }
            self.text.push('[');
            for letter in value.as_ref().chars() {
                if matches!(letter, ']' | '\\') {
                    self.text.push('\\');
                }
                self.text.push(letter);
            }
            self.text.push(']');
        }
    }
}

fn letter(color: Color) -> &'static str {
    match color {
        Color::Black => "B",
        Color::White => "W",
    }
}

fn result_text(result: GameResult) -> String {
    let GameResult::Win(winner, manner) = result else { return "0".to_owned() };
    let manner = match manner {
        Manner::Plain => "",
        Manner::Resignation => "R",
        Manner::Time => "T",
        Manner::Forfeit => "F",
    };
    format!("{}+{manner}", letter(winner))
}
