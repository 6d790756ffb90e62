//! The optional `fivefold.toml` beside the program, for managers that cannot send our own `INFO` keys.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use super::options::Options;
use crate::engine::Engine;
use crate::protocol::lines::quoted;
use crate::protocol::setting::{BookChoice, Evaluation, Setting};
use crate::system::decode_local_text;

const FILE_NAME: &str = "fivefold.toml";
const FORMAT_VERSION: usize = 1;
const MAX_FILE_BYTES: u64 = 65_536;

/// What the file asks for. Each mistake costs only its own line.
#[derive(Debug, Default, PartialEq)]
struct Config {
    settings: Vec<Setting>,
    log: Option<PathBuf>,
    mistakes: Vec<String>,
}

/// Applies the file, if there is one, and starts the log.
pub(super) fn apply_file_beside_program(options: &mut Options) {
    let program = crate::invocation::program().ok();
    let config = program.as_deref().and_then(Path::parent).map(Config::read).unwrap_or_default();
    config.settings.into_iter().for_each(|setting| options.apply(setting));
    config.mistakes.into_iter().for_each(|mistake| options.note(mistake));
    match config.log {
        Some(path) => log_to_file(&path)
            .unwrap_or_else(|error| options.note(format!("{FILE_NAME}: cannot log to {}: {error}", path.display()))),
        None => logger("off").init(),
    }
}

/// What would be said of a file with this text, for the fuzzer.
#[cfg(any(test, feature = "fuzzing"))]
pub(in crate::protocol) fn mistakes_in(text: &str) -> Vec<String> {
    Config::parse(text, Path::new("")).mistakes
}

/// `RUST_LOG` overrides the level.
fn logger(level: &str) -> env_logger::Builder {
    let launch = std::time::Instant::now();
    let mut builder = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(level));
    builder.format(move |out, record| {
        let (process, seconds) = (std::process::id(), launch.elapsed().as_secs_f64());
        io::Write::write_fmt(out, format_args!("[{process} {seconds:.3} {}] {}\n", record.level(), record.args()))
    });
    builder
}

fn log_to_file(path: &Path) -> io::Result<()> {
    let file = File::options().create(true).append(true).open(path)?;
    logger("debug").target(env_logger::Target::Pipe(Box::new(file))).init();
    Ok(())
}

impl Config {
    fn read(folder: &Path) -> Self {
        match read_text(&folder.join(FILE_NAME)) {
            Ok(text) => Self::parse(&text, folder),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => Self { mistakes: vec![format!("{FILE_NAME} is ignored: {error}")], ..Self::default() },
        }
    }

    /// Every setting fits on a line, so each line is read as a document of its own.
    fn parse(text: &str, folder: &Path) -> Self {
        let mut config = Self::default();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            if let Err(cause) = config.parse_line(line, folder) {
                config.mistakes.push(format!("{FILE_NAME} line {number} is ignored: {cause}"));
            }
        }
        config
    }

    fn parse_line(&mut self, line: &str, folder: &Path) -> Result<(), String> {
        let table = DeTable::parse(line).map_err(|error| {
            let hint = if line.contains('\\') { "; write a path in 'single quotes'" } else { "" };
            format!("{}{hint}", error.message())
        })?;
        table.get_ref().iter().try_for_each(|(key, value)| self.set(key.get_ref(), value.get_ref(), folder))
    }

    fn set(&mut self, key: &str, value: &DeValue, folder: &Path) -> Result<(), String> {
        let number = |range| number_within(key, value, range);
        let text = || {
            // A control character is a Windows path whose backslash was read as an escape.
            let text = value.as_str().filter(|text| !text.is_empty() && !text.contains(char::is_control));
            text.ok_or_else(|| format!("{key} must be a path in 'single quotes'"))
        };
        match key {
            "version" => drop(number(1..=FORMAT_VERSION)?),
            "strength" => self.settings.push(Setting::Strength(number(1..=Engine::FULL_STRENGTH.into())?)),
            "threads" => self.settings.push(Setting::Threads(number(1..=Engine::MAX_THREADS)?)),
            "hash_mb" => self.settings.push(Setting::TableBytes(number(1..=Engine::MAX_TABLE_BYTES >> 20)? << 20)),
            "network" => self.settings.extend(Evaluation::parse(text()?.as_bytes()).map(|evaluation| {
                Setting::Evaluation(match evaluation {
                    Evaluation::Network(path) => Evaluation::Network(folder.join(path)),
                    other => other,
                })
            })),
            "book" => self.settings.push(Setting::Book(BookChoice::File(folder.join(text()?)))),
            "log" => self.log = Some(folder.join(text()?)),
            _ => {
                return Err(format!(
                    "{} is not strength, threads, hash_mb, network, book or log",
                    quoted(key.as_bytes())
                ));
            }
        }
        Ok(())
    }
}

fn number_within(key: &str, value: &DeValue, range: RangeInclusive<usize>) -> Result<i64, String> {
    let number = value.as_integer().and_then(|integer| usize::from_str_radix(integer.as_str(), integer.radix()).ok());
    let number = number.filter(|number| range.contains(number)).map(|number| number as i64);
    number.ok_or_else(|| format!("{key} must be a whole number from {} to {}", range.start(), range.end()))
}

/// Reads the file in any encoding that Notepad saves.
fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than {MAX_FILE_BYTES} bytes")));
    }
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    Ok(match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => decode_local_text(rest),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_FORMAT: &str = include_str!("../../../tests/formats/fivefold-v1.toml");

    #[test]
    fn the_first_format_opens_in_every_encoding() {
        let windows = FIRST_FORMAT.replace("\r\n", "\n").replace('\n', "\r\n");
        let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{FEFF}{windows}").encode_utf16().flat_map(unit).collect();
        let files: [Vec<u8>; 4] = [
            FIRST_FORMAT.into(),
            format!("\u{FEFF}{windows}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let network = Setting::Evaluation(Evaluation::Network(folder.join("my nets/síť.net")));
        let settings = vec![Setting::Strength(3), Setting::Threads(2), Setting::TableBytes(64 << 20), network];
        let expected = Config { settings, log: Some(folder.join("fivefold.log")), mistakes: Vec::new() };
        for bytes in files {
            std::fs::write(folder.join(FILE_NAME), bytes).unwrap();
            assert_eq!(Config::read(folder), expected);
        }
    }

    #[test]
    fn a_mistake_costs_only_its_line() {
        let cases = [
            ("strength = 9", "from 1 to 8"),
            ("threads = 'two'", "from 1 to 256"),
            ("hash = 64", "`hash`"),
            ("[engine]", "`engine`"),
            ("version = 2", "from 1 to 1"),
            ("strength 3", "="),
            (r#"log = "C:\Users\me.log""#, "single quotes"),
            (r#"network = "C:\nets\best""#, "single quotes"),
        ];
        for (line, cause) in cases {
            let config = Config::parse(&format!("# Mine\n{line}\nthreads = 2\n"), Path::new(""));
            assert_eq!(config.settings, [Setting::Threads(2)]);
            let [mistake] = &config.mistakes[..] else { panic!("{line}: {:?}", config.mistakes) };
            assert!(mistake.contains("line 2") && mistake.contains(cause), "{mistake}");
        }
    }

    #[test]
    fn a_huge_file_is_refused_by_its_limit() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE_NAME), "threads = 2\n".repeat(6000)).unwrap();
        assert_eq!(Config::read(folder.path()).mistakes, ["fivefold.toml is ignored: it is larger than 65536 bytes"]);
    }
}
