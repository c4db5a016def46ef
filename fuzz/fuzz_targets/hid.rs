//! A HID report descriptor, and the reports of a device that has it.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| tacit_host::source::fuzzing::hid(input));
