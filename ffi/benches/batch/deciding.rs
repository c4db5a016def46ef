//! Towns and trees.

use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::null;

use tacit_core::bytemuck;
use tacit_core::town::{Capacity, Fact, Order, Stored, Town};
use tacit_core::tree::{Agent, Leaf, Status, Tree};
use tacit_ffi::{callbacks::*, town::*, tree::*};

use crate::harness::{CROWD, MEMORY, Memory, compare, defaults, generators, scramble};

const TREE: &[u8] = include_bytes!("../../share/citizen.tree");

pub fn town(bytes: &[u8]) {
    const FRAMES: usize = 600;
    compare("town: a frame of 2,600 citizens", FRAMES, || {
        let (mut block, mut facts, mut intents) = (Memory::new(), Vec::new(), Vec::new());
        let stored = Stored::open(bytes).unwrap();
        stored.load(Capacity::default(), bytemuck::cast_slice_mut(&mut block.0)).unwrap();
        let rust = move |_| {
            let mut town = Town::attach(bytemuck::cast_slice_mut(&mut block.0)).unwrap();
            let mut given = 0;
            for _ in 0..FRAMES {
                facts.drain(..).for_each(|fact| town.tell(fact).unwrap());
                town.advance(16_667);
                intents.extend(std::iter::from_fn(|| town.poll()));
                given += intents.len() as u64;
                let going = intents.drain(..).filter(|it| it.order == Order::GoTo);
                facts.extend(going.map(|it| Fact::Arrived { citizen: it.citizen }));
            }
            given
        };
        let (mut town, mut facts) = (Memory::new(), Vec::new());
        let mut intents = vec![TacitIntent::default(); 4096];
        let arrived = TacitFact { kind: TacitFactKind::Arrived as u32, ..Default::default() };
        c!(tacit_town_init(town.at(), MEMORY, bytes.as_ptr().cast(), bytes.len(), null()));
        let c = move |_| {
            let (town, mut given, mut count) = (town.at(), 0, 0);
            for _ in 0..FRAMES {
                let (told, len, out) = (facts.as_ptr(), facts.len(), intents.as_mut_ptr());
                c!(tacit_town_step(town, told, len, 16_667, null(), out, 4096, &raw mut count));
                given += count as u64;
                let going =
                    intents[..count].iter().filter(|it| it.order == TacitOrder::GoTo as u32);
                facts.clear();
                facts.extend(going.map(|it| TacitFact { citizen: it.citizen, ..arrived }));
            }
            given
        };
        (rust, c)
    });
}

/// A game that does next to nothing, so that the cost of reaching it shows in full.
#[derive(Default)]
struct Game {
    frame: u32,
    agent: u32,
    actions: u64,
}

impl Game {
    /// One answer in four is yes, and each agent's answers change every 16 frames.
    fn holds(&self, agent: u32, node: u32) -> bool {
        scramble(agent << 18 ^ node << 8 ^ ((self.frame + agent) / 16)).is_multiple_of(4)
    }
}

impl Agent for Game {
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.holds(self.agent, leaf.node().into())
    }

    fn action(&mut self, leaf: Leaf<'_>, _: bool) -> Status {
        self.actions += u64::from(leaf.id());
        Status::Running
    }
}

unsafe extern "C" fn condition(game: *mut c_void, leaf: *const TacitLeaf) -> u32 {
    // SAFETY: `user` is a `Game`, and the library lends a valid leaf.
    unsafe { (*game.cast::<Game>()).holds((*leaf).agent, (*leaf).node).into() }
}

unsafe extern "C" fn action(game: *mut c_void, leaf: *const TacitLeaf) -> u32 {
    // SAFETY: as in `condition`.
    unsafe { (*game.cast::<Game>()).actions += u64::from((*leaf).id) };
    TacitNodeResult::Running as u32
}

/// C's leaves are always behind pointers. Rust's may be, or may be compiled into the tick.
pub fn trees() {
    tree("tree: a tick, Rust's leaves behind `dyn`", |game| black_box(game as &mut dyn Agent));
    tree("tree: a tick, Rust's leaves inlined", |game| game);
}

fn tree<A: Agent + ?Sized>(name: &str, lend: impl Fn(&mut Game) -> &mut A + Copy) {
    let tree = Tree::open(TREE).unwrap();
    let stride = tree.state_len(&[]).unwrap();
    compare(name, CROWD, || {
        let (mut rng, mut random) = generators();
        let (mut states, mut results) = (vec![0u8; stride * CROWD], vec![0; CROWD]);
        let (mut c_states, mut c_results) = (states.clone(), results.clone());
        let rust = move |frame| {
            let (mut game, layers) = (Game { frame, ..Game::default() }, black_box(&[][..]));
            for (state, result) in states.chunks_exact_mut(stride).zip(&mut results) {
                let status = tree.tick(state, layers, frame.into(), &mut rng, lend(&mut game));
                (*result, game.agent) = (status.unwrap() as u32, game.agent + 1);
            }
            game.actions
        };
        let (mut object, mut agents) = (Memory::new(), defaults(tacit_agents_defaults));
        let mut calls = defaults(tacit_callbacks_defaults);
        calls.condition = Some(condition);
        calls.action = Some(action);
        (agents.count, agents.stride) = (CROWD as u32, stride);
        c!(tacit_tree_init(object.at(), MEMORY, TREE.as_ptr().cast(), TREE.len()));
        let c = move |frame| {
            let (mut game, out) = (Game { frame, ..Game::default() }, c_results.as_mut_ptr());
            (agents.states, calls.user) = (c_states.as_mut_ptr().cast(), (&raw mut game).cast());
            c!(tacit_tree_tick(object.at(), &agents, frame.into(), &calls, &raw mut random, out));
            game.actions
        };
        (rust, c)
    });
}
