//! Whatever is read must be a legal tree, and must come back the same from each format that it is written in.

use crate::game::Size;
use crate::record::{self, CodePage, Filter, Format, Hints, Merger, Mirrors, Record};

pub(super) fn records(bytes: &[u8]) {
    let pasted = str::from_utf8(bytes).ok().and_then(|text| record::read_pasted(text, Hints::default()).ok());
    let readings = record::read_bytes(bytes, Hints::default()).into_iter().chain(pasted);
    for record in readings.flat_map(|reading| reading.records) {
        record.position_at(record.end()).expect("the main line is legal");
        survives_sgf(&record);
        survives_other_formats(&record);
        merges_with_itself(&record);
    }
}

pub(super) fn openings(bytes: &[u8]) {
    for size in [Size::default(), Size::new(32, 5).expect("a supported size")] {
        for opening in record::parse_openings(bytes, size).unwrap_or_default() {
            assert_eq!(record::parse_moves(&record::move_names(&opening, size), size), Ok(opening));
        }
    }
}

fn read_back(text: &str, hints: Hints) -> Record {
    let mut reading = record::read_bytes(text.as_bytes(), hints).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    assert_eq!(reading.records.len(), 1, "{text}");
    reading.records.remove(0)
}

fn survives_sgf(record: &Record) {
    let again = read_back(&record::write_sgf(record), Hints::default());
    let outline = |record: &Record| (record.size, record.result, record.node_count());
    assert_eq!(outline(&again), outline(record));
    assert!(record.rule_assumed || again.rule == record.rule);
    let mut pairs = vec![(Record::ROOT, Record::ROOT)];
    while let Some((node, twin)) = pairs.pop() {
        assert_eq!(again.move_at(twin), record.move_at(node));
        assert_eq!(again.children(twin).count(), record.children(node).count());
        pairs.extend(record.children(node).zip(again.children(twin)));
    }
}

fn survives_other_formats(record: &Record) {
    let cells = |record: &Record| record.turns().map(|turns| turns.iter().map(|turn| turn.0).collect::<Vec<_>>());
    if let Ok(psq) = record::write_psq(record) {
        let again = read_back(&psq, Hints::default());
        assert_eq!((again.size, cells(&again)), (record.size, cells(record)));
    }
    for format in [Format::Sav, Format::Lib(CodePage::Any)] {
        let Ok(export) = record::export(record, format) else { continue };
        let again = record::read_bytes(&export.bytes, Hints::default()).expect("what is written is read");
        // Siblings on one cell become one in a library, so its main line may go on.
        assert!(cells(&again.records[0]).expect("all are turns").starts_with(&cells(record).expect("it was written")));
    }
    record::export(record, Format::Svg).expect("any legal game can be drawn");
    if let Some(pos) = record::write_pos(record).ok().filter(|pos| !pos.is_empty() && pos.len() < 60_000) {
        assert_eq!(cells(&read_back(&pos, Hints { size: Some(record.size), ..Hints::default() })), cells(record));
    }
}

fn merges_with_itself(record: &Record) {
    let mut merger = Merger::new(record.size, record.rule, Mirrors::Apart);
    if merger.add(record).is_ok() {
        let (once, _) = merger.finish();
        let mut merger = Merger::new(record.size, record.rule, Mirrors::Apart);
        [record, &once].into_iter().for_each(|record| drop(merger.add(record)));
        assert_eq!(merger.finish().0.node_count(), once.node_count());
        let mut filter = Filter::default();
        filter.position = record::write_pos(record).ok().filter(|pos| pos.len() < 60_000);
        assert!(filter.passes(&once), "a game reaches its own end");
    }
}
