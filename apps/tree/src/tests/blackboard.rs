//! Entries, as the game and its leaves see them.

use tacit_core::tree::{Error, Event, Fault, Instance, Name, Value};

use super::*;

/// An agent whose leaves are all one function.
struct Leaves<F>(F, Vec<Event>);

impl<F: FnMut(Leaf<'_>) -> Status> Agent for Leaves<F> {
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.0(leaf) == Status::Success
    }

    fn action(&mut self, leaf: Leaf<'_>, _: bool) -> Status {
        self.0(leaf)
    }

    fn event(&mut self, event: Event) {
        self.1.push(event);
    }
}

fn tick(instance: &Instance<'_>, leaves: impl FnMut(Leaf<'_>) -> Status) -> (Status, Vec<Event>) {
    let mut agent = Leaves(leaves, Vec::new());
    (instance.tick(0, &mut Xoshiro128PlusPlus::seed_from_u64(1), &mut agent), agent.1)
}

fn with_agent(main: &str, others: &str, test: impl FnOnce(&Tree<'_>, &Instance<'_>)) {
    let bytes = compile_trees(main, others).unwrap().bytes;
    let tree = Tree::open(&bytes).unwrap();
    test(&tree, &tree.bind(&mut vec![0; tree.state_len(&[]).unwrap()], &[]).unwrap());
}

/// `Put`, with id 0, and `Take`, each with a port `v` of this type.
fn model(kind: &str) -> String {
    format!(
        "<TreeNodesModel><Action ID='Put'><output_port name='v' type='{kind}'/><input_port name='hint'/></Action>\
         <Action ID='Take'><input_port name='v' type='{kind}'/></Action></TreeNodesModel>"
    )
}

#[test]
fn a_value_of_each_type_passes_from_one_leaf_to_another() {
    for (kind, value, bytes) in [
        ("int", Value::Int(-7), 4),
        ("int64_t", Value::Int(i64::MIN), 8),
        ("float", Value::Float(0.25), 4),
        ("double", Value::Float(0.1), 8),
        ("bool", Value::Bool(true), 1),
        ("std::string", "a word that the tree lacks".into(), 4),
        ("uint64_t", Value::Handle(u64::MAX - 1), 8),
        ("vector3", Value::Vector([1.0, -2.0, 0.5]), 12),
        ("nav::Path", Value::Handle(9), 13),
        ("", Value::Vector([3.0; 3]), 13),
    ] {
        let main = "<Sequence><Put v='{a}'/><Script code='b := a'/><Take v='{b}'/></Sequence>";
        with_agent(main, &model(kind), |tree, agent| {
            let mut taken = None;
            let (status, _) = tick(agent, |leaf| {
                if leaf.id() == 0 {
                    leaf.set(1, value).unwrap()
                } else {
                    taken = leaf.get(0)
                }
                Status::Success
            });
            assert_eq!((status, taken), (Status::Success, Some(value)), "{kind}");
            assert_eq!(tree.state_len(&[]), Ok(3 + 2 * (1 + bytes)), "{kind}");
        });
    }
}

#[test]
fn bytes_have_their_declared_length_and_queues_feed_loops() {
    let main = "<Sequence><Put v='{a}'/><SetBlackboard value='{a}' output_key='b'/>\
        <LoopInt queue='{posts}' value='{post}'><Do n='{post}'/></LoopInt></Sequence>";
    with_agent(main, &model("bytes[3]"), |tree, agent| {
        let ([a, b, posts], board) =
            (["a", "b", "posts"].map(|name| tree.key(name).unwrap()), agent.blackboard());
        assert_eq!(board.get_bytes(b, &mut [0; 3]), Err(Fault::Empty(b)));
        assert_eq!(board.set_bytes(a, b"four"), Err(Fault::WrongType));
        board.set_bytes(a, b"one").unwrap();
        (0..16).for_each(|post| board.push(posts, post).unwrap());
        assert_eq!(board.push(posts, 99), Err(Fault::Overflow));
        let mut seen = Vec::new();
        let mut note = |leaf: Leaf<'_>| {
            seen.extend(leaf.try_int(0));
            Status::Success
        };
        while tick(agent, &mut note).0 == Status::Running {}
        let mut copied = [0; 3];
        board.get_bytes(b, &mut copied).unwrap();
        assert_eq!((&copied, &seen[..3], seen.len()), (b"one", &[0, 1, 2][..], 16));
    });
}

#[test]
fn a_leaf_that_needs_an_empty_entry_fails_and_one_that_asks_does_not() {
    with_agent("<Do n='{enemy}'/>", "", |tree, agent| {
        let enemy = tree.key("enemy").unwrap();
        let needs =
            |leaf: Leaf<'_>| if leaf.int(0) >= 0 { Status::Running } else { Status::Success };
        let fault = Event::Faulted { node: 0, fault: Fault::Empty(enemy) };
        assert_eq!(tick(agent, needs), (Status::Failure, vec![fault]));
        assert_eq!(tick(agent, |leaf| leaf.get(0).is_none().into()), (Status::Success, vec![]));
        assert_eq!(
            tick(agent, |leaf| leaf.set(0, 1).is_err().into()).0,
            Status::Failure,
            "it is an input"
        );
        let board = agent.blackboard();
        let refused = [Value::Float(0.5), Value::Int(1 << 40), "x".into(), Value::Float(f64::NAN)];
        let faults = [Fault::Fraction, Fault::Overflow, Fault::WrongType, Fault::Overflow];
        assert_eq!(refused.map(|value| board.set(enemy, value).unwrap_err()), faults);
        board.set(enemy, 3.0).unwrap();
        assert_eq!(
            (board.get(enemy), tick(agent, needs).0),
            (Some(Value::Int(3)), Status::Running)
        );
    });
}

#[test]
fn ports_may_be_left_out_and_literals_keep_their_text() {
    let main = "<Sequence><Put/><Take v='1; 2; 0.5'/><Take v=''/></Sequence>";
    with_agent(main, &model("Vector3"), |tree, agent| {
        let mut seen = Vec::new();
        let (status, _) = tick(agent, |leaf| {
            seen.push((leaf.get(0), leaf.text(0).to_owned()));
            (leaf.id() != 0 || leaf.set(1, [0.0; 3]).is_ok()).into()
        });
        let given = (Some(Value::Vector([1.0, 2.0, 0.5])), "1; 2; 0.5".into());
        assert_eq!(seen, [(None, String::new()), given, (None, String::new())]);
        assert_eq!((status, tree.state_len(&[])), (Status::Success, Ok(3)));
    });
}

#[test]
fn a_subtree_has_its_own_entries_and_an_unchanging_parameter_takes_no_room() {
    let others = "<BehaviorTree ID='Count'><Script code='n += step; out := n; _own := 1'/></BehaviorTree>\
        <TreeNodesModel><SubTree ID='Count'><input_port name='step' default='2'/></SubTree>\
        <SubTree ID='Main'><input_port name='mood' type='string' default='calm'/></SubTree></TreeNodesModel>";
    let main = "<Sequence><SubTree ID='Count' n='0' out='{a}'/><SubTree ID='Count' n='10' step='5' _autoremap='true'/></Sequence>";
    with_agent(main, others, |tree, agent| {
        let names: Vec<&str> = tree.keys().map(|key| key.name).collect();
        assert_eq!(
            names,
            ["Count#2/_own", "Count#2/n", "Count/_own", "Count/n", "a", "mood", "out"]
        );
        for _ in 0..2 {
            tick(agent, |_| Status::Success);
        }
        let values = ["a", "out", "mood"]
            .map(|name| agent.blackboard().get(tree.key(name).unwrap()).unwrap());
        assert_eq!(values, [4.into(), 20.into(), "calm".into()]);
        assert_eq!(tree.text_of(Name::new("calm")), Some("calm"));
    });
}

#[test]
fn a_group_shares_the_entries_that_are_written_with_an_at_sign() {
    let main = "<Fallback><Sequence><WasEntryUpdated entry='@alarm'/><Script code='heard := @alarm'/></Sequence><Script code='@alarm := 1'/></Fallback>";
    let bytes = compile_trees(main, "").unwrap().bytes;
    let tree = Tree::open(&bytes).unwrap();
    let (mut shared, [alarm, heard]) =
        (vec![0; tree.group_len()], ["@alarm", "heard"].map(|name| tree.key(name).unwrap()));
    let group = tree.group(&mut shared).unwrap();
    group.set(alarm, 7).unwrap();
    let heard_by = |group: Option<_>| {
        let mut state = vec![0; tree.state_len(&[]).unwrap()];
        let agent = tree.bind(&mut state, &[]).unwrap();
        let agent = group.map_or(agent.clone(), |group| agent.in_group(group).unwrap());
        tick(&agent, |_| Status::Success);
        agent.blackboard().get(heard)
    };
    assert_eq!(
        [Some(&group), None, Some(&group)].map(heard_by),
        [Some(7.into()), None, Some(7.into())]
    );
    assert_eq!(group.set(heard, 1), Err(Fault::NoSuchEntry));

    let edited = compile_trees("<Script code='@aim := 1.5; @alarm += 0.5'/>", "").unwrap().bytes;
    let edited = Tree::open(&edited).unwrap();
    let mut patched = vec![0; edited.group_len()];
    let new_group = edited.group(&mut patched).unwrap();
    assert_eq!(new_group.patch_from(&group), 0);
    assert_eq!(new_group.get(edited.key("@alarm").unwrap()), Some(7.0.into()));
    assert_eq!(tree.group(&mut patched).err(), Some(Error::ForeignState));
}
