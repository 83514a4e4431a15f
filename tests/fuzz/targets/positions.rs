//! Fuzzes [`boyi_fuzz::positions`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::positions(bytes));
