use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{command, read, refusal, report, scratch, tally};

fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn start(folder: &Path, engines: &[&str], options: &str) -> Child {
    command(folder, engines, options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

/// The stored results by name. They hold times in microseconds, so a game played again would differ.
fn results(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder.join("out/results")).into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| name.ends_with(".json"))
        .map(|name| (name.clone(), read(folder, &format!("out/results/{name}"))))
        .collect()
}

/// How many of the processes with `env.MOCK_LOCKS=life` have started, and how many of those still run.
fn started_and_living(folder: &Path) -> (usize, usize) {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let locks: Vec<_> = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("life")).collect();
    (locks.len(), locks.iter().filter(|lock| fs::File::open(lock.path()).unwrap().try_lock().is_err()).count())
}

#[test]
fn a_killed_match_goes_on_and_loses_and_repeats_nothing() {
    let folder = scratch();
    let (folder, engines) = (folder.path(), ["winner", "slow"]);
    let options = "--games 16 --openings centre.txt --out out";
    let mut runner = start(folder, &engines, options);
    wait_until("three games are played", || results(folder).len() >= 3);
    runner.kill().unwrap();
    runner.wait().unwrap();
    let before = results(folder);
    assert!(before.len() < 16);

    let report = report(folder, &engines, &format!("{options} --concurrency 4"));
    assert_eq!([tally(&report, 0), tally(&report, 1)], [[16, 0, 0, 0], [0, 0, 16, 0]]);
    let after = results(folder);
    assert_eq!(after.len(), 16);
    assert!(before.iter().all(|(name, text)| after[name] == *text));
    assert!((1..=16).all(|number| read(folder, &format!("out/games/{number:05}.sgf")).contains("RE[")));
}

#[test]
fn other_settings_are_refused_by_name() {
    let folder = scratch();
    let options = "--games 2 --openings centre.txt --out out";
    report(folder.path(), &["winner", "plain"], options);
    let before = results(folder.path());
    let error = refusal(folder.path(), &["winner", "plain nodes=9"], &format!("{options} --rule renju"));
    assert!(error.contains("engine 2 nodes was not set and is now 9"), "{error}");
    assert!(error.contains(r#"rule was "freestyle" and is now "renju""#), "{error}");
    fs::write(folder.path().join("centre.txt"), "1,0\n").unwrap();
    assert!(refusal(folder.path(), &["winner", "plain"], options).contains("openings was"));
    assert_eq!(results(folder.path()), before);
}

#[test]
fn a_second_run_on_a_busy_folder_is_refused() {
    let folder = scratch();
    let (engines, options) = (["plain", "hang name=a env.MOCK_LOCKS=life"], "--out out");
    let mut runner = start(folder.path(), &engines, options);
    wait_until("the first game begins", || started_and_living(folder.path()).0 == 2);
    let error = refusal(folder.path(), &engines, options);
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert!(error.contains("another run"), "{error}");
}

#[test]
fn a_damaged_result_is_named_and_can_be_played_again() {
    let folder = scratch();
    let (engines, options) = (["winner", "plain"], "--games 2 --out out");
    report(folder.path(), &engines, options);
    let path = folder.path().join("out/results/00002.json");
    for damage in ["{".to_owned(), read(folder.path(), "out/results/00001.json")] {
        fs::write(&path, damage).unwrap();
        assert!(refusal(folder.path(), &engines, options).contains("00002.json"));
    }
    fs::remove_file(path).unwrap();
    assert_eq!(report(folder.path(), &engines, options)["games"], 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_spoils_nothing() {
    // A limit on the size of files stands in for it. The larger one has room for a record, but not a result.
    for (inner, bytes) in [("games", 0), ("results", 400)] {
        let folder = scratch();
        let (folder, engines, options) = (folder.path(), ["winner", "plain"], "--games 4 --out out");
        report(folder, &engines, &format!("{options} --shard 1/2"));
        let before = results(folder);
        let runner = command(folder, &engines, options);
        let script = format!("trap '' XFSZ; exec prlimit --fsize={bytes} \"$0\" \"$@\"");
        let mut limited = Command::new("sh");
        limited.current_dir(folder).args(["-c", &script]).arg(runner.get_program()).args(runner.get_args());
        let output = limited.output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(error.contains(&format!("cannot write out/{inner}/00003.")) && error.contains("too large"), "{error}");
        assert_eq!(results(folder), before);
        assert_eq!(report(folder, &engines, options)["games"], 4);
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error_before_any_game() {
    let error = refusal(scratch().path(), &["winner", "hang"], "--out centre.txt/out");
    assert!(error.contains("cannot write centre.txt/out"), "{error}");
}

#[test]
fn shards_are_disjoint_and_merge_into_the_whole() {
    let folder = scratch();
    let play = |options: &str| {
        let options = format!("--games 5 --draw-after 12 --openings centre.txt {options}");
        report(folder.path(), &["plain name=a", "winner name=b", "boaster name=c"], &options)
    };
    let whole = play("");
    let parts = [1, 2, 3].map(|part| play(&format!("--shard {part}/3 --out {part}"))["games"].as_u64().unwrap());
    assert_eq!(parts, [5, 5, 5]);
    let merged = report(folder.path(), &[], "--report 1 2 3 2");
    for key in ["name", "wins", "draws", "losses", "pairs", "against", "elo_low", "announced_wins_missed"] {
        assert!((0..3).all(|engine| merged["engines"][engine][key] == whole["engines"][engine][key]), "{key}");
    }
    play("--seed 2 --out other");
    assert!(refusal(folder.path(), &[], "--report 1 other").contains("seed was 1 and is now 2"));
}

#[test]
fn a_folder_of_the_first_format_opens() {
    let report = report(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats"), &[], "--report match-v1");
    assert_eq!([tally(&report, 0), tally(&report, 1)], [[2, 0, 0, 0], [0, 0, 2, 1]]);
}

#[test]
fn no_child_or_grandchild_outlives_the_runner() {
    let cases = [
        ("parent", None),
        ("parent", Some("INT")),
        ("parent", Some("TERM")),
        ("timeout+parent", None),
        ("timeout+parent", Some("INT")),
    ];
    let is_possible = |(engine, signal): &(&str, Option<&str>)| {
        (signal.is_none() || cfg!(unix)) && (*engine == "parent" || cfg!(target_os = "linux"))
    };
    for (engine, signal) in cases.into_iter().filter(is_possible) {
        let folder = scratch();
        let engines = [&format!("{engine} name=a env.MOCK_LOCKS=life"), "plain name=b"];
        let mut runner = start(folder.path(), &engines, "--games 1 --json");
        let living = || started_and_living(folder.path()).1;
        wait_until("the engine and its child run", || started_and_living(folder.path()).0 == 3);
        assert_eq!(living(), 2);
        match signal {
            Some(name) => _ = Command::new("sh").args(["-c", &format!("kill -s {name} {}", runner.id())]).status(),
            None => runner.kill().unwrap(),
        }
        let output = runner.wait_with_output().unwrap();
        wait_until("they are gone", || living() == 0);
        assert_eq!(output.stdout.starts_with(br#"{"games":0,"#), signal.is_some());
    }
}
