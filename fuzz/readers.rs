//! The readers of boards and of moves never panic, and their fast paths equal the general ones.
#![no_main]

#[path = "../tests/library/transcript.rs"]
mod transcript;

libfuzzer_sys::fuzz_target!(|data: &[u8]| transcript::fuzz(data));
