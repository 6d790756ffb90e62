//! `fivefold match`, run as a user runs it.

mod extend;
mod forfeits;
mod mock;
mod play;
mod resume;
#[cfg(unix)]
mod slurm;
mod trust;
mod tune;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A command for a match in `folder` between mock engines. Options for one engine follow its behaviour.
fn command(folder: &Path, engines: &[&str], options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    command.current_dir(folder).arg("match");
    for engine in engines {
        let mut words = engine.split(' ');
        command.args(mock::entry(words.next().unwrap())).args(words);
    }
    command.args(options.split_whitespace());
    // A loaded machine must not make a good engine late.
    if !options.contains("--tolerance-ms") {
        command.args(["--tolerance-ms", "60000"]);
    }
    command
}

fn report(folder: &Path, engines: &[&str], options: &str) -> Value {
    let output = command(folder, engines, options).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The message of a run that fails with status 1 and prints no result.
fn refusal(folder: &Path, engines: &[&str], options: &str) -> String {
    let output = command(folder, engines, options).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    String::from_utf8(output.stderr).unwrap()
}

/// Wins, draws, losses and forfeits.
fn tally(report: &Value, engine: usize) -> [u64; 4] {
    ["wins", "draws", "losses", "forfeits"].map(|key| report["engines"][engine][key].as_u64().unwrap())
}

/// A scratch folder that holds `centre.txt`, an openings file of one stone.
fn scratch() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("centre.txt"), "0,0\n").unwrap();
    folder
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

fn result(folder: &Path, number: u64) -> Value {
    serde_json::from_str(&read(folder, &format!("out/results/{number:05}.json"))).unwrap()
}
