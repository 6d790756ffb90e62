//! A game as a record, for study and export.

use super::game::Game;
use crate::app::setup::Hand;
use crate::game::opening::OpeningRule;
use crate::game::{Color, Rule};
use crate::record::{GameResult, Manner, Record};

impl Game {
    /// None for tic-tac-toe, which no record format holds.
    pub(super) fn record(&self) -> Option<Record> {
        let setup = &self.sheet.setup;
        let mut record = (!setup.tic_tac_toe).then(|| Record::from_position(&self.course.position))?;
        [record.black, record.white] =
            Color::BOTH.map(|color| self.course.holder(color)).map(|player| match setup.mode.hands()[player] {
                Hand::Engine => Some(format!("Fivefold {}", setup.levels[player])),
                _ => setup.name(player).map(str::to_owned),
            });
        // A review leaves out the moves that the opening rule governs.
        let opening = match setup.opening {
            OpeningRule::Rif => Some("RIF"),
            OpeningRule::Soosyrv8 => Some("Soosyrv-8"),
            OpeningRule::Taraguchi10 => Some("Taraguchi-10"),
            _ => None,
        };
        if let Some(name) = opening.filter(|_| setup.rule == Rule::Renju) {
            record.add_property(Record::ROOT, "RU", name);
        }
        record.result = self.verdict().map(|verdict| {
            let manner = match verdict.reason {
                "resigned" => Manner::Resignation,
                "time" => Manner::Time,
                _ => Manner::Plain,
            };
            verdict.winner.map_or(GameResult::Draw, |winner| GameResult::Win(self.course.color_of(winner), manner))
        });
        Some(record)
    }
}
