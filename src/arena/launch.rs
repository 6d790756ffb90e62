//! From an engine's command, as the user wrote it, to a process that can be started.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::EngineConfig;
use super::engine_config::{BUILT_IN, tidy_name};

/// Makes `fivefold` that engine, so that a match needs no second program.
const AS_BRAIN: &str = "FIVEFOLD_AS_BRAIN";

impl EngineConfig {
    pub(super) fn is_built_in(&self) -> bool {
        self.words().is_ok_and(|words| words.first().is_some_and(|program| program == BUILT_IN))
    }

    pub(super) fn to_command(&self) -> io::Result<Command> {
        let words = self.words()?;
        let (program, arguments) = words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut command = if program == BUILT_IN {
            let mut command = Command::new(this_program()?);
            command.env(AS_BRAIN, "1");
            command
        } else if Path::new(program).components().count() > 1 {
            // Systems differ on whether a relative program is sought before or after the change of folder.
            Command::new(std::path::absolute(program)?)
        } else {
            Command::new(program)
        };
        command.args(arguments).envs(&self.env);
        match &self.dir {
            Some(dir) if !Path::new(dir).is_dir() => return Err(io::Error::other(format!("`{dir}` is not a folder"))),
            Some(dir) => _ = command.current_dir(dir),
            None => {}
        }
        Ok(command)
    }

    /// For an engine that gives no name: its program's, or that of the file that `wine` or `python3` is given.
    pub(super) fn file_name(&self) -> String {
        let words = self.words().unwrap_or_default();
        let file = words.iter().take(2).rfind(|word| Path::new(word).is_file()).or(words.first());
        let stem = file.and_then(|file| Path::new(file).file_stem()).unwrap_or_default().to_string_lossy();
        tidy_name(stem.trim_start_matches("pbrain-"))
    }

    fn words(&self) -> io::Result<Vec<String>> {
        if Path::new(&self.command).is_file() { Ok(vec![self.command.clone()]) } else { split_words(&self.command) }
    }
}

/// A rebuild during a match unlinks the running file, which Linux can still start by another name.
fn this_program() -> io::Result<PathBuf> {
    let path = crate::invocation::program()?;
    Ok(if cfg!(target_os = "linux") && !path.exists() { "/proc/self/exe".into() } else { path })
}

/// Whether a match started this process as its built-in engine.
pub(crate) fn is_built_in_engine() -> bool {
    std::env::var_os(AS_BRAIN).is_some()
}

/// Splits at blanks outside quotes. A backslash is an ordinary character, as Windows paths need.
fn split_words(command: &str) -> io::Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    for character in command.chars() {
        match (quote, character) {
            (None, '"' | '\'') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, blank) if blank.is_whitespace() => words.extend(word.take()),
            (Some(open), close) if open == close => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.map_or(Ok(words), |quote| Err(io::Error::other(format!("a {quote} is not closed"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_and_backslashes_stay() {
        let words = split_words(r#"wine  "C:\My Games\a.exe" --x='1 "2' """#).unwrap();
        assert_eq!(words, ["wine", r"C:\My Games\a.exe", "--x=1 \"2", ""]);
        assert!(split_words("a 'b").is_err());
    }
}
