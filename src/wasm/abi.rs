//! The line to JavaScript. A call's argument goes through a buffer, and its results come back as JSON.
//!
//! No pointer from JavaScript is ever followed: it only fills or reads a buffer that Rust owns.

#![allow(unsafe_code, reason = "naming an export or an import is unsafe")]

use std::cell::RefCell;
use std::panic;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::time::Moment;

#[link(wasm_import_module = "host")]
// SAFETY: page/module.js gives each import this signature, and only reads the bytes that it is shown.
unsafe extern "C" {
    /// `performance.now()`
    safe fn monotonic_ms() -> f64;
    /// `Date.now()`
    pub(super) safe fn date_ms() -> f64;
    /// Whether the page wants the running query to end.
    pub(super) safe fn is_stopped() -> bool;
    safe fn take_json(start: *const u8, length: usize);
    safe fn take_panic(start: *const u8, length: usize);
}

thread_local! {
    static ARGUMENT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Exports functions that take the argument's bytes, each as `fivefold_NAME`.
macro_rules! export {
    ($($name:ident),*) => {$(
        #[allow(unsafe_code, reason = "naming an export is unsafe")]
        const _: () = {
            // SAFETY: the prefix keeps the name apart from any other symbol.
            #[unsafe(export_name = concat!("fivefold_", stringify!($name)))]
            extern "C" fn exported() {
                $name($crate::wasm::abi::take_argument());
            }
        };
    )*};
}
pub(super) use export;

/// Makes room for the next call's argument.
// SAFETY: the prefix keeps the name apart from any other symbol.
#[unsafe(no_mangle)]
extern "C" fn fivefold_argument(length: usize) -> *mut u8 {
    // A panic traps, which alone would say nothing of its cause.
    panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        take_panic(text.as_ptr(), text.len());
    }));
    ARGUMENT.with_borrow_mut(|bytes| {
        *bytes = vec![0; length];
        bytes.as_mut_ptr()
    })
}

pub(super) fn take_argument() -> Vec<u8> {
    ARGUMENT.take()
}

pub(super) fn parse<T: DeserializeOwned>(json: &[u8]) -> T {
    serde_json::from_slice(json).expect("the page's own scripts make the argument")
}

pub(super) fn emit(result: &impl Serialize) {
    let json = serde_json::to_vec(result).expect("results are plain data");
    take_json(json.as_ptr(), json.len());
}

pub(super) fn now() -> Moment {
    Moment::ORIGIN + Duration::from_secs_f64(monotonic_ms() / 1000.0)
}
