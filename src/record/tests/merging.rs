use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::game::Symmetry;

/// The moves of the merged tree, and the notes.
fn merged(games: &str, mirrors: Mirrors) -> (String, Vec<String>) {
    let mut merger = Merger::new(Size::default(), Rule::Freestyle, mirrors);
    read(games).records.iter().for_each(|record| merger.add_game(record).unwrap());
    let (tree, notes) = merger.finish();
    (write_sgf(&tree).replace('\n', "").split_once("SZ[15]").unwrap().1.to_owned(), notes)
}

#[test]
fn mirror_images_share_a_line() {
    let games = "h8h9i9a1\nh8g8g9o1 1-0\nh8i9";
    assert_eq!(merged(games, Mirrors::Together).0, ";B[hh](;W[hg];B[ig];W[ao]C[1-0])(;W[ig]))");
    assert!(merged(games, Mirrors::Apart).0.contains("(;W[gh];B[gg];W[oo]C[1-0])"));
}

#[test]
fn a_position_that_is_its_own_image_joins_its_twin_moves() {
    assert_eq!(merged("g8h9i8h7g9\ng8h9i8h7i7", Mirrors::Together).0, ";B[gh];W[hg];B[ih];W[hi];B[gg])");
}

#[test]
fn labels_turn_with_their_line_and_nothing_is_doubled() {
    let (tree, notes) = merged("(;B[hh]C[x]LB[hg:a];W[hg])(;B[hh]C[x]LB[gh:b];W[gh]TR[fh];C[y])", Mirrors::Together);
    assert_eq!(tree, ";B[hh]C[x]LB[hg:a];W[hg]C[y]TR[hf])");
    assert_eq!(notes, ["1 labels are left out, since their cell has another"]);
}

#[test]
fn any_game_merges_with_each_of_its_images_into_one_line() {
    let (mut rng, size) = (ChaCha8Rng::seed_from_u64(3), Size::square(5).unwrap());
    for _ in 0..50 {
        let count = rng.random_range(1..9);
        let moves = size.points().choose_multiple(&mut rng, count);
        let mut merger = Merger::new(size, Rule::Freestyle, Mirrors::Together);
        for symmetry in Symmetry::of(size) {
            let image: Vec<_> = moves.iter().map(|&point| symmetry.apply(point, size)).collect();
            let hints = Hints { size: Some(size), ..Hints::default() };
            merger.add(&read_pasted(&move_names(&image, size), hints).unwrap().records[0]).unwrap();
        }
        assert_eq!(merger.finish().0.node_count(), count + 1);
    }
}
