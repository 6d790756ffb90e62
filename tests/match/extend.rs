//! More games, or another opponent, in a folder that holds a match.

use std::path::Path;

use crate::{read, refusal, report, scratch, tally};

const ENGINES: [&str; 4] = ["plain name=a", "winner name=b", "boaster name=c", "plain name=d"];
const OPTIONS: &str = "--draw-after 16 --pause-ms 0";

#[test]
fn an_extended_match_keeps_its_games_and_ends_as_the_whole_would() {
    for kind in ["", "--gauntlet"] {
        let folder = scratch();
        let play = |engines: usize, options: &str| {
            report(folder.path(), &ENGINES[..engines], &format!("{OPTIONS} {kind} {options}"))
        };
        let mut kept = Vec::new();
        for (engines, games) in [(2, 1), (2, 3), (3, 3), (3, 4), (4, 5)] {
            let played = play(engines, &format!("--games {games} --out out"))["games"].as_u64().unwrap();
            let results: Vec<_> =
                (1..=played).map(|number| read(folder.path(), &format!("out/results/{number:05}.json"))).collect();
            assert!(results.starts_with(&kept) && results.len() > kept.len());
            kept = results;
        }
        let (extended, whole) = (report(folder.path(), &[], "--report out"), play(4, "--games 5"));
        for key in ["name", "wins", "draws", "losses", "pairs", "against"] {
            assert!((0..4).all(|engine| extended["engines"][engine][key] == whole["engines"][engine][key]), "{key}");
        }
    }
}

#[test]
fn a_match_cannot_shrink_or_change_its_order() {
    let folder = scratch();
    let options = |games: u32| format!("{OPTIONS} --games {games} --out out");
    report(folder.path(), &ENGINES[..3], &options(2));
    assert!(refusal(folder.path(), &ENGINES[..3], &options(1)).contains("games was 2 and is now 1"));
    assert!(refusal(folder.path(), &ENGINES[..2], &options(2)).contains("engine 3 name was \"c\""));
    let inserted = [ENGINES[0], ENGINES[3], ENGINES[1], ENGINES[2]];
    assert!(refusal(folder.path(), &inserted, &options(2)).contains("engine 2 name was \"b\""));
}

#[test]
fn shards_merge_only_if_they_number_their_games_alike() {
    let folder = scratch();
    let play = |engines: usize, options: &str| {
        report(folder.path(), &ENGINES[..engines], &format!("{OPTIONS} --games 4 {options}"))
    };
    play(2, "--shard 1/2 --out first");
    play(2, "--shard 2/2 --out second");
    play(3, "--shard 2/2 --out second");
    assert_eq!(report(folder.path(), &[], "--report first second")["games"], 8);
    play(3, "--shard 1/2 --out first");
    assert_eq!(report(folder.path(), &[], "--report first second")["games"], 12);
    play(3, "--shard 1/2 --out at-once");
    assert!(refusal(folder.path(), &[], "--report second at-once").contains("extended in other steps"));
}

#[test]
fn a_folder_of_the_second_format_opens() {
    let report = report(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats"), &[], "--report match-v2");
    assert_eq!([0, 1, 2].map(|engine| tally(&report, engine)[0] + tally(&report, engine)[2]), [2, 2, 2]);
}
