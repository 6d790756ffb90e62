//! `fivefold analyze`, `convert` and `puzzles`, run as a user runs them.

mod analyze;
mod batch;
mod book;
mod convert;
mod puzzles;
mod review;

use std::process::{Command, Output};

use serde_json::Value;

fn fivefold(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    command.args(arguments.split_whitespace());
    command
}

/// The exit status, standard output and standard error.
fn texts(output: Output) -> (Option<i32>, String, String) {
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn printed(arguments: &str) -> String {
    let (status, out, errors) = texts(fivefold(arguments).output().unwrap());
    assert_eq!(status, Some(0), "{errors}");
    out
}

/// A folder that holds these files.
fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn run_in(folder: &tempfile::TempDir, arguments: &str) -> (Option<i32>, String, String) {
    texts(fivefold(arguments).current_dir(folder).output().unwrap())
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A node limit makes the result the same on any machine.
fn analysis(arguments: &str) -> Value {
    serde_json::from_str(&printed(&format!("analyze --json --nodes 20000 {arguments}"))).unwrap()
}

fn refusal(arguments: &str) -> String {
    let (status, out, errors) = texts(fivefold(arguments).output().unwrap());
    assert_eq!((status, out.as_str()), (Some(1), ""), "{errors}");
    errors
}
