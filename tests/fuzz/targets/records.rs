//! Fuzzes [`boyi_fuzz::records`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boyi_fuzz::records(bytes));
