#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gridplay_fuzz::check_reader(
    "x = 2, y = 1, rule = R\nAA!\n@RULE R\n@TREE\n",
    input
));
