//! What holds for random trees of every kind of node, whatever they decide.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tacit_core::tree::trace::{Record, Trace};
use tacit_core::tree::{Event, KIND};

use super::*;
use crate::test_support::seeded;

/// A tag, its ports, and how many children it takes, or 0 for as many as there are.
const PARENTS: &[(&str, &str, usize)] = &[
    ("Sequence", "", 0),
    ("Fallback", "", 0),
    ("ReactiveSequence", "", 0),
    ("ReactiveFallback", "", 0),
    ("SequenceWithMemory", "", 0),
    ("FallbackWithMemory", "", 0),
    ("AsyncFallback", "", 0),
    ("RandomChoice", "", 0),
    ("Parallel", "success_count='{t}'", 0),
    ("ParallelAll", "", 0),
    ("TryCatch", "catch_on_halt='true'", 0),
    ("Control", "ID='Alternate'", 0),
    ("IfThenElse", "", 2),
    ("WhileDoElse", "", 3),
    ("Switch2", "variable='{t}' case_1='1' case_2='{@u}'", 3),
    ("UtilitySelector", "scores='t; 1.5; 2 / t'", 3),
    ("Repeat", "num_cycles='{t}'", 1),
    ("KeepRunningUntilFailure", "", 1),
    ("Timeout", "msec='300'", 1),
    ("Delay", "delay_msec='{t}'", 1),
    ("Cooldown", "msec='300'", 1),
    ("RunOnce", "", 1),
    ("Precondition", "if='t != 2' else='RUNNING'", 1),
    ("LoopInt", "queue='1;2' value='{@u}' if_empty='SKIPPED'", 1),
    ("WaitValueUpdate", "entry='u'", 1),
    ("SkipUnlessUpdated", "entry='u'", 1),
];
const HOOKS: &[&str] =
    &["", "", "", "", "_skipIf='t == 1'", "_while='t != 3' _onHalted='u := 2'", "_post='u := t'"];

/// Each action has a number of its own.
fn trees() -> impl Strategy<Value = String> {
    let leaf = select(HOOKS).prop_map(|hook| format!("<Do n='#' {hook}/>"));
    let tree = leaf.prop_recursive(5, 40, 3, |child| {
        (select(PARENTS), select(HOOKS), vec(child, 3)).prop_map(
            |((tag, ports, count), hook, children)| {
                let children = children[..if count == 0 { 3 } else { count }].concat();
                format!("<{tag} {ports} {hook}>{children}</{tag}>")
            },
        )
    });
    tree.prop_map(|xml| {
        numbered(&format!(
            "<ReactiveFallback><ScriptCondition code='t &lt; 0'/>{xml}</ReactiveFallback>"
        ))
    })
}

/// Roots that the core ticks in one flat loop, for as many of their children as allow it.
fn priorities() -> impl Strategy<Value = String> {
    let guard = select(
        &[
            "<If n='#'/>",
            "<If n='#'/>",
            "<If n='{t}'/>",
            "<If n='{none}'/>",
            "<ScriptCondition code='t > 0'/>",
            "<Script code='u := 2 / t'/>",
        ][..],
    );
    let action = "<Do n='#'/>";
    let ending = select(vec![
        action,
        action,
        action,
        "<Do n='{u}'/>",
        "<Sequence><Do n='#'/><Do n='#'/></Sequence>",
        "<Do n='#'/><Do n='#'/>",
        "",
    ]);
    let sequence = (vec(guard, 1..3), ending).prop_map(|(guards, ending)| {
        format!("<ReactiveSequence>{}{ending}</ReactiveSequence>", guards.concat())
    });
    let child =
        prop_oneof![6 => sequence, 1 => select(vec![action, "<If n='#'/>"]).prop_map(String::from)];
    (vec(child, 1..6), any::<bool>()).prop_map(|(children, has_keys)| {
        let has_key = |child: &&String| child.contains("code") || child.contains('{');
        let kept: String =
            children.iter().filter(|child| has_keys || !has_key(child)).cloned().collect();
        numbered(&format!("<ReactiveFallback>{kept}<Do n='#'/></ReactiveFallback>"))
    })
}

fn numbered(xml: &str) -> String {
    xml.split('#')
        .enumerate()
        .map(|(n, part)| if n == 0 { part.into() } else { format!("{n}{part}") })
        .collect()
}

/// For each tick, the key `t` and the leaves' outcomes.
fn ticks() -> impl Strategy<Value = Vec<(i32, Vec<Status>)>> {
    let outcome = select(&[Status::Success, Status::Failure, Status::Running, Status::Running][..]);
    vec((0..4, vec(outcome, 7)), 20)
}

/// The actions that the game takes to be running.
#[derive(Default)]
struct Ledger(BTreeSet<usize>);

impl Ledger {
    fn follow(&mut self, calls: &[Call], outcomes: &[Status]) {
        for &call in calls {
            let (Call::Started(n) | Call::Resumed(n) | Call::Halted(n) | Call::Asked(n)) = call;
            // The control has no number, and so reads as 0.
            assert!(
                n == 0 || self.0.remove(&n) != matches!(call, Call::Started(_)),
                "{call:?} in {calls:?}"
            );
            if !matches!(call, Call::Halted(_)) && outcomes[n % outcomes.len()] == Status::Running {
                self.0.insert(n);
            }
        }
    }

    fn check(&self, runner: &mut Runner) {
        let (tree, mut running) = (Tree::open(&runner.bytes).unwrap(), BTreeSet::new());
        tree.bind(&mut runner.state, &[]).unwrap().for_each_running(|node| {
            running.extend(
                tree.node(node)
                    .unwrap()
                    .ports
                    .strip_prefix("n=")
                    .map(|n| n.parse::<usize>().unwrap()),
            );
        });
        assert_eq!(running, self.0);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_action_is_resumed_or_halted_only_while_it_runs_even_across_patches(
        trees in [trees(), trees()],
        ticks in ticks(),
    ) {
        let edited = trees[0].replacen("n='2'", "n='999'", 1);
        let (mut runner, mut ledger) = (Runner::new(&trees[0]), Ledger::default());
        for (tick, (t, outcomes)) in ticks.into_iter().enumerate() {
            runner.set("t", t);
            ledger.follow(&runner.tick(&outcomes).1, &outcomes);
            if tick == 6 || tick == 13 {
                let mut old = std::mem::replace(&mut runner, Runner::new(if tick == 6 { &edited } else { &trees[1] }));
                ledger.follow(&runner.patch_from(&mut old), &[Status::Running]);
            }
            ledger.check(&mut runner);
        }
        ledger.follow(&runner.halt(), &[Status::Running]);
        prop_assert!(ledger.0.is_empty());
    }

    #[test]
    fn the_flat_loop_does_all_that_a_walk_does(root in priorities(), ticks in ticks()) {
        // Below an `Inverter`, the same nodes are walked, and each has the next number.
        let [flat, walked] = [(root.clone(), 0), (format!("<Inverter>{root}</Inverter>"), 1)].map(|(xml, first)| {
            let Runner { bytes, mut state, mut rng, .. } = Runner::new(&xml);
            let (tree, mut buffer, mut seen) = (Tree::open(&bytes).unwrap(), [0; 1000], Vec::new());
            let agent = tree.bind(&mut state, &[]).unwrap();
            for (t, outcomes) in ticks.clone() {
                tree.key("t").into_iter().for_each(|key| agent.blackboard().set(key, t).unwrap());
                let (mut trace, mut script) = (Trace::new(&mut buffer), Script { outcomes, calls: Vec::new() });
                trace.tick(0, &agent, 0, &mut rng, &mut script);
                let Ok(Some(Record::Tick(tick))) = Record::take(&mut trace.bytes()) else { panic!("a tick") };
                let events = tick.events().filter_map(|event| match event {
                    Event::Ticked { node, status } => Some((node.checked_sub(first)?, Some(status))),
                    Event::Halted { node } | Event::Faulted { node, .. } => Some((node - first, None)),
                    _ => None,
                });
                seen.push((script.calls, events.collect::<Vec<_>>()));
            }
            seen
        });
        prop_assert_eq!(flat, walked);
    }

    #[test]
    fn patches_beside_a_branch_change_nothing_in_it(tree in trees(), ticks in ticks()) {
        let beside = "<ReactiveFallback><Inverter><Timeout msec='1'><Script code='a := 1'/></Timeout></Inverter>";
        let versions = [tree.clone(), tree.replacen("<ReactiveFallback>", beside, 1)];
        let [mut steady, mut old, mut new] = [0, 0, 1].map(|version| Runner::new(&versions[version]));
        for (t, outcomes) in ticks {
            prop_assert_eq!(new.patch_from(&mut old), []);
            steady.set("t", t);
            new.set("t", t);
            prop_assert_eq!(new.tick(&outcomes), steady.tick(&outcomes));
            std::mem::swap(&mut old, &mut new);
        }
    }

    #[test]
    fn damage_to_a_tree_or_a_state_cannot_panic_a_tick_or_a_patch(
        tree in prop_oneof![3 => trees(), 1 => priorities()],
        damage in vec((any::<Index>(), any::<u8>()), 1..12),
        ticks in ticks(),
    ) {
        let mut sound = Runner::new(&tree);
        let mut bytes = sound.bytes.clone();
        for &(at, byte) in &damage {
            let at = HEADER_LEN + at.index(bytes.len() - HEADER_LEN);
            bytes[at] = if byte < 160 { byte % 54 } else { byte };
        }
        format::seal(KIND, &mut bytes).unwrap();
        let (Ok(damaged), whole) = (Tree::reopen(&bytes), Tree::open(&sound.bytes).unwrap()) else { return Ok(()) };
        let mut state = vec![0; damaged.state_len(&[]).unwrap()];
        for (t, outcomes) in ticks {
            let mut script = Script { outcomes, calls: Vec::new() };
            damaged.bind(&mut state, &[]).unwrap();
            // The stamp is among the first bytes of each path.
            let before = state.clone();
            damage.iter().for_each(|&(at, byte)| *at.get_mut(&mut state) = byte % 5);
            if damaged.bind(&mut state, &[]).is_err() {
                state = before;
            }
            let (agent, other) = (damaged.bind(&mut state, &[]).unwrap(), whole.bind(&mut sound.state, &[]).unwrap());
            damaged.keys().for_each(|key| _ = agent.blackboard().set(key.key, t));
            agent.tick(u64::MAX >> (t * 20), &mut sound.rng, &mut script);
            agent.for_each_timer(0, |_, _| {});
            other.patch_from(&agent, &mut script);
            agent.patch_from(&other, &mut script);
            prop_assert!(script.calls.len() <= 64 * usize::from(damaged.node_count()));
            if damaged.bind(&mut state, &[]).is_err() {
                state.fill(0);
            }
        }
    }
}
