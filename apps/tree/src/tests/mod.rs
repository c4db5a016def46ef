//! Tests of the compiler and of the core's evaluator, which are easiest to write in XML.

mod any_tree;
mod blackboard;
mod controls;
mod patches;
mod properties;
mod recorded;
mod reference;
mod refusals;
mod scripts;
mod semantics;
mod traces;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::format::{self, HEADER_LEN, Kind};
use tacit_core::tree::{Agent, Control, Leaf, Op, Status, Step, Tree, Value};

use super::{Compiled, Host, Problem, Source, compile};
use crate::dry_run::ScriptedAgent;

const MODEL: &str = "<TreeNodesModel>\
    <Condition ID='If'><input_port name='n' type='int'/></Condition>\
    <Action ID='Do'><input_port name='n' type='int'/></Action>\
    </TreeNodesModel>";

/// Compiles a main tree, and any `others`.
fn compile_trees(main: &str, others: &str) -> Result<Compiled, Problem> {
    let xml = format!(
        "<root main_tree_to_execute='Main'>\n<BehaviorTree ID='Main'>{main}</BehaviorTree>\n{others}{MODEL}</root>"
    );
    compile(&[Source::new("test.xml", &xml)], &Host::default(), None)
}

/// What `tacit tree run --json` would print.
fn dry_run(bytes: &[u8], leaves: &[(&str, &str)], ticks: usize) -> Vec<serde_json::Value> {
    let tree = Tree::open(bytes).unwrap();
    let (mut state, mut agent) = (vec![0; tree.state_len(&[]).unwrap()], ScriptedAgent::new(tree));
    let (instance, mut rng) =
        (tree.bind(&mut state, &[]).unwrap(), Xoshiro128PlusPlus::seed_from_u64(1));
    leaves.iter().for_each(|(leaf, letters)| agent.script(leaf, letters).unwrap());
    let tick = |number: usize| {
        let status = instance.tick(100 * number as u64, &mut rng, &mut agent);
        serde_json::to_value(agent.report(status, instance.blackboard())).unwrap()
    };
    (0..ticks).map(tick).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Call {
    Asked(usize),
    Started(usize),
    Resumed(usize),
    Halted(usize),
}

/// An agent whose leaf `n` comes out as `outcomes[n]`, round and round.
#[derive(Default)]
struct Script {
    outcomes: Vec<Status>,
    calls: Vec<Call>,
}

impl Script {
    fn call(&mut self, call: fn(usize) -> Call, n: usize) -> Status {
        self.calls.push(call(n));
        self.outcomes[n % self.outcomes.len()]
    }
}

impl Agent for Script {
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.call(Call::Asked, leaf.int(0) as usize) == Status::Success
    }

    fn action(&mut self, leaf: Leaf<'_>, starting: bool) -> Status {
        self.call(if starting { Call::Started } else { Call::Resumed }, leaf.int(0) as usize)
    }

    fn halt(&mut self, leaf: Leaf<'_>) {
        self.call(Call::Halted, leaf.int(0) as usize);
    }

    /// Ticks one child in each tick, in turn, and ends when any does.
    fn control(&mut self, _: Leaf<'_>, control: &mut Control) -> Option<Step> {
        if let Some((_, status)) = control.last {
            return Some(Step::Return(status));
        }
        control.memory = if control.starting { 0 } else { control.memory.wrapping_add(1) };
        Some(Step::Tick(control.memory.checked_rem(control.children.into())? as u8))
    }
}

/// One agent with a tree.
struct Runner {
    bytes: Vec<u8>,
    layers: Vec<u16>,
    state: Vec<u8>,
    rng: Xoshiro128PlusPlus,
    now_ms: u64,
}

impl Runner {
    fn new(main: &str) -> Self {
        Self::layered(main, "", &[])
    }

    fn layered(main: &str, others: &str, layers: &[&str]) -> Self {
        let bytes = compile_trees(main, others).unwrap().bytes;
        let tree = Tree::open(&bytes).unwrap();
        let layers: Vec<u16> = layers.iter().map(|name| tree.layer_id(name).unwrap()).collect();
        let state = vec![0; tree.state_len(&layers).unwrap()];
        Self { bytes, layers, state, rng: Xoshiro128PlusPlus::seed_from_u64(1), now_ms: 0 }
    }

    /// The same agent, with the tree as version 1 stores it: with no room for parking, no clock,
    /// and only the first six tables.
    fn in_first_format(&self) -> Self {
        const NODES_AT: usize = HEADER_LEN + 8;
        let mut bytes = self.bytes.clone();
        bytes.drain(HEADER_LEN + 4..HEADER_LEN + 10);
        let end = [16, 4, 8, 2, 4, 1].into_iter().fold(HEADER_LEN + 4, |at, item| {
            at + 4 + item * u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize
        });
        bytes.truncate(end);
        let nodes = Tree::open(&self.bytes).unwrap().node_count().into();
        for node in bytes[NODES_AT..].chunks_mut(16).take(nodes) {
            if node[0] == Op::WhileDoElse as u8 {
                node[4..6].fill(0);
            } else if node[0] <= Op::Action as u8 {
                node[6..8].fill(0);
            }
        }
        format::seal(Kind::new(*b"TREE", 1), &mut bytes).unwrap();
        let state = vec![0; Tree::open(&bytes).unwrap().state_len(&self.layers).unwrap()];
        Self { bytes, state, layers: self.layers.clone(), rng: self.rng.clone(), now_ms: 0 }
    }

    /// Ticks, 100 ms after the last time.
    fn tick(&mut self, outcomes: &[Status]) -> (Status, Vec<Call>) {
        let mut script = Script { outcomes: outcomes.into(), calls: Vec::new() };
        self.now_ms += 100;
        let tree = Tree::reopen(&self.bytes).unwrap();
        let status =
            tree.tick(&mut self.state, &self.layers, self.now_ms, &mut self.rng, &mut script);
        (status.unwrap(), script.calls)
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        let tree = Tree::reopen(&self.bytes).unwrap();
        let agent = tree.bind(&mut self.state, &self.layers).unwrap();
        agent.blackboard().set(tree.key(key).unwrap(), value).unwrap();
    }

    /// Takes over from an agent, its clock and its generator too.
    fn patch_from(&mut self, old: &mut Self) -> Vec<Call> {
        let mut script = Script { outcomes: vec![Status::Running], calls: Vec::new() };
        let [from, to] = [&old.bytes, &self.bytes].map(|bytes| Tree::reopen(bytes).unwrap());
        let agent = to.bind(&mut self.state, &self.layers).unwrap();
        agent.patch_from(&from.bind(&mut old.state, &old.layers).unwrap(), &mut script);
        (self.now_ms, self.rng) = (old.now_ms, old.rng.clone());
        script.calls
    }

    fn halt(&mut self) -> Vec<Call> {
        let mut script = Script { outcomes: vec![Status::Running], calls: Vec::new() };
        Tree::reopen(&self.bytes)
            .unwrap()
            .halt(&mut self.state, &self.layers, &mut script)
            .unwrap();
        script.calls
    }
}
