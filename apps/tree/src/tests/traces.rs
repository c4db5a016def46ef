//! What a trace holds.

use tacit_core::tree::trace::{Record, Trace};
use tacit_core::tree::{Event, Fault, Value};

use super::*;

const MAIN: &str = "<ReactiveFallback><ScriptCondition code='hp &lt; 5'/><Timeout msec='500'><Do n='0'/></Timeout></ReactiveFallback>";

/// A tick at 0 ms and one at 200 ms, then one after `hp` has been set.
fn recorded(buffer: &mut [u8]) -> Trace<'_> {
    let Runner { bytes, mut state, mut rng, .. } = Runner::new(MAIN);
    let (tree, mut trace) = (Tree::open(&bytes).unwrap(), Trace::new(buffer));
    let agent = tree.bind(&mut state, &[]).unwrap();
    trace.add_tree(&bytes).unwrap();
    for now_ms in [0, 200, 300] {
        if now_ms == 300 {
            agent.blackboard().set(tree.key("hp").unwrap(), 2).unwrap();
        }
        let mut script = Script { outcomes: vec![Status::Running], calls: Vec::new() };
        trace.tick(42, &agent, now_ms, &mut rng, &mut script);
    }
    trace
}

fn records(mut bytes: &[u8]) -> Vec<Record<'_>> {
    std::iter::from_fn(|| Record::take(&mut bytes).unwrap()).collect()
}

#[test]
fn a_tick_tells_its_statuses_faults_timers_and_entries() {
    let mut buffer = [0; 2000];
    let trace = recorded(&mut buffer);
    let [Record::Tree(bytes), _, Record::Tick(second), Record::Tick(third)] =
        records(trace.bytes())[..]
    else {
        panic!("a tree and three ticks")
    };
    let tree = Tree::open(bytes).unwrap();
    let hp = tree.key("hp").unwrap();
    assert_eq!((second.tree, second.agent, second.now_ms), (tree.fingerprint(), 42, 200));
    assert_eq!(second.events().next(), Some(Event::Faulted { node: 1, fault: Fault::Empty(hp) }));
    let (mut state, mut running, mut timers) = (second.state.to_vec(), Vec::new(), Vec::new());
    let agent = tree.bind(&mut state, &[]).unwrap();
    agent.for_each_running(|node| running.push(node));
    agent.for_each_timer(second.now_ms, |node, left| timers.push((node, left)));
    assert_eq!((running, timers), (vec![0, 2, 3], vec![(2, 300)]));

    let succeeded = |node| Event::Ticked { node, status: Status::Success };
    let events = [succeeded(1), Event::Halted { node: 3 }, Event::Halted { node: 2 }, succeeded(0)];
    assert_eq!(third.events().collect::<Vec<_>>(), events);
    let mut state = third.state.to_vec();
    assert_eq!(tree.bind(&mut state, &[]).unwrap().blackboard().get(hp), Some(Value::Float(2.0)));
}

#[test]
fn a_trace_is_whole_records_however_it_is_cut() {
    let whole = recorded(&mut [0; 2000]).bytes().to_vec();
    let mut buffer = vec![0; whole.len() - 1];
    let short = recorded(&mut buffer);
    assert_eq!((records(short.bytes()).len(), short.dropped()), (3, 1));
    assert!((0..whole.len()).all(|len| records(&whole[..len]).len() < 4));
    let mut damaged = whole.clone();
    damaged[40] ^= 1;
    assert!(Record::take(&mut &damaged[..]).is_err());
}
