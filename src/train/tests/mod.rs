//! Self-play and training as whole runs, and the stored samples.

mod gradients;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;

use super::game::{Game, Origin};
use super::games_file::scan;
use super::*;
use crate::eval::Weights;
use crate::eval::network_file::NetworkFile;
use crate::game::{Rule, Size};
use crate::native::read_network;

const GAMES_V1: &[u8] = include_bytes!("../../../tests/formats/selfplay-v1.games");
const GAMES_V2: &[u8] = include_bytes!("../../../tests/formats/selfplay-v2.games");

fn selfplay(folder: &Path, games: u64) -> SelfPlay {
    let (rule, size, shard) = (Rule::Freestyle, Size::new(9, 9).unwrap(), Default::default());
    SelfPlay { rule, size, games, nodes: 40, seed: 3, shard, weights: None, folder: folder.into() }
}

/// The sound games, and the number of other bytes.
fn games_in(bytes: &[u8]) -> (Vec<Game>, u64) {
    let mut games = Vec::new();
    let damage = scan(bytes, |_, framed| games.push(framed.game)).unwrap();
    games.sort_by_key(|game| game.number);
    (games, damage.bytes)
}

fn play(run: &SelfPlay) -> Vec<Game> {
    run.run(&ProgressBar::hidden(), |_| {}).unwrap();
    let (games, damaged) = games_in(&fs::read(run.file()).unwrap());
    assert_eq!(damaged, 0);
    games
}

fn training(games: &Path, out: PathBuf) -> Training {
    let (data, checkpoint_interval) = (vec![games.into()], Duration::ZERO);
    Training { data, start: None, out, epochs: 3, rate: 0.01, seed: 1, checkpoint_interval }
}

/// The held-out policy loss at the start and after each epoch. The run is killed at the end of `last_epoch`.
fn train(training: &Training, last_epoch: Option<f64>) -> Result<Vec<f64>, String> {
    let mut losses = Vec::new();
    let result = training.run(&ProgressBar::hidden(), |event| {
        if let Event::Began(measurement) | Event::Epoch(measurement) = event {
            losses.push(measurement.held_out.policy);
            anyhow::ensure!(Some(measurement.epochs) != last_epoch, "killed");
        }
        Ok(())
    });
    result.map(|()| losses).map_err(|error| format!("{error:#}"))
}

#[test]
fn shards_and_a_run_that_was_cut_off_give_the_same_games_as_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let whole = play(&selfplay(folder.path(), 6));
    assert_eq!(whole.len(), 6);
    let shard = |shard: &str| play(&SelfPlay { shard: shard.parse().unwrap(), ..selfplay(folder.path(), 6) });
    let mut parts = [shard("1/2"), shard("2/2")].concat();
    parts.sort_by_key(|game| game.number);
    assert_eq!(parts, whole);

    let file = selfplay(folder.path(), 6).file();
    let bytes = fs::read(&file).unwrap();
    for (kept, zeros) in [(bytes.len() - 7, 0), (bytes.len() / 2, 5_000), (5, 0), (0, 5_000)] {
        fs::write(&file, [&bytes[..kept], &vec![0; zeros]].concat()).unwrap();
        assert_eq!(play(&selfplay(folder.path(), 6)), whole, "{kept} bytes and {zeros} zeros");
    }
}

#[test]
fn a_dead_game_ends_early_but_not_before_80_stones() {
    let folder = tempfile::tempdir().unwrap();
    let games = play(&SelfPlay { rule: Rule::Caro, size: Size::default(), nodes: 300, ..selfplay(folder.path(), 12) });
    let draws = games.iter().flat_map(|game| &game.variations).filter(|variation| variation.is_drawn());
    let shortest = draws.map(|variation| variation.opening.len() + variation.steps.len()).min().unwrap();
    assert!((80..160).contains(&shortest), "{shortest}");
}

#[test]
fn a_file_is_not_resumed_with_another_budget_or_network() {
    let folder = tempfile::tempdir().unwrap();
    let run = || selfplay(folder.path(), 4);
    play(&SelfPlay { games: 2, ..run() });
    let bytes = fs::read(run().file()).unwrap();
    for other in [SelfPlay { nodes: 41, ..run() }, SelfPlay { weights: Some(Weights::Patterns), ..run() }] {
        let error = other.run(&ProgressBar::hidden(), |_| {}).err().unwrap();
        assert!(format!("{error:#}").contains("played with --nodes 40"), "{error:#}");
        assert_eq!(fs::read(run().file()).unwrap(), bytes);
    }
}

#[test]
fn stored_games_open_and_a_damaged_byte_costs_one_game() {
    let origin = Origin { network: 0x466b_fccd, nodes: 100 };
    for (bytes, origin) in [(GAMES_V1, None), (GAMES_V2, Some(origin))] {
        let (games, damaged) = games_in(bytes);
        assert_eq!((games.len(), games[0].rule, games[0].origin, damaged), (3, Rule::Renju, origin, 0));
        for place in (16..bytes.len()).step_by(bytes.len() / 300 + 1) {
            let mut broken = bytes.to_vec();
            broken[place] ^= 0x10;
            let (left, damaged) = games_in(&broken);
            assert!(left.len() == 2 && left.iter().all(|game| games.contains(game)) && damaged > 0, "{place}");
        }
    }
    let written = games_in(GAMES_V2).0.iter().flat_map(|game| games_file::frame(&game.to_bytes())).collect::<Vec<_>>();
    assert_eq!(written, GAMES_V2[16..]);
}

#[test]
fn a_file_of_version_1_takes_more_games_and_keeps_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let old = games_in(GAMES_V1).0;
    let run = SelfPlay { rule: old[0].rule, size: old[0].size, ..selfplay(folder.path(), 4) };
    fs::write(run.file(), GAMES_V1).unwrap();
    let games = play(&run);
    assert_eq!((games.len(), &games[..3]), (4, &old[..]));
}

#[test]
fn training_lowers_the_loss_and_resumes_to_the_same_network() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.games"), include_bytes!("../../../tests/formats/checkpoint.games")).unwrap();
    fs::write(folder.path().join("2.games"), GAMES_V2).unwrap();
    let [whole, resumed] = ["whole.net", "resumed.net"].map(|name| training(folder.path(), folder.path().join(name)));
    let losses = train(&whole, None).unwrap();
    assert!(losses[3] < losses[0], "{losses:?}");
    assert_eq!(train(&resumed, Some(1.0)), Err("killed".into()));
    let other = Training { seed: 2, ..training(folder.path(), resumed.out.clone()) };
    assert!(train(&other, None).unwrap_err().contains("other games or settings"));
    assert_eq!(train(&resumed, None).unwrap(), losses[1..]);
    assert!(read_network(&whole.out).unwrap() == read_network(&resumed.out).unwrap());
    let log = |run: &Training| fs::read_to_string(run.out.with_added_extension("jsonl")).unwrap().lines().count();
    assert_eq!(log(&whole), log(&resumed));
}

#[test]
fn games_are_never_replaced_by_a_network() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["kept.games", "renamed.net"] {
        let file = folder.path().join(name);
        fs::write(&file, GAMES_V2).unwrap();
        assert!(train(&training(&file, file.clone()), None).unwrap_err().contains("for self-play games"));
        assert_eq!(fs::read(file).unwrap(), GAMES_V2);
    }
}

/// Each sample is the first of two epochs on the games beside it.
#[test]
fn a_stored_checkpoint_goes_on_from_its_epoch() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    for version in 1..=4 {
        let folder = tempfile::tempdir().unwrap();
        let run = Training { epochs: 2, ..training(&samples.join("checkpoint.games"), folder.path().join("a.net")) };
        let packed = fs::File::open(samples.join(format!("checkpoint-v{version}.gz"))).unwrap();
        let mut unpacked = fs::File::create(run.out.with_added_extension("checkpoint")).unwrap();
        std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut unpacked).unwrap();
        drop(unpacked);
        assert_eq!(train(&run, None).unwrap().len(), 2, "one epoch is left");
        assert!(read_network(&run.out).unwrap() != NetworkFile::built_in(Rule::Freestyle));
    }
}

#[test]
fn a_checkpoint_of_any_size_is_read_back() {
    let (folder, weights) = (tempfile::tempdir().unwrap(), 6 << 20);
    let (path, adam) = (folder.path().join("large"), adam::Adam::new(vec![0.25; weights], &[]));
    fs::write(&path, checkpoint::to_bytes(&adam, 7)).unwrap();
    assert!(fs::metadata(&path).unwrap().len() > 64 << 20);
    let lengths = checkpoint::Lengths { weights: [0, 0, 0, weights], bases: 0 };
    assert!(checkpoint::read(&path, 7, lengths).unwrap().unwrap().adam == adam);
}
