//! Carrying a state to an edited tree, and what a state survives.

use tacit_core::tree::Status::{Failure as F, Running as R, Success as S};
use tacit_core::tree::{Error, Value};

use super::Call::{Halted, Resumed, Started};
use super::*;

fn guard(before: &str, patrol: &str) -> Runner {
    Runner::new(&format!(
        "<ReactiveFallback>{before}<Sequence>{patrol}</Sequence></ReactiveFallback>"
    ))
}

const PATROL: &str = "<Do n='0'/><Timeout msec='300'><Do n='1'/></Timeout>";

#[test]
fn an_unchanged_branch_goes_on_with_its_timer_wherever_it_has_moved() {
    let mut old = guard("", PATROL);
    old.tick(&[S, R]);
    let mut new =
        guard("<If n='2' _skipIf='false'/><Repeat num_cycles='2'><If n='2'/></Repeat>", PATROL);
    assert_eq!(new.patch_from(&mut old), []);
    let last_calls = [(); 3].map(|()| new.tick(&[S, R, F]).1.pop().unwrap());
    assert_eq!(last_calls, [Resumed(1), Resumed(1), Halted(1)]);
}

#[test]
fn a_changed_branch_is_halted_once_and_decided_afresh() {
    for edited in
        [PATROL.replace("300", "400"), PATROL.replace("n='0'", "n='2'"), format!("{PATROL}<Do/>")]
    {
        let (mut old, mut new) = (guard("", PATROL), guard("", &edited));
        old.tick(&[S, R]);
        assert_eq!(new.patch_from(&mut old), [Halted(1)]);
        assert_eq!(new.tick(&[S, R]).1[1..], [Started(1)]);
    }
}

#[test]
fn entries_are_matched_by_name_after_the_halt() {
    let mut old = Runner::new(
        "<Sequence><Script code=\"gone := 1; hp := 7; mood := 'calm'; word := 'x'\"/><Do n='0' _onHalted='hp += 1'/></Sequence>",
    );
    old.tick(&[R]);
    let mut new = Runner::new("<Script code=\"a := 1; hp /= 2; mood := 'wild'; word := 5\"/>");
    let (old_tree, new_tree) = (Tree::open(&old.bytes).unwrap(), Tree::open(&new.bytes).unwrap());
    let agent = new_tree.bind(&mut new.state, &[]).unwrap();
    let mut script = Script { outcomes: vec![R], calls: Vec::new() };
    let patched = agent.patch_from(&old_tree.bind(&mut old.state, &[]).unwrap(), &mut script);
    assert_eq!((patched.halted, patched.keys_lost), (true, 2));
    let values =
        ["a", "hp", "mood", "word"].map(|name| agent.blackboard().get(new_tree.key(name).unwrap()));
    assert_eq!(values, [None, Some(Value::Float(8.0)), Some("calm".into()), None]);
}

#[test]
fn a_cooldown_follows_its_name_or_else_its_child() {
    let cooling =
        |name: &str, n: u8| format!("<Cooldown name='{name}' msec='5000'><Do n='{n}'/></Cooldown>");
    let both =
        |first: &str, second: &str| Runner::new(&format!("<Fallback>{first}{second}</Fallback>"));
    for (old, new, ready) in [
        ((cooling("shout", 0), cooling("", 1)), (cooling("", 0), cooling("shout", 2)), 0),
        ((cooling("", 0), cooling("", 1)), (cooling("", 1), cooling("", 0)), 1),
        ((cooling("", 0), cooling("", 1)), (cooling("", 2), cooling("", 1)), 1),
        ((cooling("", 0), cooling("", 1)), (cooling("", 1), "<Do n='2'/>".into()), 1),
    ] {
        let old = both(&old.0, &old.1);
        for mut old in [old.in_first_format(), old] {
            old.tick(&[S]);
            let mut new = both(&new.0, &new.1);
            new.patch_from(&mut old);
            assert_eq!(new.tick(&[S]).1, [Started(ready)]);
            assert!(new.tick(&[S]).1.iter().all(|&call| call == Started(2)));
        }
    }
}

#[test]
fn layers_are_matched_by_name() {
    let layer = |name: &str, n: u8| {
        format!(
            "<BehaviorTree ID='{name}'><Layer><Branch point='p'><Do n='{n}'/></Branch></Layer></BehaviorTree>"
        )
    };
    let agent =
        |layers: &[&str], trees: String| Runner::layered("<Point point='p'/>", &trees, layers);
    for (layers, calls) in [(&["a", "b"][..], vec![]), (&["a"], vec![Halted(1)])] {
        let mut old = agent(&["b"], layer("b", 1) + &layer("a", 0));
        old.tick(&[R]);
        let mut new = agent(layers, layer("a", 0) + &layer("b", 1));
        assert_eq!(new.patch_from(&mut old), calls);
        assert_eq!(new.tick(&[F, R]).1.contains(&Resumed(1)), calls.is_empty());
    }
}

#[test]
fn a_state_of_another_tree_or_other_layers_is_refused() {
    let tick_under = |other: &mut Runner, state: &[u8]| {
        let mut state = [state, &[0; 40]].concat();
        let (tree, mut script) = (Tree::open(&other.bytes).unwrap(), Script::default());
        tree.tick(&mut state, &other.layers, 0, &mut other.rng, &mut script)
    };
    let old = guard("", PATROL);
    for mut old in [old.in_first_format(), old] {
        old.tick(&[S, R]);
        for msec in 301..400 {
            let mut edited = guard("", &PATROL.replace("300", &msec.to_string()));
            assert_eq!(tick_under(&mut edited, &old.state), Err(Error::ForeignState));
        }
    }
    let layer = "<BehaviorTree ID='l'><Layer><Branch point='p'><Sleep msec='5'/></Branch></Layer></BehaviorTree>";
    let [mut with, mut without] =
        [&["l"][..], &[]].map(|layers| Runner::layered("<Point point='p'/>", layer, layers));
    with.tick(&[R]);
    assert_eq!(tick_under(&mut without, &with.state), Err(Error::ForeignState));
}

#[test]
fn a_cooldown_keeps_the_time_that_it_had_left_when_the_clock_restarts() {
    let ticks_until_ready = |mut runner: Runner, waited_ms: u64| {
        runner.now_ms = 1_700_000_000_000;
        runner.tick(&[S]);
        runner.now_ms += waited_ms - 100;
        runner.tick(&[F]);
        runner.now_ms = 0;
        (0..100).position(|_| runner.tick(&[S]).0 == S)
    };
    let runner = || Runner::new("<Cooldown msec='1000'><Do n='0'/></Cooldown>");
    assert_eq!(ticks_until_ready(runner(), 600), Some(4));
    assert_eq!(ticks_until_ready(runner(), 5000), Some(0));
    assert_eq!(
        ticks_until_ready(runner().in_first_format(), 600),
        Some(10),
        "it has no clock of its own"
    );
}
