//! A review written into the game's own tree, for SGF.

use super::evaluation::percent;
use super::{Fault, Review, ReviewedMove};
use crate::record::Record;

impl Review {
    /// The record with a comment on each move, and the better line as a variation beside each fault.
    pub(crate) fn annotate(&self, record: &Record) -> Record {
        let mut annotated = record.clone();
        // The review holds under this rule only, so the file must name it.
        annotated.rule_assumed = false;
        annotated.add_comment(Record::ROOT, self.summary(record).trim_end());
        for (index, reviewed) in self.moves.iter().enumerate() {
            annotated.add_comment(reviewed.node, &format!("black's win rate: {}", percent(reviewed.black_win_rate())));
            if let Some(remark) = self.remark(index, record.size) {
                annotated.add_comment(reviewed.node, &remark);
            }
            if let Some(fault) = reviewed.fault() {
                mark(&mut annotated, reviewed, fault);
                add_better_line(&mut annotated, reviewed);
            }
        }
        annotated
    }
}

/// SGF allows a move one judgement, so one that the file has already stays.
fn mark(record: &mut Record, reviewed: &ReviewedMove, fault: Fault) {
    let (name, value) = match fault {
        Fault::Inaccuracy => ("DO", ""),
        Fault::Mistake => ("BM", "1"),
        Fault::Blunder | Fault::MissedWin => ("BM", "2"),
    };
    if ["BM", "DO", "IT", "TE"].iter().all(|name| record.property(reviewed.node, name).is_none()) {
        record.add_property(reviewed.node, name, value);
    }
}

fn add_better_line(record: &mut Record, reviewed: &ReviewedMove) {
    let set_up = record.set_up(reviewed.node).to_vec();
    let (mut node, mut color) = (record.parent(reviewed.node).unwrap_or(Record::ROOT), reviewed.played.color);
    for (ply, &point) in reviewed.best_line.iter().enumerate() {
        node = record.add_move(node, color, point);
        color = color.opponent();
        if ply == 0 {
            set_up.iter().for_each(|&(point, color)| record.add_set_up(node, point, color));
            record.add_comment(node, &format!("better: {}", reviewed.best_eval));
        }
    }
}
