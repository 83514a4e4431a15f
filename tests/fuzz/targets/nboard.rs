//! Fuzzes [`boyi_fuzz::nboard`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::nboard(bytes));
