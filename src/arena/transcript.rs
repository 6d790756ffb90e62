//! A played game as a record for people and other programs.

use std::time::Duration;

use super::MatchSettings;
use super::game::{PlayedGame, Thinking};
use super::notes::SearchInfo;
use super::result::{ForfeitKind, Termination};
use crate::game::Color;
use crate::record::{self, GameResult, Manner, Record};

pub(super) fn psq_and_sgf(game: &PlayedGame, settings: &MatchSettings, names: &[String]) -> [String; 2] {
    let mut record = Record::new(settings.size, settings.rule);
    [record.black, record.white] = game.result.engines.map(|engine| Some(names[engine].clone()));
    let manner = match game.result.ending {
        Termination::Forfeit(ForfeitKind::Time) => Manner::Time,
        Termination::Forfeit(_) => Manner::Forfeit,
        _ => Manner::Plain,
    };
    record.result = Some(game.result.winner().map_or(GameResult::Draw, |winner| GameResult::Win(winner, manner)));
    record.add_property(Record::ROOT, "RO", &game.result.number.to_string());
    record.add_property(Record::ROOT, "GC", &game.result.reason);
    let mut node = Record::ROOT;
    for ((point, thinking), color) in game.moves.iter().zip(Color::BOTH.into_iter().cycle()) {
        node = record.add_move(node, color, *point);
        if let Some(Thinking { time, search_info }) = thinking {
            // In psq, 0 ms marks a stone of the opening.
            record.set_time(node, Duration::from_millis(1).max(*time));
            if *search_info != SearchInfo::default() {
                record.add_comment(node, &search_info.to_string());
            }
        }
    }
    [record::write_psq(&record).expect("the moves are stones, played in turn"), record::write_sgf(&record)]
}
