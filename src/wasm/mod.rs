//! The browser board's host with no server: the module that the static page's workers run.
//!
//! One instance holds the board's state, and one for each lane runs queries. `page/` has the other end.

mod abi;
mod search;
mod state;
