//! The Gomocup protocol: text to commands and replies to text, and the brain that answers them.

pub(crate) mod brain;
pub(crate) mod client;
mod command;
mod database_command;
mod database_reply;
mod fields;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod fuzzing;
mod lines;
mod reader;
mod reply;
mod setting;
