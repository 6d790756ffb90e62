//! Parts of the book: a position's subtree as a book or as a record, and the entries as a table.

use std::collections::HashSet;
use std::io::Write;

use super::error::{BookError, BookResult};
use super::key::{BookKey, moves_to};
use super::notation::{self, BOOK_PROPERTY};
use super::positions::{Book, BookMove};
use crate::game::{Point, Position, Rule, Size};
use crate::record::{NodeId, Record};

impl Book {
    /// A copy of the positions that lead to this one, and of all that follow from it.
    pub(crate) fn subtree(&self, root: &Position) -> BookResult<Book> {
        let mut copy = Book::in_memory();
        let mut passed = Position::new(root.size(), root.rule());
        for point in moves_to(root).ok_or(BookError::NoKey)? {
            let entry = self.entry(&passed)?.unwrap_or_default();
            copy.edit(&passed, |new| *new = entry)?;
            passed.play(point)?;
        }
        self.walk(root, (), |position, (), _| {
            let entry = self.entry(position)?.unwrap_or_default();
            copy.edit(position, |new| *new = entry)?;
            copy.commit_if_many().map(|()| |_| ())
        })?;
        copy.commit().map(|()| copy)
    }

    /// The subtree as variations, and the number of its positions. A transposition is followed only the first time.
    pub(crate) fn to_record(&self, root: &Position) -> BookResult<(Record, u64)> {
        let mut record = Record::new(root.size(), root.rule());
        record.add_property(Record::ROOT, BOOK_PROPERTY, "1");
        let (mut passed, mut node) = (Position::new(root.size(), root.rule()), Record::ROOT);
        for point in moves_to(root).ok_or(BookError::NoKey)? {
            node = record.add_move(node, passed.to_move(), point);
            passed.play(point)?;
        }
        let mut count = 0;
        self.walk(root, node, |position, node, moves| {
            count += 1;
            if let Some(entry) = self.entry(position)?.filter(|entry| !entry.comment.is_empty()) {
                record.add_comment(node, &entry.comment);
            }
            let add = |known: &BookMove| {
                let value = || notation::label(known.after.as_ref()?, position.stones().len() + 1);
                if let Some(text) = known.label.clone().or_else(value) {
                    record.add_property(node, "LB", &Record::label(known.point, &text));
                }
                record.add_move(node, position.to_move(), known.point)
            };
            let children: Vec<NodeId> = moves.iter().map(add).collect();
            Ok(move |index: usize| children[index])
        })?;
        Ok((record, count))
    }

    /// The number of positions under each rule and size.
    pub(crate) fn census(&self) -> BookResult<Vec<(Rule, Size, u64)>> {
        let mut census: Vec<(Rule, Size, u64)> = Vec::new();
        self.for_each(|key, _| {
            match census.last_mut().filter(|(rule, size, _)| (*rule, *size) == (key.rule(), key.size())) {
                Some((_, _, count)) => *count += 1,
                None => census.push((key.rule(), key.size(), 1)),
            }
            Ok(())
        })?;
        Ok(census)
    }

    /// A row for each position, or for each of one rule and size. Returns their number.
    pub(crate) fn write_csv(&self, only: Option<(Rule, Size)>, mut out: impl Write) -> BookResult<u64> {
        writeln!(out, "index,key,label,value,depth,bound,text")?;
        let mut count = 0;
        self.for_each(|key, entry| {
            let (rule, size) = (key.rule(), key.size());
            if only.is_some_and(|only| only != (rule, size)) {
                return Ok(());
            }
            let name = |&Point { x, y }: &Point| match size.contains(Point { x, y }) {
                true => format!("{}{}", char::from(b'a' + x), y + 1),
                false => "pass".into(),
            };
            let [black, white] = key.stones().map(|cells| cells.iter().map(name).collect::<String>());
            let [turn, rule] = [["b", "w"][key.stones().concat().len() % 2], rule_letter(rule)];
            let tag = Some(char::from(entry.tag.0.cast_unsigned())).filter(char::is_ascii_graphic);
            let bound = ["none", "upper", "lower", "exact"][entry.bound as usize];
            let key = format!("{rule}-{}-{}-{black}-{white}-{turn}", size.width(), size.height());
            let (tag, text) = (csv_text(&String::from_iter(tag)), csv_text(&entry.comment));
            writeln!(out, "{count},{},{tag},{},{},{bound},{text}", csv_text(&key), entry.value, entry.depth)?;
            count += 1;
            Ok(())
        })?;
        out.flush()?;
        Ok(count)
    }

    /// Visits each position below the root once, best moves first, with its moves less their mirror images. The visitor
    /// returns what to hand to its own visit after each of those moves.
    fn walk<T, Next: Fn(usize) -> T>(
        &self,
        root: &Position,
        first: T,
        mut visit: impl FnMut(&Position, T, &[BookMove]) -> BookResult<Next>,
    ) -> BookResult {
        let (mut seen, mut waiting) = (HashSet::new(), vec![(root.clone(), first)]);
        while let Some((position, handed)) = waiting.pop() {
            if !seen.insert(BookKey::of(&position)) {
                continue;
            }
            let moves = self.distinct_moves(&position)?;
            let next = visit(&position, handed, &moves)?;
            for (index, known) in moves.iter().enumerate().rev().filter(|(_, known)| known.after.is_some()) {
                let mut after = position.clone();
                after.play(known.point)?;
                waiting.push((after, next(index)));
            }
        }
        Ok(())
    }
}

fn rule_letter(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "f",
        Rule::Standard => "s",
        Rule::Renju => "r",
        Rule::Caro => "c",
        Rule::CaroOverline => "o",
    }
}

/// Quotes a field that needs it. An apostrophe keeps a spreadsheet from running a person's text as a formula.
fn csv_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t']) { "'" } else { "" };
    match text.contains([',', '"', '\n']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}
