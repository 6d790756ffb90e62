//! Small engines that behave or misbehave on request. This test program plays them, run again as a child.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

const ARGUMENTS: [&str; 4] = ["--exact", "mock::engine", "--ignored", "--nocapture"];

/// The arguments that enter an engine with this behaviour. `timeout+` before it runs the engine under `timeout`.
pub fn entry(behaviour: &str) -> Vec<String> {
    let (wrapper, behaviour) =
        behaviour.strip_prefix("timeout+").map_or(("", behaviour), |rest| ("timeout 600 ", rest));
    let command = format!("{wrapper}\"{}\" {}", env::current_exe().unwrap().display(), ARGUMENTS.join(" "));
    vec!["--engine".into(), command, format!("env.MOCK={behaviour}")]
}

#[test]
#[ignore = "not a test: the other tests run it as an engine"]
fn engine() {
    let Ok(behaviour) = env::var("MOCK") else { return };
    println!();
    let _sign_of_life = env::var("MOCK_LOCKS").map(|prefix| hold_lock(&prefix));
    match behaviour.as_str() {
        "sleeper" => sleep_ms(600_000),
        "stillborn" => die(),
        _ => Mock { behaviour, ..Mock::default() }.serve(),
    }
    process::exit(0);
}

#[derive(Default)]
struct Mock {
    behaviour: String,
    size: (i32, i32),
    taken: HashSet<(i32, i32)>,
    games: u32,
    moved: Option<Instant>,
}

impl Mock {
    fn serve(&mut self) {
        let mut is_swap2 = false;
        for line in io::stdin().lines().map_while(Result::ok) {
            if self.behaviour == "deaf" && self.moved.is_some_and(|moved| moved.elapsed() < self.deaf_for()) {
                die();
            }
            let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
            match word {
                "ABOUT" if self.behaviour == "nameless" => {}
                "ABOUT" => println!("name=\"{}\", version=\"1\"", self.behaviour),
                "START" => self.start((rest.parse().unwrap(), rest.parse().unwrap())),
                "INFO" if self.behaviour == "grumbler" && rest.starts_with("time_left") => {
                    println!("ERROR what is {rest}?")
                }
                "INFO" => {}
                "BOARD" | "SWAP2BOARD" => {
                    self.taken.clear();
                    is_swap2 = word == "SWAP2BOARD";
                }
                "DONE" if is_swap2 => self.open(),
                "BEGIN" | "DONE" => self.play(),
                "TURN" => {
                    self.taken.insert(cell(rest));
                    self.play();
                }
                "PLAY" => println!("{rest}"),
                "END" => return,
                _ => _ = self.taken.insert(cell(&line)),
            }
        }
    }

    fn start(&mut self, size: (i32, i32)) {
        (self.size, self.games) = (size, self.games + 1);
        self.taken.clear();
        match self.behaviour.as_str() {
            "refuser" => println!("ERROR unsupported size"),
            "one-game" if self.games > 1 => die(),
            "never-ready" => sleep_ms(600_000),
            _ => println!("OK"),
        }
    }

    /// How soon after its move the deaf engine cannot bear a command.
    fn deaf_for(&self) -> Duration {
        Duration::from_millis(env::var("MOCK_DEAF_MS").unwrap().parse().unwrap())
    }

    fn open(&mut self) {
        match (self.behaviour.as_str(), self.taken.len()) {
            ("no-swap2", _) => println!("UNKNOWN command"),
            ("same-stone", _) => println!("7,7 7,7 9,9"),
            (_, 0) => println!("7,7 8,7 9,9"),
            ("swapper", _) => println!("SWAP"),
            ("adder", 3) | ("greedy", _) => println!("{0},12 {0},13", self.taken.len()),
            _ => println!("14,7"),
        }
    }

    fn play(&mut self) {
        match self.behaviour.as_str() {
            "crash" => die(),
            "hang" => sleep_ms(600_000),
            "parent" => {
                let sleeper = Command::new(env::current_exe().unwrap()).args(ARGUMENTS).env("MOCK", "sleeper").status();
                sleeper.unwrap();
            }
            "slow" => sleep_ms(60),
            "flood" => flood(io::stdout(), "MESSAGE and so on\n"),
            "endless-line" => flood(io::stdout(), "x"),
            "error-flood" => flood(io::stderr(), "warning\n"),
            "glutton" => std::mem::forget(std::hint::black_box(vec![1u8; 150 << 20])),
            "occupied" => return println!("7,7"),
            "off-board" => return println!("15,-1"),
            "boaster" => println!("MESSAGE depth 5 score win 5"),
            "noisy" => {
                eprintln!("1,1");
                io::stdout().write_all(b"\nDEBUG 1,1\r\nERROR no such key\nWelcome \xff\xfe\n").unwrap();
            }
            _ => {}
        }
        let (x, y) = self.choose();
        self.taken.insert((x, y));
        self.moved = Some(Instant::now());
        match self.behaviour.as_str() {
            "noisy" => print!("{x} , {y} \r"),
            "suggester" => println!("SUGGEST {x},{y}"),
            _ => println!("{x},{y}"),
        }
        io::stdout().flush().unwrap();
    }

    /// The winner fills the bottom row. The others fill every second cell from the top, which takes far longer.
    fn choose(&self) -> (i32, i32) {
        let (width, height) = self.size;
        let mut cells: Vec<_> = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).collect();
        match self.behaviour.as_str() {
            "winner" => cells.reverse(),
            "fouler" => cells = [0, 1, 2, 4, 5, 3].map(|x| (x, 10)).to_vec(),
            _ => cells.sort_by_key(|&(x, y)| (x % 2, y % 2)),
        }
        cells.into_iter().find(|cell| !self.taken.contains(cell)).unwrap()
    }
}

fn cell(text: &str) -> (i32, i32) {
    let mut numbers = text.split(',').map(|number| number.parse().unwrap());
    (numbers.next().unwrap(), numbers.next().unwrap())
}

/// A file that is locked from when it appears until this process ends.
fn hold_lock(prefix: &str) -> File {
    let draft = format!("draft-{}", process::id());
    let file = File::create(&draft).unwrap();
    file.lock().unwrap();
    let unique = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_nanos();
    fs::rename(draft, format!("{prefix}-{unique}")).unwrap();
    file
}

fn die() {
    eprintln!("out of cheese");
    process::exit(3);
}

fn flood(mut pipe: impl Write, text: &str) {
    let block = text.repeat(4096);
    while pipe.write_all(block.as_bytes()).is_ok() {}
    process::exit(0);
}

fn sleep_ms(milliseconds: u64) {
    thread::sleep(Duration::from_millis(milliseconds));
}
