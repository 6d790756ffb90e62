//! A record in any format that is written, and what that format can't hold of it.

use encoding_rs::Encoding;

use super::sgf::MARKS;
use super::{NodeId, Record, RecordError, renlib, svg, write_pos, write_psq, write_sgf, yixin};
use crate::game::{Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Pos,
    Psq,
    Sgf,
    Lib(CodePage),
    Sav,
    Svg,
}

impl Format {
    /// The usual extension of its files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pos => "pos",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::Lib(_) => "lib",
            Self::Sav => "sav",
            Self::Svg => "svg",
        }
    }
}

/// The encoding of a RenLib library's texts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CodePage {
    /// One that has every character.
    #[default]
    Any,
    /// This one if it has every character.
    Preferred(&'static Encoding),
    Chosen(&'static Encoding),
}

/// A file's content, and what the user should be told about it.
#[derive(Debug)]
pub(crate) struct Export {
    pub(crate) bytes: Vec<u8>,
    pub(crate) notes: Vec<String>,
    /// The kinds of things in the record that the format can't hold, such as `comments`.
    pub(crate) left_out: Vec<&'static str>,
}

pub(crate) fn export(record: &Record, format: Format) -> Result<Export, RecordError> {
    let text = |text: String| Export { bytes: text.into_bytes(), notes: Vec::new(), left_out: Vec::new() };
    let export = match format {
        Format::Pos => text(write_pos(record)? + "\n"),
        Format::Psq => text(write_psq(record)?),
        Format::Sgf => return Ok(text(write_sgf(record))),
        Format::Lib(code_page) => renlib::write(record, code_page)?,
        Format::Sav => text(yixin::write_sav(record)?),
        Format::Svg => text(svg::write(record)?),
    };
    Ok(Export { left_out: left_out(record, format), ..export })
}

fn left_out(record: &Record, format: Format) -> Vec<&'static str> {
    let (is_lib, is_psq, is_svg) = (matches!(format, Format::Lib(_)), format == Format::Psq, format == Format::Svg);
    let has = |is_meant: &dyn Fn(NodeId, &str) -> bool| {
        record.nodes().any(|node| record.properties(node).any(|(name, _)| is_meant(node, name)))
    };
    let is_markup = |name: &str| name == "LB" || MARKS.contains(&name);
    let has_variations = record.main_line().any(|node| record.next_sibling(node).is_some());
    let implied_rule = if is_lib { Rule::Renju } else { Rule::Freestyle };
    let stores_rule = is_svg || is_psq && record.result.is_some();
    let end = record.end();
    let losses = [
        ("variations", has_variations && !is_lib),
        ("which variation is the main line", has_variations && is_lib),
        ("comments", !is_lib && has(&|_, name| name == "C")),
        ("labels and marks", !is_lib && has(&|node, name| is_markup(name) && !(is_svg && node == end))),
        ("the shapes of marks", is_lib && has(&|_, name| MARKS[1..].contains(&name))),
        ("the players", !is_psq && !is_svg && (record.black.is_some() || record.white.is_some())),
        ("the result", !is_psq && !is_svg && record.result.is_some()),
        ("the rule", !record.rule_assumed && record.rule != implied_rule && !stores_rule),
        ("the board's size", format == Format::Pos && record.size != Size::default()),
        ("move times", !is_psq && !is_svg && record.nodes().any(|node| record.time(node).is_some())),
        ("other details", !is_svg && has(&|_, name| name != "C" && !is_markup(name))),
    ];
    losses.into_iter().filter_map(|(what, is_lost)| is_lost.then_some(what)).collect()
}
