//! What a manager can ask, and how each command is spelt.

use std::path::PathBuf;

use super::database_command::{DatabaseCommand, FileUse};
use super::fields::{cell, numbers, path, point};
use super::lines::{quoted, split_word};
use super::setting::Setting;
use crate::engine::Survey;
use crate::eval::Score;
use crate::game::{Point, Size};

/// One command, with its data lines.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Start(Size),
    /// Yixin-Board's `START width height`, after which cells are `row,column`. The size is in that order too.
    StartRowsFirst(Size),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    Swap2Board(Vec<Point>),
    Takeback(Point),
    Play(Point),
    Info(Setting),
    About,
    End,
    Yixin(Yixin),
    /// A known command that is badly formed, and why.
    Malformed(String),
    Unknown(String),
}

/// Yixin-Board's extensions.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Yixin {
    Stop,
    Board(Vec<(Point, Owner)>),
    ShowForbidden,
    ShowInfo,
    Best(usize),
    /// The Swap2 decision that is due after this many stones.
    Swap2Step {
        stones: usize,
    },
    /// One of the six steps of Soosyrv-8, with the number of fifth moves if given, and the stones and offers so far.
    SoosyrvStep {
        step: u8,
        count: usize,
        cells: Vec<Point>,
    },
    ClearHash,
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    /// The game's moves and then a line's, whose last move the search may not make there.
    BlockPath(Vec<Point>),
    UnblockPath(Vec<Point>),
    UnblockAllPaths,
    Survey(Survey),
    DumpHash(PathBuf),
    LoadHash(PathBuf),
    ShowHashUsage,
    Database(DatabaseCommand),
}

/// The third field of a `BOARD` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Brain,
    Opponent,
    Nobody,
}

/// What must follow a command's first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Data {
    Nothing,
    LinesUntilDone,
    /// A text in quotes, which may span lines, and then lines until `DONE`.
    TextAndLines,
    FileName,
    /// Of a Yixin command that we lack: any cells and `DONE` that follow it.
    Unknown,
}

impl Data {
    pub(super) fn after(word: &str) -> Self {
        match word {
            "board" | "swap2board" | "yxboard" | "yxblock" | "yxblockundo" => Self::LinesUntilDone,
            "yxblockpath" | "yxblockpathundo" => Self::LinesUntilDone,
            "yxedittextdatabase" => Self::TextAndLines,
            "yxsoosorvstep2" | "yxsoosorvstep3" | "yxsoosorvstep4" | "yxsoosorvstep5" | "yxsoosorvstep6" => {
                Self::LinesUntilDone
            }
            "yxhashdump" | "yxhashload" | "yxdbtopos" | "yxtxttodb" => Self::FileName,
            "yxsavedatabase" => Self::Nothing,
            _ if FileUse::of(word).is_some() => Self::FileName,
            _ if DatabaseCommand::parse(word, b"", &[]) != Ok(None) => Self::LinesUntilDone,
            _ if word.starts_with("yx") && !Command::is_known(word) => Self::Unknown,
            _ => Self::Nothing,
        }
    }
}

impl Command {
    pub(super) fn parse(line: &[u8], data: &[Vec<u8>]) -> Self {
        let (word, rest) = split_word(line);
        match Self::parse_known(&word, rest, data) {
            Ok(Some(command)) => command,
            Ok(None) => Self::Unknown(format!("{} is not a command of this brain", quoted(word.as_bytes()))),
            Err(cause) => Self::Malformed(format!("{}: {cause}", word.to_ascii_uppercase())),
        }
    }

    pub(super) fn is_known(word: &str) -> bool {
        Self::parse_known(word, b"", &[]) != Ok(None)
    }

    fn parse_known(word: &str, rest: &[u8], data: &[Vec<u8>]) -> Result<Option<Self>, String> {
        let cells = || data.iter().map(|line| cell(line)).collect::<Result<_, _>>();
        let stones = || data.iter().map(|line| stone(line)).collect::<Result<_, _>>();
        Ok(Some(match word {
            "start" => match numbers(rest).as_deref() {
                Some(&[side]) => Self::Start(size(side, side)?),
                Some(&[width, height]) if rest.contains(&b',') => Self::Start(size(width, height)?),
                Some(&[width, height]) => Self::StartRowsFirst(size(width, height).and(size(height, width))?),
                _ => return Err(format!("{} is not a board size from {}", quoted(rest), supported_sides())),
            },
            "rectstart" => match numbers(rest).as_deref() {
                Some(&[width, height]) => Self::Start(size(width, height)?),
                _ => return Err(format!("{} is not width,height, each from {}", quoted(rest), supported_sides())),
            },
            "restart" => Self::Restart,
            "begin" => Self::Begin,
            "turn" => Self::Turn(cell(rest)?),
            "board" => Self::Board(stones()?),
            "swap2board" => Self::Swap2Board(cells()?),
            "takeback" => Self::Takeback(cell(rest)?),
            "play" => Self::Play(cell(rest)?),
            "info" => Self::Info(Setting::parse(rest)),
            "about" => Self::About,
            "end" => Self::End,
            // pygomo-lib sends STOP.
            "yxstop" | "stop" => Self::Yixin(Yixin::Stop),
            "yxboard" => Self::Yixin(Yixin::Board(stones()?)),
            "yxshowforbid" => Self::Yixin(Yixin::ShowForbidden),
            "yxshowinfo" => Self::Yixin(Yixin::ShowInfo),
            "yxnbest" => match numbers(rest).as_deref() {
                Some(&[count @ 1..=usize::MAX]) => Self::Yixin(Yixin::Best(count)),
                _ => return Err(format!("{} is not a number of moves from 1 up", quoted(rest))),
            },
            "yxswap2step1" => Self::Yixin(Yixin::Swap2Step { stones: 0 }),
            "yxswap2step2" => Self::Yixin(Yixin::Swap2Step { stones: 3 }),
            "yxswap2step3" => Self::Yixin(Yixin::Swap2Step { stones: 5 }),
            "yxsoosorvstep1" | "yxsoosorvstep2" | "yxsoosorvstep3" | "yxsoosorvstep4" | "yxsoosorvstep5"
            | "yxsoosorvstep6" => Self::Yixin(Yixin::SoosyrvStep {
                step: word.bytes().last().map_or(0, |digit| digit - b'0'),
                count: numbers(rest).and_then(|numbers| numbers.first().copied()).unwrap_or(0),
                cells: cells()?,
            }),
            "yxhashclear" => Self::Yixin(Yixin::ClearHash),
            "yxblock" => Self::Yixin(Yixin::Block(cells()?)),
            "yxblockundo" => Self::Yixin(Yixin::Unblock(cells()?)),
            "yxblockreset" => Self::Yixin(Yixin::UnblockAll),
            "yxblockpath" => Self::Yixin(Yixin::BlockPath(cells()?)),
            "yxblockpathundo" => Self::Yixin(Yixin::UnblockPath(cells()?)),
            "yxblockpathreset" => Self::Yixin(Yixin::UnblockAllPaths),
            "yxbalanceone" | "yxbalancetwo" => {
                let points = if rest.is_empty() { Ok(0) } else { String::from_utf8_lossy(rest).parse() };
                let target = Score::estimate(points.map_err(|_| format!("{} is not a score", quoted(rest)))?);
                Self::Yixin(Yixin::Survey(Survey::Balance { pair: word == "yxbalancetwo", target }))
            }
            "yxsearchdefend" => Self::Yixin(Yixin::Survey(Survey::Defence)),
            "yxhashdump" => Self::Yixin(Yixin::DumpHash(path(data)?)),
            "yxhashload" => Self::Yixin(Yixin::LoadHash(path(data)?)),
            "yxshowhashusage" => Self::Yixin(Yixin::ShowHashUsage),
            _ => return Ok(DatabaseCommand::parse(word, rest, data)?.map(Yixin::Database).map(Self::Yixin)),
        }))
    }
}

fn supported_sides() -> String {
    format!("{} to {}", Size::MIN_SIDE, Size::MAX_SIDE)
}

fn size(width: usize, height: usize) -> Result<Size, String> {
    Size::new(width, height).map_err(|error| error.to_string())
}

fn stone(bytes: &[u8]) -> Result<(Point, Owner), String> {
    match numbers(bytes).as_deref() {
        Some(&[x, y, 1]) => Ok((point(x, y)?, Owner::Brain)),
        Some(&[x, y, 2]) => Ok((point(x, y)?, Owner::Opponent)),
        Some(&[x, y, 3]) => Ok((point(x, y)?, Owner::Nobody)),
        _ => Err(format!("{} is not a stone: write x,y and then 1, 2 or 3", quoted(bytes))),
    }
}
