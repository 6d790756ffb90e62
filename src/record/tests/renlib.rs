use super::*;

pub(super) fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xFFRenLib\xFF\x03\x00", &[0xFF; 10][..], nodes].concat()
}

/// An empty root; h8; then h9 with a GBK comment and a label, or i9 marked, and its reply with an old comment.
pub(super) const NODES: &[u8] = b"\0\0\x78\0\x68\xC9\0\x01\x08\xD6\xB1\xD6\xB8\0a\0\x69\x10\x79\x60{ld\xE5";

#[test]
fn a_library_keeps_its_tree_comments_and_labels() {
    let record = game(library(NODES));
    assert_eq!((record.rule, record.rule_assumed), (Rule::Renju, false));
    let sgf = write_sgf(&record);
    assert!(sgf.ends_with("\n;B[hh]LB[hg:a]MA[ig]\n(;W[hg]C[直指])\n(;W[ig];B[ih]C[älde]))\n"), "{sgf}");
}

#[test]
fn first_moves_may_be_siblings() {
    let record = game(library(b"\x78\xC0\x01\x40"));
    let firsts: Vec<_> = record.children(Record::ROOT).map(|node| record.move_at(node).unwrap().point).collect();
    assert_eq!(firsts, [Some(cell("h8")), Some(cell("a15"))]);
}

#[test]
fn a_library_cut_anywhere_is_refused_or_noted() {
    for length in 1..NODES.len() {
        let said = read_bytes(&library(&NODES[..length]), Hints::default());
        let said = said.map_or_else(|error| error.to_string(), |reading| reading.notes.concat());
        assert!(said.contains("ends before its tree does") || said.contains("cut short"), "{length}");
    }
    assert_refused(library(b"\x78\0\x68\xC0\x69\0"), "ends before its tree does");
    assert_refused(library(b"\x78\0\x68\xC0\x69\xC0"), "ends before its tree does");
}

#[test]
fn a_saved_position_and_a_library_with_no_header_are_read() {
    assert_eq!(pos(samples::sample("saved-position.lib")), "h8g7i7");
    let with_subtree = game(library(b"\x78\0\x68\x80\x69\x80\x01\xC0\x02\x40"));
    assert_eq!((write_pos(&with_subtree).unwrap().as_str(), with_subtree.node_count()), ("h8h9i9a15", 6));
    assert_eq!(pos(b"\x78\0\x68\0\x69\x40"), "h8h9i9");
    assert_eq!(game(&NODES[2..]), game(library(NODES)));
}

#[test]
fn a_label_on_a_cell_takes_no_turn() {
    assert!(
        write_sgf(&game(samples::sample("label-on-a-cell.lib"))).ends_with("RU[renju]\n;B[hh]LB[jj:ok];W[gi];B[ii])\n")
    );
}

#[test]
fn a_move_on_an_occupied_cell_costs_its_branch() {
    let bytes = library(b"\x78\0\x78\x80\x01\xC0\x02\x40\x68\0\x69\x40");
    assert_eq!((pos(&bytes).as_str(), game(&bytes).node_count()), ("h8h9i9", 4));
    assert_noted(bytes, "offset 22: h8 is occupied: that move and all that follow it are left out");
}

#[test]
fn bad_nodes_are_refused_with_their_offset() {
    assert_refused(library(b"\x70\x40"), "offset 20: 0x70 is not a cell");
    assert_refused(library(b"\x78\x40\x68\x40"), "offset 22: more bytes follow");
}
