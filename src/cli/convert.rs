//! `fivefold convert`: records of any format to another.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use super::pick::PickArguments;
use super::position::node_after;
use super::remark::remark;
use super::sources::{RecordArguments, sources};
use crate::record::{self, CodePage, Format, Merger, Mirrors, Record, parse_encoding};

#[derive(Args)]
pub(super) struct Arguments {
    /// Records of any format, links, `-` for standard input, or moves such as h8i9
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to print
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: FormatArgument,
    /// Join all games and trees into one tree, with mirror images brought together
    #[arg(long)]
    merge: bool,
    /// Keep only this many moves of the main line
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    /// The encoding of the text in a library that is written, such as gbk [default: the input's, or one that fits]
    #[arg(long, value_name = "NAME", value_parser = parse_code_page)]
    code_page: Option<&'static Encoding>,
    #[command(flatten)]
    record: RecordArguments,
    #[command(flatten)]
    pick: PickArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatArgument {
    /// One line a game: its main line
    Pos,
    /// Piskvork's format: the main line, times, players and result
    Psq,
    /// The whole tree with its comments
    Sgf,
    /// A RenLib library: one tree of all the games, with comments, labels and marks
    Lib,
    /// Yixin-Board's format: one game's main line
    Sav,
    /// A numbered diagram of one game
    Svg,
}

fn parse_code_page(name: &str) -> Result<&'static Encoding, String> {
    let encoding = parse_encoding(name)?;
    if encoding.is_ascii_compatible() { Ok(encoding) } else { Err("RenLib can't hold this encoding".to_owned()) }
}

/// Reports a bad file and goes on; only a failure to print ends the batch.
pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let is_lib = arguments.to == FormatArgument::Lib;
    ensure!(!(is_lib && io::stdout().is_terminal()), "a library is binary: send it to a file with `> NAME.lib`");
    ensure!(is_lib || arguments.code_page.is_none(), "--code-page is for --to lib: other formats are written in UTF-8");
    let is_filtered = arguments.pick.filter()?.is_set();
    let mut conversion = Conversion::new(arguments);
    let (files, mut failed) = (sources(&arguments.files), Vec::new());
    for file in &files {
        let converted = conversion.add_file(file);
        conversion.out.check()?;
        failed.extend(converted.err().inspect(|error| {
            if files.len() > 1 {
                remark(format!("error: {error:#}"));
            }
        }));
        if conversion.merger.as_ref().is_some_and(Merger::is_full) {
            return Err(failed.pop().unwrap_or_else(|| anyhow!("the tree is too large")));
        }
    }
    if is_filtered {
        remark(format!("note: games picked: {}", conversion.games));
    }
    conversion.finish()?;
    match failed.pop() {
        None => Ok(()),
        Some(error) if files.len() == 1 => Err(error),
        Some(_) => bail!("{} of {} files could not be converted", failed.len() + 1, files.len()),
    }
}

struct Conversion<'a> {
    arguments: &'a Arguments,
    out: Output,
    games: usize,
    /// The first game, for a format whose file holds one, until it is known whether others follow.
    held: Option<Record>,
    merger: Option<Merger>,
    input_code_page: Option<&'static Encoding>,
    left_out: Vec<&'static str>,
}

impl<'a> Conversion<'a> {
    fn new(arguments: &'a Arguments) -> Self {
        let out = Output { stream: io::BufWriter::new(io::stdout().lock()), failure: None };
        Self { arguments, out, games: 0, held: None, merger: None, input_code_page: None, left_out: Vec::new() }
    }

    /// Takes each game that the format can hold. The error names the first that it can't.
    fn add_file(&mut self, file: &Path) -> Result<()> {
        let (arguments, mut refusal, mut refused) = (self.arguments, None, 0);
        let picked = arguments.pick.scan(arguments.record, file, |number, record| {
            if let Err(error) = self.add_game(record) {
                refusal.get_or_insert_with(|| format!("{}: game {number}: {error:#}", file.display()));
                refused += 1;
            }
            let is_over = self.out.failure.is_some() || self.merger.as_ref().is_some_and(Merger::is_full);
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.input_code_page = self.input_code_page.or(picked.reading.code_page);
        match (refusal, refused) {
            (None, _) => Ok(()),
            (Some(only), 1) => bail!("{only}"),
            (Some(first), _) => bail!("{first}; {} later games are left out too", refused - 1),
        }
    }

    fn add_game(&mut self, mut record: Record) -> Result<()> {
        if let Some(after) = self.arguments.after {
            record = record.line_to(node_after(&record, after).unwrap_or(record.end()));
        }
        self.games += 1;
        match self.arguments.to {
            _ if self.arguments.merge => self.merge(&record, Mirrors::Together),
            FormatArgument::Pos | FormatArgument::Psq | FormatArgument::Sgf => self.print(&record),
            _ if self.games == 1 => {
                self.held = Some(record);
                Ok(())
            }
            FormatArgument::Lib => {
                let first = self.held.take().map_or(Ok(()), |first| self.merge(&first, Mirrors::Apart));
                self.merge(&record, Mirrors::Apart).and(first.context("the first game"))
            }
            FormatArgument::Sav | FormatArgument::Svg => Ok(()),
        }
    }

    fn merge(&mut self, record: &Record, mirrors: Mirrors) -> Result<()> {
        Ok(self.merger.get_or_insert_with(|| Merger::new(record.size, record.rule, mirrors)).add_game(record)?)
    }

    fn format(&self) -> Format {
        let chosen = self.arguments.code_page.map(CodePage::Chosen);
        match self.arguments.to {
            FormatArgument::Pos => Format::Pos,
            FormatArgument::Psq => Format::Psq,
            FormatArgument::Sgf => Format::Sgf,
            FormatArgument::Lib => {
                Format::Lib(chosen.or(self.input_code_page.map(CodePage::Preferred)).unwrap_or_default())
            }
            FormatArgument::Sav => Format::Sav,
            FormatArgument::Svg => Format::Svg,
        }
    }

    fn print(&mut self, record: &Record) -> Result<()> {
        let export = record::export(record, self.format())?;
        self.out.write(&export.bytes);
        export.notes.iter().for_each(|note| remark(format!("note: {note}")));
        for what in export.left_out {
            self.left_out.extend((!self.left_out.contains(&what)).then_some(what));
        }
        Ok(())
    }

    /// Prints what had to wait for the last game.
    fn finish(mut self) -> Result<()> {
        let name = self.format().name();
        if let Some(record) = self.held.take() {
            ensure!(self.games == 1, "{name} holds one game, and there are {}: choose one with --game", self.games);
            self.print(&record)?;
        }
        if let Some((tree, notes)) = self.merger.take().map(Merger::finish) {
            notes.iter().for_each(|note| remark(format!("note: {note}")));
            self.print(&tree)?;
        }
        if !self.left_out.is_empty() {
            remark(format!("note: left out, since {name} can't hold them: {}", self.left_out.join(", ")));
        }
        self.out.check()
    }
}

/// Standard output. Once its reader has gone, the rest is dropped, so that a later file's error is still found.
struct Output {
    stream: io::BufWriter<io::StdoutLock<'static>>,
    failure: Option<io::Error>,
}

impl Output {
    fn write(&mut self, bytes: &[u8]) {
        self.failure = self.failure.take().or_else(|| self.stream.write_all(bytes).err());
    }

    /// Flushes, and gives any failure but a closed pipe.
    fn check(&mut self) -> Result<()> {
        match self.failure.take().or_else(|| self.stream.flush().err()) {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("standard output"),
            _ => Ok(()),
        }
    }
}
