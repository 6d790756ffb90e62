use super::*;

/// Every way in which an editor may save the text.
pub(super) fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{feff}{text}");
    let mut forms =
        vec![encoding_rs::GBK.encode(text).0.into_owned(), format!("{text}\x1a").into(), marked.clone().into()];
    forms.extend(["\r\n", "\r", "\r\r\n", "  \n\n"].map(|end| text.replace('\n', end).into_bytes()));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        forms.extend([utf16(&marked, order), utf16(text, order)]);
    }
    forms
}

#[test]
fn every_saved_form_gives_the_same_game() {
    // In GBK, the second byte of 誠 is `\` and that of 謁 is `]`.
    let [backslash, bracket] = [b"\xD5\\", b"\xD6]"].map(|bytes| encoding_rs::GBK.decode(bytes).0.into_owned());
    let texts = [
        format!("(;CA[UTF-8]PB[黑方]\n;B[hh]C[{bracket}好{backslash}]\n;W[ig])\n"),
        "(;CA[gb2312]PB[黑方]\n;B[hh]C[花月]\n;W[ig])\n".to_owned(),
        "Piskvorky 15x15, 11:11, 0\n8,8,5\n9,7,6\n黑方\n白方\n-1\n".to_owned(),
        "h8 i9\nh8 h9 # 花月\n".to_owned(),
    ];
    for text in texts {
        for form in saved_forms(&text) {
            assert_eq!(read(&form).records, read(&text).records, "{}", form.escape_ascii());
        }
    }
}

#[test]
fn other_code_pages_are_read_by_name_or_by_look() {
    let player = |bytes: &[u8]| game(bytes).black.unwrap();
    assert_eq!(player(b"(;PB[Jos\xE9];B[hh])"), "José");
    assert_eq!(player(b"(;CA[windows-1251]PB[\xC8\xE2\xE0\xED])"), "Иван");
    assert_eq!(player(b"(;CA[Shift_JIS]PB[\x98\x41\x8E\xEC])"), "連珠");
    assert_eq!(player(b"(;CA[gb2312]PB[\xD6\xB1])"), "直");
}

#[test]
fn a_code_page_that_is_not_named_is_detected() {
    let western = game(samples::sample("cp1252.sgf"));
    assert_eq!(western.caption().unwrap(), "Jõgeva Mängijad - Équipe française");
    let japanese = samples::sample("sjis-no-ca.sgf");
    // The second byte of 表 is `\`, which would escape the bracket after it.
    assert_eq!(pos(&japanese), "h8g7i7");
    assert!(write_sgf(&game(&japanese)).contains("C[ここからの変化は次の表]"));
    assert_noted(japanese, "Shift_JIS assumed");
    let russian = encoding_rs::WINDOWS_1251.encode("(;PB[Северная команда]PW[Южная команда])").0;
    assert_eq!(game(russian).black.unwrap(), "Северная команда");
    for (name, encoding) in
        [("黑方", encoding_rs::GBK), ("王婷婷 李明", encoding_rs::GBK), ("Иванов", encoding_rs::WINDOWS_1251)]
    {
        assert_eq!(game(encoding.encode(&format!("(;PB[{name}])")).0).black.unwrap(), name);
    }
    let cut = [b"(;C[", &*encoding_rs::GBK.encode("黑棋在这里有必胜的下法").0, b"\xB7 ])"].concat();
    assert!(game(cut).whole_comment(Record::ROOT).starts_with("黑棋在这里"));
}

#[test]
fn the_users_encoding_yields_only_to_a_byte_order_mark() {
    let hints = Hints { encoding: Some(encoding_rs::WINDOWS_1257), ..Hints::default() };
    let player = |bytes: &[u8]| read_bytes(bytes, hints).unwrap().records.remove(0).black.unwrap();
    assert_eq!(player(b"(;CA[gb2312]PB[\xD0u\xFE])"), "Šuž");
    assert_eq!(player("\u{feff}(;PB[Šuž])".as_bytes()), "Šuž");
}

#[test]
fn half_a_character_swallows_no_move() {
    assert_eq!(pos(b"(;C[\xBA\xDA\xB7];B[hh]C[\xEF\xBF\xBD];W[ig]C[\xBA\xDA])"), "h8i9");
}

#[test]
fn pasted_text_is_tidied_as_a_file_is() {
    let joined = "\u{feff}(;RE[\u{feff}B+T]\r\n;B[hh])\x1a";
    let pasted = read_pasted(joined, Hints::default()).unwrap().records.remove(0);
    assert_eq!(pasted.result, Some(GameResult::Win(Color::Black, Manner::Time)));
    assert_eq!(write_sgf(&pasted), write_sgf(&game(joined)));
}
