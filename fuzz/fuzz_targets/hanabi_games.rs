//! Games from hanab.live, and recordings of play with gaze: replayed, reviewed and written again.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_core::hanabi::{AgentKind, BuiltIn};
use tacit_fuzz::accepted;
use tacit_hanabi::play::{self, Recording};
use tacit_hanabi::record::{Record, games_in};
use tacit_hanabi::review;

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    if let Some(recording) = accepted(Recording::parse(&text)) {
        return replay(&recording);
    }
    for record in games_in(&text).filter_map(|entry| accepted(entry.record)) {
        assert_eq!(record.steps().count(), record.moves().len());
        assert_eq!(Record::from_json(&record.to_json()).unwrap(), record);
        let kind = AgentKind::ALL[input.len() % AgentKind::ALL.len()];
        let review = review(&record, 0, &mut BuiltIn::new(kind));
        assert!(review.right <= review.playable && review.right + review.wrong <= review.clues);
    }
});

fn replay(recording: &Recording) {
    assert_eq!(&Recording::parse(&recording.to_text()).unwrap(), recording);
    accepted(recording.replay(play::new_partners("tacit", recording.setup.players).unwrap()));
}
