//! A 30-node tree ticked for 2,600 agents, beside bonsai-bt making the same decisions.
//!
//! The tree is a reactive fallback over seven reactive sequences (two conditions and an action
//! each) and an idle action. Condition `i` tests bit `i` of a hash that changes every 16 frames.

#[path = "../../../core/tests/support/timing.rs"]
mod timing;

use std::alloc::System;
use std::hint::black_box;

use bonsai_bt::{BT, Behavior, Event, UpdateArgs};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use tacit_core::tree::{Agent, Leaf, Status, Tree};
use tacit_tree::{Host, Source, compile};
use timing::timed;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const AGENTS: u32 = 2600;
const FRAMES: u32 = 100;
const BATCHES: u32 = 8;
const SEQUENCES: u16 = 7;

/// The game's side, which both libraries share.
#[derive(Default, PartialEq, Debug)]
struct Game {
    facts: u32,
    checksum: u64,
    visits: u64,
}

impl Game {
    fn turn_to(&mut self, agent: u32, frame: u32) {
        let key = u64::from(agent) << 32 | u64::from((frame + agent) / 16);
        let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.facts = ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32;
    }

    fn test(&mut self, bit: u16) -> bool {
        self.visits += 1;
        self.facts >> (bit & 31) & 1 != 0
    }

    fn act(&mut self, action: u16) {
        self.visits += 1;
        self.checksum = self.checksum.wrapping_mul(31).wrapping_add(u64::from(action) + 1);
    }
}

impl Agent for Game {
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.test(leaf.id())
    }

    fn action(&mut self, leaf: Leaf<'_>, _: bool) -> Status {
        self.act(leaf.id() - 2 * SEQUENCES);
        Status::Running
    }
}

fn tacit_tree() -> Vec<u8> {
    let sequence =
        |k| format!("<ReactiveSequence><C{}/><C{}/><A{k}/></ReactiveSequence>", 2 * k, 2 * k + 1);
    let sequences: String = (0..SEQUENCES).map(sequence).collect();
    let conditions = (0..2 * SEQUENCES).map(|i| format!("<Condition ID='C{i}'/>"));
    let model: String =
        conditions.chain((0..=SEQUENCES).map(|k| format!("<Action ID='A{k}'/>"))).collect();
    let xml = format!(
        "<root><BehaviorTree ID='Main'><ReactiveFallback>{sequences}<A{SEQUENCES}/></ReactiveFallback>\
         </BehaviorTree><TreeNodesModel>{model}</TreeNodesModel></root>"
    );
    compile(&[Source::new("bench", &xml)], &Host::default(), None).unwrap().bytes
}

#[derive(Clone, Debug)]
enum BonsaiLeaf {
    Test(u16),
    Act(u16),
}

fn bonsai_tree() -> BT<BonsaiLeaf, ()> {
    use BonsaiLeaf::{Act, Test};
    let sequence =
        |k| Behavior::Sequence([Test(2 * k), Test(2 * k + 1), Act(k)].map(Behavior::Action).into());
    let branches = (0..SEQUENCES).map(|k| sequence(k).memory(false));
    BT::new(
        Behavior::Select(branches.chain([Behavior::Action(Act(SEQUENCES))]).collect())
            .memory(false),
        (),
    )
}

/// One library's share of the run.
#[derive(Default)]
struct Tally {
    game: Game,
    batch_ns: Vec<f64>,
    allocations: usize,
}

impl Tally {
    fn batch(&mut self, batch: u32, mut tick: impl FnMut(&mut Game, usize)) {
        let region = Region::new(ALLOCATOR);
        let ((), took) = timed(|| {
            for frame in batch * FRAMES..(batch + 1) * FRAMES {
                for agent in 0..AGENTS {
                    self.game.turn_to(agent, frame);
                    tick(&mut self.game, agent as usize);
                }
            }
        });
        let ns = took.as_nanos() as f64 / f64::from(FRAMES * AGENTS);
        self.allocations += region.change().allocations + region.change().reallocations;
        self.batch_ns.extend((batch > 0).then_some(ns));
    }

    /// Prints a row, and returns the median batch's time for a tick.
    fn report(&mut self, name: &str, bytes: usize) -> f64 {
        self.batch_ns.sort_by(f64::total_cmp);
        let (ns, ticks) =
            (self.batch_ns[self.batch_ns.len() / 2], f64::from(BATCHES * FRAMES * AGENTS));
        println!(
            "{name:<10} {ns:>7.1} ns a tick, {bytes:>5} bytes an agent, {:.1} allocations and {:.3} leaves a tick, checksum {:016x}",
            self.allocations as f64 / ticks,
            self.game.visits as f64 / ticks,
            self.game.checksum
        );
        ns
    }
}

fn main() {
    let bytes = black_box(tacit_tree());
    let tree = Tree::open(&bytes).unwrap();
    let state_len = tree.state_len(&[]).unwrap();
    let mut states = vec![0; state_len * AGENTS as usize];
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    let region = Region::new(ALLOCATOR);
    let mut bonsais: Vec<_> = (0..AGENTS).map(|_| bonsai_tree()).collect();
    let event = Event::from(UpdateArgs { dt: 1.0 / 60.0 });

    let (mut ours, mut theirs) = (Tally::default(), Tally::default());
    for batch in 0..BATCHES {
        ours.batch(batch, |game, agent| {
            let state = &mut states[agent * state_len..][..state_len];
            tree.tick(state, &[], 0, &mut rng, game).unwrap();
        });
        theirs.batch(batch, |game, agent| {
            bonsais[agent].tick(&event, &mut |args, ()| match *args.action {
                BonsaiLeaf::Test(bit) if game.test(bit) => (bonsai_bt::Success, args.dt),
                BonsaiLeaf::Test(_) => (bonsai_bt::Failure, args.dt),
                BonsaiLeaf::Act(action) => {
                    game.act(action);
                    bonsai_bt::RUNNING
                }
            });
        });
    }
    let held = region.change().bytes_allocated - region.change().bytes_deallocated;
    println!(
        "{} nodes, {AGENTS} agents; median of {} batches, in thread CPU time",
        tree.node_count(),
        BATCHES - 1
    );
    let ratio =
        theirs.report("bonsai-bt", held / AGENTS as usize) / ours.report("Tacit", state_len);
    println!("Tacit makes {ratio:.1} times as many ticks a second");
    assert_eq!(ours.game, theirs.game, "the two made different decisions");
    assert_eq!(ours.allocations, 0);
}
