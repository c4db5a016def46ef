//! `tacit tree`, end to end.

use crate::support::manual;

use std::fs;

use crate::support::{in_checkout, json, refusal, stdout, tacit};
use serde_json::json;
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::SplitMix64;
use tacit_core::tree::trace::Record;
use tacit_core::tree::{Agent, Leaf, Status, Tree};
use tempfile::TempDir;

fn with_guard(change: impl Fn(String) -> String) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("guard.xml"), change(manual::block("docs/trees.md", "xml")))
        .unwrap();
    folder
}

#[test]
fn the_manuals_first_tree_is_checked_drawn_and_compiled() {
    let folder = with_guard(|xml| xml);
    manual::run_commands("docs/trees.md", folder.path());
    let checked = json(tacit(&["tree", "check", "guard.xml"]).current_dir(&folder));
    assert_eq!((&checked["nodes"], &checked["layers"]), (&json!(14), &json!(["coward"])));
    assert_eq!(
        checked["leaves"][2],
        json!({ "id": 2, "name": "WalkTo", "kind": "action", "parameters": ["post: string"] })
    );
    assert_eq!(json(tacit(&["tree", "check", "guard.tree"]).current_dir(&folder)), checked);
    let [written, compiled] = ["guard.xml", "guard.tree"]
        .map(|file| stdout(tacit(&["tree", "draw", file]).current_dir(&folder)));
    assert_eq!(written, compiled);
    assert!(
        written.contains(
            "├─ ReactiveSequence \"defend\"\n│  ├─ SeesEnemy within=12.5\n│  └─ Attack\n"
        ),
        "{written}"
    );
    assert_eq!(
        fs::read(folder.path().join("guard.svg")).unwrap(),
        fs::read(in_checkout("docs/images/tree.svg")).unwrap()
    );
}

#[test]
fn a_tree_of_each_format_still_runs() {
    struct Guard(String);
    impl Agent for Guard {
        fn condition(&mut self, leaf: Leaf<'_>) -> bool {
            20.0 < leaf.float(0)
        }
        fn action(&mut self, leaf: Leaf<'_>, _: bool) -> Status {
            self.0 = leaf.text(0).into();
            Status::Running
        }
    }
    let agents = [(&[][..], "gate"), (&[0], "cellar")];
    for (version, (layers, post)) in (1..=3).flat_map(|version| agents.map(|it| (version, it))) {
        let bytes = fs::read(in_checkout(&format!("tests/formats/tree-v{version}.tree"))).unwrap();
        let tree = Tree::open(&bytes).unwrap();
        let (mut guard, mut state) =
            (Guard(String::new()), vec![0; tree.state_len(layers).unwrap()]);
        tree.tick(&mut state, layers, 0, &mut SplitMix64::seed_from_u64(1), &mut guard).unwrap();
        assert_eq!(guard.0, post);
    }
}

#[test]
fn a_name_stays_text_in_the_picture() {
    let folder =
        with_guard(|xml| xml.replace("\"defend\"", "\"&lt;script&gt;a &amp; b&lt;/script&gt;\""));
    stdout(tacit(&["tree", "draw", "guard.xml", "--out", "guard.svg"]).current_dir(&folder));
    let svg = fs::read_to_string(folder.path().join("guard.svg")).unwrap();
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        picture
            .descendants()
            .any(|node| node.text() == Some("ReactiveSequence \"<script>a & b</script>\""))
    );
}

#[test]
fn a_fault_is_named_and_nothing_is_lost() {
    let folder = with_guard(|xml| xml.replace("<Attack/>", "<Attack _while='ammo >'/>"));
    let message = refusal(
        tacit(&["tree", "compile", "guard.xml", "--out", "guard.tree"]).current_dir(&folder),
    );
    assert!(message.contains("guard.xml, line 7: _while=\"ammo >\": expected"), "{message}");
    assert!(!folder.path().join("guard.tree").exists());

    let folder = with_guard(|xml| xml);
    tacit(&["tree", "compile", "guard.xml", "--out", "./guard.xml"])
        .current_dir(&folder)
        .assert()
        .code(2);
    let whole = fs::read(in_checkout("tests/formats/tree-v1.tree")).unwrap();
    fs::write(folder.path().join("cut.tree"), &whole[..100]).unwrap();
    assert!(
        refusal(tacit(&["tree", "check", "cut.tree"]).current_dir(&folder))
            .contains("cut.tree: cut short")
    );
}

#[test]
fn a_file_saved_on_windows_compiles_to_the_same_bytes() {
    let [plain, windows] = [
        with_guard(|xml| xml),
        with_guard(|xml| format!("\u{feff}\n<?xml version=\"1.0\"?>\n{xml}").replace('\n', "\r\n")),
    ]
    .map(|folder| {
        stdout(
            tacit(&["tree", "compile", "guard.xml", "--out", "guard.tree"]).current_dir(&folder),
        );
        fs::read(folder.path().join("guard.tree")).unwrap()
    });
    assert_eq!(plain, windows);
}

/// The two runs differ only by an unused role with a `WhileDoElse`, for which a state is now longer.
#[test]
fn a_town_saved_before_branches_were_parked_goes_on_unchanged() {
    let [plain, padded] = ["town-run-v1.run", "town-run-v1-while.run"].map(|file| {
        let mut run = tacit(&["town", "run", file, "--days", "1"]);
        let report = json(run.current_dir(in_checkout("tests/formats")));
        ["decisions", "hours_a_day", "conversations"].map(|key| report.get(key).unwrap().clone())
    });
    assert_eq!(plain, padded);
}

fn with_blackboard_example() -> TempDir {
    with_guard(|_| manual::block("docs/blackboard.md", "xml"))
}

#[test]
fn a_dry_run_prints_what_the_manual_shows() {
    let folder = with_blackboard_example();
    manual::run_commands("docs/blackboard.md", folder.path());
    let shown = manual::block("docs/tree-debugging.md", "text");
    let (command, expected) = shown.split_once('\n').unwrap();
    let words: Vec<&str> = command.split(' ').skip(2).collect();
    assert_eq!(stdout(tacit(&words).current_dir(&folder)).trim_end(), expected.trim_end());

    let run =
        |more: &[&str]| tacit(&[&["tree", "run", "guard.xml", "--ticks", "1"], more].concat());
    assert_eq!(
        json(
            run(&["--entry", "courage=0", "--entry", "enemy=7", "--leaf", "Stand=R"])
                .current_dir(&folder)
        ),
        json!({ "status": "R", "calls": ["start:Stand"], "blackboard": { "courage": 0, "enemy": 7 } })
    );
    for (flag, value, wanted) in [
        ("--leaf", "Chace=S", "did you mean \"Chase\"?"),
        ("--leaf", "FindEnemy=R", "cannot run"),
        ("--entry", "courage=0.5", "must be a whole number"),
    ] {
        let message = refusal(run(&[flag, value]).current_dir(&folder));
        assert!(message.contains(wanted), "{message}");
    }
    run(&["--trace", "guard.xml"]).current_dir(&folder).assert().code(2);
}

#[test]
fn a_trace_of_the_first_format_is_read_as_a_new_one_is() {
    let folder = with_blackboard_example();
    let run =
        ["tree", "run", "guard.xml", "--ticks", "5", "--leaf", "Chase=RF", "--trace", "a.trace"];
    stdout(tacit(&run).current_dir(&folder));
    for path in [folder.path().join("a.trace"), in_checkout("tests/formats/tree-trace-v1.trace")] {
        let bytes = fs::read(path).unwrap();
        let mut rest = &bytes[..];
        let Ok(Some(Record::Tree(tree))) = Record::take(&mut rest) else {
            panic!("a tree comes first")
        };
        let (tree, mut courage) = (Tree::open(tree).unwrap(), Vec::new());
        while let Some(Record::Tick(tick)) = Record::take(&mut rest).unwrap() {
            let mut state = tick.state.to_vec();
            let agent = tree.bind(&mut state, &[]).unwrap();
            courage.extend(agent.blackboard().get(tree.key("courage").unwrap()).unwrap().as_int());
        }
        assert_eq!(courage, [2, 1, 1, 0, 0]);
    }
}

#[test]
fn an_inferred_model_can_be_saved_and_used() {
    let folder =
        with_guard(|xml| format!("{}</root>", xml.split_once("<TreeNodesModel>").unwrap().0));
    assert!(
        refusal(tacit(&["tree", "check", "guard.xml"]).current_dir(&folder)).contains("--infer")
    );
    let model = stdout(tacit(&["tree", "check", "--infer", "guard.xml"]).current_dir(&folder));
    fs::write(folder.path().join("model.xml"), model).unwrap();
    let checked = json(tacit(&["tree", "check", "guard.xml", "model.xml"]).current_dir(&folder));
    assert_eq!(checked["leaves"][0]["parameters"], json!(["within: float"]));
}
