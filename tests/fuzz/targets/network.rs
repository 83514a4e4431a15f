//! Fuzzes [`boyi_fuzz::network`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::network(bytes));
