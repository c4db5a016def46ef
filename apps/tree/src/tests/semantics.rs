//! What each node does, by example.

use tacit_core::tree::Error;
use tacit_core::tree::Status::{Failure as F, Running as R, Success as S};

use super::Call::{Asked, Halted, Resumed, Started};
use super::*;

const TWO: &str = "<Do n='0'/><Do n='1'/>";

fn around(tag: &str, ports: &str, children: &str) -> Runner {
    Runner::new(&format!("<{tag} {ports}>{children}</{tag}>"))
}

#[test]
fn a_sequence_resumes_where_a_reactive_one_starts_again() {
    let mut plain = around("Sequence", "", TWO);
    assert_eq!(plain.tick(&[S, R]), (R, vec![Started(0), Started(1)]));
    assert_eq!(plain.tick(&[F, S]), (S, vec![Resumed(1)]));
    let mut reactive = around("ReactiveSequence", "", TWO);
    reactive.tick(&[S, R]);
    assert_eq!(reactive.tick(&[S, R]), (R, vec![Started(0), Resumed(1)]));
    assert_eq!(reactive.tick(&[F, R]), (F, vec![Started(0), Halted(1)]));
}

#[test]
fn an_interrupted_branch_is_told_once_and_does_not_resume_halfway() {
    let mut runner = Runner::new(&format!(
        "<ReactiveFallback><Do n='2'/><Sequence>{TWO}</Sequence></ReactiveFallback>"
    ));
    runner.tick(&[S, R, F]);
    assert_eq!(runner.tick(&[S, R, R]), (R, vec![Started(2), Halted(1)]));
    assert_eq!(runner.tick(&[S, R, R]), (R, vec![Resumed(2)]));
    assert_eq!(runner.tick(&[R, R, F]), (R, vec![Resumed(2), Started(0)]));
    assert_eq!(runner.halt(), [Halted(0)]);
    assert_eq!(runner.halt(), []);
}

#[test]
fn a_remembering_node_keeps_its_place_after_a_halt_or_an_early_end() {
    for (tag, go_on, stop) in [("SequenceWithMemory", S, F), ("FallbackWithMemory", F, S)] {
        let mut runner = around(tag, "", TWO);
        runner.tick(&[go_on, R]);
        runner.halt();
        assert_eq!(runner.tick(&[go_on, stop]), (stop, vec![Started(1)]));
        assert_eq!(runner.tick(&[go_on, go_on]), (go_on, vec![Started(1)]));
        assert_eq!(runner.tick(&[R, R]), (R, vec![Started(0)]));
    }
}

#[test]
fn a_parallel_halts_the_rest_when_it_is_decided() {
    let mut runner =
        around("Parallel", "success_count='2'", "<Do n='0'/><Do n='1'/><Do n='2'/><Do n='3'/>");
    assert_eq!(runner.tick(&[R, S, R, R]).0, R);
    assert_eq!(runner.tick(&[R, F, S, R]), (S, vec![Resumed(0), Resumed(2), Halted(0), Halted(3)]));
    let mut all = around("ParallelAll", "", TWO);
    assert_eq!(all.tick(&[F, R]).0, R);
    assert_eq!(all.tick(&[S, S]), (F, vec![Resumed(1)]));
}

#[test]
fn a_random_choice_follows_its_weights_and_tries_another_after_a_failure() {
    let mut runner = around("RandomChoice", "weights='3;1;0'", "<Do n='0'/><Do n='1'/><Do n='2'/>");
    let firsts = (0..4000).filter(|_| runner.tick(&[S]).1 == [Started(0)]).count();
    assert!((2880..3120).contains(&firsts), "{firsts}");
    assert!((0..50).all(|_| runner.tick(&[F, S, S]).1.last() == Some(&Started(1))));
    let (status, calls) = runner.tick(&[F, F, S]);
    assert_eq!((status, calls.len()), (F, 2), "a weight of 0 is never picked");
    let [Started(picked)] = runner.tick(&[R]).1[..] else { panic!("one child starts") };
    assert!((0..20).all(|_| runner.tick(&[R]).1 == [Resumed(picked)]));
}

#[test]
fn loops_yield_after_an_instant_turn() {
    let mut repeat = around("Repeat", "num_cycles='3'", "<Do n='0'/>");
    assert_eq!([S, S, S, S, F].map(|outcome| repeat.tick(&[outcome]).0), [R, R, S, R, F]);
    let mut retry = around("RetryUntilSuccessful", "num_attempts='2'", "<Do n='0'/>");
    assert_eq!([F, F, F, S].map(|outcome| retry.tick(&[outcome]).0), [R, F, R, S]);
    let mut for_ever = around("Repeat", "num_cycles='-1'", "<AlwaysSuccess/>");
    assert!((0..1000).all(|_| for_ever.tick(&[S]).0 == R));
}

#[test]
fn the_next_turn_starts_in_the_tick_in_which_a_long_one_ends() {
    for (tag, port, go_on) in
        [("Repeat", "num_cycles='2'", S), ("RetryUntilSuccessful", "num_attempts='2'", F)]
    {
        let mut runner = around(tag, port, "<Do n='0'/>");
        runner.tick(&[R]);
        assert_eq!(runner.tick(&[go_on]), (go_on, vec![Resumed(0), Started(0)]));
    }
    let mut keep = around("KeepRunningUntilFailure", "", "<Do n='0'/>");
    keep.tick(&[R]);
    assert_eq!(keep.tick(&[S]), (R, vec![Resumed(0)]));
}

#[test]
fn a_timeout_of_zero_is_no_limit() {
    let mut runner = around("Timeout", "msec='0'", "<Do n='0'/>");
    runner.tick(&[R]);
    assert!((0..50).all(|_| runner.tick(&[R]) == (R, vec![Resumed(0)])));
}

#[test]
fn a_branch_waits_unhalted_while_its_condition_runs() {
    let children = format!("<Sequence><Do n='2'/></Sequence><Sequence>{TWO}</Sequence><Do n='3'/>");
    let runner = around("WhileDoElse", "", &children);
    for mut runner in [runner.in_first_format(), runner] {
        assert_eq!(runner.tick(&[S, R, S, R]).1, [Started(2), Started(0), Started(1)]);
        assert_eq!(runner.tick(&[S, R, R, R]), (R, vec![Started(2)]));
        assert_eq!(runner.tick(&[S, R, R, R]), (R, vec![Resumed(2)]));
        assert_eq!(runner.tick(&[S, R, S, R]).1, [Resumed(2), Resumed(1)]);
        runner.tick(&[S, R, R, R]);
        assert_eq!(runner.tick(&[S, R, F, R]).1, [Resumed(2), Halted(1), Started(3)]);
        runner.tick(&[S, R, R, R]);
        assert_eq!(runner.halt(), [Halted(2), Halted(3)]);
    }
}

#[test]
fn timers_work_across_the_wrap_of_32_bits() {
    for start in [0, u64::from(u32::MAX) - 250] {
        let mut timeout =
            Runner { now_ms: start, ..around("Timeout", "msec='200'", "<Do n='0'/>") };
        let calls = [(); 3].map(|()| timeout.tick(&[R]));
        assert_eq!(calls, [(R, vec![Started(0)]), (R, vec![Resumed(0)]), (F, vec![Halted(0)])]);
        let mut delay =
            Runner { now_ms: start, ..around("Delay", "delay_msec='200'", "<Do n='0'/>") };
        assert_eq!(
            [(); 3].map(|()| delay.tick(&[S])),
            [(R, vec![]), (R, vec![]), (S, vec![Started(0)])]
        );
        let mut cooldown =
            Runner { now_ms: start, ..around("Cooldown", "msec='300'", "<Do n='0'/>") };
        assert_eq!([(); 5].map(|()| cooldown.tick(&[S]).0), [S, F, F, S, F]);
    }
}

#[test]
fn subtrees_take_parameters_and_keep_their_own_state() {
    let others = "<BehaviorTree ID='Outer'><SubTree ID='Inner' _autoremap='true'/></BehaviorTree>\
        <BehaviorTree ID='Inner'><Cooldown msec='1000'><Action ID='Do' n='{=}'/></Cooldown></BehaviorTree>";
    let mut runner = Runner::layered(
        "<Fallback><SubTree ID='Inner' n='4'/><SubTree ID='Outer' n='7'/></Fallback>",
        others,
        &[],
    );
    assert_eq!([(); 3].map(|()| runner.tick(&[S]).1), [vec![Started(4)], vec![Started(7)], vec![]]);
}

const POINTS: &str = "<ReactiveFallback><Point point='first'/><Do n='0'/></ReactiveFallback>";

fn layer(name: &str, branch: &str) -> String {
    format!(
        "<BehaviorTree ID='{name}'><Layer><Branch point='first'>{branch}</Branch></Layer></BehaviorTree>"
    )
}

#[test]
fn layers_lie_over_one_tree_in_each_agents_own_order() {
    let layers =
        layer("a", "<Do n='1'/>") + &layer("b", "<Sequence><If n='2'/><Do n='3'/></Sequence>");
    assert_eq!(Runner::layered(POINTS, &layers, &[]).tick(&[R]).1, [Started(0)]);
    assert_eq!(
        Runner::layered(POINTS, &layers, &["b", "a"]).tick(&[R, R, F, R]).1,
        [Asked(2), Started(1)]
    );
    let mut runner = Runner::layered(POINTS, &layers, &["a", "b"]);
    assert_eq!(runner.tick(&[R, F, S, R]).1, [Started(1), Asked(2), Started(3)]);
    assert_eq!(runner.tick(&[R, F, F, R]).1, [Started(1), Resumed(3)]);
    assert_eq!(runner.tick(&[R, R, F, R]).1, [Started(1), Halted(3)]);
}

#[test]
fn an_agent_pays_only_for_its_own_layers() {
    let cooling =
        |n| layer(&format!("l{n}"), &format!("<Cooldown msec='900'><Do n='{n}'/></Cooldown>"));
    let layers: String = (1..=200).map(cooling).collect();
    let mut runner = Runner::layered(POINTS, &layers, &["l7", "l200"]);
    assert_eq!(
        runner.state.len(),
        1 + 2 * 2 + 8 + 2 * 8,
        "flags, paths, a clock and two cooldowns"
    );
    assert_eq!([(); 3].map(|()| runner.tick(&[S]).1[0]), [Started(7), Started(200), Started(0)]);
    let tree = Tree::open(&runner.bytes).unwrap();
    assert_eq!(tree.state_len(&[200]), Err(Error::NoSuchLayer(200)));
    assert_eq!(tree.state_len(&[0; 33]), Err(Error::TooManyLayers));
    let short = tree.tick(&mut [0; 4], &[], 0, &mut runner.rng, &mut Script::default());
    assert_eq!(short, Err(Error::StateTooShort));
}

#[test]
fn ports_reach_the_game_with_their_types() {
    let model = "<TreeNodesModel><Action ID='Go'><input_port name='speed' type='double' default='1.5'/>\
        <input_port name='to' type='std::string'/><output_port name='arrived'/><input_port name='laps'/>\
        <input_port name='run' type='bool'/></Action></TreeNodesModel>";
    let compiled = compile_trees("<Go to='the mill' laps='-3' run='TRUE'/>", model).unwrap();
    assert_eq!(
        compiled.summary().unwrap().leaves[0].parameters,
        ["speed: float", "to: string", "laps: int", "run: bool"]
    );
    struct Game;
    impl Agent for Game {
        fn condition(&mut self, _: Leaf<'_>) -> bool {
            false
        }
        fn action(&mut self, leaf: Leaf<'_>, _: bool) -> Status {
            assert_eq!((leaf.id(), leaf.parameter_count()), (0, 4));
            assert_eq!(
                (leaf.float(0), leaf.text(1), leaf.int(2), leaf.int(3), leaf.int(4)),
                (1.5, "the mill", -3, 1, 0)
            );
            Status::Success
        }
    }
    let tree = Tree::open(&compiled.bytes).unwrap();
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    assert_eq!(tree.tick(&mut [0], &[], 0, &mut rng, &mut Game), Ok(Status::Success));
    assert_eq!(tree.leaf_id("Go"), Some(0));
}
