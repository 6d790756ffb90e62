//! Self-play, its data files, and the trainer.

mod adam;
mod checkpoint;
mod curves;
mod dataset;
mod draw;
mod eigenbasis;
mod examples;
mod factors;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod fuzzing;
mod game;
mod games_file;
mod head_weights;
#[cfg(feature = "python")]
mod labelled;
mod layers;
mod learner;
mod losses;
mod model;
mod outputs;
mod pairs;
mod playout;
mod policy;
mod revival;
mod risk;
mod selfplay;
mod targets;
#[cfg(test)]
mod tests;
mod trainer;

#[cfg(feature = "python")]
pub(crate) use labelled::{LabelledPosition, read_labelled};
pub(crate) use losses::Figures;
pub(crate) use selfplay::SelfPlay;
pub(crate) use trainer::{Event, Training};
