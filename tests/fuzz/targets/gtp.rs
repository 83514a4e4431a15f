//! Fuzzes [`boyi_fuzz::gtp`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::gtp(bytes));
