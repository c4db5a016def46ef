//! Random trees, and random damage.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tacit_core::format;
use tacit_core::tree::{KIND, Op};

use super::reference::Node;
use super::*;
use crate::test_support::seeded;
use crate::{outline, svg};

const LEAVES: usize = 12;

fn trees() -> impl Strategy<Value = Node> {
    let leaf = prop_oneof![
        2 => (0..LEAVES).prop_map(|n| Node::new(Op::Condition, n, vec![])),
        6 => (0..LEAVES).prop_map(|n| Node::new(Op::Action, n, vec![])),
        1 => (0..400usize).prop_map(|msec| Node::new(Op::Sleep, msec, vec![])),
    ];
    let has_children =
        |op: &Op| *op.children().start() > 0 && ![Op::RandomChoice, Op::Branch].contains(op);
    let without_data = Op::ALL.iter().copied().take_while(|&op| op != Op::Control);
    let inner: Vec<Op> = without_data.filter(has_children).collect();
    leaf.prop_recursive(6, 60, 4, move |child| {
        (select(inner.clone()), vec(child, 2..5), 0..400usize).prop_map(
            |(op, mut children, value)| {
                children.truncate(*op.children().end());
                let value = match op {
                    Op::Timeout | Op::Delay | Op::Cooldown => value.saturating_sub(40),
                    Op::Parallel | Op::ParallelAll => 1 + value % children.len(),
                    _ => 1 + value % 3,
                };
                Node::new(op, value, children)
            },
        )
    })
}

fn outcomes() -> impl Strategy<Value = Vec<Status>> {
    vec(select(&[Status::Success, Status::Failure, Status::Running][..]), LEAVES)
}

/// The tree as a branch of a layer, beside another in a parallel, so that its state has neighbours.
fn as_a_layer(tree: &Node) -> Runner {
    let main = "<Parallel success_count='1'><Sleep msec='999999'/><Point point='p'/><Sleep msec='999999'/></Parallel>";
    let layer = format!(
        "<BehaviorTree ID='l'><Layer><Branch point='p'>{}</Branch></Layer></BehaviorTree>",
        tree.xml()
    );
    Runner::layered(main, &layer, &["l"])
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_flat_tree_makes_the_calls_of_a_tree_of_objects(
        mut tree in trees(),
        ticks in vec((outcomes(), prop::bool::weighted(0.08)), 30),
    ) {
        let (plain, layered) = (Runner::new(&tree.xml()), as_a_layer(&tree));
        let mut runners = [plain.in_first_format(), layered.in_first_format(), plain, layered];
        for (tick, (outcomes, halt)) in (1..).zip(ticks) {
            let mut script = Script { outcomes: outcomes.clone(), calls: Vec::new() };
            let expected = (tree.tick(tick * 100, &mut script), std::mem::take(&mut script.calls));
            if halt {
                tree.halt(&mut script);
            }
            for runner in &mut runners {
                prop_assert_eq!(&runner.tick(&outcomes), &expected);
                if halt {
                    prop_assert_eq!(&runner.halt(), &script.calls);
                }
            }
        }
    }

    #[test]
    fn damaged_bytes_and_state_cannot_panic(
        tree in trees(),
        damage in vec((any::<Index>(), any::<u8>()), 1..12),
        garbage in vec(any::<u8>(), 64),
        outcomes in outcomes(),
    ) {
        let Runner { mut bytes, layers, mut rng, .. } = as_a_layer(&tree);
        for (at, byte) in damage {
            let at = format::HEADER_LEN + at.index(bytes.len() - format::HEADER_LEN);
            bytes[at] = if byte < 128 { byte % 32 } else { byte };
        }
        format::seal(KIND, &mut bytes).unwrap();
        if let Ok(tree) = Tree::open(&bytes) {
            prop_assert!(!outline(&tree).is_empty() && svg(&tree).ends_with("</svg>\n"));
        }
        if let Ok(tree) = Tree::reopen(&bytes) && let Ok(len) = tree.state_len(&layers) {
            let mut state = vec![0; len];
            // Garbage goes wherever it spares the stamp, without which nothing would be ticked.
            tree.bind(&mut state, &layers).unwrap();
            for (at, byte) in garbage.into_iter().cycle().take(len.min(500)).enumerate() {
                let sound = std::mem::replace(&mut state[at], byte);
                if tree.bind(&mut state, &layers).is_err() {
                    state[at] = sound | u8::from(at == 0);
                }
            }
            let mut script = Script { outcomes, calls: Vec::new() };
            for now in [0, 500, u64::MAX] {
                let _ = tree.tick(&mut state, &layers, now, &mut rng, &mut script);
            }
            let _ = tree.halt(&mut state, &layers, &mut script);
            prop_assert!(script.calls.len() <= 8 * usize::from(tree.node_count()));
        }
    }

    #[test]
    fn damaged_xml_compiles_or_is_refused_by_file(tree in trees(), at: Index, cut in 0..9usize, added in "[<>/'=!?é{} a-c-]{0,4}") {
        let mut xml = tree.xml();
        let at = at.index(xml.len());
        xml.replace_range(at..xml.len().min(at + cut), &added);
        if let Err(problem) = compile_trees(&xml, "") {
            prop_assert!(problem.0.starts_with("test.xml, line "), "{}", problem);
        }
    }
}
