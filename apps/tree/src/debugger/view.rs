//! One tick of one agent, as the page shows it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tacit_core::tree::{Blackboard, Event, Instance, KeyInfo, Status, Value};

use super::History;
use super::history::{Mark, Tick, Timeline};
use crate::{entry_json, fault_text};

/// How far back to look for the last outcome of a node that was not ticked.
const MAX_LOOK_BACK: usize = 300;
const MAX_MARKS: usize = 240;

/// What the page asks for.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Query {
    /// By default, the first.
    pub(super) agent: Option<u32>,
    /// By default, the latest.
    pub(super) tick: Option<u64>,
    /// In place of `tick`, the agent's last one that is not after this time.
    pub(super) at_ms: Option<u64>,
    /// Where to go on to from that tick.
    pub(super) seek: Option<Seek>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Seek {
    PreviousChange,
    NextChange,
    PreviousFault,
    NextFault,
}

/// The answer to a [`Query`].
#[derive(Debug, Serialize)]
pub struct View {
    source: String,
    problem: Option<String>,
    /// The first and last of each run of agents' numbers.
    agents: Vec<[u32; 2]>,
    /// None until that agent has a tick.
    tick: Option<TickView>,
}

#[derive(Debug, Serialize)]
struct TickView {
    agent: u32,
    number: u64,
    first: u64,
    last: u64,
    /// The most notable mark in each equal stretch from `first` to `last`.
    marks: Vec<Mark>,
    now_ms: u64,
    tree: u32,
    patched: bool,
    layers: Vec<String>,
    nodes: BTreeMap<u16, NodeView>,
    entries: Vec<EntryView>,
}

#[derive(Debug, Default, Serialize)]
struct NodeView {
    /// How it came out of this tick, or of the one that was `ticks_ago`.
    status: Option<&'static str>,
    ticks_ago: usize,
    /// Whether this tick left it running, ticked or not.
    running: bool,
    /// Whether this tick interrupted it. It may have started again since.
    halted: bool,
    timer_ms: Option<u64>,
    score: Option<f32>,
    fault: Option<String>,
}

/// Values are text, since JavaScript's numbers cannot hold a handle.
#[derive(Debug, Serialize)]
struct EntryView {
    name: String,
    #[serde(rename = "type")]
    value_type: &'static str,
    value: Option<String>,
    /// Whether the agent's last tick left another value, which is then `before`.
    changed: bool,
    before: Option<String>,
}

impl History {
    pub fn view(&self, query: Query) -> View {
        let agent = query.agent.or(self.agents.keys().next().copied());
        let tick = agent.and_then(|agent| self.agents.get(&agent)?.view(agent, query));
        let mut agents: Vec<[u32; 2]> = Vec::new();
        for &agent in self.agents.keys() {
            match agents.last_mut() {
                Some([_, last]) if *last + 1 == agent => *last = agent,
                _ => agents.push([agent; 2]),
            }
        }
        View { source: self.source.clone(), problem: self.problem.clone(), agents, tick }
    }
}

impl Timeline {
    /// The place of the tick that is asked for, or of the nearest that is kept.
    fn find(&self, query: Query) -> Option<usize> {
        let last = self.ticks.len().checked_sub(1)?;
        let wanted = query.tick.unwrap_or(u64::MAX).saturating_sub(self.forgotten + 1);
        let at = match query.at_ms {
            Some(at_ms) => self.ticks.iter().rposition(|tick| tick.now_ms <= at_ms).unwrap_or(0),
            None => wanted.min(last as u64) as usize,
        };
        let is = |least: Mark| move |&place: &usize| self.ticks[place].mark >= least;
        let found = query.seek.and_then(|seek| match seek {
            Seek::PreviousChange => (0..at).rfind(is(Mark::Change)),
            Seek::NextChange => (at + 1..=last).find(is(Mark::Change)),
            Seek::PreviousFault => (0..at).rfind(is(Mark::Fault)),
            Seek::NextFault => (at + 1..=last).find(is(Mark::Fault)),
        });
        Some(found.unwrap_or(at))
    }

    fn marks(&self) -> Vec<Mark> {
        let (ticks, count) = (self.ticks.len(), self.ticks.len().min(MAX_MARKS));
        let stretch = |nth: usize| self.ticks.range(nth * ticks / count..(nth + 1) * ticks / count);
        (0..count).filter_map(|nth| stretch(nth).map(|tick| tick.mark).max()).collect()
    }

    fn view(&self, agent: u32, query: Query) -> Option<TickView> {
        let at = self.find(query)?;
        let (tick, before) = (&self.ticks[at], at.checked_sub(1).map(|at| &self.ticks[at]));
        let earlier = before.and_then(|before| before.inspect(|it| values(it.blackboard())).ok());
        let view = tick.inspect(|instance| {
            let tree = instance.blackboard().tree();
            let layers = tick.layers.iter().filter_map(|&layer| tree.layer_name(layer));
            TickView {
                agent,
                number: self.forgotten + 1 + at as u64,
                first: self.forgotten + 1,
                last: self.forgotten + self.ticks.len() as u64,
                marks: self.marks(),
                now_ms: tick.now_ms,
                tree: tick.fingerprint,
                patched: before.is_some_and(|before| before.fingerprint != tick.fingerprint),
                layers: layers.map(String::from).collect(),
                nodes: nodes(instance, tick, self.outcomes(at)),
                entries: entries(instance.blackboard(), earlier.as_ref()),
            }
        });
        view.ok()
    }

    /// The last outcome of each node, up to the tick at this place.
    fn outcomes(&self, at: usize) -> BTreeMap<u16, NodeView> {
        let same_tree = |tick: &&Tick| tick.fingerprint == self.ticks[at].fingerprint;
        let recent = self.ticks.range(..=at).rev().take(MAX_LOOK_BACK).take_while(same_tree);
        let mut nodes = BTreeMap::new();
        for (ticks_ago, tick) in recent.enumerate() {
            for event in tick.events.iter().rev() {
                let (node, status) = match *event {
                    Event::Ticked { node, status } => (node, status_word(status)),
                    Event::Halted { node } => (node, "halted"),
                    _ => continue,
                };
                nodes.entry(node).or_insert_with(|| NodeView {
                    status: Some(status),
                    ticks_ago,
                    ..NodeView::default()
                });
            }
        }
        nodes
    }
}

fn status_word(status: Status) -> &'static str {
    match status {
        Status::Success => "success",
        Status::Failure => "failure",
        Status::Running => "running",
        _ => "skipped",
    }
}

fn nodes(
    instance: &Instance<'_>,
    tick: &Tick,
    mut nodes: BTreeMap<u16, NodeView>,
) -> BTreeMap<u16, NodeView> {
    for event in &tick.events {
        match *event {
            Event::Halted { node } => nodes.entry(node).or_default().halted = true,
            Event::Scored { node, score } => nodes.entry(node).or_default().score = Some(score),
            Event::Faulted { node, fault } => {
                nodes.entry(node).or_default().fault =
                    Some(fault_text(instance.blackboard().tree(), fault));
            }
            _ => {}
        }
    }
    instance.for_each_running(|node| nodes.entry(node).or_default().running = true);
    instance.for_each_timer(tick.now_ms, |node, left| {
        nodes.entry(node).or_default().timer_ms = Some(left)
    });
    nodes
}

fn text(blackboard: &Blackboard<'_>, entry: &KeyInfo<'_>) -> Option<String> {
    if let Some(Value::Bool(truth)) = blackboard.get(entry.key) {
        return Some(truth.to_string());
    }
    Some(match entry_json(blackboard, entry)? {
        Json::String(text) => text,
        Json::Array(items) => items.iter().map(Json::to_string).collect::<Vec<_>>().join("; "),
        number => number.to_string(),
    })
}

/// By name, which is how an entry is known again after a patch.
fn values(blackboard: &Blackboard<'_>) -> BTreeMap<String, String> {
    let keys = blackboard.tree().keys();
    keys.filter_map(|entry| Some((entry.name.into(), text(blackboard, &entry)?))).collect()
}

fn entries(
    blackboard: &Blackboard<'_>,
    earlier: Option<&BTreeMap<String, String>>,
) -> Vec<EntryView> {
    let view = |entry: KeyInfo<'_>| {
        let value = text(blackboard, &entry);
        let before = earlier
            .map(|earlier| earlier.get(entry.name).cloned())
            .filter(|before| *before != value);
        let (name, value_type) = (entry.name.into(), entry.value_type.name());
        EntryView { name, value_type, value, changed: before.is_some(), before: before.flatten() }
    };
    blackboard.tree().keys().map(view).collect()
}
