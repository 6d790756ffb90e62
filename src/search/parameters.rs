//! The search's tunable constants. Depths are in 64ths of a ply, scores in points, logits in 1024ths.
//! What goes by the network's risk, its fall or its rise, is for every eight levels.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A constant as a tuner sees it.
#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) name: &'static str,
    /// A name that it also answers to.
    alias: Option<&'static str>,
    pub(crate) default: i32,
    /// The search is sound, and its arithmetic in bounds, for any values within the ranges.
    pub(crate) range: RangeInclusive<i32>,
    /// A change that is just large enough to show in games.
    pub(crate) step: i32,
    field: fn(&mut Parameters) -> &mut i32,
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident $(| $alias:ident)? = $default:literal, $range:expr, $step:literal;)*) => {
        /// A value for each of [`PARAMETERS`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Parameters {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Parameters {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        pub(crate) static PARAMETERS: &[Parameter] = &[$(Parameter {
            name: stringify!($name),
            alias: [$(Some(stringify!($alias)),)? None][0],
            default: $default,
            range: $range,
            step: $step,
            field: |parameters| &mut parameters.$name,
        },)*];
    };
}

// Name | alias = default, range, step.
parameters! {
    /// Half of the first aspiration window.
    aspiration = 42, 5..=400, 10;
    /// The depth that the root gives up each time that it fails high.
    aspiration_reduction = 31, 0..=128, 16;

    /// The reverse futility margin: for each ply, and more when threatened or at an all-node.
    futility_margin | cut_margin = -36, -200..=400, 15;
    futility_margin_per_ply | cut_margin_per_ply = 58, 0..=400, 8;
    futility_margin_threatened | cut_margin_threatened = 119, -100..=600, 25;
    futility_margin_at_all_node | cut_margin_at_all_node = 9, -100..=300, 15;
    /// For every 256 points that the static evaluation has risen since the mover's last turn.
    futility_margin_per_trend = -28, -200..=200, 14;
    /// And that it lies below the parent's opinion.
    futility_margin_per_swing = 40, -200..=200, 20;
    /// For each of the opponent's fours that builds something more.
    futility_margin_per_four = 4, -50..=100, 6;
    futility_margin_per_fall = 92, -100..=400, 40;
    /// The part of a futility cutoff's lead over beta that is not claimed, in 64ths.
    futility_caution | cut_caution = 12, 0..=64, 8;
    razor_margin = 94, -200..=600, 25;
    razor_margin_per_ply = 171, 0..=600, 15;
    razor_margin_threatened = -62, -400..=400, 35;
    /// For each of the mover's fours that builds something more.
    razor_margin_per_four = -24, -50..=150, 12;
    /// By how much a transposition-table entry must clear the window, and more for each ply that it is too shallow.
    probcut_margin = 62, 0..=2000, 14;
    probcut_margin_per_ply = 52, 0..=400, 12;
    /// How much these margins grow for every 1,000 points that the window lies from level, in 64ths.
    margin_growth = 29, 0..=256, 12;
    /// How much each grows with the risk, in 64ths.
    futility_growth_per_fall = 31, 0..=128, 16;
    razor_growth_per_rise = 53, 0..=128, 18;
    probcut_growth_per_risk = 39, 0..=96, 12;

    /// Added to every static evaluation.
    tempo = 13, -100..=100, 7;
    tempo_per_risk = -18, -100..=100, 8;
    /// For each logit of surprise in the last move.
    tempo_per_surprise = -15, -60..=60, 8;
    /// The 64ths of the way that it is moved towards the parent's.
    eval_from_parent = 20, -32..=48, 5;
    /// More where that raises it, and where the position is sharper than the parent.
    eval_from_parent_upwards = -12, -48..=48, 9;
    eval_from_parent_per_risk = -20, -64..=64, 16;
    /// The 64ths of each correction history that are added to it.
    correction_by_last_move = 24, -32..=96, 6;
    correction_by_own_move = 5, -32..=96, 6;
    correction_by_both_moves = 15, -32..=96, 6;
    /// The 1024ths of an error that they take up, for each ply of depth.
    correction_rate = 50, 1..=256, 10;

    /// The depth that a move costs in place of a ply. A forced block's is negative, which extends it.
    four_cost = 87, 48..=192, 8;
    block_cost = -31, -44..=64, 8;
    three_cost = 56, 24..=128, 7;
    defence_cost = 44, 8..=128, 8;
    /// For a four that only puts off answering a threat.
    delaying_four_cost = 60, 48..=256, 10;
    /// More for each logit of surprise in a node's first move, which is never reduced.
    first_move_cost = 43, 0..=64, 5;
    /// More for a move out of line with the mover's last.
    cost_out_of_line = 28, -8..=64, 6;
    /// How far past the horizon a threat is still answered.
    defence_past_horizon = 9, 0..=256, 16;
    /// And how far past it a sharp position is still searched.
    risk_past_horizon = 22, -64..=128, 20;

    /// The depth that a node gains for every 256 points that its static evaluation lies above its window, or below.
    depth_per_lead = 25, -192..=32, 12;
    depth_per_deficit = -17, -192..=24, 8;
    /// The depth that a sharp node gains, and a quiet one loses.
    depth_per_risk = 18, -16..=32, 7;
    /// The depth that a node gains for every 256 points that its static evaluation lies below the parent's opinion.
    depth_per_swing = 21, -24..=24, 10;
    /// The depth that a re-search gains, and more for every 256 points by which the reduced search passed alpha.
    re_search_depth = 15, -96..=32, 9;
    re_search_depth_per_lead = 61, -64..=96, 16;

    /// Internal iterative reduction, for a node above this depth with no transposition-table move.
    iterative_reduction_depth | unknown_node_depth = 238, 0..=1280, 48;
    iterative_reduction | unknown_node_reduction = 45, 0..=128, 12;
    /// The least depth at which the transposition-table move is tested for a singular extension.
    singular_depth = 720, 128..=1920, 48;
    singular_margin_per_ply = 12, 0..=60, 2;
    singular_extension = 56, 0..=96, 10;
    /// When that test finds another move that cuts off.
    negative_extension | reduction_with_second_cut = 115, 0..=192, 16;

    /// Late-move pruning: the moves searched before the rest are skipped, in 16ths.
    late_move_count | move_limit = 55, 16..=640, 8;
    late_move_count_per_ply | move_limit_per_ply = 19, 0..=160, 5;
    /// How far below the best a move may lie, without the pair layer, and still be judged with it.
    policy_reach = 6083, 0..=30000, 600;
    policy_reach_per_ply = 800, 0..=4000, 200;
    /// Policy pruning: the surprise at which a move is skipped.
    policy_limit | surprise_limit = 1859, 0..=12000, 250;
    policy_limit_per_ply | surprise_limit_per_ply = 460, 0..=2000, 60;
    policy_limit_at_pv_node | surprise_limit_on_principal_line = 1262, -1000..=6000, 300;
    policy_limit_at_cut_node = 14, -3000..=3000, 200;
    policy_limit_at_root | surprise_limit_at_root = 392, -1000..=8000, 400;
    policy_limit_defending | surprise_limit_defending = 330, -3000..=6000, 300;
    /// Less for every 16 points that the static evaluation lies below alpha.
    policy_limit_per_deficit | surprise_limit_per_deficit = 48, -50..=150, 10;
    /// More for every 16 that the best move so far does.
    policy_limit_per_shortfall = 30, -50..=150, 20;
    /// Less for each move that the node has searched.
    policy_limit_per_move = 125, -200..=600, 90;
    /// More where an earlier search failed low.
    policy_limit_after_failure = 371, -2000..=3000, 300;
    /// The same limit while every move so far loses.
    policy_limit_losing | hopeless_surprise = 3902, 0..=20000, 400;
    policy_limit_losing_per_ply | hopeless_surprise_per_ply = 474, 0..=2000, 80;
    /// The 64ths of its surprise that a root move keeps each time that it is the best.
    root_surprise_kept = 27, 0..=64, 8;

    /// Late-move reduction.
    reduction_base = -75, -256..=256, 12;
    /// For each logit of surprise, and more for each doubling of the depth.
    reduction_per_surprise = 38, 0..=128, 4;
    reduction_per_surprise_and_depth = 8, -10..=40, 2;
    /// Times log2 of the move's number and log2 of the depth.
    reduction_per_lateness = 15, 0..=64, 3;
    /// For every 256 points that the static evaluation lies below alpha.
    reduction_per_deficit = 20, -64..=192, 12;
    /// And that alpha lies above level.
    reduction_per_alpha = 15, -64..=64, 8;
    reduction_per_trend = -14, -128..=128, 10;
    reduction_per_rise = -34, -192..=128, 22;
    /// For every four of the next ply's nodes that have cut off.
    reduction_per_cutoff = 16, -64..=128, 10;
    /// For each logit that the pattern history gives the move.
    reduction_per_pattern_bonus = -17, -128..=128, 16;
    reduction_per_own_four = 5, -32..=32, 4;
    reduction_per_opposing_four = -7, -32..=32, 4;
    reduction_with_tt_move = 14, -128..=128, 12;
    reduction_after_failure = -23, -128..=128, 18;
    reduction_at_pv_node | reduction_on_principal_line = -102, -256..=64, 16;
    reduction_at_cut_node = 80, -64..=256, 16;
    reduction_after_improvement = -11, -64..=192, 16;
    /// For a move out of line with the mover's last, and with the opponent's.
    reduction_out_of_line = 44, -128..=192, 12;
    reduction_out_of_opposing_line = -32, -128..=192, 12;
    reduction_at_root = -57, -192..=192, 20;
    reduction_of_three = -50, -192..=192, 12;
    reduction_of_four = -44, -192..=192, 14;
    reduction_of_defence = -18, -192..=192, 14;
    reduction_of_delaying_four = 57, -192..=256, 16;

    /// Logits for the killer move, the next ply's, the counter-move and the follow-up.
    killer_bonus = 405, 0..=4096, 200;
    killer_bonus_of_opponent = 616, -1024..=4096, 200;
    counter_move_bonus = 953, 0..=4096, 200;
    follow_up_bonus = 580, -1024..=4096, 200;
    /// Logits for the best history, the mover's and the opponent's.
    history_bonus = 1412, 0..=8192, 300;
    history_bonus_of_opponent = 469, -2048..=4096, 300;
    /// What a cutoff adds to a history of at most 16,384; and in 64ths, that under a threat, and a failure's debit.
    history_step = 440, 0..=2000, 80;
    history_step_per_ply = 467, 10..=2000, 60;
    history_step_defending = 41, 0..=128, 10;
    history_debit = 78, 0..=128, 12;
    /// Logits for every 256 points in the pattern history, and the 1024ths of the way that a search moves it.
    pattern_bonus = 1048, 0..=4096, 300;
    pattern_rate = 194, 1..=1024, 60;
    /// How far below and above the static evaluation a score still counts in it.
    pattern_most_loss = 371, 0..=1000, 90;
    pattern_most_gain = 239, 0..=1000, 80;
    /// How far below it a move that has not been searched is taken to score.
    pattern_loss = 45, -200..=200, 25;

    /// The most fours that a leaf's VCF tries, in one line and in all.
    vcf_depth | leaf_fours = 13, 1..=40, 2;
    vcf_budget | leaf_four_budget = 36, 1..=400, 8;
    /// A node that is razored above this depth gets a thorough one.
    vcf_thorough_depth = 0, -256..=640, 32;
    /// From this depth on, White's nodes in Renju get a wide one.
    vcf_wide_depth = 768, 128..=1920, 96;

    /// The game clock is spent as if this many moves were left, and more as the board fills.
    time_moves_to_go | moves_to_plan_for = 8, 2..=60, 2;
    time_moves_per_100_stones = 10, 0..=60, 3;
    /// The hard limit, in tenths of a move's share of the clock.
    time_longest_share = 30, 10..=100, 6;
    /// The fall in score that would double a move's time.
    time_fall = 150, 30..=1000, 30;
    /// In hundredths: more time for each recent change of the best move, and for nodes spent on the other moves.
    time_per_change = 50, 0..=200, 15;
    time_per_effort_elsewhere = 110, 0..=300, 25;
}

/// Values that replace the defaults, written `name=value,name=value`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tuning(Vec<(usize, i32)>);

/// Why a text is no [`Tuning`].
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub(crate) enum TuningError {
    #[error("expected name=value with a whole number, not {0:?}")]
    Malformed(String),
    #[error("the search has no parameter {0:?}")]
    UnknownName(String),
    #[error("{name} must be from {} to {}, not {value}", range.start(), range.end())]
    OutOfRange { name: &'static str, value: i64, range: RangeInclusive<i32> },
}

impl Tuning {
    pub(crate) fn values(&self) -> impl Iterator<Item = (&'static str, i32)> {
        self.0.iter().map(|&(index, value)| (PARAMETERS[index].name, value))
    }

    pub(crate) fn parameters(&self) -> Parameters {
        let mut parameters = Parameters::default();
        self.0.iter().for_each(|&(index, value)| *(PARAMETERS[index].field)(&mut parameters) = value);
        parameters
    }
}

impl FromStr for Tuning {
    type Err = TuningError;

    fn from_str(text: &str) -> Result<Self, TuningError> {
        let parse = |item: &str| {
            let pair = item.split_once('=').and_then(|(name, value)| Some((name.trim(), value.trim().parse().ok()?)));
            let (name, value): (_, i64) = pair.ok_or_else(|| TuningError::Malformed(item.into()))?;
            let index = PARAMETERS.iter().position(|known| known.name == name || known.alias == Some(name));
            let index = index.ok_or_else(|| TuningError::UnknownName(name.into()))?;
            let Parameter { name, range, .. } = &PARAMETERS[index];
            let within = i32::try_from(value).ok().filter(|value| range.contains(value));
            Ok((index, within.ok_or_else(|| TuningError::OutOfRange { name, value, range: range.clone() })?))
        };
        text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(parse).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.default)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_is_in_its_range_and_reads_back() {
        let text = PARAMETERS.iter().map(Parameter::to_string).collect::<Vec<_>>().join(",");
        assert_eq!(text.parse::<Tuning>().unwrap().parameters(), Parameters::default());
    }

    #[test]
    fn a_value_is_set_by_either_name_or_refused_with_the_cause() {
        let parameters = " cut_margin_per_ply = 70, aspiration=9,".parse::<Tuning>().unwrap().parameters();
        assert_eq!(parameters, Parameters { futility_margin_per_ply: 70, aspiration: 9, ..Parameters::default() });
        for (text, cause) in [("aspration=9", "no parameter"), ("aspiration", "name=value"), ("aspiration=0", "5 to")] {
            assert!(text.parse::<Tuning>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
