//! An agent whose leaves answer from lists of letters, to tick a tree without its game.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use tacit_core::town::FIRST_LEAF_ID;
use tacit_core::tree::{Agent, Blackboard, Control, Event, Leaf, Op, Status, Step, Tree};

use crate::{entry_json, fault_text, status_letter, suggestion};

/// What one tick did.
#[derive(Debug, Serialize)]
pub(crate) struct TickReport<'a> {
    pub(crate) status: &'static str,
    /// Such as `ask:Hungry`, `start:Walk`, `run:Walk` and `halt:Walk`.
    pub(crate) calls: Vec<String>,
    /// The main tree's entries that have a value.
    pub(crate) blackboard: BTreeMap<&'a str, serde_json::Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) faults: Vec<String>,
}

pub(crate) struct ScriptedAgent<'a> {
    tree: Tree<'a>,
    /// For each type of leaf that was given letters, those and how many it has used.
    answers: HashMap<u16, (Vec<Status>, usize)>,
    calls: Vec<String>,
    faults: Vec<String>,
}

impl<'a> ScriptedAgent<'a> {
    pub(crate) fn new(tree: Tree<'a>) -> Self {
        Self { tree, answers: HashMap::new(), calls: Vec::new(), faults: Vec::new() }
    }

    /// Has a type of leaf answer with these letters in turn, round and round.
    pub(crate) fn script(&mut self, name: &str, letters: &str) -> Result<(), String> {
        let leaves = || self.tree.leaf_types().filter(|leaf| leaf.op.children().contains(&0));
        let leaf = leaves().find(|leaf| leaf.name == name).ok_or_else(|| {
            let close = suggestion(name, leaves().map(|leaf| leaf.name));
            format!("the tree has no condition or action {name}{close}")
        })?;
        let status = |letter: char| match letter.to_ascii_uppercase() {
            'S' => Ok(Status::Success),
            'F' => Ok(Status::Failure),
            'R' if leaf.op == Op::Action => Ok(Status::Running),
            'R' => Err(format!("{name} is a condition, which cannot run; use only S and F")),
            _ => Err(format!("{letter} is not S (success), F (failure) or R (running)")),
        };
        let statuses: Vec<Status> = letters.chars().map(status).collect::<Result<_, _>>()?;
        if statuses.is_empty() {
            return Err("give at least one letter: S, F or R".into());
        }
        match self.answers.insert(leaf.id, (statuses, 0)) {
            Some(_) => Err(format!("{name} is given twice")),
            None => Ok(()),
        }
    }

    /// What stands in for the game's nodes that have no letters.
    pub(crate) fn stand_ins(&self) -> Vec<String> {
        let unscripted = |is_leaf: bool| {
            let types = self.tree.leaf_types().filter(|kind| !self.answers.contains_key(&kind.id));
            let types = types.filter(|kind| kind.op.children().contains(&0) == is_leaf);
            let (own, towns): (Vec<_>, Vec<_>) = types.partition(|kind| kind.id < FIRST_LEAF_ID);
            let towns = (!towns.is_empty()).then_some("the town's leaves");
            own.iter().map(|kind| kind.name).chain(towns).collect::<Vec<_>>().join(", ")
        };
        let notes = [
            (unscripted(true), "with no --leaf, these always succeed"),
            (unscripted(false), "only the game knows what these do, so they act as a Sequence"),
        ];
        let notes = notes.into_iter().filter(|(names, _)| !names.is_empty());
        notes.map(|(names, what)| format!("{what}: {names}")).collect()
    }

    /// Reports on the tick that has just ended.
    pub(crate) fn report(&mut self, status: Status, blackboard: &Blackboard<'_>) -> TickReport<'a> {
        // With no group, `@alarm` is `alarm`.
        let entries = self.tree.keys().filter(|key| !key.in_subtree && !key.name.starts_with('@'));
        TickReport {
            status: status_letter(status),
            calls: std::mem::take(&mut self.calls),
            blackboard: entries
                .filter_map(|key| Some((key.name, entry_json(blackboard, &key)?)))
                .collect(),
            faults: std::mem::take(&mut self.faults),
        }
    }

    fn note(&mut self, verb: &str, leaf: Leaf<'_>) {
        self.calls.extend(self.tree.node(leaf.node()).map(|node| format!("{verb}:{}", node.tag)));
    }

    fn answer(&mut self, verb: &str, leaf: Leaf<'_>) -> Status {
        self.note(verb, leaf);
        self.answers.get_mut(&leaf.id()).map_or(Status::Success, |(letters, used)| {
            *used += 1;
            letters[(*used - 1) % letters.len()]
        })
    }
}

impl Agent for ScriptedAgent<'_> {
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.answer("ask", leaf) == Status::Success
    }

    fn action(&mut self, leaf: Leaf<'_>, starting: bool) -> Status {
        self.answer(if starting { "start" } else { "run" }, leaf)
    }

    fn halt(&mut self, leaf: Leaf<'_>) {
        self.note("halt", leaf);
    }

    fn control(&mut self, _: Leaf<'_>, control: &mut Control) -> Option<Step> {
        let running = (0..control.children).find(|&child| control.is_running(child));
        Some(match control.last {
            None => Step::Tick(running.unwrap_or(0)),
            Some((child, Status::Success | Status::Skipped)) if child + 1 < control.children => {
                Step::Tick(child + 1)
            }
            Some((1.., Status::Skipped)) => Step::Return(Status::Success),
            Some((_, status)) => Step::Return(status),
        })
    }

    fn event(&mut self, event: Event) {
        if let Event::Faulted { node, fault } = event
            && let Some(node) = self.tree.node(node)
        {
            let label = [node.tag, node.ports].join(" ");
            self.faults.push(format!("{}: {}", label.trim_end(), fault_text(&self.tree, fault)));
        }
    }
}
