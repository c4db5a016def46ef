//! The types of node that a tree may use: Tacit's, its host's and the game's own.

use std::collections::HashMap;

use tacit_core::town::LEAF_NAMES;
use tacit_core::tree::Op;

use super::values::PortType;
use super::xml::{Element, Source};
use super::{Problem, suggestion};

/// The rest of BehaviorTree.CPP's nodes, and what to use in their place.
const LACKING: &[(&[&str], &str)] = &[
    (&["AsyncSequence"], "use Sequence"),
    (&["AsyncFallback"], "use Fallback"),
    (&["SequenceStar"], "use SequenceWithMemory, its name in version 4"),
    (&["RetryUntilSuccesful"], "use RetryUntilSuccessful"),
    (&["TryCatch"], "use a Fallback whose last child is the cleanup under ForceFailure"),
    (&["RunOnce"], "use Cooldown, or a condition of the game's"),
    (&["Switch2", "Switch3", "Switch4", "Switch5", "Switch6"], "use a Fallback of Sequences"),
    (
        &[
            "Script",
            "ScriptCondition",
            "Precondition",
            "SetBlackboard",
            "UnsetBlackboard",
            "LoopInt",
            "LoopBool",
            "LoopDouble",
            "LoopString",
            "SkipUnlessUpdated",
            "WaitValueUpdate",
            "WasEntryUpdated",
        ],
        "it has no scripts or blackboard, so use a condition or action of the game's",
    ),
];

/// The conditions, actions and words of whatever will run a tree, such as a town.
#[derive(Clone, Debug, Default)]
pub struct Host {
    /// A file whose `TreeNodesModel` declares the leaves.
    pub model: Option<Source>,
    /// Their names, in order of id from `first_id`.
    pub leaves: &'static [&'static str],
    pub first_id: u16,
    /// The types of port that the model names.
    pub ports: HashMap<&'static str, PortType>,
}

#[derive(Clone, Debug)]
pub(super) struct Port {
    pub(super) name: String,
    /// Without one, it is taken from the values that the port is given.
    pub(super) kind: Option<PortType>,
    pub(super) default: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct NodeType {
    pub(super) op: Op,
    /// For a condition or action.
    pub(super) id: u16,
    pub(super) ports: Vec<Port>,
}

#[derive(Debug)]
pub(super) struct Model {
    pub(super) types: HashMap<String, NodeType>,
    /// The defaults of each subtree's ports.
    pub(super) subtree_ports: HashMap<String, Vec<Port>>,
    /// How many conditions and actions the game has declared, and how many it may.
    own_leaves: u16,
    max_own_leaves: u16,
}

fn built_in_ports(op: Op) -> Vec<Port> {
    let ports: &[(&str, Option<&str>)] = match op {
        Op::Parallel => &[("success_count", Some("-1")), ("failure_count", Some("1"))],
        Op::ParallelAll => &[("max_failures", Some("1"))],
        Op::RandomChoice => &[("weights", Some(""))],
        Op::Repeat => &[("num_cycles", None)],
        Op::RetryUntilSuccessful => &[("num_attempts", None)],
        Op::Timeout | Op::Cooldown | Op::Sleep => &[("msec", None)],
        Op::Delay => &[("delay_msec", None)],
        Op::Point | Op::Branch => &[("point", None)],
        _ => &[],
    };
    let port = |&(name, default): &(&str, Option<&str>)| Port {
        name: name.into(),
        kind: None,
        default: default.map(Into::into),
    };
    ports.iter().map(port).collect()
}

fn declared_ports(entry: &Element, host: &Host) -> Result<Vec<Port>, Problem> {
    let inputs =
        entry.children.iter().filter(|port| ["input_port", "inout_port"].contains(&&*port.tag));
    if inputs.clone().count() > usize::from(u8::MAX) {
        return Err(entry.at.problem("a node may have at most 255 ports"));
    }
    let kind = |name: &str| host.ports.get(name).cloned().unwrap_or_else(|| PortType::named(name));
    let port = |port: &Element| {
        let (name, kind) = (port.require("name")?.into(), port.get("type").map(kind));
        Ok(Port { name, kind, default: port.get("default").map(Into::into) })
    };
    inputs.map(port).collect()
}

impl Model {
    pub(super) fn new(host: &Host) -> Result<Self, Problem> {
        let built_in = Op::ALL.iter().filter(|op| !matches!(op, Op::Condition | Op::Action));
        let types = built_in
            .map(|&op| (op.name().into(), NodeType { op, id: 0, ports: built_in_ports(op) }));
        let mut model = Self {
            types: types.collect(),
            subtree_ports: HashMap::new(),
            own_leaves: 0,
            max_own_leaves: if host.leaves.is_empty() { 1 << 15 } else { host.first_id },
        };
        if let Some(source) = &host.model {
            let root = source.parse()?;
            for declarations in root.children.iter().filter(|child| child.tag == "TreeNodesModel") {
                model.declare(declarations, host)?;
            }
        }
        Ok(model)
    }

    /// Adds the entries of a `TreeNodesModel`. The first declaration of a name stands, since an
    /// editor repeats them in every file that it saves.
    pub(super) fn declare(&mut self, declarations: &Element, host: &Host) -> Result<(), Problem> {
        for entry in &declarations.children {
            let op = match entry.tag.as_str() {
                "Condition" => Op::Condition,
                "Action" => Op::Action,
                "SubTree" => {
                    let ports = declared_ports(entry, host)?;
                    self.subtree_ports.insert(entry.require("ID")?.into(), ports);
                    continue;
                }
                _ => continue,
            };
            let name = entry.require("ID")?;
            if self.types.contains_key(name) || lacking(name).is_some() {
                continue;
            }
            let id = match host.leaves.iter().position(|&leaf| leaf == name) {
                Some(position) => host.first_id + position as u16,
                None if self.own_leaves < self.max_own_leaves => {
                    self.own_leaves += 1;
                    self.own_leaves - 1
                }
                None => {
                    return Err(entry.at.problem("too many conditions and actions are declared"));
                }
            };
            self.types
                .insert(name.into(), NodeType { op, id, ports: declared_ports(entry, host)? });
        }
        Ok(())
    }

    pub(super) fn type_of(&self, element: &Element) -> Result<&NodeType, Problem> {
        let name = element.node_type()?;
        self.types.get(name).ok_or_else(|| {
            let close = suggestion(name, self.types.keys().map(String::as_str).chain(["SubTree"]));
            element.at.problem(match lacking(name) {
                Some(instead) => format!("Tacit lacks the node {name}: {instead}"),
                None if close.ends_with('?') => format!("unknown node {name}{close}"),
                None if LEAF_NAMES.contains(&name) => format!(
                    "unknown node {name}; if it is the town's, add --town, and otherwise declare \
                     it in <TreeNodesModel>"
                ),
                None if element.children.is_empty() => format!(
                    "unknown node {name}; if it is the game's own, declare it in <TreeNodesModel> \
                     as <Action ID=\"{name}\"/> or <Condition ID=\"{name}\"/>"
                ),
                None => format!("unknown node {name}; a game can add only conditions and actions"),
            })
        })
    }
}

fn lacking(name: &str) -> Option<&'static str> {
    LACKING.iter().find(|(names, _)| names.contains(&name)).map(|&(_, instead)| instead)
}
