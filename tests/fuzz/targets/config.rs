//! Fuzzes [`boyi_fuzz::config`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::config(bytes));
