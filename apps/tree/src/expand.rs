//! Puts subtrees in place, and joins every port to a literal, an entry or a script.

use std::collections::HashMap;

use tacit_core::tree::encoding::HOOKS;
use tacit_core::tree::{MAX_DEPTH, Op};

use super::keys::{KeyRef, Keys, key_in};
use super::library::{Definition, Library};
use super::model::{Direction, NodeType, Port};
use super::scopes::Scopes;
use super::script::{self, Expr};
use super::values::PortType;
use super::xml::Element;
use super::{Location, Problem, suggestion};

const MAX_NODES: usize = u16::MAX as usize;
/// A script or a queue counts as one for each of its bytes.
const MAX_PARAMETERS: usize = 1 << 20;
const MAX_SUBTREE_DEPTH: usize = 64;

/// What a port was given.
pub(crate) enum Given<'a> {
    Nothing,
    Literal(&'a str),
    Key(KeyRef),
    Script(Vec<Expr>),
}

pub(crate) struct Node<'a> {
    pub(crate) element: &'a Element,
    pub(crate) kind: &'a NodeType,
    pub(crate) name: &'a str,
    /// One for each of its type's ports.
    pub(crate) values: Vec<Given<'a>>,
    pub(crate) children: Vec<Node<'a>>,
    pub(crate) at: &'a Location,
    /// For a point or a branch, the point's number.
    pub(crate) point: u16,
}

pub(crate) struct Expanded<'a> {
    pub(crate) main: Node<'a>,
    pub(crate) layers: Vec<Node<'a>>,
    pub(crate) unused: Vec<String>,
}

impl<'a> Expanded<'a> {
    /// Every node, in the order of the files.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &Node<'a>> {
        let mut unseen: Vec<&Node> = self.layers.iter().rev().chain([&self.main]).collect();
        std::iter::from_fn(move || {
            unseen.pop().inspect(|node| unseen.extend(node.children.iter().rev()))
        })
    }
}

struct Expander<'a> {
    library: &'a Library,
    scopes: Scopes<'a>,
    used: Vec<bool>,
    nodes: usize,
    parameters: usize,
    /// The number and depth of each point.
    points: HashMap<&'a str, (u16, u8)>,
    in_layer: bool,
    /// Whether the layer comes from an earlier source than the main tree, which may then have done
    /// away with its points.
    inherited: bool,
}

pub(crate) fn expand(
    library: &Library,
    main_tree: usize,
) -> Result<(Expanded<'_>, Keys<'_>), Problem> {
    let Definition { id, at, source: main_source, .. } = &library.trees[main_tree];
    let mut expander = Expander {
        library,
        scopes: Scopes::new(library.model.ports_of_tree(id), at).map_err(|why| at.problem(why))?,
        used: vec![false; library.trees.len()],
        nodes: 0,
        parameters: 0,
        points: HashMap::new(),
        in_layer: false,
        inherited: false,
    };
    let main = expander.tree(main_tree, 1)?;
    expander.in_layer = true;
    let layers = library.trees.iter().enumerate().filter(|(_, tree)| tree.is_layer());
    let layers = layers.map(|(tree, layer)| {
        expander.inherited = layer.source < *main_source;
        expander.scopes.start_layer(&layer.id);
        expander.tree(tree, 1)
    });
    let layers = layers.collect::<Result<_, _>>()?;
    let unused = library.ids().zip(expander.used).filter(|(_, used)| !used);
    let unused = unused.map(|(id, _)| id.into()).collect();
    Ok((Expanded { main, layers, unused }, expander.scopes.finish()))
}

impl<'a> Expander<'a> {
    fn tree(&mut self, tree: usize, depth: u8) -> Result<Node<'a>, Problem> {
        self.used[tree] = true;
        let Definition { id, root, .. } = &self.library.trees[tree];
        let mut node = self.node(root, depth)?;
        if node.name.is_empty() || node.kind.op == Op::Layer {
            node.name = id;
        }
        Ok(node)
    }

    /// An element with `_skipIf` or its kin gets a node above it, which holds those scripts.
    fn node(&mut self, element: &'a Element, depth: u8) -> Result<Node<'a>, Problem> {
        if !HOOKS.iter().any(|hook| element.require(hook).is_ok()) {
            return self.bare_node(element, depth);
        }
        let mut scripted = self.childless(element, &self.library.model.scripted)?;
        (scripted.name, scripted.children) = ("", vec![self.bare_node(element, depth + 1)?]);
        Ok(scripted)
    }

    fn bare_node(&mut self, element: &'a Element, mut depth: u8) -> Result<Node<'a>, Problem> {
        let at = &element.at;
        if depth > MAX_DEPTH || self.scopes.depth() > MAX_SUBTREE_DEPTH {
            return Err(at.problem(format_args!(
                "too deep: with its subtrees in place, the tree nests more than {MAX_DEPTH} deep"
            )));
        }
        if element.node_type()? == "SubTree" {
            let id = element.require("ID")?;
            self.scopes.enter(element, id, &self.library.model);
            let mut node = self.tree(self.library.find(id).unwrap_or_default(), depth)?;
            self.scopes.leave();
            node.name = element.get("name").unwrap_or(node.name);
            return Ok(node);
        }
        let mut node = self.childless(element, self.library.model.type_of(element)?)?;
        let is_layer = node.kind.op == Op::Layer;
        match node.kind.op {
            Op::Point => node.point = self.add_point(self.point_name(&node)?, depth, at)?,
            Op::Branch => (node.point, depth) = self.find_point(self.point_name(&node)?, at)?,
            _ => {}
        }
        for child in &element.children {
            let is_gone = |point: &str| !self.points.contains_key(point.trim());
            if is_layer && self.inherited && child.get("point").is_some_and(is_gone) {
                continue;
            }
            let child = self.node(child, depth + 1)?;
            if is_layer && node.children.iter().any(|other| other.point == child.point) {
                return Err(child
                    .at
                    .problem("a second branch at this point; join them in a Fallback"));
            }
            node.children.push(child);
        }
        Ok(node)
    }

    fn childless(&mut self, element: &'a Element, kind: &'a NodeType) -> Result<Node<'a>, Problem> {
        let at = &element.at;
        let values = kind.ports.iter().map(|port| self.given(element, kind, port));
        let mut values: Vec<Given> = values.collect::<Result<_, _>>()?;
        (self.nodes, self.parameters) = (self.nodes + 1, self.parameters + values.len());
        if self.nodes > MAX_NODES || self.parameters > MAX_PARAMETERS {
            return Err(at.problem(format_args!(
                "too large: with its subtrees in place, the tree has more than {MAX_NODES} nodes \
                 or {MAX_PARAMETERS} parameters"
            )));
        }
        // These two are scripts in all but their spelling.
        let statement = match (kind.op, &values[..]) {
            (Op::UnsetBlackboard, &[Given::Key(key)]) => Some(Expr::Unset(key)),
            (Op::SetBlackboard, [value, Given::Key(key)]) => {
                let value = match *value {
                    Given::Key(source) => Expr::Key(source),
                    _ => Expr::Unquoted(element.get("value").unwrap_or_default().into()),
                };
                Some(Expr::Assign { key: *key, value: value.into(), must_exist: false })
            }
            _ => None,
        };
        if let Some(statement) = statement {
            values[0] = self.script(vec![statement]);
        }
        let name = element.get("name").unwrap_or_default();
        Ok(Node { element, kind, name, values, children: Vec::new(), at, point: 0 })
    }

    fn given(
        &mut self,
        element: &'a Element,
        kind: &NodeType,
        port: &'a Port,
    ) -> Result<Given<'a>, Problem> {
        let (name, at) = (port.name.as_str(), &element.at);
        // An editor writes a port that was left blank as empty.
        let takes_empty = matches!(port.kind, None | Some(PortType::Text | PortType::Other(_)));
        let is_filled = |text: &&str| {
            (takes_empty && port.direction != Direction::Out) || !text.trim().is_empty()
        };
        let written = element.get(name).filter(is_filled);
        let Some(text) = written.or(port.default.as_deref()) else {
            let is_optional = kind.op.is_the_games() && !kind.is_hosts;
            return if is_optional {
                Ok(Given::Nothing)
            } else {
                element.require(name).map(Given::Literal)
            };
        };
        let refuse = |why: String| at.problem(format_args!("{name}=\"{text}\": {why}"));
        let key = match (&port.kind, key_in(name, text)) {
            _ if written.is_none()
                && text.is_empty()
                && !(kind.op.is_the_games() && is_filled(&text)) =>
            {
                return Ok(Given::Nothing);
            }
            (Some(PortType::Script), key) => {
                let code =
                    key.map_or(Ok(text), |key| self.subtree_literal(key, at)).map_err(refuse)?;
                self.parameters += code.len();
                let statements = script::parse(code, &mut |name| self.scopes.resolve(name, at));
                return Ok(self.script(statements.map_err(refuse)?));
            }
            (Some(PortType::KeyName), key) => key.unwrap_or(text.trim()),
            (_, Some(key)) => key,
            _ if port.direction != Direction::Out => {
                self.parameters += if port.kind == Some(PortType::QUEUE) { text.len() } else { 0 };
                return Ok(Given::Literal(text));
            }
            _ if written.is_none() => return Ok(Given::Nothing),
            _ => return Err(refuse(format!("an output needs a key, such as {{{}}}", text.trim()))),
        };
        let key = self.scopes.resolve(key, at).map_err(refuse)?;
        let entry = &mut self.scopes.keys[key];
        let is_fixed_queue = !kind.op.is_the_games()
            && port.direction == Direction::InOut
            && entry.initial.is_some();
        entry.is_on_a_port |= kind.op.is_the_games();
        entry.is_written |= port.direction != Direction::In && !is_fixed_queue;
        entry.is_watched |= name == "entry" && port.kind == Some(PortType::KeyName);
        Ok(Given::Key(key))
    }

    fn script(&mut self, statements: Vec<Expr>) -> Given<'a> {
        for statement in &statements {
            statement.visit(&mut |part| {
                if let Expr::Assign { key, .. } | Expr::Unset(key) = *part {
                    self.scopes.keys[key].is_written = true;
                }
            });
        }
        Given::Script(statements)
    }

    fn subtree_literal(&mut self, key: &str, at: &'a Location) -> Result<&'a str, String> {
        let key = self.scopes.resolve(key, at)?;
        self.scopes
            .keys
            .literal(key)
            .ok_or_else(|| "a script is compiled, so it cannot come from an entry".into())
    }

    fn point_name(&self, node: &Node<'a>) -> Result<&'a str, Problem> {
        node.literal(0, &self.scopes.keys).map(str::trim)
    }

    fn add_point(&mut self, name: &'a str, depth: u8, at: &Location) -> Result<u16, Problem> {
        let number = self.points.len() as u16;
        if self.in_layer {
            Err(at.problem("a layer cannot have a Point of its own; put it in the main tree"))
        } else if self.points.insert(name, (number, depth)).is_some() {
            Err(at.problem(format_args!("the point {name} is in the tree twice; rename one")))
        } else {
            Ok(number)
        }
    }

    fn find_point(&self, name: &str, at: &Location) -> Result<(u16, u8), Problem> {
        self.points.get(name).copied().ok_or_else(|| {
            let known = suggestion(name, self.points.keys().copied());
            at.problem(format_args!("the main tree has no point {name}{known}"))
        })
    }
}

impl<'a> Node<'a> {
    /// The entry that a port is joined to, unless that stands for a literal.
    pub(crate) fn key(&self, port: usize, keys: &Keys<'a>) -> Option<KeyRef> {
        match self.values[port] {
            Given::Key(key) if keys.literal(key).is_none() => Some(key),
            _ => None,
        }
    }

    /// The value of a port that must be known when compiling. It is empty if none was given.
    pub(crate) fn literal(&self, port: usize, keys: &Keys<'a>) -> Result<&'a str, Problem> {
        match self.values[port] {
            Given::Literal(text) => Ok(text),
            Given::Key(key) => keys.literal(key).ok_or_else(|| {
                let name = &self.kind.ports[port].name;
                self.at.problem(format_args!(
                    "{{{}}} has no value when compiling, and {name} of {} needs one: write a literal \
                     here, or give one on the SubTree",
                    keys.name(key),
                    self.element.node_type().unwrap_or_default()
                ))
            }),
            _ => Ok(""),
        }
    }
}
