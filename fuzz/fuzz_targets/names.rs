//! The small languages of flags and forms: times, agents, blends, bots, ranges, steps, commands.

#![no_main]

use std::fmt::Display;
use std::str::FromStr;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_believe::Blend;
use tacit_believe::bot::Bot;
use tacit_believe::tune::Range;
use tacit_fuzz::accepted;
use tacit_hanabi::AgentName;
use tacit_process::Template;
use tacit_study::record::Step;
use tacit_town::{DAY, GameTime};
use tacit_tree::parse_time_of_day;

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let Ok(text) = str::from_utf8(input) else { return };
    reads_back::<AgentName>(text);
    reads_back::<Blend>(text);
    if let Some(step) = accepted(Step::try_from(text.to_owned())) {
        assert_eq!(Step::try_from(step.to_string()), Ok(step));
    }
    accepted(text.parse::<GameTime>()).as_ref().map(GameTime::to_string);
    accepted(text.parse::<Bot>());
    accepted(text.parse::<Range>());
    assert!(parse_time_of_day(text).is_none_or(|time| time <= DAY));
    if let Some(template) = accepted(Template::parse(text)) {
        // Filling it in runs nothing.
        let names = template.placeholders();
        let values: Vec<_> = names.iter().map(|name| (name, "a b")).collect();
        template.fill(&values).expect("every placeholder has a value");
    }
});

fn reads_back<T: FromStr<Err: Display> + Display>(text: &str) {
    if let Some(written) = accepted(text.parse::<T>()).as_ref().map(T::to_string) {
        assert_eq!(accepted(written.parse::<T>()).as_ref().map(T::to_string), Some(written));
    }
}
