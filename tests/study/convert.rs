use std::fs;

use crate::{fivefold, printed, refusal, texts};

#[test]
fn a_bad_file_does_not_stop_the_batch() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.psq", "(;B[hh];W[ig])"), ("b.sgf", "h8\nh9\nh8\n"), ("c", "1. j10 2. a1")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = fivefold("convert a.psq b.sgf gone.lib c --to pos").current_dir(&folder).output().unwrap();
    let (status, out, errors) = texts(output);
    assert_eq!((status, out.as_str()), (Some(1), "h8i9\nj10a1\n"));
    for part in ["b.sgf: line 3: move 3: h8 is occupied", "gone.lib: ", "2 of 4 files", "freestyle assumed"] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn a_pasted_game_comes_back_from_each_format() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["pos", "psq", "sgf", "sav"] {
        fs::write(folder.path().join("game"), printed(&format!("convert 1.H8,2.I9,3.a15 --to {format}"))).unwrap();
        let (_, moves, _) = texts(fivefold("convert game --to pos").current_dir(&folder).output().unwrap());
        assert_eq!(moves, "h8i9a15\n", "{format}");
    }
}

#[test]
fn a_game_that_a_format_cannot_hold_is_refused() {
    assert!(refusal("convert h8,pass,i9 --to psq").contains("pass"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = fivefold("convert h8i9 --to sgf").stdout(writer.try_clone().unwrap()).stderr(writer).status();
    assert_eq!(status.unwrap().code(), Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::File::create("/dev/full").unwrap();
    let (status, _, errors) = texts(fivefold("convert h8i9 --to sgf").stdout(full).output().unwrap());
    assert!(status == Some(1) && errors.contains("standard output: No space left"), "{errors}");
}

#[test]
fn a_closed_pipe_hides_no_read_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let (status, _, errors) = texts(fivefold("convert h8i9 gone.sgf --to sgf").stdout(writer).output().unwrap());
    assert!(status == Some(1) && errors.contains("gone.sgf"), "{errors}");
}

#[test]
fn arguments_of_one_move_each_are_one_game() {
    for moves in ["h8 h9 i9", "1. h8 2、h9 3- i9 1/2-1/2", "花月", "https://www.gomocalc.com/#/h8h9i9"] {
        assert_eq!(printed(&format!("convert {moves} --to pos")), "h8h9i9\n", "{moves}");
    }
    assert_eq!(printed("convert h8h9 h8i9 --to pos"), "h8h9\nh8i9\n");
}

#[test]
fn games_are_picked_merged_and_written_as_a_library() {
    let folder = tempfile::tempdir().unwrap();
    let games = "(;PB[Ann]DT[2019];B[hh];W[hg]C[直指])(;PB[Bo];B[hh];W[ig])(;PW[Ann]RE[W+];B[hh];W[gh];B[aa])";
    fs::write(folder.path().join("games"), games).unwrap();
    let run = |arguments: &str| fivefold(arguments).current_dir(&folder).output().unwrap();
    for (flags, moves) in [
        ("--player ann", "h8h9\nh8g8a15\n"),
        ("--player ann --game 2 --after 2", "h8g8\n"),
        ("--year 2010-2019", "h8h9\n"),
        ("--result white --with-position h8h7", "h8g8a15\n"),
        ("--game-rule renju", ""),
        ("--merge", "h8h9a15\n"),
    ] {
        assert_eq!(texts(run(&format!("convert games --to pos {flags}"))).1, moves, "{flags}");
    }
    assert!(texts(run("analyze games --player bo --depth 1")).1.contains("black to move"));
    assert!(texts(run("convert games --to sav")).2.contains("there are 3: choose one with --game"));
    fs::write(folder.path().join("all"), run("convert games --to lib --code-page cp950").stdout).unwrap();
    let (_, sgf, _) = texts(run("convert all --to sgf --encoding big5"));
    assert!(sgf.contains("(;W[hg]C[直指\nAnn - ?, 2019])") && sgf.contains("(;W[gh];B[aa]C[? - Ann, 0-1])"), "{sgf}");
}
