//! A brain in a child process, and the little of a referee that the tests need.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

/// Long enough for a loaded machine, and far shorter than the searches that a test expects to be cut off.
pub const PATIENCE: Duration = Duration::from_secs(20);
/// Only a stop ends a search under this limit while a test waits.
pub const ENDLESS: &str = "INFO timeout_turn 2000000";
pub const QUICK: &str = "INFO max_node 2000";
/// A level position in which no search finds a forced result, as `BOARD` lists it.
pub const OPEN_GAME: &str = "1,1,2\n7,7,1\n2,12,2\nDONE";

pub type Cell = (usize, usize);

pub fn program() -> PathBuf {
    env::var_os("FIVEFOLD_BRAIN").map_or(env!("CARGO_BIN_EXE_pbrain-fivefold").into(), PathBuf::from)
}

pub fn command(program: &Path) -> Command {
    let runner = env::var_os("FIVEFOLD_RUNNER");
    let mut command = Command::new(runner.as_deref().unwrap_or(program.as_os_str()));
    command.args(runner.map(|_| program)).env_remove("RUST_LOG");
    command
}

pub struct Brain {
    child: Child,
    lines: Receiver<String>,
    pub line_end: &'static str,
    /// The text of the MESSAGE lines that came before the last reply.
    pub messages: Vec<String>,
}

impl Brain {
    pub fn launch() -> Self {
        Self::spawn(&mut command(&program()))
    }

    /// A brain on an empty 15x15 board, with these lines sent.
    pub fn started(settings: &str) -> Self {
        Self::launch().start(settings)
    }

    pub fn start(mut self, settings: &str) -> Self {
        assert_eq!(self.ask("START 15"), "OK");
        self.send(settings);
        self
    }

    /// Standard error joins standard output, as it does in Piskvork.
    pub fn spawn(command: &mut Command) -> Self {
        let (output, writer) = std::io::pipe().unwrap();
        let child = command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        // The command holds the writing end, which would keep the pipe open for ever.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        Self { child, lines: read_lines(output), line_end: "\n", messages: Vec::new() }
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.send_bytes(format!("{lines}\n").replace('\n', self.line_end).as_bytes());
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the brain printed no line")
    }

    /// The next line that is not a MESSAGE.
    pub fn reply(&mut self) -> String {
        self.messages.clear();
        loop {
            let line = self.line();
            match line.strip_prefix("MESSAGE ") {
                Some(text) => self.messages.push(text.to_owned()),
                None => return line,
            }
        }
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.reply()
    }

    pub fn ask_move(&mut self, lines: &str) -> Cell {
        cell(&self.ask(lines))
    }

    pub fn said(&self, text: &str) -> bool {
        self.messages.iter().any(|message| message.contains(text))
    }

    /// Proves that these lines get no reply, and that none was pending.
    pub fn assert_silent(&mut self, lines: &str) {
        self.send(&format!("{lines}\nABOUT"));
        let line = self.line();
        assert!(line.starts_with("name="), "{lines:?} was answered with {line:?}");
    }

    /// Waits for a search's first report.
    pub fn await_thinking(&mut self) {
        let line = self.line();
        assert!(line.starts_with("MESSAGE "), "{line}");
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// Waits for a clean exit, and gives the lines other than MESSAGE that were still unread.
    pub fn exit(mut self) -> Vec<String> {
        let mut rest = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => rest.extend((!line.starts_with("MESSAGE ")).then_some(line)),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the brain did not exit"),
            }
        }
        let status = self.child.wait().unwrap();
        assert!(status.success(), "{status}");
        rest
    }

    pub fn end(mut self) {
        self.send("END");
        assert_eq!(self.exit(), [""; 0]);
    }

    /// Freezes the process, or thaws it. Only Unix has a tool for that.
    pub fn set_suspended(&self, suspended: bool) {
        if cfg!(unix) {
            let signal = if suspended { "STOP" } else { "CONT" };
            let kill = format!("kill -{signal} {}", self.child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
    }

    /// The peak resident bytes, where the system tells them for the brain alone.
    pub fn peak_memory(&self) -> Option<usize> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB").trim();
        env::var_os("FIVEFOLD_RUNNER").is_none().then(|| kilobytes.parse::<usize>().unwrap() << 10)
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn read_lines(output: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap())));
    lines
}

/// Reads a move in the one spelling that every manager accepts.
pub fn cell(text: &str) -> Cell {
    let parsed = text.split_once(',').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
    parsed.unwrap_or_else(|| panic!("{text:?} is not a move"))
}

/// Moves such as `h8 i9`, with rows counted from the top as Gomocup's judge does.
pub fn moves(names: &str) -> Vec<Cell> {
    let read = |name: &str| (usize::from(name.as_bytes()[0] - b'a'), name[1..].parse::<usize>().unwrap() - 1);
    names.split_whitespace().map(read).collect()
}

/// The data lines of `BOARD` for the side to move after these moves.
pub fn stones(moves: &[Cell]) -> String {
    let line = |(index, (x, y)): (usize, &Cell)| format!("{x},{y},{}\n", 1 + (moves.len() - index) % 2);
    moves.iter().enumerate().map(line).collect::<String>() + "DONE"
}

pub fn board(moves: &[Cell]) -> String {
    format!("BOARD\n{}", stones(moves))
}

/// A freestyle game.
pub struct Game {
    pub size: Cell,
    pub moves: Vec<Cell>,
}

impl Game {
    pub fn new(size: Cell, opening: &str) -> Self {
        Self { size, moves: moves(opening) }
    }

    pub fn play(&mut self, (x, y): Cell) {
        assert!(x < self.size.0 && y < self.size.1 && !self.moves.contains(&(x, y)), "{x},{y} after {:?}", self.moves);
        self.moves.push((x, y));
    }

    pub fn turn(&self) -> String {
        let (x, y) = self.moves.last().unwrap();
        format!("TURN {x},{y}")
    }

    pub fn is_over(&self) -> bool {
        let last_movers: Vec<_> = self.moves.iter().rev().step_by(2).map(|&(x, y)| (x as i32, y as i32)).collect();
        let starts_five = |&(x, y): &(i32, i32)| {
            let holds_five = |(dx, dy)| (1..5).all(|step| last_movers.contains(&(x + dx * step, y + dy * step)));
            [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(holds_five)
        };
        self.moves.len() == self.size.0 * self.size.1 || last_movers.iter().any(starts_five)
    }
}
