#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fivefold::internal::fuzz("yixin_db", bytes));
