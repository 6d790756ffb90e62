//! XML as the rows of tables. One site keeps a row's fields in attributes and another in child elements; both count.

use std::ops::ControlFlow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::record::RecordError;
use crate::record::builder::check_value_length;
use crate::record::game_info::known;

const MAX_FIELDS: usize = 64;

/// An element such as `player` or `game`. Names are in lower case.
#[derive(Default)]
pub(super) struct XmlRow {
    pub(super) table: &'static str,
    fields: Vec<(String, String)>,
    /// The field whose element is open.
    open: Option<usize>,
    /// Why the row can't be trusted.
    pub(super) damage: Option<RecordError>,
}

impl XmlRow {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.raw(name).and_then(known)
    }

    /// A field as it is stored, even if it is blank.
    pub(super) fn raw(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(found, _)| found == name).map(|(_, value)| value.as_str())
    }

    fn take_attributes(&mut self, element: &BytesStart<'_>) {
        for attribute in element.attributes().with_checks(false) {
            match attribute {
                Ok(attribute) => {
                    self.open_field(attribute.key.as_ref());
                    self.add_escaped(&attribute.value);
                }
                Err(_) => self.damage = Some(RecordError::new("an attribute is malformed")),
            }
        }
        self.open = None;
    }

    /// A name that comes again carries on its field.
    fn open_field(&mut self, name: &str) {
        self.open = self.fields.iter().position(|(found, _)| found.eq_ignore_ascii_case(name));
        if self.open.is_some() {
            self.add_text(" ");
        } else if self.fields.len() < MAX_FIELDS {
            self.open = Some(self.fields.len());
            self.fields.push((name.to_ascii_lowercase(), String::new()));
        } else {
            self.damage = Some(RecordError::new(format!("more than {MAX_FIELDS} fields, the limit")));
        }
    }

    /// A bare `&` or an unknown entity stays as it was typed.
    fn add_escaped(&mut self, text: &str) {
        self.add_text(&unescape(text).unwrap_or(text.into()));
    }

    fn add_text(&mut self, text: &str) {
        let Some(open) = self.open else { return };
        let value = &mut self.fields[open].1;
        match check_value_length(value.len() + text.len()) {
            Ok(()) => value.push_str(text),
            Err(error) => self.damage = Some(error),
        }
    }
}

/// Calls `visit` with each row of these tables. The elements inside a `game` are never rows of their own.
pub(super) fn for_each_row(
    text: &str,
    tables: &[&'static str],
    mut visit: impl FnMut(&XmlRow) -> ControlFlow<()>,
) -> Result<(), RecordError> {
    let mut reader = Reader::from_str(text);
    // Notes hold stray markup, which must not cost the file.
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    let (mut row, mut root, mut is_whole, mut in_game) = (None::<XmlRow>, None::<String>, false, false);
    loop {
        let event = reader.read_event().map_err(|error| {
            let before = text.bytes().take(reader.error_position() as usize);
            RecordError::new(error).on_line(before.filter(|&byte| byte == b'\n').count() + 1)
        })?;
        let mut finished = None;
        match (event, &mut row) {
            (Event::Start(element), _) => {
                let name = element.name();
                let name: &str = name.as_ref();
                root.get_or_insert_with(|| name.to_owned());
                let is_game = name.eq_ignore_ascii_case("game");
                let table = tables.iter().find(|table| table.eq_ignore_ascii_case(name));
                let is_row = |table: &&&str| is_game || !in_game && row.as_ref().is_none_or(|row| row.table == **table);
                match (table.filter(is_row), &mut row) {
                    (Some(table), _) => {
                        let mut next = XmlRow { table, ..XmlRow::default() };
                        next.take_attributes(&element);
                        finished = row.replace(next);
                    }
                    (_, Some(row)) if row.open.is_none() || name == "move" => row.open_field(name),
                    (_, Some(row)) => row.add_text(" "),
                    _ => {}
                }
                (in_game, is_whole) = (in_game || is_game, false);
            }
            (Event::End(element), _) => {
                let name = element.name();
                let name: &str = name.as_ref();
                in_game &= !name.eq_ignore_ascii_case("game");
                is_whole = root.as_deref() == Some(name);
                finished = row.take_if(|row| is_whole || row.table.eq_ignore_ascii_case(name));
                if let Some(row) = &mut row {
                    row.open.take_if(|&mut open| row.fields[open].0.eq_ignore_ascii_case(name));
                }
            }
            (Event::Text(part), Some(row)) => row.add_text(&part.xml10_content()),
            (Event::CData(part), Some(row)) => row.add_text(&part.xml10_content()),
            (Event::GeneralRef(name), Some(row)) => row.add_escaped(&format!("&{};", &*name)),
            (Event::Eof, _) if is_whole => return Ok(()),
            (Event::Eof, _) => return Err(RecordError::new("the XML ends before its root does: it may be cut short")),
            _ => {}
        }
        if finished.is_some_and(|row| visit(&row).is_break()) {
            return Ok(());
        }
    }
}
