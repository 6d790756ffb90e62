use super::*;

const DATABASE: &str = r#"<?xml version="1.0"?>
<database version="1.0">
<rules><rule id="1" name="Soosyrv-8">Black <b>opens</b><br></rule><rule id="2" name="Gomoku - Swap2"/></rules>
<openings><opening id="4" abbr="d4" name="Kagetsu"/></openings>
<games>
<game id="1" tournament="1" black="1" white="2" bresult="1" opening="4" alt="g7,j8" swap="R-">
<move>h8 h9 i9 g9 i7</move><info>Time &amp; nerves & more</info></game>
<game id="2" rule="1" black="1" white="2"><move>h8 h8</move></game>
<game id="3" tournament="2" rule="2" black="2" white="9" bresult="0.5"><move>h8 g8 g9</move></game>
<game id="4" tournament="2" rule="1" black="2" white="1" bresult="0"><move/></game>
</games>
<players><player id="1" name="Ann" surname="O&apos;Neil"/><player id="2" name="Пётр" surname="Ива&#769;нов"/></players>
<tournaments><tournament id="1" name="Cup" start="2019-08-01" rule="1"/><tournament id="2" year="2021"/></tournaments>
</database>"#;

#[test]
fn games_are_joined_with_their_tables_and_a_bad_one_is_skipped() {
    assert_eq!(pos(DATABASE), "h8h9i9g9i7 | h8g8g9 | ");
    assert_noted(DATABASE, "1 of 4 games are left out; the first: id `2`: move 2: h8 is occupied");
    let [first, second, _] = read(DATABASE).records.try_into().unwrap();
    let sgf = write_sgf(&first);
    let remarks = "GC[Swaps: R-\nTime & nerves & more\nOther fifth moves offered: g7 j8]";
    for part in ["RU[Soosyrv-8]PB[Ann O'Neil]", "RE[B+]DT[2019-08-01]EV[Cup]", "ON[Kagetsu]", remarks, "LB[gi:A][jh:B]"]
    {
        assert!(sgf.contains(part), "{part} in {sgf}");
    }
    assert_eq!((second.rule, second.white, second.result), (Rule::Standard, None, Some(GameResult::Draw)));
}

#[test]
fn a_database_that_is_cut_or_empty_is_refused() {
    assert_refused(&DATABASE[..DATABASE.find("<players>").unwrap()], "cut short");
    assert_refused("<database><games/></database>", "holds no game");
    assert_refused("<games><game><move>h8 -- i9</move></game></games>", "game 1: a dash");
}

#[test]
fn games_are_picked_by_each_condition() {
    let picked = |set: &dyn Fn(&mut Filter)| {
        let mut filter = Filter::default();
        set(&mut filter);
        let records = read(DATABASE).records.into_iter().filter(|record| filter.passes(record));
        records.map(|record| record.property(Record::ROOT, "GN").unwrap().to_owned()).collect::<String>()
    };
    assert_eq!(picked(&|filter| filter.players = vec!["o'neil, ann".into()]), "14");
    assert_eq!(picked(&|filter| filter.players = vec!["пётр".into()]), "134");
    assert_eq!(picked(&|filter| filter.players = vec!["пётр".into(), "Bo".into()]), "");
    for (rule, games) in [("renju", "14"), ("soosyrv8", "14"), ("Swap2", "3"), ("standard", "3"), ("rif", "")] {
        assert_eq!(picked(&|filter| filter.rule = Some(rule.into())), games, "{rule}");
    }
    assert_eq!(picked(&|filter| filter.years = Some(2020..=2021)), "34");
    assert_eq!(picked(&|filter| filter.result = Some(None)), "3");
    assert_eq!(picked(&|filter| filter.result = Some(Some(Color::White))), "4");
    for (moves, games) in [("Kagetsu", "13"), ("g7 h7 h8 i7", "1"), ("h9 h8", "")] {
        assert_eq!(picked(&|filter| filter.position = Some(moves.into())), games, "{moves}");
    }
}
