//! A 30-node tree ticked for 2,600 agents, beside bonsai-bt making the same decisions.
//!
//! The tree is a reactive fallback over seven reactive sequences (two conditions and an action
//! each) and an idle action. Condition `i` tests bit `i` of a hash that changes every 16 frames.
//!
//! It is then run again with a key and a script in each sequence: the second condition writes the
//! key if it holds, the script tests it, and the action reads it. bonsai-bt has no scripts, so it
//! gets the fastest thing that it can have: an array for a blackboard, and the test compiled in.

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
const THRESHOLD: i32 = 32;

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

    /// What a condition has found, from 0 to 255.
    fn level(&self) -> i32 {
        (self.facts >> 24) as i32
    }

    fn act(&mut self, action: u16, level: i32) {
        self.visits += 1;
        let deed = u64::from(action) + 1 + level as u64;
        self.checksum = self.checksum.wrapping_mul(31).wrapping_add(deed);
    }
}

impl Agent for Game {
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.test(leaf.id())
    }

    fn action(&mut self, leaf: Leaf<'_>, _: bool) -> Status {
        self.act(leaf.id() - 2 * SEQUENCES, 0);
        Status::Running
    }
}

/// The game's side of the tree with keys.
struct WithKeys<'g>(&'g mut Game);

impl Agent for WithKeys<'_> {
    #[inline(always)]
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.0.test(leaf.id())
            && (leaf.id().is_multiple_of(2) || leaf.set(0, self.0.level()).is_ok())
    }

    #[inline(always)]
    fn action(&mut self, leaf: Leaf<'_>, _: bool) -> Status {
        self.0.act(leaf.id() - 2 * SEQUENCES, leaf.int(0));
        Status::Running
    }
}

fn tacit_tree(has_keys: bool) -> Vec<u8> {
    let keyed = |text: String| if has_keys { text } else { String::new() };
    let sequence = |k| {
        let port = keyed(format!("level='{{level{k}}}'"));
        let script = keyed(format!("<ScriptCondition code='level{k} >= {THRESHOLD}'/>"));
        format!(
            "<ReactiveSequence><C{}/><C{} {port}/>{script}<A{k} {port}/></ReactiveSequence>",
            2 * k,
            2 * k + 1
        )
    };
    let sequences: String = (0..SEQUENCES).map(sequence).collect();
    let [input, output] =
        ["input", "output"].map(|way| keyed(format!("<{way}_port name='level' type='int'/>")));
    let conditions =
        (0..2 * SEQUENCES).map(|i| format!("<Condition ID='C{i}'>{output}</Condition>"));
    let actions = (0..=SEQUENCES).map(|k| format!("<Action ID='A{k}'>{input}</Action>"));
    let model: String = conditions.chain(actions).collect();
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
    TestAndWrite(u16),
    Compare(u16),
}

/// It has `KEYS` entries.
fn bonsai_tree<const KEYS: usize>() -> BT<BonsaiLeaf, [i32; KEYS]> {
    use BonsaiLeaf::{Act, Compare, Test, TestAndWrite};
    let sequence = |k| {
        let leaves = match KEYS {
            0 => vec![Test(2 * k), Test(2 * k + 1), Act(k)],
            _ => vec![Test(2 * k), TestAndWrite(k), Compare(k), Act(k)],
        };
        Behavior::Sequence(leaves.iter().cloned().map(Behavior::Action).collect())
    };
    let branches = (0..SEQUENCES).map(|k| sequence(k).memory(false));
    BT::new(
        Behavior::Select(branches.chain([Behavior::Action(Act(SEQUENCES))]).collect())
            .memory(false),
        [0; KEYS],
    )
}

#[inline(always)]
fn answer_bonsai(leaf: &BonsaiLeaf, keys: &mut [i32], game: &mut Game) -> bonsai_bt::Status {
    let holds = match *leaf {
        BonsaiLeaf::Test(bit) => game.test(bit),
        BonsaiLeaf::TestAndWrite(k) => {
            game.test(2 * k + 1).then(|| keys[usize::from(k)] = game.level()).is_some()
        }
        BonsaiLeaf::Compare(k) => keys[usize::from(k)] >= THRESHOLD,
        BonsaiLeaf::Act(k) => {
            game.act(k, keys.get(usize::from(k)).copied().unwrap_or(0));
            return bonsai_bt::Running;
        }
    };
    if holds { bonsai_bt::Success } else { bonsai_bt::Failure }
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
    compare::<0>();
    compare::<{ SEQUENCES as usize }>();
}

fn compare<const KEYS: usize>() {
    let bytes = black_box(tacit_tree(KEYS > 0));
    let tree = Tree::open(&bytes).unwrap();
    let state_len = tree.state_len(&[]).unwrap();
    let mut states = vec![0; state_len * AGENTS as usize];
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    let region = Region::new(ALLOCATOR);
    let mut bonsais: Vec<_> = (0..AGENTS).map(|_| bonsai_tree::<KEYS>()).collect();
    let event = Event::from(UpdateArgs { dt: 1.0 / 60.0 });

    let (mut ours, mut theirs) = (Tally::default(), Tally::default());
    for batch in 0..BATCHES {
        ours.batch(batch, |game, agent| {
            let state = &mut states[agent * state_len..][..state_len];
            match KEYS {
                0 => tree.tick(state, &[], 0, &mut rng, game).unwrap(),
                _ => tree.tick(state, &[], 0, &mut rng, &mut WithKeys(game)).unwrap(),
            };
        });
        theirs.batch(batch, |game, agent| {
            bonsais[agent].tick(&event, &mut |args, keys| match answer_bonsai(
                args.action,
                keys,
                game,
            ) {
                bonsai_bt::Running => bonsai_bt::RUNNING,
                status => (status, args.dt),
            });
        });
    }
    let held = region.change().bytes_allocated - region.change().bytes_deallocated;
    println!(
        "{} nodes, {KEYS} keys, {AGENTS} agents; median of {} batches, in thread CPU time",
        tree.node_count(),
        BATCHES - 1
    );
    let ratio =
        theirs.report("bonsai-bt", held / AGENTS as usize) / ours.report("Tacit", state_len);
    println!("Tacit makes {ratio:.1} times as many ticks a second");
    assert_eq!(ours.game, theirs.game, "the two made different decisions");
    assert_eq!(ours.allocations, 0);
}
