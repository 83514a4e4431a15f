//! Fuzzes [`boyi_fuzz::queries`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::queries(bytes));
