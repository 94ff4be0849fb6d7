#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| skewlab_fuzz::templates(text));
