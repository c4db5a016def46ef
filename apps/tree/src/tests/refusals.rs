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
        ("<RelativeSequence><Do/></RelativeSequence>", "it is not declared"),
        ("<SequenceStar><Do/></SequenceStar>", "in version 4 it is SequenceWithMemory"),
        ("\n<Script code='a := 1 +'/>", "line 3: code=\"a := 1 +\": expected a value at the end"),
        ("<Script code='a := 1 b := 2'/>", "expected ; before b"),
        ("<Do _skipIf='{a} > 1'/>", "write a key without braces"),
        ("<Do _skipif='a'/>", "did you mean \"_skipIf\"?"),
        ("<Do n='{a b}'/>", "{a b} is not a key"),
        ("<Point point='{target}'/>", "{target} has no value"),
        ("<Sleep/>", "<Sleep> needs msec="),
        ("<UtilitySelector scores='1'><Do/><Do/></UtilitySelector>", "there must be 2 scores"),
        ("<Switch2><Do/><Do/></Switch2>", "Switch2 must have 3 children"),
        ("<LoopInt queue='1;x'><Do/></LoopInt>", "has \"x\", which must be a whole number"),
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
fn a_type_clash_is_named_with_its_line() {
    let model = "<TreeNodesModel><Action ID='Say'><input_port name='s' type='std::string'/>\
        <output_port name='x' type='double'/><output_port name='who' type='handle'/></Action></TreeNodesModel>";
    for (first, second, wanted) in [
        ("<Do n='{a}'/>", "<Say s='{a}'/>", "{a} is string here, but int at test.xml, line 2"),
        ("<Do n='{a}'/>", "<Say x='{a}'/>", "{a} is double here, but int"),
        (
            "<Do n='{a}'/>",
            "<Script code=\"a := 'far'\"/>",
            "a is int: 'far' must be a whole number",
        ),
        ("<Do n='{a}'/>", "<Script code='a := 0.5'/>", "a is int: a fraction"),
        (
            "<Script code='a := 1'/>",
            "<Script code=\"a := 'x'\"/>",
            "a is given string here, but int",
        ),
        ("<Say s='{a}'/>", "<Script code='b := a * 2'/>", "string where a number is needed"),
        ("<Say s='{a}'/>", "<Do _while='a'/>", "string where true or false is needed"),
        ("<Say s='{a}'/>", "<Sleep msec='{a}'/>", "string where a number is needed"),
        (
            "<Say who='{a}'/>",
            "<ScriptCondition code='a > 1'/>",
            "handle cannot be compared so with int",
        ),
    ] {
        let main = format!("<Sequence>{first}\n{second}</Sequence>");
        refuses(&main, model, "test.xml, line 3: ");
        refuses(&main, model, wanted);
    }
    refuses("<Say x='a'/>", model, "an output needs a key, such as {a}");
}

#[test]
fn inference_declares_the_games_nodes_and_still_refuses_a_broken_tree() {
    let infer = |main: &str| {
        let xml = format!(
            "<!-- a -- b --><?xml version='1.0'?><root><BehaviorTree ID='A'>{main}</BehaviorTree></root>"
        );
        let source = Source::new("a.xml", &xml);
        crate::infer(std::slice::from_ref(&source), None).map(|found| (source, found))
    };
    let main = "<Recover tries='2'><Rate hz='1.5'><Plan path='{p}'to='salt & <pepper>'/></Rate><Plan _skipIf='a<1&&b'/></Recover>";
    let (source, (compiled, model)) = infer(main).unwrap();
    let lines: Vec<String> = compiled.summary().unwrap().lines().skip(1).take(3).collect();
    let types = [
        "action 0: Plan(path: any, to: string)",
        "control 1: Recover(tries: int)",
        "decorator 2: Rate(hz: float)",
    ];
    assert_eq!(lines, types);
    let declared = compile(&[source, Source::new("model.xml", &model)], &Host::default(), None);
    assert!(declared.unwrap().bytes == compiled.bytes, "{model}");
    for (main, wanted) in [
        ("<Sequense><Go/></Sequense>", "did you mean \"Sequence\"?"),
        ("<Inverter><Go/><Go/></Inverter>", "exactly one child"),
        ("<Go><Go/></Go>", "Go must have exactly one child, but has 0"),
        ("<SubTree ID='B'/>", "there is no tree B"),
        ("<SubTree ID='B'/>", "If it is in another file, give that too"),
        ("<Cooldown mesc='5'><Go/></Cooldown>", "Cooldown has no input port mesc"),
        ("<Cooldown msec='5' seconds='1'><Go/></Cooldown>", "Cooldown has no input port seconds"),
        ("<Timeout seconds='5'><Go/></Timeout>", "Timeout has no input port seconds"),
        ("<Go _post='a := 4 \\2'/>", "\\ means nothing"),
        ("<Go _post='a +'/>", "expected a value"),
    ] {
        let message = infer(main).err().unwrap().0;
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn a_game_keeps_its_own_nodes_that_are_named_like_tacits() {
    let xml = "<root><BehaviorTree ID='A'><Cooldown seconds='3'><Point at='door'/></Cooldown></BehaviorTree></root>";
    let source = Source::new("a.xml", xml);
    let (compiled, model) = crate::infer(std::slice::from_ref(&source), None).unwrap();
    let lines: Vec<String> = compiled.summary().unwrap().lines().skip(1).collect();
    assert_eq!(lines, ["action 0: Point(at: string)", "decorator 1: Cooldown(seconds: int)"]);
    let declared = compile(&[source, Source::new("model.xml", &model)], &Host::default(), None);
    assert!(declared.unwrap().bytes == compiled.bytes, "{model}");
    refuses("<Cooldown seconds='3'><Do/></Cooldown>", "", "Cooldown has no input port seconds");
}

#[test]
fn continued_lines_and_unlimited_defaults_are_read_as_their_plain_forms() {
    let bytes = |main: &str, default: &str| {
        let model = format!(
            "<TreeNodesModel><Action ID='Go'><input_port name='far' type='double' default='{default}'/></Action></TreeNodesModel>"
        );
        compile_trees(main, &model).unwrap().bytes
    };
    assert!(bytes("<Go/>", "-inf") == bytes("<Go/>", "-3.4028235e38"));
    assert!(bytes("<Go/>", "1.79769e308") == bytes("<Go/>", "3.4028235e38"));
    for (sum, status) in [(3, Status::Success), (4, Status::Failure)] {
        let main = format!("<ScriptCondition code='1 \\&#10;+ 2\\\n== {sum}'/>");
        assert_eq!(Runner::new(&main).tick(&[]).0, status);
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
