use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::entry::Proven;
use super::key::Images;
use super::*;
use crate::engine::{Engine, Limits, Line, Report, Stop};
use crate::eval::Score;
use crate::game::testing::{cell, played};
use crate::game::{Point, Position, Rule, Size, Symmetry};
use crate::record::{self, CodePage, Format, Hints};

fn renju(moves: &str) -> Position {
    played(Rule::Renju, moves)
}

fn random_position(random: &mut ChaCha8Rng, size: Size, rule: Rule) -> Position {
    let mut position = Position::new(size, rule);
    for _ in 0..random.random_range(0..9) {
        position.play(position.free_points().choose(random).unwrap()).unwrap();
    }
    position
}

fn mirrored(position: &Position, symmetry: Symmetry) -> Position {
    let mut image = Position::new(position.size(), position.rule());
    position.stones().iter().for_each(|&(point, _)| image.play(symmetry.apply(point, position.size())).unwrap());
    image
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(point).unwrap();
    next
}

fn proven(book: &Book, position: &Position) -> Option<Proven> {
    book.entry(position).unwrap()?.proven()
}

fn prove(book: &mut Book, position: &Position, result: Proven) {
    book.edit(position, |entry| entry.take_value(&BookEntry::of_proof(result))).unwrap();
    book.back_up(position).unwrap();
}

fn report(depth: u32, lines: &[(&str, Score)]) -> Report {
    let lines = lines.iter().map(|&(name, score)| Line::new(vec![cell(name)], score)).collect();
    Report { lines, depth, nodes: 1, elapsed: Default::default() }
}

fn teach(book: &mut Book, position: &Position, report: &Report) {
    let advice = book.advise(position, &Limits::default().lines(report.lines.len())).unwrap();
    book.transact(|book| book.learn(position, &advice, report)).unwrap();
}

fn search(book: &mut Book, position: &Position, limits: &Limits) -> Report {
    let advice = book.advise(position, limits).unwrap();
    let report = Engine::new().search(position, &advice.limits, &Stop::new(), |_| {}).unwrap();
    book.transact(|book| book.learn(position, &advice, &report)).unwrap();
    report
}

fn db_of(book: &Book) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write_db(&mut bytes).unwrap();
    bytes
}

fn import_records(book: &mut Book, bytes: &[u8]) -> Imported {
    let hints = Hints { rule: Some(Rule::Renju), ..Hints::default() };
    book.import(&mut |_| {}, |import| import.records(bytes, hints, usize::MAX)).unwrap().0
}

/// Three positions with a value, a label, a comment and a proof, written out from the format's description.
const PLAIN_DB: &[u8] = b"\x04\0\0\0\
    \x03\0\0\0\0\x14\0\0\0\0\0\0charset=\"UTF-8\"\
    \x05\0\x02\x0F\x0F\x07\x07\x05\0\xFF\0\0\0\0\
    \x07\0\x02\x0F\x0F\x07\x07\x06\x06\x1A\0\xFF\x88\xFF\x53\0@BTXT@96A\x08one\ntwo \"q\"\
    \x09\0\x02\x0F\x0F\x05\x06\x07\x07\x08\x06\x05\0\x77\xD7\x8A\x33\0";

#[test]
fn mirror_images_share_a_key_and_neighbours_keys_match_their_own() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for size in ["5", "6", "7x5", "32"].map(|text| text.parse::<Size>().unwrap()) {
        for rule in Rule::ALL.into_iter().cycle().take(40) {
            let position = random_position(&mut random, size, rule);
            let (key, point) = (BookKey::of(&position).unwrap(), position.free_points().choose(&mut random).unwrap());
            assert!(Symmetry::of(size).all(|turn| BookKey::of(&mirrored(&position, turn)).unwrap() == key));
            assert!(key.is_canonical() && BookKey::of(&key.position().unwrap()).unwrap() == key);
            let child = after(&position, point);
            assert_eq!(Images::of(&position).unwrap().key_after(point), BookKey::of(&child).unwrap());
            assert_eq!(Images::of(&child).unwrap().key_before(point), key);
        }
    }
    assert_eq!(BookKey::of(&renju("h8 a1 i9 b1")), BookKey::of(&renju("i9 b1 h8 a1")));
    assert_ne!(BookKey::of(&renju("h8 h9")), BookKey::of(&played(Rule::Standard, "h8 h9")));
}

#[test]
fn a_label_shows_on_every_mirror_cell_in_every_orientation() {
    let (mut book, position) = (Book::in_memory(), renju("h8 h9"));
    book.set_label(&position, cell("j10"), "good one").unwrap();
    for turn in Symmetry::all() {
        let moves = book.moves(&mirrored(&position, turn)).unwrap();
        let mut cells: Vec<_> = moves.iter().map(|known| turn.inverse().apply(known.point, position.size())).collect();
        cells.sort();
        assert_eq!(cells, [cell("f10"), cell("j10")]);
        assert!(moves.iter().all(|known| known.label.as_deref() == Some("good_one")));
    }
    book.set_label(&position, cell("f10"), "").unwrap();
    assert!(book.moves(&position).unwrap().iter().all(|known| known.label.is_none()));
}

#[test]
fn a_search_replaces_neither_a_proof_nor_a_deeper_value_nor_a_persons_words() {
    let (mut book, position) = (Book::in_memory(), renju("h8 h9"));
    let child = renju("h8 h9 h10");
    book.set_comment(&child, "mine").unwrap();
    book.edit(&child, |entry| entry.set_mark(Tag(b'?' as i8))).unwrap();
    let steps = [
        (10, Score::estimate(50), Score::estimate(50)),
        (9, Score::estimate(70), Score::estimate(50)),
        (12, Score::estimate(-20), Score::estimate(-20)),
        (3, Score::win_in(9), Score::win_in(9)),
        (40, Score::estimate(10), Score::win_in(9)),
        (40, Score::win_in(11), Score::win_in(9)),
        (2, Score::win_in(7), Score::win_in(7)),
    ];
    for (depth, found, kept) in steps {
        teach(&mut book, &position, &report(depth, &[("h10", found)]));
        assert_eq!(book.moves(&position).unwrap()[0].score(), Some(kept));
    }
    let entry = book.entry(&child).unwrap().unwrap();
    assert_eq!((entry.comment.as_str(), entry.tag.mark()), ("mine", Some('?')));
}

#[test]
fn a_win_backs_up_by_every_order_of_moves_but_not_through_a_foul() {
    let mut book = Book::in_memory();
    let parents = [renju("h8 a1 i8 a3"), renju("h8 a1 j8 a3")];
    parents.iter().for_each(|parent| book.add_path(parent).unwrap());
    prove(&mut book, &renju("h8 a1 i8 a3 j8"), Proven::Loss(Some(8)));
    assert!(parents.iter().all(|parent| proven(&book, parent) == Some(Proven::Win(Some(9)))));
    assert_eq!(proven(&book, &renju("h8 a1 i8")), None);

    let before_foul = renju("f8 a1 g8 a3 h6 a5 h7 a7");
    book.add_path(&before_foul).unwrap();
    prove(&mut book, &after(&before_foul, cell("h8")), Proven::Loss(Some(4)));
    assert_eq!(proven(&book, &before_foul), None);
}

#[test]
fn a_loss_needs_every_defence() {
    let (mut book, position) = (Book::in_memory(), renju("h8 a1 c3"));
    book.add_path(&position).unwrap();
    let replies: Vec<_> = position.free_points().filter(|&point| point != cell("h9") && point != cell("i8")).collect();
    replies.iter().for_each(|&point| prove(&mut book, &after(&position, point), Proven::Win(Some(5))));
    assert_eq!(proven(&book, &position), None);
    prove(&mut book, &after(&position, cell("h9")), Proven::Win(Some(11)));
    assert_eq!(proven(&book, &position), Some(Proven::Loss(Some(12))));
    assert_eq!(proven(&book, &renju("h8 a1")), Some(Proven::Win(Some(13))));

    // Against a four, every move but the block is covered by the five.
    let four = renju("h8 g8 i8 a1 j8 a3 k8");
    book.add_path(&four).unwrap();
    prove(&mut book, &after(&four, cell("l8")), Proven::Win(None));
    assert_eq!(proven(&book, &four), Some(Proven::Loss(None)));
}

#[test]
fn a_search_with_moves_left_out_proves_no_loss() {
    let (mut book, position) = (Book::in_memory(), renju("h8 a1 i8 a3 j8"));
    let limits = Limits::default().depth(3).lines(1).exclude([cell("g8"), cell("k8")]);
    assert!(search(&mut book, &position, &limits).lines[0].as_score().is_loss());
    assert_eq!(proven(&book, &position), None);
}

#[test]
fn nothing_is_learnt_past_a_five() {
    let (mut book, position) = (Book::in_memory(), renju("g8 h1 h8 h15 i8 h2 f8 h14 j8"));
    search(&mut book, &position, &Limits::default().depth(2).lines(1));
    assert_eq!(book.entry(&position).unwrap(), None);
}

#[test]
fn a_move_left_out_is_covered_by_its_mirror_twin() {
    let (book, position) = (Book::in_memory(), renju("h8 h9"));
    let is_partial = |cells: &[&str]| {
        book.advise(&position, &Limits::default().exclude(cells.iter().map(|name| cell(name)))).unwrap().is_partial
    };
    assert_eq!([is_partial(&["g7"]), is_partial(&["g7", "i7"]), is_partial(&["h7"])], [false, true, true]);
}

#[test]
fn advice_follows_marks_proofs_and_deeper_values() {
    let (mut book, position) = (Book::in_memory(), renju("h8 h9 j10"));
    teach(&mut book, &position, &report(20, &[("g7", Score::estimate(30)), ("a1", Score::loss_in(8))]));
    book.edit(&after(&position, cell("b2")), |entry| entry.set_mark(Tag::AVOID)).unwrap();
    let advice = book.advise(&position, &Limits::default()).unwrap();
    assert_eq!((advice.limits.excluded.clone(), advice.move_at_once()), (vec![cell("b2"), cell("a1")], None));
    for (depth, best, source) in [(8, "g7", Some(20)), (25, "i9", None)] {
        let combined = advice.combine(&report(depth, &[("i9", Score::estimate(10))]));
        assert_eq!((combined.report.best_move(), combined.book_depths[0]), (cell(best), source));
    }
    prove(&mut book, &after(&position, cell("c3")), Proven::Loss(Some(6)));
    let at_once = |book: &Book, limits| {
        book.advise(&position, &limits).unwrap().move_at_once().map(|known| known.report.best_move())
    };
    assert_eq!(
        (at_once(&book, Limits::default()), at_once(&book, Limits::default().lines(1))),
        (Some(cell("c3")), None)
    );
    book.edit(&after(&position, cell("d4")), |entry| entry.set_mark(Tag::PLAY)).unwrap();
    assert_eq!(at_once(&book, Limits::default()), Some(cell("d4")));
}

#[test]
fn a_db_is_read_as_its_description_says_and_written_back_the_same() {
    let book = Book::from_db(PLAIN_DB).unwrap();
    let position = renju("h8 g7");
    let entry = book.entry(&position).unwrap().unwrap();
    assert_eq!(
        (entry.value, entry.depth, entry.bound, &entry.comment[..]),
        (-120, 20, ValueBound::Exact, "one\ntwo \"q\"")
    );
    let known = book.moves(&position).unwrap().into_iter().find(|known| known.point == cell("j7")).unwrap();
    assert_eq!((known.after.unwrap().caption(), known.label), ("w8".into(), Some("A".into())));

    let mut unpacked = Vec::new();
    std::io::Read::read_to_end(&mut lz4_flex::frame::FrameDecoder::new(&db_of(&book)[..]), &mut unpacked).unwrap();
    assert_eq!(unpacked, PLAIN_DB);
}

#[test]
fn a_cut_or_corrupt_db_is_refused_and_changes_nothing() {
    let packed = db_of(&Book::from_db(PLAIN_DB).unwrap());
    let cuts = [PLAIN_DB, &packed].into_iter().flat_map(|file| (0..file.len()).map(|length| file[..length].to_vec()));
    let flips = (0..packed.len()).map(|index| [&packed[..index], &[!packed[index]], &packed[index + 1..]].concat());
    for bytes in cuts.chain(flips).chain([[PLAIN_DB, b"\0"].concat()]) {
        let mut book = Book::in_memory();
        let outcome = book.import(&mut |_| {}, |import| import.db(&bytes));
        assert!(
            matches!(outcome, Err(BookError::BadDatabase(_))) && book.is_empty().unwrap(),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn an_old_db_may_be_unsorted_and_in_a_code_page() {
    let (comment, _, _) = encoding_rs::GBK.encode("黑棋必胜，白棋没有防守的办法");
    let record = [b"\xFF\0\0\0\0@BTXT@11B\x08", &comment[..], b"\0"].concat();
    let file =
        [b"\x01\0\0\0\x07\0\x02\x0F\x0F\x07\x07\x0D\x0E", &(record.len() as u16).to_le_bytes()[..], &record].concat();
    let (book, position) = (Book::from_db(&file).unwrap(), renju("h8 n1"));
    assert_eq!(book.entry(&position).unwrap().unwrap().comment, "黑棋必胜，白棋没有防守的办法");
    assert_eq!(book.moves(&position).unwrap()[0].point, cell("b14"));
}

#[test]
fn games_are_counted_once_however_they_come() {
    let games =
        b"(;GM[4]SZ[15]RE[B+];B[hh];W[hg];B[ig])(;GM[4]SZ[15]RE[W+];B[hh];W[gh])(;GM[4]SZ[15]RE[0];B[hh];W[ig])";
    let (mut book, mut other) = (Book::in_memory(), Book::in_memory());
    assert_eq!(import_records(&mut book, games).games, 3);
    assert_eq!(import_records(&mut book, games).repeated_games, 3);
    import_records(&mut other, games);
    import_records(&mut other, b"(;GM[4]SZ[15]RE[W+]PB[x];B[hh];W[hg])");
    book.import(&mut |_| {}, |import| import.book(&other)).unwrap();
    let counts = |moves| book.entry(&renju(moves)).unwrap().map(|entry| (entry.counts.games, entry.counts.score()));
    assert_eq!((counts("h8"), counts("h8 h7")), (Some((4, Some(0.375))), Some((3, Some(2.0 / 3.0)))));
}

#[test]
fn a_tree_keeps_results_values_and_texts() {
    let mut book = Book::in_memory();
    let lines = [("i9", Score::estimate(35)), ("a1", Score::loss_in(8))];
    teach(&mut book, &renju("h8 h9 j10"), &report(9, &lines));
    book.set_comment(&renju("h8 h9"), "direct\nopening").unwrap();
    book.set_label(&renju("h8 h9"), cell("h10"), "D1").unwrap();
    for format in [Format::Sgf, Format::Lib(CodePage::Any)] {
        let mut copy = Book::in_memory();
        import_records(&mut copy, &record::export(&book.to_record(&renju("")).unwrap().0, format).unwrap().bytes);
        let scores: Vec<_> = copy.moves(&renju("h8 h9 j10")).unwrap().iter().map(BookMove::score).collect();
        assert_eq!(scores, lines.map(|(_, score)| Some(score)));
        assert_eq!(copy.entry(&renju("h8 h9")).unwrap().unwrap().comment, "direct\nopening");
        assert!(copy.moves(&renju("h8 h9")).unwrap().iter().any(|known| known.label.as_deref() == Some("D1")));
    }
    let mut foreign = Book::in_memory();
    import_records(&mut foreign, b"(;GM[4]SZ[15];B[hh]LB[hg:W9])");
    assert_eq!(foreign.moves(&renju("h8")).unwrap()[0].proven(), None);
}

#[test]
fn deleting_spares_what_another_line_leads_to() {
    let mut book = Book::in_memory();
    for line in ["h8 h9 j10 a1 k5 b1", "h8 h9 k5 a1 j10", "h8 h9 j10 c1"] {
        book.add_path(&renju(line)).unwrap();
    }
    assert_eq!(book.delete_moves(&renju("h8 h9 j10"), MoveFilter::Wins, true).unwrap(), 0);
    assert_eq!(book.delete_moves(&renju("h8 h9 j10"), MoveFilter::All, false).unwrap(), 2);
    assert!(book.entry(&renju("h8 h9 j10 a1 k5 b1")).unwrap().is_some());
    assert_eq!(book.delete_moves(&renju("h8"), MoveFilter::All, false).unwrap(), 6);
}

#[test]
fn growth_resumes_and_its_shards_merge() {
    let root = renju("h8 h9 j10");
    let grow = |book: &mut Book, positions, shard: &str| {
        let plan = GrowthPlan {
            limits: Limits::default().depth(1).lines(3),
            positions,
            max_plies: 3,
            shard: shard.parse().unwrap(),
        };
        let mut searched = Vec::new();
        let end = book.grow(&mut Engine::new(), &root, &plan, &Stop::new(), &mut |line| searched.push(line.to_vec()));
        (end.unwrap(), searched)
    };
    let mut whole = Book::in_memory();
    let ((first_end, first), (second_end, second)) = (grow(&mut whole, 3, "1/1"), grow(&mut whole, 99, "1/1"));
    assert_eq!((first_end, second_end, first.len()), (GrowthEnd::Counted, GrowthEnd::Exhausted, 3));
    assert!(first[0].is_empty() && !second.is_empty() && second.iter().all(|line| !first.contains(line)));

    let mut merged = Book::in_memory();
    for shard in ["1/2", "2/2"] {
        let mut part = Book::in_memory();
        assert!(grow(&mut part, 99, shard).1.len() < first.len() + second.len());
        merged.import(&mut |_| {}, |import| import.book(&part)).unwrap();
    }
    assert!(grow(&mut merged, 99, "1/1").1.len() < second.len() / 2);
}

#[test]
fn a_proof_near_the_root_reaches_the_search() {
    let (root, limits) = (renju("h8 g8 i8 g9 j8 i9"), Limits::default().depth(4).lines(30));
    assert_eq!(search(&mut Book::in_memory(), &root, &limits).lines[0].forced, None);
    // No search would find this: the one reply to the four at k8 leads to a position that the book calls won.
    let (mut book, won) = (Book::in_memory(), renju("h8 g8 i8 g9 j8 i9 k8 l8"));
    book.add_path(&won).unwrap();
    book.edit(&won, |entry| entry.take_value(&BookEntry::of_proof(Proven::Win(Some(21))))).unwrap();
    assert_eq!(search(&mut book, &root, &limits).lines[0].forced, Some(23));
    assert_eq!(proven(&book, &root), Some(Proven::Win(Some(23))));
}
