//! The pair layer in floating point, and backpropagation through it.
//!
//! Going forwards, a grid holds each cell's sum over its partners, and every exchange adds its difference to the
//! partners' sums. Going backwards through the exchanges, the same grid holds the gradients of those sums.

use super::examples::{CellId, Examples, Exchange, Move};
use super::layers::{Embedding, clamped, gated};
use crate::board::Square;
use crate::eval::head::add_scaled;
use crate::eval::network_file::NetworkFile;
use crate::eval::{MOST_PAIR_ACTIVATION, PAIR_CHANNELS, PAIR_REACH};
use crate::game::DIRECTIONS;

const MOST_ACTIVATION: f32 = MOST_PAIR_ACTIVATION as f32 / NetworkFile::ROW_SCALE;
const PARTNER_STEPS: [isize; 2 * PAIR_REACH] = [-3, -2, -1, 1, 2, 3];

/// Black's view and then White's.
pub(super) type Channels = [f32; 2 * PAIR_CHANNELS];
/// One for each view and couple of channels.
pub(super) type Couples = [f32; PAIR_CHANNELS];

/// For each direction.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Site([Channels; 4]);

/// The room that a pass over some examples needs.
#[derive(Default)]
pub(super) struct PairPass {
    /// For each cell state.
    activations: Vec<Site>,
    gradients: Vec<Site>,
    /// The partners' sums, with the channels of each couple swapped so that they lie under those that they multiply.
    grid: Vec<Site>,
    stride: usize,
    /// For each exchange, its cell's place in the grid at the time.
    met: Vec<Site>,
    products: Channels,
    /// The moves whose logits passed a gradient back, each with that gradient times the query.
    judged: Vec<(Move, Channels)>,
}

#[inline(always)]
fn swapped(channels: &Channels) -> Channels {
    let mut swapped = [0.0; _];
    for (to, from) in swapped.as_chunks_mut::<8>().0.iter_mut().zip(channels.as_chunks::<8>().0) {
        let [a, b, c, d, e, f, g, h] = *from;
        *to = [b, a, d, c, f, e, h, g];
    }
    swapped
}

/// Reads all before it writes any, as `add_scaled` does.
#[inline(always)]
fn add_product(sum: &mut Channels, one: &Channels, other: &Channels) {
    let (mut lanes, one, other) = (*sum, *one, *other);
    for lane in 0..lanes.len() {
        lanes[lane] += one[lane] * other[lane];
    }
    *sum = lanes;
}

impl PairPass {
    #[inline(always)]
    pub(super) fn begin(&mut self, rows: &[Embedding], examples: &Examples) {
        self.stride = examples.size.width() + PAIR_REACH;
        self.grid.clear();
        self.grid.resize((examples.size.height() + 2 * PAIR_REACH + 1) * self.stride, Site::default());
        self.gradients.clear();
        self.gradients.resize(examples.cells.len(), Site::default());
        self.met.clear();
        self.judged.clear();
        self.products = [0.0; _];
        self.activations.resize(examples.cells.len().max(self.activations.len()), Site::default());
        for (views, site) in examples.cells.iter().zip(&mut self.activations).skip(1) {
            for (view, indices) in views.iter().enumerate() {
                let half = |row: usize, half: usize| &rows[usize::from(indices[row])].0.as_chunks().0[half];
                let mut shared = [0.0; PAIR_CHANNELS];
                for row in 0..indices.len() {
                    add_scaled(&mut shared, half(row, 0), 1.0);
                }
                for (direction, channels) in site.0.iter_mut().enumerate() {
                    let mut sum = shared;
                    add_scaled(&mut sum, half(direction, 1), 1.0);
                    channels.as_chunks_mut().0[view] = clamped(sum, 0.0, MOST_ACTIVATION);
                }
            }
        }
    }

    #[inline(always)]
    fn place(&self, square: Square) -> usize {
        (usize::from(square.point().y) + PAIR_REACH) * self.stride + usize::from(square.point().x) + PAIR_REACH
    }

    #[inline(always)]
    fn step(&self, direction: usize) -> isize {
        DIRECTIONS[direction].1 as isize * self.stride as isize + DIRECTIONS[direction].0 as isize
    }

    #[inline(always)]
    fn difference(&self, exchange: &Exchange, direction: usize) -> Channels {
        let activation = |cell: CellId| &self.activations[cell as usize].0[direction];
        let mut difference = *activation(exchange.new);
        add_scaled(&mut difference, activation(exchange.old), -1.0);
        difference
    }

    /// Makes an example's exchanges, and returns the sums of the products over all pairs.
    #[inline(always)]
    pub(super) fn follow(&mut self, exchanges: &[Exchange]) -> Couples {
        for exchange in exchanges {
            let place = self.place(exchange.square);
            self.met.push(self.grid[place]);
            for direction in 0..4 {
                let (difference, step) = (self.difference(exchange, direction), self.step(direction));
                add_product(&mut self.products, &difference, &self.grid[place].0[direction]);
                let (difference, grid) = (swapped(&difference), &mut self.grid[..]);
                for steps in PARTNER_STEPS {
                    add_scaled(&mut grid[place.wrapping_add_signed(steps * step)].0[direction], &difference, 1.0);
                }
            }
        }
        std::array::from_fn(|couple| self.products[2 * couple] + self.products[2 * couple + 1])
    }

    /// The products of a move's cell with its partners, in the latest example.
    #[inline(always)]
    pub(super) fn products_of(&self, choice: &Move) -> Channels {
        let (own, partners) = (&self.activations[choice.cell as usize], &self.grid[self.place(choice.square)]);
        let mut products = [0.0; _];
        for direction in 0..4 {
            add_product(&mut products, &own.0[direction], &partners.0[direction]);
        }
        products
    }

    /// Takes the gradient of `products_of`. The partners' share waits for `back_through_example`.
    #[inline(always)]
    pub(super) fn back_through_move(&mut self, choice: &Move, of_products: Channels) {
        let place = self.place(choice.square);
        for (gradient, partners) in self.gradients[choice.cell as usize].0.iter_mut().zip(&self.grid[place].0) {
            add_product(gradient, &of_products, partners);
        }
        self.judged.push((*choice, of_products));
    }

    /// The moves that `back_through_move` has taken.
    pub(super) fn moves_judged(&self) -> usize {
        self.judged.len()
    }

    pub(super) fn turn_back(&mut self) {
        self.grid.fill(Site::default());
    }

    /// Call it for each example, the last first. `of_sums` is the gradient of this example's sums and all later ones'.
    #[inline(always)]
    pub(super) fn back_through_example(&mut self, exchanges: &[Exchange], first_judged: usize, of_sums: &Couples) {
        for (choice, of_products) in &self.judged[first_judged..] {
            let place = self.place(choice.square);
            for (gradient, own) in self.grid[place].0.iter_mut().zip(&self.activations[choice.cell as usize].0) {
                add_product(gradient, of_products, own);
            }
        }
        self.judged.truncate(first_judged);
        let (of_products, first_met) =
            (std::array::from_fn(|lane| of_sums[lane / 2]), self.met.len() - exchanges.len());
        for (exchange, met) in exchanges.iter().zip(&self.met[first_met..]).rev() {
            let place = self.place(exchange.square);
            for direction in 0..4 {
                let (mut gradient, step) = ([0.0; _], self.step(direction));
                for steps in PARTNER_STEPS {
                    add_scaled(&mut gradient, &self.grid[place.wrapping_add_signed(steps * step)].0[direction], 1.0);
                }
                let (mut gradient, difference) = (swapped(&gradient), self.difference(exchange, direction));
                add_product(&mut gradient, &of_products, &met.0[direction]);
                add_scaled(&mut self.gradients[exchange.new as usize].0[direction], &gradient, 1.0);
                add_scaled(&mut self.gradients[exchange.old as usize].0[direction], &gradient, -1.0);
                add_product(&mut self.grid[place].0[direction], &of_products, &difference);
            }
        }
        self.met.truncate(first_met);
    }

    /// Ends the way back.
    #[inline(always)]
    pub(super) fn add_row_gradients(&self, examples: &Examples, rows: &mut [Embedding]) {
        for ((views, site), gradients) in examples.cells.iter().zip(&self.activations).zip(&self.gradients).skip(1) {
            let (mut shared, mut own) = ([0.0; 2 * PAIR_CHANNELS], [[0.0; _]; 4]);
            for (direction, own) in own.iter_mut().enumerate() {
                *own = gated(gradients.0[direction], &site.0[direction], 0.0, MOST_ACTIVATION);
                add_scaled(&mut shared, own, 1.0);
            }
            for (view, indices) in views.iter().enumerate() {
                for (row, &index) in indices.iter().enumerate() {
                    let halves = rows[usize::from(index)].0.as_chunks_mut::<PAIR_CHANNELS>().0;
                    add_scaled(&mut halves[0], &shared.as_chunks().0[view], 1.0);
                    if let Some(own) = own.get(row) {
                        add_scaled(&mut halves[1], &own.as_chunks().0[view], 1.0);
                    }
                }
            }
        }
    }
}
