//! The game's own controls, and the utility selector.

use tacit_core::tree::Status::{Failure as F, Running as R, Success as S};

use super::Call::{Halted, Resumed, Started};
use super::*;

#[test]
fn a_games_control_may_leave_a_child_running_unticked() {
    // `Script` ticks one child in each tick, in turn, and ends when any does.
    let mut runner = Runner::new(
        "<Control ID='Alternate' n='9'><Sequence><Do n='0'/><Do n='1'/></Sequence><Do n='2'/></Control>",
    );
    assert_eq!(runner.tick(&[S, R, R]), (R, vec![Started(0), Started(1)]));
    assert_eq!(runner.tick(&[S, R, R]), (R, vec![Started(2)]));
    assert_eq!(runner.tick(&[S, R, R]), (R, vec![Resumed(1)]));
    assert_eq!(runner.tick(&[S, R, F]), (F, vec![Resumed(2), Halted(1)]));
    runner.tick(&[R, R, R]);
    assert_eq!(runner.halt(), [Halted(0), Halted(9)]);
}

#[test]
fn a_control_that_will_not_end_cannot_hang_a_tick() {
    struct Stubborn(Option<Step>);
    impl Agent for Stubborn {
        fn condition(&mut self, _: Leaf<'_>) -> bool {
            true
        }
        fn action(&mut self, _: Leaf<'_>, _: bool) -> Status {
            S
        }
        fn control(&mut self, _: Leaf<'_>, _: &mut Control) -> Option<Step> {
            self.0
        }
    }
    let Runner { bytes, mut state, mut rng, .. } =
        Runner::new("<Decorator ID='Mine'><Do/></Decorator>");
    let tree = Tree::open(&bytes).unwrap();
    let steps = [Some(Step::Tick(0)), Some(Step::Halt(0)), Some(Step::Tick(1)), None];
    assert_eq!(
        steps.map(|step| tree.tick(&mut state, &[], 0, &mut rng, &mut Stubborn(step)).unwrap()),
        [R, F, F, F]
    );
}

#[test]
fn declaring_a_control_moves_no_leafs_id() {
    let bytes = compile_trees(
        "<Mine><Do/></Mine>",
        "<TreeNodesModel><Control ID='Mine'/></TreeNodesModel>",
    )
    .unwrap()
    .bytes;
    let names: Vec<&str> = Tree::open(&bytes).unwrap().leaf_types().map(|kind| kind.name).collect();
    assert_eq!(names, ["If", "Do", "Mine"]);
}

#[test]
fn a_utility_selector_keeps_to_its_child_until_another_is_better_by_the_margin() {
    let mut runner = Runner::new(
        "<UtilitySelector scores='0.5; hunger; 0.2'><Do n='0'/><Do n='1'/><Do n='2'/></UtilitySelector>",
    );
    let mut tick = |hunger: f64, outcomes: &[Status]| {
        runner.set("hunger", hunger);
        runner.tick(outcomes)
    };
    assert_eq!(tick(0.5, &[R]).1, [Started(0)]);
    for hunger in [0.55, 0.45, 0.59] {
        assert_eq!(tick(hunger, &[R]).1, [Resumed(0)]);
    }
    assert_eq!(tick(0.9, &[R, F, R]).1, [Started(1), Resumed(0)]);
    assert_eq!(tick(0.65, &[R]).1, [Started(1), Halted(0)]);
    assert_eq!(tick(0.45, &[R]).1, [Resumed(1)]);
    assert_eq!(tick(0.45, &[F]), (F, vec![Resumed(1), Started(0), Started(2)]));
}
