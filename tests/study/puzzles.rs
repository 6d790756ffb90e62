use std::fs;

use crate::{folder_of, json_lines, run_in};

/// In the first, Black plays the one winning move, k8. In the second, a mirror image but for one stone, Black misses it.
const GAMES: &str = "h8 g8 i8 c3 j8 c4 k9 a15 k10 c5 k8\nh8 g8 i8 c13 j8 c12 k7 a2 k6 c11 o1 c10\n";

#[test]
fn puzzles_are_accepted_by_verify_and_by_solve() {
    let folder = folder_of(&[("games", GAMES)]);
    let proofs = run_in(&folder, "puzzles games --nodes 1000").1;
    fs::write(folder.path().join("proofs"), &proofs).unwrap();
    let (status, findings, _) = run_in(&folder, "verify proofs");
    assert!(status == Some(0) && findings.contains("black wins with k8"), "{findings}");
    assert!(
        proofs.lines().next().unwrap().contains("C[Black to win in 3 moves (beginner). The game went on with o1.]"),
        "{proofs}"
    );

    let lines = run_in(&folder, "puzzles games --nodes 1000 --json --missed").1;
    assert!(json_lines(&lines).iter().all(|puzzle| puzzle["missed"].is_string()), "{lines}");
    fs::write(folder.path().join("lines"), &lines).unwrap();
    assert_eq!(json_lines(&run_in(&folder, "solve --file lines --json").1)[0]["result"], "win");
}

#[test]
fn a_puzzle_needs_no_kind() {
    let folder = folder_of(&[("line", r#"{"rule": 0, "black": "h8 i8 h9 i9", "white": "a1", "to_move": "black"}"#)]);
    for (kind, result) in [("--kind vcf", "none"), ("", "win")] {
        assert_eq!(json_lines(&run_in(&folder, &format!("solve --file line --json {kind}")).1)[0]["result"], result);
    }
}
