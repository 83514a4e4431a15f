//! Fuzzes [`boyi_fuzz::gomoku_records`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::gomoku_records(bytes));
