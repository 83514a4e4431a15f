//! Fuzzes [`boyi_fuzz::sgf`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::sgf(bytes));
