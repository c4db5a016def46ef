//! Each fault in a tree's file is named, with its line.

use super::*;

#[track_caller]
fn refuses(main: &str, others: &str, wanted: &str) {
    let message = compile_trees(main, others).unwrap_err().0;
    assert!(message.contains(wanted), "{message}");
}

#[test]
fn a_faulty_node_is_named_with_its_line() {
    for (main, wanted) in [
        (
            "\n<Sequense><Do n='1'/></Sequense>",
            "line 3: unknown node Sequense; did you mean \"Sequence\"?",
        ),
        ("<OpenGate/>", "line 2: unknown node OpenGate; if it is the game's own, declare it"),
        ("<Script code='a:=1'/>", "line 2: Tacit lacks the node Script"),
        ("<Do n='1' _skipIf='a'/>", "Tacit lacks scripts such as _skipIf"),
        ("<Do n='{target}'/>", "{target} has no value"),
        ("<Do/>", "<Do> needs n="),
        ("<Do n='1.5'/>", "n=\"1.5\" must be a whole number"),
        ("<Do n='1' m='2'/>", "Do has no input port m"),
        ("<Sequence/>", "Sequence must have from 1 to 255 children, but has 0"),
        ("<Sleep msec='-1'/>", "msec=\"-1\" must be a whole number from 0"),
        ("<Parallel success_count='2'><Do n='1'/></Parallel>", "must be from 1 to 1"),
        ("<RandomChoice weights='1;2'><Do n='1'/></RandomChoice>", "one for each child"),
        ("<SubTree ID='Mian'/>", "there is no tree Mian; did you mean \"Main\"?"),
        (
            "<Fallback><Point point='a'/><Point point='a'/></Fallback>",
            "the point a is in the tree twice",
        ),
        ("<Sequence>\n<Do n='1'></Sequence>", "test.xml, line 3: not well-formed XML"),
    ] {
        refuses(main, "", wanted);
    }
}

#[test]
fn a_faulty_tree_is_refused_even_if_nothing_uses_it() {
    let tree = |id: &str, root: &str| format!("<BehaviorTree ID='{id}'>{root}</BehaviorTree>\n");
    let cycle =
        tree("A", "<SubTree ID='B'/>") + &tree("B", "<Inverter><SubTree ID='A'/></Inverter>");
    refuses("<Do n='1'/>", &cycle, "line 4: a cycle of subtrees: A -> B -> A");
    refuses(
        "<Do n='1'/>",
        &tree("Main", "<Do n='1'/>"),
        "Main is already defined at test.xml, line 2",
    );
    let layer = |branch: &str| tree("role", &format!("<Layer>{branch}</Layer>"));
    refuses(
        "<Point point='work'/>",
        &layer("<Branch point='wrok'><Do n='1'/></Branch>"),
        "did you mean \"work\"?",
    );
    refuses(
        "<Point point='a'/>",
        &layer("<Branch point='a'><Point point='b'/></Branch>"),
        "cannot have a Point",
    );
    refuses("<Point point='a'/>", &layer("<Do n='1'/>"), "with Branch nodes as its children");
}

#[test]
fn size_and_depth_are_limited_after_expansion() {
    let nested = |depth| "<Inverter>".repeat(depth) + "<Do n='0'/>" + &"</Inverter>".repeat(depth);
    assert_eq!(Runner::new(&nested(63)).tick(&[Status::Success]).0, Status::Failure);
    refuses(&nested(64), "", "line 2: too deep");
    refuses(&nested(200_000), "", "line 2: too deep");
    let chain = |count: usize, link: fn(usize) -> String| {
        let trees =
            (0..count).map(|n| format!("<BehaviorTree ID='T{n}'>{}</BehaviorTree>", link(n + 1)));
        trees.collect::<String>()
            + &format!("<BehaviorTree ID='T{count}'><Do n='1'/></BehaviorTree>")
    };
    let doubling =
        chain(40, |n| format!("<Sequence><SubTree ID='T{n}'/><SubTree ID='T{n}'/></Sequence>"));
    refuses("<SubTree ID='T0'/>", &doubling, "line 3: too large");
    refuses("<SubTree ID='T0'/>", &chain(5_000, |n| format!("<SubTree ID='T{n}'/>")), "too deep");
}

#[test]
fn files_may_include_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, body: String| std::fs::write(folder.path().join(name), body).unwrap();
    write("a.xml", "<root main_tree_to_execute='A'><include path='b.xml'/><BehaviorTree ID='A'><SubTree ID='B'/></BehaviorTree></root>".into());
    write(
        "b.xml",
        format!(
            "<root><include path='a.xml'/><BehaviorTree ID='B'><Do n='1'/></BehaviorTree>{MODEL}</root>"
        ),
    );
    let compile_a =
        || compile(&[Source::read(&folder.path().join("a.xml")).unwrap()], &Host::default(), None);
    assert_eq!(Tree::open(&compile_a().unwrap().bytes).unwrap().node(0).unwrap().tag, "Do");
    write("b.xml", "<root>\n<include path='c.xml'/></root>".into());
    let message = compile_a().unwrap_err().0;
    assert!(
        message.contains("b.xml, line 2: ") && message.contains("c.xml: cannot read it"),
        "{message}"
    );
}
