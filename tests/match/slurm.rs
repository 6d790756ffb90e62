//! `scripts/slurm-array`, with an `sbatch` that only notes what it is asked.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

use crate::scratch;

/// Each job's `--array` options, and the script's remarks.
fn submit(options: &str) -> (Vec<String>, String) {
    let folder = scratch();
    let sbatch = folder.path().join("sbatch");
    fs::write(&sbatch, "#!/bin/sh\necho \"$@\" >>jobs\necho 7\n").unwrap();
    fs::set_permissions(&sbatch, fs::Permissions::from_mode(0o755)).unwrap();
    let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm-array"))
        .args(format!("8 {options} --time=5 -- true match --out out").split_whitespace())
        .env("PATH", format!("{}:{}", folder.path().display(), env::var("PATH").unwrap()))
        .current_dir(folder.path())
        .output()
        .unwrap();
    let jobs = fs::read_to_string(folder.path().join("jobs")).unwrap_or_default();
    let arrays = |job: &str| job.split(' ').filter(|word| word.starts_with("--a") || word.starts_with("-a")).collect();
    (jobs.lines().map(arrays).collect(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_users_array_goes_to_the_shards_and_not_to_the_report() {
    assert_eq!(submit("").0, ["--array=1-8", ""]);
    for options in ["--array=1-8%2", "--array 1-8%2", "-a 1-8%2", "-a1-8%2"] {
        assert_eq!(submit(options).0, ["--array=1-8%2", ""], "{options}");
    }
    assert_eq!(submit("--array=3,4-8:2").0, ["--array=3,4-8:2", ""]);
}

#[test]
fn a_task_that_is_no_shard_is_refused() {
    for options in ["--array=0-7", "--array=1-9%2", "--array=2,9"] {
        let (jobs, remarks) = submit(options);
        assert!(jobs.is_empty() && remarks.contains("must be from 1 to 8"), "{options}: {remarks}");
    }
}
