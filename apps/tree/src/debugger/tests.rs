//! Traces, whole and damaged, as the page is told of them.

use std::fs;

use proptest::prelude::*;
use serde_json::{Value as Json, json};
use tacit_core::format::{self, HEADER_LEN};
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::tree::Tree;
use tacit_core::tree::trace::{KIND, Trace};

use super::source::{Follower, Shared};
use super::{History, Reader};
use crate::dry_run::ScriptedAgent;
use crate::test_support::seeded;
use crate::{Host, Source, compile};

/// Node 1 counts, 2 sleeps for three ticks, and 3 divides by zero the second time.
const COUNTER: &str = "<Sequence><Script code='n += 1'/><Sleep msec='300'/><Script code='x := 1 / (n - 2)'/></Sequence>";

/// Each record: the tree, and then a tick of each agent every 100 ms.
fn records(body: &str, agents: &[u32], ticks: u64) -> Vec<Vec<u8>> {
    let xml = format!(
        "<root><BehaviorTree ID='Main'>{body}</BehaviorTree><TreeNodesModel><SubTree ID='Main'>\
         <input_port name='n' type='int' default='0'/></SubTree></TreeNodesModel></root>"
    );
    let compiled = compile(&[Source::new("a.xml", &xml)], &Host::default(), None).unwrap().bytes;
    let (tree, mut buffer) = (Tree::open(&compiled).unwrap(), [0; 4096]);
    let (mut trace, mut rng) = (Trace::new(&mut buffer), Xoshiro128PlusPlus::seed_from_u64(1));
    trace.add_tree(&compiled).unwrap();
    let mut records = vec![trace.bytes().to_vec()];
    let mut states = vec![vec![0; tree.state_len(&[]).unwrap()]; agents.len()];
    for tick in 0..ticks {
        for (&id, state) in agents.iter().zip(&mut states) {
            trace.clear();
            let instance = tree.bind(state, &[]).unwrap();
            trace.tick(id, &instance, tick * 100, &mut rng, &mut ScriptedAgent::new(tree));
            records.push(trace.bytes().to_vec());
        }
    }
    records
}

fn read(mut history: History, bytes: &[u8], piece_len: usize) -> (History, String) {
    let mut reader = Reader::default();
    let outcome = bytes.chunks(piece_len).try_for_each(|piece| reader.feed(piece, &mut history));
    (
        history,
        outcome.err().map(|error| format!("{error:#}")).or(reader.cut_short()).unwrap_or_default(),
    )
}

fn view(history: &History, query: Json) -> Json {
    serde_json::to_value(history.view(serde_json::from_value(query).unwrap())).unwrap()
}

#[test]
fn a_tick_shows_statuses_timers_faults_and_changes() {
    let (history, problem) =
        read(History::default(), &records(COUNTER, &[4, 5, 9], 10).concat(), 7);
    assert_eq!((&*problem, &view(&history, json!({}))["agents"]), ("", &json!([[4, 5], [9, 9]])));
    let tick = |query| view(&history, query)["tick"].clone();

    let sleeping = tick(json!({ "agent": 9, "tick": 2 }));
    let [count, sleep] = ["1", "2"].map(|node| &sleeping["nodes"][node]);
    assert_eq!((&count["status"], &count["ticks_ago"]), (&json!("success"), &json!(1)));
    assert_eq!((&sleep["running"], &sleep["timer_ms"]), (&json!(true), &json!(200)));
    assert_eq!(sleeping["entries"][0]["changed"], false);

    let counted =
        json!({ "name": "n", "type": "int", "value": "2", "changed": true, "before": "1" });
    assert_eq!(tick(json!({ "tick": 5 }))["entries"][0], counted);
    let faulted = tick(json!({ "seek": "previous-fault" }));
    assert_eq!(
        (&faulted["number"], &faulted["nodes"]["3"]["fault"]),
        (&json!(8), &json!("division by zero"))
    );
    assert_eq!(tick(json!({ "tick": 2, "seek": "next-change" }))["number"], 4);
    assert_eq!(tick(json!({ "tick": 9, "seek": "next-fault" }))["number"], 9);
    assert_eq!(tick(json!({ "agent": 5, "at_ms": 250 }))["number"], 3);
    assert_eq!(tick(json!({ "agent": 6 })), Json::Null);
}

#[test]
fn each_tick_keeps_the_tree_that_it_ran_under() {
    let bytes =
        [records(COUNTER, &[0], 2), records("<Script code='n := 7'/>", &[0], 2)].concat().concat();
    let (history, _) = read(History::default(), &bytes, 100);
    let [old, new] = [2, 3].map(|tick| view(&history, json!({ "tick": tick }))["tick"].clone());
    assert_ne!(old["tree"], new["tree"]);
    assert_eq!(new["marks"], json!(["change", "change", "patch", "same"]));
    assert_eq!((&new["patched"], &new["entries"][0]["before"]), (&json!(true), &json!("1")));
    assert_eq!(new["nodes"].as_object().unwrap().len(), 1, "no outcome is taken from the old tree");
}

#[test]
fn old_ticks_are_forgotten_and_the_rest_keep_their_numbers() {
    let bytes = [records(COUNTER, &[1], 3), records(COUNTER, &[2], 1000)].concat().concat();
    let (history, _) = read(History::holding(10_000), &bytes, 1000);
    let seen = view(&history, json!({ "tick": 1 }));
    assert_eq!((&seen["agents"], &seen["tick"]["last"]), (&json!([[2, 2]]), &json!(1000)));
    assert_eq!(seen["tick"]["number"], seen["tick"]["first"]);
    assert!((950..995).contains(&seen["tick"]["first"].as_u64().unwrap()));
}

#[test]
fn bad_bytes_are_named_and_the_ticks_before_them_are_kept() {
    let records = records(COUNTER, &[0], 3);
    let (good, last) = (records[..3].concat(), &records[3]);
    let changed = |at: usize| [&last[..at], &[last[at] ^ 0x40], &last[at + 1..]].concat();
    for (bad, words) in [
        (last[..30].to_vec(), "cut short"),
        (changed(30), "checksum"),
        (changed(18), "more than 32 MiB"),
        (b"hello".to_vec(), "not a record of a trace"),
    ] {
        let (history, problem) = read(History::default(), &[&good[..], &bad].concat(), 64);
        assert!(
            problem.contains(words) && problem.contains(&format!("byte {}", good.len())),
            "{problem}"
        );
        assert_eq!(view(&history, json!({}))["tick"]["last"], 2);
    }
    assert!(read(History::default(), last, 64).1.contains("without its tree"));
}

#[test]
fn a_file_is_followed_as_it_grows_and_when_it_is_written_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let (path, shared) = (folder.path().join("a.trace"), Shared::default());
    let mut follower = Follower::new(&path);
    let mut after_writing = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        while follower.advance(&shared).unwrap_or_default() {}
        let tick = &view(&shared.lock(), json!({}))["tick"];
        (tick["agent"].as_u64(), tick["last"].as_u64())
    };
    let bytes = records(COUNTER, &[1], 2000).concat();
    assert_eq!(after_writing(&[]), (None, None));
    assert_eq!(after_writing(&bytes[..bytes.len() - 1]), (Some(1), Some(1999)));
    assert_eq!(after_writing(&bytes), (Some(1), Some(2000)));
    assert_eq!(after_writing(&records(COUNTER, &[2], 2001).concat()), (Some(2), Some(2001)));
    assert_eq!(after_writing(b"not a trace"), (None, None));
    assert_eq!(after_writing(&records(COUNTER, &[3], 5).concat()), (Some(3), Some(5)));
}

#[test]
fn the_first_format_of_trace_opens() {
    let bytes = include_bytes!("../../../../tests/formats/tree-trace-v1.trace");
    let (history, problem) = read(History::default(), bytes, 1000);
    assert_eq!((&*problem, &view(&history, json!({}))["tick"]["first"]), ("", &json!(1)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_tick_with_any_bytes_is_shown_or_refused(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut records = records(COUNTER, &[0], 2);
        for (at, byte) in changes {
            *at.get_mut(&mut records[2][HEADER_LEN + 1..]) = byte;
        }
        format::seal(KIND, &mut records[2]).unwrap();
        let (history, problem) = read(History::default(), &records.concat(), 50);
        let shown = history.agents.keys().map(|agent| view(&history, json!({ "agent": agent })));
        let ticks: u64 = shown.map(|view| view["tick"]["number"].as_u64().unwrap()).sum();
        prop_assert_eq!(ticks, if problem.is_empty() { 2 } else { 1 });
    }
}
