//! Tests of the compiler and of the core's evaluator, which are easiest to write in XML.

mod properties;
mod reference;
mod refusals;
mod semantics;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::format::{self, HEADER_LEN, Kind};
use tacit_core::tree::{Agent, Leaf, Op, Status, Tree};

use super::{Compiled, Host, Problem, Source, compile};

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

    /// The same agent, with the tree as version 1 stores it: with no room for parking.
    fn in_first_format(&self) -> Self {
        const NODES_AT: usize = HEADER_LEN + 8;
        let mut bytes = self.bytes.clone();
        bytes.drain(HEADER_LEN + 4..HEADER_LEN + 6);
        let nodes = Tree::open(&self.bytes).unwrap().node_count().into();
        for node in bytes[NODES_AT..].chunks_mut(16).take(nodes) {
            if node[0] == Op::WhileDoElse as u8 {
                node[4..6].fill(0);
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

    fn halt(&mut self) -> Vec<Call> {
        let mut script = Script { outcomes: vec![Status::Running], calls: Vec::new() };
        Tree::reopen(&self.bytes)
            .unwrap()
            .halt(&mut self.state, &self.layers, &mut script)
            .unwrap();
        script.calls
    }
}
