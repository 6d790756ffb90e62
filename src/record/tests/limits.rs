use super::renlib::library;
use super::*;
use crate::record::builder::{MAX_GAMES, MAX_NODES, MAX_VALUES};
use crate::record::reading::MAX_FILE_BYTES;

#[test]
fn a_line_of_850_000_nested_nodes_needs_no_stack() {
    let text = format!("(;{}{})", "(;B[](;W[])".repeat(425_000), ")".repeat(425_000));
    let record = game(text);
    assert_eq!(record.node_count(), 850_001);
    assert_eq!(game(write_sgf(&record)), record);
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    assert_refused(library(&[0x78, 0xC0].repeat(MAX_NODES + 1)), "more than 4000000 nodes");
    assert_refused("(;)".repeat(MAX_GAMES + 1), "more than 200000 games");
    assert_refused(format!("(;AB{})", "[aa:oo]".repeat(MAX_VALUES / 200)), "more than 2000000 set-up stones");
    assert_refused(format!("(;C[{}])", "a".repeat(2 << 20)), "longer than 1 MiB");
    assert_refused("h8 ".repeat(30_000), "line 1: longer than 64 KiB");
    assert_refused("8,8\n".repeat(2000), "line 1026: more moves than the largest board has cells");
    let endless = load(std::io::repeat(b' '));
    assert_eq!(
        endless.unwrap_err().to_string(),
        format!("larger than {} MiB, the limit for one file", MAX_FILE_BYTES >> 20)
    );
}
