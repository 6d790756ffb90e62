//! `fivefold tune`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::{read, scratch};

const QUICK: &str = "--nodes 200 --draw-after 40 --only aspiration,reduction_*";

fn command(folder: &Path, options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    command.current_dir(folder).arg("tune").args(options.split_whitespace());
    command
}

fn tune(folder: &Path, options: &str) -> Value {
    let output = command(folder, options).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn refusal(folder: &Path, options: &str) -> String {
    let output = command(folder, options).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty(), "{options}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_killed_run_ends_with_the_values_of_a_whole_one() {
    let folder = scratch();
    let options = format!("{QUICK} --games 40 --start razor_margin=50");
    let whole = tune(folder.path(), &options);
    assert!(whole["parameters"].as_array().unwrap().iter().all(|parameter| parameter["steps_moved"] != 0.0));
    assert!(whole["tune"].as_str().unwrap().ends_with(",razor_margin=50"));

    let options = options + " --out out";
    let mut run = command(folder.path(), &options).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path().join("out/pairs/1-of-1.txt").exists() {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_eq!(tune(folder.path(), &options), whole);
    assert_eq!(tune(folder.path(), "--report out"), whole);
}

#[test]
fn shards_tune_one_set_of_values() {
    let folder = scratch();
    let shard = |number| tune(folder.path(), &format!("{QUICK} --games 12 --out out --shard {number}/2"));
    assert_eq!(shard(2)["games"], 6);
    assert_eq!(read(folder.path(), "out/pairs/2-of-2.txt").replace(char::is_numeric, "x"), ".x.x.x\n");
    let both = shard(1);
    assert_eq!(both["games"], 12);
    assert_eq!(tune(folder.path(), "--report out"), both);
}

#[test]
fn the_time_plan_is_tuned_only_under_a_game_clock() {
    let tunes_time = |clock: &str| {
        let summary = tune(scratch().path(), &format!("--games 2 --nodes 50 --draw-after 8 {clock}"));
        summary["tune"].as_str().unwrap().contains("time_")
    };
    assert!(tunes_time("--match-ms 600000") && !tunes_time(""));
}

#[test]
fn a_run_that_could_not_mean_anything_is_refused_with_the_cause() {
    let folder = scratch();
    tune(folder.path(), &format!("{QUICK} --games 2 --out out"));
    for (options, cause) in [
        ("--only aspration", "no parameter \"aspration\""),
        ("--start aspration=9", "no parameter \"aspration\""),
        ("--only time_*", "give --match-ms"),
        ("--games 3", "even number"),
        ("--shard 1/2", "--out"),
        ("--info tune=aspiration=9", "--start"),
        ("--info network=nosuch.net", "nosuch.net"),
        (&format!("{QUICK} --games 2 --out out --start aspiration=399"), "aspiration start was"),
    ] {
        let message = refusal(folder.path(), options);
        assert!(message.contains(cause), "{options}: {message}");
    }
    fs::write(folder.path().join("out/pairs/1-of-1.txt"), "22").unwrap();
    assert!(refusal(folder.path(), "--report out").contains("it lists 2 pairs, and the run has 1"));
}

#[test]
fn a_folder_of_the_first_format_gives_its_values() {
    let summary = tune(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats"), "--report tune-v1");
    assert_eq!(
        (&summary["games"], &summary["tune"]),
        (&json!(20), &json!("aspiration=44,reduction_base=-41,vcf_depth=10,razor_margin=50"))
    );
}
