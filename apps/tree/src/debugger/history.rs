//! The ticks that a debugger has been sent, within a fixed amount of memory.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use anyhow::{Context, ensure};
use serde::Serialize;
use tacit_core::tree::trace::{self, Record};
use tacit_core::tree::{self, Event, Instance, Tree};

/// Past this, the oldest ticks are forgotten.
const MAX_TICK_BYTES: usize = 256 << 20;
const MAX_TREE_BYTES: usize = 64 << 20;
const MAX_TREES: usize = 4096;
const MAX_AGENTS: usize = 100_000;

/// Why a tick is worth stopping at, the least notable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mark {
    Same,
    /// Other nodes were ticked than in the agent's last tick, or they came out otherwise.
    Change,
    /// It is the agent's first under another tree.
    Patch,
    Fault,
}

pub(super) struct Tick {
    /// A compiled tree that has been checked.
    pub compiled: Arc<[u8]>,
    pub fingerprint: u32,
    pub now_ms: u64,
    pub mark: Mark,
    pub events: Box<[Event]>,
    pub layers: Box<[u16]>,
    pub state: Box<[u8]>,
    pub group: Box<[u8]>,
}

impl Tick {
    /// Looks at the agent as this tick left it.
    pub fn inspect<T>(&self, look: impl FnOnce(&Instance<'_>) -> T) -> Result<T, tree::Error> {
        let (tree, mut state, mut group) =
            (Tree::reopen(&self.compiled)?, self.state.clone(), self.group.clone());
        let instance = tree.bind(&mut state, &self.layers)?;
        Ok(look(&if group.is_empty() {
            instance
        } else {
            instance.in_group(&tree.group(&mut group)?)?
        }))
    }

    /// With the allocator's share, and room for its queues to have doubled.
    fn cost(&self) -> usize {
        let own = size_of_val(&*self.events)
            + size_of_val(&*self.layers)
            + self.state.len()
            + self.group.len();
        own + 2 * size_of::<Self>() + 64
    }

    /// Scores drift from tick to tick, and are no change by themselves.
    fn decisions(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| !matches!(event, Event::Scored { .. }))
    }

    fn mark_after(&self, last: Option<&Self>) -> Mark {
        match last {
            _ if self.events.iter().any(|event| matches!(event, Event::Faulted { .. })) => {
                Mark::Fault
            }
            Some(last) if last.fingerprint != self.fingerprint => Mark::Patch,
            Some(last) if last.decisions().eq(self.decisions()) => Mark::Same,
            _ => Mark::Change,
        }
    }
}

/// One agent's ticks. They are numbered from 1, and keep their numbers.
#[derive(Default)]
pub(super) struct Timeline {
    pub forgotten: u64,
    pub ticks: VecDeque<Tick>,
}

/// Every agent's latest ticks, and their trees.
pub struct History {
    pub(super) agents: BTreeMap<u32, Timeline>,
    pub(super) trees: BTreeMap<u32, Arc<[u8]>>,
    /// The agent of each tick, the oldest first.
    order: VecDeque<u32>,
    cost: usize,
    max_cost: usize,
    /// Where the bytes come from, in words.
    pub(super) source: String,
    /// What has gone wrong with them, in words.
    pub(super) problem: Option<String>,
}

impl Default for History {
    fn default() -> Self {
        Self::holding(MAX_TICK_BYTES)
    }
}

impl History {
    pub(super) fn holding(max_cost: usize) -> Self {
        let (agents, trees, order, source) = Default::default();
        Self { agents, trees, order, cost: 0, max_cost, source, problem: None }
    }

    pub(super) fn clear(&mut self) {
        *self = Self { source: std::mem::take(&mut self.source), ..Self::holding(self.max_cost) };
    }

    pub(super) fn add(&mut self, record: Record<'_>) -> anyhow::Result<()> {
        match record {
            Record::Tree(compiled) => self.add_tree(compiled),
            Record::Tick(tick) => self.add_tick(tick),
            _ => Ok(()),
        }
    }

    fn add_tree(&mut self, compiled: &[u8]) -> anyhow::Result<()> {
        let fingerprint = Tree::open(compiled).context("its tree cannot be read")?.fingerprint();
        if self.trees.contains_key(&fingerprint) {
            return Ok(());
        }
        let has_room = |trees: &BTreeMap<u32, Arc<[u8]>>| {
            let held: usize = trees.values().map(|tree| tree.len()).sum();
            trees.len() < MAX_TREES && held + compiled.len() <= MAX_TREE_BYTES
        };
        if !has_room(&self.trees) {
            self.trees.retain(|_, tree| Arc::strong_count(tree) > 1);
        }
        ensure!(
            has_room(&self.trees),
            "more than {MAX_TREES} trees, or {} MiB of them, are in use",
            MAX_TREE_BYTES >> 20
        );
        self.trees.insert(fingerprint, compiled.into());
        Ok(())
    }

    fn add_tick(&mut self, record: trace::Tick<'_>) -> anyhow::Result<()> {
        let compiled = self.trees.get(&record.tree).context(
            "a tick comes without its tree; start the trace again for each file or connection",
        )?;
        let mut tick = Tick {
            compiled: compiled.clone(),
            fingerprint: record.tree,
            now_ms: record.now_ms,
            mark: Mark::Same,
            events: record.events().collect(),
            layers: record.layers().collect(),
            state: record.state.into(),
            group: record.group.into(),
        };
        tick.inspect(|_| ()).context("a tick does not fit its tree")?;
        ensure!(
            self.agents.len() < MAX_AGENTS || self.agents.contains_key(&record.agent),
            "there are more than {MAX_AGENTS} agents; trace fewer"
        );
        let ticks = &mut self.agents.entry(record.agent).or_default().ticks;
        tick.mark = tick.mark_after(ticks.back());
        self.cost += tick.cost();
        ticks.push_back(tick);
        self.order.push_back(record.agent);
        while self.cost > self.max_cost && self.forget_oldest().is_some() {}
        Ok(())
    }

    fn forget_oldest(&mut self) -> Option<()> {
        let agent = self.order.pop_front()?;
        let Timeline { forgotten, ticks } = self.agents.get_mut(&agent)?;
        self.cost -= ticks.pop_front()?.cost();
        *forgotten += 1;
        if ticks.is_empty() {
            self.agents.remove(&agent);
        } else if ticks.capacity() > 3 * ticks.len() {
            ticks.shrink_to(2 * ticks.len());
        }
        Some(())
    }
}
