//! What formats say about a game as a whole, and where a [`Record`] keeps it.

use super::{GameResult, Manner, Record, move_names};
use crate::game::{Color, Point};

/// Renju, and the opening rules that are played under it.
const RENJU_WORDS: [&str; 10] =
    ["renju", "rif", "soosyrv", "soosõrv", "soosorv", "taraguchi", "yamaguchi", "tarannikov", "sakata", "jonsson"];

/// Opening rules, and the moves that they have played for balance, since the opponent may then take either side.
const MOVES_BEFORE_A_SWAP: [(&[&str], usize); 2] = [
    (&["soosyrv", "soosõrv", "soosorv", "taraguchi", "tarannikov", "sakata"], 5),
    (&["rif", "yamaguchi", "jonsson", "swap"], 3),
];

/// The runs of letters in a text, in lower case.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whether a rule's name, such as `Soosyrv-8` or `RIF rule`, means Renju.
pub(super) fn names_renju(name: &str) -> bool {
    words(name).any(|word| RENJU_WORDS.contains(&word.as_str())) || name.contains("連珠") || name.contains("连珠")
}

impl GameResult {
    /// A score as chess players write it, Black's first. `*`, for no result, is not one.
    pub(super) fn from_score(score: &str) -> Option<Self> {
        match score {
            "1-0" | "1:0" => Some(Self::Win(Color::Black, Manner::Plain)),
            "0-1" | "0:1" => Some(Self::Win(Color::White, Manner::Plain)),
            "1/2-1/2" | "1/2:1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" | "0.5:0.5" => Some(Self::Draw),
            _ => None,
        }
    }

    pub(crate) fn score(self) -> &'static str {
        match self {
            Self::Win(Color::Black, _) => "1-0",
            Self::Win(Color::White, _) => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }

    pub(crate) fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Draw => None,
        }
    }
}

/// A value, unless it is blank or stands for an unknown one.
pub(super) fn known(value: &str) -> Option<&str> {
    Some(value.trim()).filter(|value| !["", "?", "-"].contains(value))
}

impl Record {
    /// Stores a value under the name of one of SGF's game-info properties, such as `EV` or `DT`, if it is known.
    pub(super) fn add_info(&mut self, name: &str, value: Option<&str>) {
        if let Some(value) = value.and_then(known) {
            self.add_property(Self::ROOT, name, value);
        }
    }

    /// Fifth moves that were offered and not kept. SGF has no property for them, so they are named and labelled.
    pub(super) fn add_offers(&mut self, offers: &[Point]) {
        if offers.is_empty() {
            return;
        }
        self.add_property(Self::ROOT, "GC", &format!("Other fifth moves offered: {}", move_names(offers, self.size)));
        let fourth = self.main_line().filter(|&node| self.move_at(node).is_some()).nth(3);
        if let Some(fourth) = fourth.filter(|&node| self.property(node, "LB").is_none()) {
            for (&point, letter) in offers.iter().zip('A'..='Z') {
                self.add_property(fourth, "LB", &Self::label(point, &letter.to_string()));
            }
        }
    }

    /// How many of the first moves were not the players' to choose freely: those that took no time in a game that is
    /// timed, or those that its opening rule governs.
    pub(crate) fn prescribed_moves(&self) -> usize {
        let moves = || self.main_line().filter(|&node| self.move_at(node).is_some());
        let untimed = moves().position(|node| self.time(node).is_some_and(|time| !time.is_zero()));
        let rule = self.property(Self::ROOT, "RU").unwrap_or_default();
        let governed = MOVES_BEFORE_A_SWAP.iter().find(|(names, _)| words(rule).any(|word| names.contains(&&*word)));
        let stones = moves().take_while(|&node| self.move_at(node).is_some_and(|played| played.point.is_some()));
        untimed.unwrap_or(0).max(governed.map_or(0, |&(_, count)| count)).min(stones.count())
    }

    /// The first four digits in a row of the game's date.
    pub(super) fn year(&self) -> Option<u16> {
        let mut numbers = self.property(Self::ROOT, "DT")?.split(|letter: char| !letter.is_ascii_digit());
        numbers.find_map(|digits| digits.get(..4))?.parse().ok()
    }

    /// `Ann - Bo, 0-1, Spring Cup, 2020-01-02`, with whichever parts are known.
    pub(crate) fn caption(&self) -> Option<String> {
        let [black, white] = [&self.black, &self.white].map(|name| name.as_deref().unwrap_or("?"));
        let players = (self.black.is_some() || self.white.is_some()).then(|| format!("{black} - {white}"));
        let parts = [players.as_deref(), self.result.map(GameResult::score)].into_iter();
        let parts = parts.chain(["EV", "DT"].map(|name| self.property(Self::ROOT, name)));
        let caption = parts.flatten().filter_map(known).collect::<Vec<_>>().join(", ");
        (!caption.is_empty()).then(|| caption.replace(char::is_control, " "))
    }
}
