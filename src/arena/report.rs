//! A match's summary as people read it.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;

use comfy_table::{CellAlignment, Table, presets};

use super::standings::{EngineSummary, MatchSummary, ScoreLine};
use super::statistics::{Hypothesis, SprtState};

/// Game numbers beyond these are left to `--json`.
const MOST_LISTED_GAMES: usize = 50;

impl MatchSummary {
    /// The first engine's result, short enough to stand beside a progress bar.
    pub(crate) fn headline(&self) -> String {
        let first = &self.engines[0];
        let test = self.sprt.map(|state| format!(", LLR {:.2}", state.llr)).unwrap_or_default();
        format!("{}: {}{test}", first.name, in_words(&first.overall))
    }

    /// A pair that one colour wins twice counts as even, whichever engine is the stronger.
    pub(crate) fn warning(&self) -> Option<String> {
        // Each pair stands in the lines of both its engines.
        let total = |count: fn(&ScoreLine) -> u64| self.engines.iter().map(|it| count(&it.overall)).sum::<u64>() / 2;
        let (black, white) = (total(|line| line.pairs_black_won_twice), total(|line| line.pairs_white_won_twice));
        let pairs = total(|line| line.pairs.iter().sum());
        (pairs > 1 && 2 * (black + white) > pairs).then(|| {
            format!(
                "warning: {} of {pairs} pairs went to one colour twice (Black {black}, White {white}); unless the \
                 engines are alike, the openings are not level and hide the difference",
                black + white
            )
        })
    }

    /// The engines with their places on the command line, best first.
    fn ranking(&self) -> Vec<(usize, &EngineSummary)> {
        let score = |engine: &EngineSummary| engine.overall.estimate.map(|estimate| estimate.score);
        let mut ranking: Vec<_> = self.engines.iter().enumerate().collect();
        ranking.sort_by(|(_, a), (_, b)| score(b).partial_cmp(&score(a)).unwrap_or(Ordering::Equal));
        ranking
    }

    fn cross_table(&self) -> Vec<Vec<String>> {
        let ranking = self.ranking();
        let titles = ["", "Elo", "95% interval", "Score", "Games"].map(String::from).into_iter();
        let mut rows = vec![titles.chain((1..=ranking.len()).map(|rank| format!("vs {rank}"))).collect()];
        for (rank, (_, engine)) in (1..).zip(&ranking) {
            let [elo, interval] = elo_and_interval(&engine.overall);
            let score = engine.overall.estimate.map_or("-".into(), |it| format!("{:.1}%", 100.0 * it.score));
            let own = [format!("{rank} {}", engine.name), elo, interval, score, engine.overall.games.to_string()];
            let against = ranking.iter().map(|&(other, _)| engine.against[other].as_ref().map_or("-".into(), outcomes));
            rows.push(own.into_iter().chain(against).collect());
        }
        rows
    }

    fn pair_table(&self) -> Vec<Vec<String>> {
        self.table_by_engine(&["Pairs", "2-0", "1.5-0.5", "1-1", "0.5-1.5", "0-2", "One colour twice"], |engine| {
            let line = &engine.overall;
            let one_color = line.pairs_black_won_twice + line.pairs_white_won_twice;
            line.pairs.iter().rev().chain([&one_color]).map(u64::to_string).collect()
        })
    }

    fn table_by_engine(&self, titles: &[&str], cells: impl Fn(&EngineSummary) -> Vec<String>) -> Vec<Vec<String>> {
        let row = |(rank, (_, engine)): (u32, (_, &EngineSummary))| {
            [vec![format!("{rank} {}", engine.name)], cells(engine)].concat()
        };
        let titles = titles.iter().map(ToString::to_string).collect();
        [titles].into_iter().chain((1..).zip(self.ranking()).map(row)).collect()
    }

    fn conduct_table(&self) -> Vec<Vec<String>> {
        self.table_by_engine(&["", "Forfeits", "ms a move", "Longest", "s a game", "Overruns", "Peak MB"], |engine| {
            vec![
                engine.forfeits.to_string(),
                format!("{:.1}", engine.ms_per_move),
                format!("{:.0}", engine.longest_move_ms),
                format!("{:.2}", engine.ms_per_game / 1000.0),
                engine.overruns.to_string(),
                engine.peak_memory_mb.to_string(),
            ]
        })
    }
}

impl fmt::Display for MatchSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, scheduled_games, rule, size, black_wins, white_wins, draws, .. } = self;
        let of_all = if games < scheduled_games { format!(" of {scheduled_games}") } else { String::new() };
        let noun = if *scheduled_games == 1 { "game" } else { "games" };
        writeln!(
            out,
            "{games}{of_all} {noun}, {rule} {size}: Black won {black_wins}, White {white_wins}, drawn {draws}"
        )?;
        for table in [self.cross_table(), self.pair_table(), self.conduct_table()] {
            writeln!(out, "\n{}", columns(table))?;
        }
        let remarks = self.engines.iter().flat_map(remarks);
        let notes: Vec<_> = remarks.chain(self.warning()).chain(self.sprt.map(verdict)).collect();
        if notes.is_empty() { Ok(()) } else { writeln!(out, "\n{}", notes.join("\n")) }
    }
}

fn remarks(engine: &EngineSummary) -> Vec<String> {
    let name = &engine.name;
    let mut remarks = Vec::new();
    if engine.forfeits > 0 {
        let kinds: Vec<_> = engine.forfeits_by_kind.iter().map(|(fault, count)| format!("{fault} {count}")).collect();
        remarks.push(format!("{name} forfeited: {}", kinds.join(", ")));
    }
    if engine.without_opponent_forfeits.games < engine.overall.games {
        remarks
            .push(format!("{name} without its opponents' forfeits: {}", in_words(&engine.without_opponent_forfeits)));
    }
    if !engine.announced_wins_missed.is_empty() {
        let games = game_list(&engine.announced_wins_missed);
        remarks.push(format!("{name} announced a forced win and did not win in game {games}"));
    }
    if !engine.lost_games.is_empty() {
        remarks.push(format!("{name} lost game {}", game_list(&engine.lost_games)));
    }
    remarks
}

fn game_list(games: &BTreeSet<u64>) -> String {
    let listed = games.iter().take(MOST_LISTED_GAMES).map(u64::to_string).collect::<Vec<_>>().join(", ");
    match games.len().saturating_sub(MOST_LISTED_GAMES) {
        0 => listed,
        more => format!("{listed} and {more} more, which --json lists"),
    }
}

fn verdict(SprtState { test, llr, bound, decision }: SprtState) -> String {
    let verdict = match decision {
        Some(Hypothesis::H1) => format!("H1 accepted, the first engine is nearer {:+} Elo", test.elo1),
        Some(Hypothesis::H0) => format!("H0 accepted, the first engine is nearer {:+} Elo", test.elo0),
        None => "no decision".to_owned(),
    };
    format!("SPRT [{}, {}]: LLR {llr:.2} with bounds of {bound:.2}: {verdict}", test.elo0, test.elo1)
}

fn outcomes(score: &ScoreLine) -> String {
    format!("+{} ={} -{}", score.wins, score.draws, score.losses)
}

fn in_words(score: &ScoreLine) -> String {
    let [elo, interval] = elo_and_interval(score);
    if score.games == 0 { "no games".to_owned() } else { format!("{}, Elo {elo} ({interval})", outcomes(score)) }
}

fn elo_and_interval(score: &ScoreLine) -> [String; 2] {
    let Some(estimate) = score.estimate else { return ["-".into(), "-".into()] };
    let show =
        |elo: Option<f64>, infinity: &str| elo.map_or(infinity.into(), |elo| format!("{:+}", elo.round() as i32));
    let interval = format!("{} to {}", show(estimate.elo_low, "-inf"), show(estimate.elo_high, "+inf"));
    [show(estimate.elo, if estimate.score > 0.5 { "+inf" } else { "-inf" }), interval]
}

/// The first column is flush left and the others flush right.
pub(super) fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if index == 0 { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}
