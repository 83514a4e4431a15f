//! Fuzzes [`boyi_fuzz::gomocup`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::gomocup(bytes));
