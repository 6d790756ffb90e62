//! Writes a RenLib library.

use std::collections::BTreeMap;

use encoding_rs::{Encoding, UTF_8};

use super::{CENTRE, COMMENT, END_OF_TITLE, EXTENSION, LABEL, LEAF, MARK, NO_MOVE, SIBLING, SIGNATURE, code_page};
use crate::game::{Point, Size};
use crate::record::{CodePage, Export, Merger, Mirrors, NodeId, Record, RecordError};

/// The whole tree with its comments, labels and marks.
pub(in crate::record) fn write(record: &Record, wanted: CodePage) -> Result<Export, RecordError> {
    if record.size != Size::default() {
        return Err(RecordError::new(format!("the board is {}, and RenLib holds only 15x15", record.size)));
    }
    // A library has turns only, and one child for each cell.
    let mut merger = Merger::new(record.size, record.rule, Mirrors::Apart);
    merger.add(record)?;
    let (tree, mut notes) = merger.finish();
    let (entries, hidden) = entries(&tree);
    if hidden > 0 {
        notes.push(format!("{hidden} labels and marks on stones are left out: RenLib shows them on empty cells only"));
    }
    let encoding = choose_code_page(&entries, wanted, &mut notes);
    let has_root = needs_root(&entries);
    let mut bytes = [SIGNATURE, &[3, if has_root { 4 } else { 0 }], &[0xFF; 10]].concat();
    entries.iter().skip(usize::from(!has_root)).for_each(|entry| entry.write(encoding, &mut bytes));
    Ok(Export { bytes, notes, left_out: Vec::new() })
}

#[derive(Default)]
struct LibNode<'a> {
    cell: u8,
    flags: u8,
    comment: String,
    label: &'a str,
}

impl LibNode<'_> {
    fn write(&self, encoding: &'static Encoding, bytes: &mut Vec<u8>) {
        let flag_if = |text: &str, flag| if text.is_empty() { 0 } else { flag };
        bytes.extend([self.cell, self.flags | flag_if(&self.comment, COMMENT) | flag_if(self.label, EXTENSION)]);
        if !self.label.is_empty() {
            bytes.extend([0, LABEL]);
        }
        let plain = |text: &str| text.replace(['\0', END_OF_TITLE], " ");
        let comment = plain(&self.comment).replacen('\n', &END_OF_TITLE.to_string(), 1).replace('\n', "\r\n");
        for text in [comment, plain(self.label)].iter().filter(|text| !text.is_empty()) {
            let text = code_page::encode(encoding, text);
            bytes.extend(&text);
            bytes.extend(&[0, 0][text.len() % 2..]);
        }
    }
}

/// The nodes in pre-order, the root first, and the number of labels and marks that have no place among them.
fn entries(tree: &Record) -> (Vec<LibNode<'_>>, usize) {
    let (mut entries, mut hidden, mut line) = (Vec::new(), 0, Vec::new());
    let mut pending = vec![(LibNode::default(), Some(Record::ROOT), 0)];
    while let Some((mut entry, node, depth)) = pending.pop() {
        line.truncate(depth);
        line.push(entry.cell);
        let mut children = node.map(|node| children(tree, node)).unwrap_or_default();
        // Other programs take such a node for a move, and would refuse the file.
        hidden += children.extract_if(.., |(child, node)| node.is_none() && line.contains(&child.cell)).count();
        entry.comment = node.map(|node| tree.whole_comment(node).trim().to_owned()).unwrap_or_default();
        entry.flags |= if children.is_empty() { LEAF } else { 0 };
        entries.push(entry);
        for (from_last, (mut child, node)) in children.into_iter().rev().enumerate() {
            child.flags |= if from_last > 0 { SIBLING } else { 0 };
            pending.push((child, node, depth + 1));
        }
    }
    (entries, hidden)
}

/// RenLib keeps a label or mark with the move on its cell, or if there is none, in a node that is no move.
fn children(tree: &Record, node: NodeId) -> Vec<(LibNode<'_>, Option<NodeId>)> {
    let mut markup = BTreeMap::<u8, LibNode<'_>>::new();
    for (point, text) in tree.labels(node).filter(|(_, text)| !text.is_empty()) {
        markup.entry(cell(point)).or_default().label = text;
    }
    for (point, _) in tree.marks(node) {
        markup.entry(cell(point)).or_default().flags = MARK;
    }
    let mut children = Vec::new();
    for child in tree.children(node) {
        let cell = tree.move_at(child).and_then(|played| played.point).map_or(0, cell);
        children.push((LibNode { cell, ..markup.remove(&cell).unwrap_or_default() }, Some(child)));
    }
    let others =
        markup.into_iter().map(|(cell, entry)| (LibNode { cell, flags: entry.flags | NO_MOVE, ..entry }, None));
    children.into_iter().chain(others).collect()
}

fn cell(point: Point) -> u8 {
    16 * point.y + point.x + 1
}

/// Version 3.0 begins at h8. RenLib takes the first cell 0 anywhere for the root, so a pass needs one too.
fn needs_root(entries: &[LibNode<'_>]) -> bool {
    let [root, first, ..] = entries else { return true };
    let is_plain = root.comment.is_empty() && first.cell == CENTRE && first.flags & (SIBLING | NO_MOVE) == 0;
    !is_plain || entries[1..].iter().any(|entry| entry.cell == 0)
}

fn choose_code_page(entries: &[LibNode<'_>], wanted: CodePage, notes: &mut Vec<String>) -> &'static Encoding {
    let texts = entries.iter().flat_map(|entry| [&entry.comment, entry.label]).filter(|text| !text.is_ascii());
    let texts = texts.collect::<Vec<_>>().join(" ");
    let encoding = match wanted {
        CodePage::Chosen(encoding) => encoding,
        CodePage::Preferred(encoding) if code_page::holds(encoding, &texts) => encoding,
        _ => code_page::for_texts(&texts),
    };
    let name = encoding.name();
    if !code_page::holds(encoding, &texts) {
        notes.push(format!("the characters that {name} lacks are written as `?`"));
    } else if !texts.is_empty() && !matches!(wanted, CodePage::Chosen(_)) {
        notes.push(match encoding == UTF_8 {
            true => "no code page has all of the text, so it is in UTF-8, which RenLib shows garbled".to_owned(),
            false => {
                format!("the text is in the code page {name}, and RenLib shows it rightly only where Windows uses that")
            }
        });
    }
    encoding
}
