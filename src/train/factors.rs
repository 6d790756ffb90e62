//! The weights that training moves, and how they add up to a network.
//!
//! A rare line would overfit alone. So each row of the network is a sum of factors: one of its own, and some that it
//! shares with the rows like it.

use std::ops::Range;

use rand::Rng;

use super::draw;
use super::eigenbasis::Layer;
use super::head_weights::HeadWeights;
use super::layers::{Embedding, FloatPart};
use super::model::Model;
use crate::board::{Class, Half, Shape, freestyle_classes};
use crate::eval::CHANNELS;
use crate::eval::features::{LINES, code_row, line_index};
use crate::eval::head::{DrawHead, Head, Layers, PairHead, RiskHead, add_scaled};
use crate::eval::network_file::{NetworkFile, Part, ROWS};

const CLASS_PAIRS: usize = Class::ALL.len() * Class::ALL.len();
/// The lines of three cells a side.
const INNER_LINES: usize = 40 * 41 / 2;

/// Where each kind of factor starts. Those that belong to a single line or code come last.
const LINE_CLASSES: usize = 0;
const TOP_CLASSES: usize = LINE_CLASSES + CLASS_PAIRS;
const INNER: usize = TOP_CLASSES + 2 * CLASS_PAIRS;
const OWN_LINE: usize = INNER + INNER_LINES;
const OWN_CODE: usize = OWN_LINE + LINES;
const FACTORS: usize = OWN_CODE + 4 * Shape::CODES;

/// The weights are one flat list: the cells' part, the pairs', the risk heads and the draw heads. Each version added one.
pub(super) struct Factors {
    cells: PartFactors<Head>,
    pairs: PartFactors<PairHead>,
    risks: HeadWeights<RiskHead>,
    draws: HeadWeights<DrawHead>,
}

/// A part's weights are the heads, then the shared factors, then each row's own.
struct PartFactors<H> {
    heads: HeadWeights<H>,
    /// For each row of the network, its three factors.
    terms: Vec<[usize; 3]>,
    /// What the factors add to: the network that training starts from.
    base: Vec<Embedding>,
}

fn pair(one: Class, other: Class) -> usize {
    one as usize * Class::ALL.len() + other as usize
}

impl Factors {
    pub(super) fn new(start: Option<&NetworkFile>, is_symmetric: bool) -> Self {
        Self {
            cells: PartFactors::new(start.map(|start| &start.cells), is_symmetric),
            pairs: PartFactors::new(start.and_then(|start| start.pairs.as_ref()), is_symmetric),
            risks: HeadWeights::new(is_symmetric),
            draws: HeadWeights::new(is_symmetric),
        }
    }

    /// For the cells' part and the pairs': where the heads are, the shared factors and the rows' own.
    pub(super) fn sections(&self) -> [[Range<usize>; 3]; 2] {
        [self.cells.sections(0), self.pairs.sections(self.cells.length())]
    }

    pub(super) fn risk_section(&self) -> Range<usize> {
        self.lengths()[1]..self.lengths()[2]
    }

    pub(super) fn draw_section(&self) -> Range<usize> {
        self.lengths()[2]..self.lengths()[3]
    }

    pub(super) fn layers(&self) -> Vec<Layer> {
        [self.cells.heads.layers(0), self.pairs.heads.layers(self.cells.length())].concat()
    }

    /// The number of weights in each version.
    pub(super) fn lengths(&self) -> [usize; 4] {
        let with_pairs = self.cells.length() + self.pairs.length();
        let with_risks = with_pairs + self.risks.length();
        [self.cells.length(), with_pairs, with_risks, with_risks + self.draws.length()]
    }

    /// The weights that give `start` itself, or else random ones. A new pair layer has heads of zeros, so it changes
    /// nothing until it has learned.
    pub(super) fn first_weights(&self, start: Option<&NetworkFile>, rng: &mut impl Rng) -> Vec<f32> {
        let mut weights = self.cells.first_weights(start.map(|start| &start.cells), random_head(rng), rng);
        weights.extend(self.pairs.first_weights(start.and_then(|start| start.pairs.as_ref()), PairHead::ZERO, rng));
        weights.extend(HeadWeights::first(start.and_then(|start| start.risks.as_deref()), RiskHead::ZERO));
        weights.extend(HeadWeights::first(start.and_then(|start| start.draws.as_deref()), draw::FIRST_HEAD));
        weights
    }

    /// Adds the factors up. With `rounds`, the rows come out as the engine's bytes will hold them.
    #[inline(always)]
    pub(super) fn expand(&self, weights: &[f32], rounds: bool, model: &mut Model) {
        self.cells.expand(weights, rounds, &mut model.cells);
        self.pairs.expand(&weights[self.cells.length()..], rounds, &mut model.pairs);
        self.risks.expand(&weights[self.risk_section()], &mut model.risks);
        self.draws.expand(&weights[self.draw_section()], &mut model.draws);
    }

    /// Moves a gradient with respect to the network onto the weights, and leaves zeros in its place. Rounding and
    /// clamping pass it straight through.
    #[inline(always)]
    pub(super) fn drain(&self, of_model: &mut Model, of_weights: &mut [f32]) {
        self.cells.drain(&mut of_model.cells, of_weights);
        self.pairs.drain(&mut of_model.pairs, &mut of_weights[self.cells.length()..]);
        self.risks.drain(&mut of_model.risks, &mut of_weights[self.risk_section()]);
        self.draws.drain(&mut of_model.draws, &mut of_weights[self.draw_section()]);
    }
}

impl<H: Layers> PartFactors<H> {
    fn new(start: Option<&Part<H>>, is_symmetric: bool) -> Self {
        let mut terms = vec![[0; 3]; ROWS];
        let halves = Half::all(4);
        for (behind, ahead) in halves.iter().flat_map(|&behind| halves.iter().map(move |&ahead| (behind, ahead))) {
            let ([own, enemy], line) = (freestyle_classes(behind, ahead), line_index(behind, ahead));
            let inner = line_index(behind.truncated(3), ahead.truncated(3));
            terms[line] = [LINE_CLASSES + pair(own, enemy), INNER + inner, OWN_LINE + line];
        }
        for (code, [.., second, first]) in Shape::all_classes().enumerate() {
            for (view, is_enemy) in [(0, false), (0, true), (1, false), (1, true)] {
                let own = |view| OWN_CODE + code_row(view, is_enemy, code) - LINES;
                let top = TOP_CLASSES + usize::from(is_enemy) * CLASS_PAIRS + pair(first, second);
                // White's view has a factor to itself only if the colours differ.
                terms[code_row(view, is_enemy, code)] = [top, own(0), own(if is_symmetric { 0 } else { view })];
            }
        }
        let base = match start {
            Some(start) => start
                .rows
                .iter()
                .map(|row| Embedding(row.map(|steps| f32::from(steps) / NetworkFile::ROW_SCALE)))
                .collect(),
            None => FloatPart::<H>::zero().rows,
        };
        Self { heads: HeadWeights::new(is_symmetric), terms, base }
    }

    fn sections(&self, first: usize) -> [Range<usize>; 3] {
        let shared = first + self.heads.length();
        [first..shared, shared..shared + OWN_LINE * CHANNELS, shared + OWN_LINE * CHANNELS..first + self.length()]
    }

    fn length(&self) -> usize {
        self.heads.length() + FACTORS * CHANNELS
    }

    fn first_weights(&self, start: Option<&Part<H>>, new_head: H, rng: &mut impl Rng) -> Vec<f32> {
        let mut weights = HeadWeights::first(start.map(|start| &*start.heads), new_head);
        if start.is_none() {
            weights.extend((0..INNER * CHANNELS).map(|_| rng.random_range(-0.2..0.2)));
        }
        weights.resize(self.length(), 0.0);
        weights
    }

    #[inline(always)]
    fn expand(&self, weights: &[f32], rounds: bool, model: &mut FloatPart<H>) {
        const LIMIT: f32 = NetworkFile::ROW_LIMIT as f32;
        // A float of this size has no bits after the point, so adding it rounds.
        let rounder = if rounds { (3 << 22) as f32 } else { 0.0 };
        self.heads.expand(weights, &mut model.heads);
        let factors = weights[self.heads.length()..].as_chunks::<CHANNELS>().0;
        for ((row, base), terms) in model.rows.iter_mut().zip(&self.base).zip(&self.terms) {
            let mut sum = base.0;
            for &term in terms {
                add_scaled(&mut sum, &factors[term], 1.0);
            }
            for weight in &mut sum {
                let steps = *weight * NetworkFile::ROW_SCALE;
                let steps = if steps > -LIMIT { steps } else { -LIMIT };
                let steps = if steps < LIMIT { steps } else { LIMIT };
                *weight = (steps + rounder - rounder) / NetworkFile::ROW_SCALE;
            }
            row.0 = sum;
        }
    }

    #[inline(always)]
    fn drain(&self, of_model: &mut FloatPart<H>, of_weights: &mut [f32]) {
        self.heads.drain(&mut of_model.heads, of_weights);
        let factors = of_weights[self.heads.length()..].as_chunks_mut::<CHANNELS>().0;
        for (row, terms) in of_model.rows.iter_mut().zip(&self.terms) {
            let gradients = std::mem::replace(&mut row.0, [0.0; CHANNELS]);
            for &term in terms {
                add_scaled(&mut factors[term], &gradients, 1.0);
            }
        }
    }
}

fn random_head(rng: &mut impl Rng) -> Head {
    let mut head = Head::ZERO;
    let layers = [
        (head.first.weights.as_flattened_mut(), 0.2),
        (head.second.weights.as_flattened_mut(), 0.3),
        (&mut head.value_weights, 0.1),
        (head.query.weights.as_flattened_mut(), 0.05),
    ];
    for (weights, reach) in layers {
        weights.fill_with(|| rng.random_range(-reach..reach));
    }
    head
}
