//! The types of node that a tree may use: Tacit's, its host's and the game's own.

use std::collections::HashMap;

use tacit_core::town::LEAF_NAMES;
use tacit_core::tree::Op;

use super::built_in;
use super::values::PortType;
use super::xml::{Element, Source};
use super::{Location, Problem, suggestion};

const MAX_PORTS: usize = u8::MAX as usize;

/// The conditions, actions and words of whatever will run a tree, such as a town.
#[derive(Clone, Debug, Default)]
pub struct Host {
    /// A file whose `TreeNodesModel` declares the leaves.
    pub model: Option<Source>,
    /// Their names, in order of id from `first_id`.
    pub leaves: &'static [&'static str],
    pub first_id: u16,
    /// How many of them it has always had. A game may have used the name of a later one for a leaf
    /// of its own, with other ports, and then keeps it.
    pub original_leaves: usize,
    /// The types of port that the model names.
    pub ports: HashMap<&'static str, PortType>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    In,
    InOut,
    Out,
}

#[derive(Clone, Debug)]
pub(crate) struct Port {
    pub(crate) name: String,
    pub(crate) direction: Direction,
    /// Without one, it is taken from the values that the port is given.
    pub(crate) kind: Option<PortType>,
    pub(crate) default: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct NodeType {
    pub(crate) op: Op,
    /// For a type that the game or the host answers.
    pub(crate) id: u16,
    /// The outputs come last.
    pub(crate) ports: Vec<Port>,
    /// Whether the host answers it, and so needs a value for every port.
    pub(crate) is_hosts: bool,
}

impl NodeType {
    pub(crate) fn input_count(&self) -> usize {
        self.ports.iter().filter(|port| port.direction != Direction::Out).count()
    }

    /// Whether a declaration is of another kind of node, or has other ports, in whatever order.
    fn differs(&self, op: Op, ports: Vec<&str>) -> bool {
        let is_listed = |port: &Port| ports.contains(&port.name.as_str());
        op != self.op || ports.len() != self.ports.len() || !self.ports.iter().all(is_listed)
    }

    /// Whether this is a node that only Tacit has, and one of the same name with these `ports` is
    /// plainly another: the game's. A port that is only misspelt does not make it so.
    pub(crate) fn gives_way<'p>(
        &self,
        is_leaf: bool,
        ports: impl Iterator<Item = &'p str>,
    ) -> bool {
        let is_own = |port: &str| {
            self.ports.iter().any(|own| strsim::osa_distance(&port.to_lowercase(), &own.name) <= 2)
        };
        let mut ports = ports.peekable();
        match self.op {
            Op::UtilitySelector if is_leaf => true,
            Op::UtilitySelector | Op::Point | Op::Cooldown | Op::RandomChoice => {
                ports.peek().is_some() && !ports.any(is_own)
            }
            _ => false,
        }
    }
}

/// The kind of node that a tag of a model, or of the explicit form, stands for.
pub(crate) fn declared_op(tag: &str) -> Option<Op> {
    [Op::Condition, Op::Action, Op::Control, Op::Decorator].into_iter().find(|op| op.name() == tag)
}

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) types: HashMap<String, NodeType>,
    /// The node that carries `_skipIf` and its kin, which has no tag.
    pub(crate) scripted: NodeType,
    subtree_ports: HashMap<String, Vec<Port>>,
    /// The game's own types, in the order of their declaration, and how many it may have.
    own: Vec<String>,
    max_own: usize,
    /// The name of the file with the host's model and trees.
    host_file: Option<String>,
}

/// Where a host's leaf is kept once the game has taken its name. No tag ends in a space.
fn displaced(name: &str) -> String {
    format!("{name} ")
}

fn declared_ports(entry: &Element, host: &Host) -> Result<Vec<Port>, Problem> {
    let mut ports = Vec::new();
    for port in &entry.children {
        let direction = match port.tag.as_str() {
            "input_port" => Direction::In,
            "inout_port" | "bidirectional_port" => Direction::InOut,
            "output_port" => Direction::Out,
            _ => continue,
        };
        let kind = match port.get("type") {
            Some(name) if host.ports.contains_key(name) => host.ports.get(name).cloned(),
            name => {
                PortType::named(name.unwrap_or_default()).map_err(|why| port.at.problem(why))?
            }
        };
        let is_real = matches!(kind, Some(PortType::Float | PortType::Double));
        // C++ exports "no limit" as infinity or the largest double, and a port holds neither.
        let default = port.get("default").map(|text| match text.trim().parse::<f32>() {
            Ok(real) if is_real && real.is_infinite() => format!("{:e}", f32::MAX.copysign(real)),
            _ => text.into(),
        });
        let name = port.require("name")?.into();
        ports.push(Port { name, direction, kind, default });
    }
    ports.sort_by_key(|port| port.direction == Direction::Out);
    Ok(ports)
}

impl Model {
    pub(crate) fn new(host: &Host) -> Result<Self, Problem> {
        let built_in = |op| NodeType { op, id: 0, ports: built_in::ports(op), is_hosts: false };
        let tagged = Op::ALL.iter().filter(|&&op| !op.is_the_games() && op != Op::Scripted);
        let mut model = Self {
            types: tagged.map(|&op| (op.name().into(), built_in(op))).collect(),
            scripted: built_in(Op::Scripted),
            subtree_ports: HashMap::new(),
            own: Vec::new(),
            max_own: if host.leaves.is_empty() { 1 << 15 } else { host.first_id.into() },
            host_file: host.model.as_ref().map(|source| source.name.clone()),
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
    pub(crate) fn declare(&mut self, declarations: &Element, host: &Host) -> Result<(), Problem> {
        for entry in &declarations.children {
            if entry.tag == "SubTree" {
                let mut ports = declared_ports(entry, host)?;
                // An editor lists `_autoremap` among them.
                ports.retain(|port| !port.name.starts_with('_'));
                ports.truncate(MAX_PORTS);
                self.subtree_ports.insert(entry.require("ID")?.into(), ports);
            }
            let Some(op) = declared_op(&entry.tag) else { continue };
            let name = entry.require("ID")?;
            let ports = || entry.children.iter().filter_map(|port| port.get("name"));
            let is_leaf = op.children().contains(&0);
            let later = host.leaves.get(host.original_leaves..).unwrap_or_default();
            if let Some(known) = self.types.get(name).filter(|_| later.contains(&name))
                && known.is_hosts
                && known.differs(op, ports().collect())
            {
                let known = self.types.remove(name);
                self.types.extend(known.map(|known| (displaced(name), known)));
            }
            if self.types.get(name).is_some_and(|known| !known.gives_way(is_leaf, ports()))
                || built_in::renamed(name).is_some()
            {
                continue;
            }
            let hosts = host.leaves.iter().position(|&leaf| leaf == name);
            let hosts = hosts.filter(|_| !self.types.contains_key(&displaced(name)));
            let id = hosts.map_or(0, |position| host.first_id + position as u16);
            let ports = declared_ports(entry, host)?;
            self.add(name, NodeType { op, id, ports, is_hosts: hosts.is_some() }, &entry.at)?;
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, name: &str, kind: NodeType, at: &Location) -> Result<(), Problem> {
        if kind.ports.len() > MAX_PORTS {
            return Err(at.problem(format_args!("a node may have at most {MAX_PORTS} ports")));
        }
        if !kind.is_hosts {
            self.own.push(name.into());
        }
        if self.own.len() > self.max_own {
            return Err(at.problem("too many conditions and actions are declared"));
        }
        self.types.insert(name.into(), kind);
        Ok(())
    }

    /// Gives the game's types their ids: first the leaves, so that no control can move one.
    pub(crate) fn number_own_types(&mut self) {
        self.own.sort_by_key(|name| !self.types[name].op.children().contains(&0));
        for (id, name) in (0..).zip(&self.own) {
            self.types.entry(name.clone()).and_modify(|kind| kind.id = id);
        }
    }

    pub(crate) fn ports_of_tree(&self, id: &str) -> &[Port] {
        self.subtree_ports.get(id).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn type_of(&self, element: &Element) -> Result<&NodeType, Problem> {
        let name = element.node_type()?;
        let is_hosts = self.host_file.as_deref() == Some(&*element.at.file);
        let hosts = is_hosts.then(|| self.types.get(&displaced(name))).flatten();
        hosts.or_else(|| self.types.get(name)).ok_or_else(|| {
            let close = suggestion(name, self.types.keys().map(String::as_str).chain(["SubTree"]));
            let tags = match element.children.len() {
                0 => format!("<Action ID=\"{name}\"/> or <Condition ID=\"{name}\"/>"),
                1 => format!("<Decorator ID=\"{name}\"/> or <Control ID=\"{name}\"/>"),
                _ => format!("<Control ID=\"{name}\"/>"),
            };
            let declare = format!("declare it in <TreeNodesModel> as {tags}, or add --infer");
            element.at.problem(match built_in::renamed(name) {
                Some(now) => format!("{name} is of an earlier version; in version 4 it is {now}"),
                None if close.ends_with('?') => format!(
                    "unknown node {name}{close} If it is the game's own, it is not declared: {declare}"
                ),
                None if LEAF_NAMES.contains(&name) => format!(
                    "unknown node {name}; if it is the town's, add --town, and otherwise {declare}"
                ),
                None => format!("unknown node {name}; if it is the game's own, {declare}"),
            })
        })
    }
}
