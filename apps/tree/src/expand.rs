//! Puts subtrees in place, and gives every port its value.

use std::collections::HashMap;

use tacit_core::tree::{MAX_DEPTH, Op};

use super::library::{Definition, Library};
use super::model::NodeType;
use super::values::parse_bool;
use super::xml::Element;
use super::{Location, Problem, suggestion};

const MAX_NODES: usize = u16::MAX as usize;
const MAX_PARAMETERS: usize = 1 << 20;
const MAX_SUBTREE_DEPTH: usize = 64;

pub(super) struct Node<'a> {
    pub(super) element: &'a Element,
    pub(super) kind: &'a NodeType,
    pub(super) name: &'a str,
    /// One for each of its type's ports.
    pub(super) values: Vec<&'a str>,
    pub(super) children: Vec<Node<'a>>,
    pub(super) at: &'a Location,
    /// For a point or a branch, the point's number.
    pub(super) point: u16,
}

pub(super) struct Expanded<'a> {
    pub(super) main: Node<'a>,
    pub(super) layers: Vec<Node<'a>>,
    pub(super) unused: Vec<String>,
}

/// A `SubTree` element, whose attributes give values to `{keys}` in the tree that it names.
struct Scope<'s, 'a> {
    call: &'a Element,
    outer: Option<&'s Scope<'s, 'a>>,
    depth: usize,
}

struct Expander<'a> {
    library: &'a Library,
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

pub(super) fn expand<'a>(
    library: &'a Library,
    main: Option<&str>,
) -> Result<Expanded<'a>, Problem> {
    let mut expander = Expander {
        library,
        used: vec![false; library.trees.len()],
        nodes: 0,
        parameters: 0,
        points: HashMap::new(),
        in_layer: false,
        inherited: false,
    };
    let main_tree = main_tree(library, main)?;
    let main = expander.tree(main_tree, None, 1)?;
    expander.in_layer = true;
    let layers = (0..library.trees.len()).filter(|&tree| library.trees[tree].is_layer());
    let layers = layers.map(|tree| {
        expander.inherited = library.trees[tree].source < library.trees[main_tree].source;
        expander.tree(tree, None, 1)
    });
    let layers = layers.collect::<Result<_, _>>()?;
    let unused = library.ids().zip(expander.used).filter(|(_, used)| !used);
    Ok(Expanded { main, layers, unused: unused.map(|(id, _)| id.into()).collect() })
}

fn main_tree(library: &Library, chosen: Option<&str>) -> Result<usize, Problem> {
    let plain = || library.trees.iter().filter(|tree| !tree.is_layer());
    let named = library.main.as_ref().map(|(id, at)| (id.as_str(), at));
    let (id, at) = match chosen.map(|id| (id, &library.last_file)).or(named) {
        Some(found) => found,
        None => match plain().take(2).collect::<Vec<_>>()[..] {
            [only] => (only.id.as_str(), &only.at),
            [] => return Err(library.last_file.problem("there is no main <BehaviorTree>")),
            _ => {
                return Err(library.last_file.problem(
                    "there are several trees; name one with main_tree_to_execute=\"...\" on <root>",
                ));
            }
        },
    };
    library.find(id).filter(|&tree| !library.trees[tree].is_layer()).ok_or_else(|| {
        let known = plain().map(|tree| tree.id.as_str());
        at.problem(format_args!("there is no main tree {id}{}", suggestion(id, known)))
    })
}

impl<'a> Expander<'a> {
    fn tree(
        &mut self,
        tree: usize,
        scope: Option<&Scope<'_, 'a>>,
        depth: u8,
    ) -> Result<Node<'a>, Problem> {
        self.used[tree] = true;
        let Definition { id, root, .. } = &self.library.trees[tree];
        let mut node = self.node(root, scope, depth)?;
        if node.name.is_empty() || node.kind.op == Op::Layer {
            node.name = id;
        }
        Ok(node)
    }

    fn node(
        &mut self,
        element: &'a Element,
        scope: Option<&Scope<'_, 'a>>,
        mut depth: u8,
    ) -> Result<Node<'a>, Problem> {
        let at = &element.at;
        let scope_depth = scope.map_or(0, |scope| scope.depth);
        if depth > MAX_DEPTH || scope_depth > MAX_SUBTREE_DEPTH {
            return Err(at.problem(format_args!(
                "too deep: with its subtrees in place, the tree nests more than {MAX_DEPTH} deep"
            )));
        }
        if element.node_type()? == "SubTree" {
            let tree = self.library.find(element.require("ID")?).unwrap_or_default();
            let inner = Scope { call: element, outer: scope, depth: scope_depth + 1 };
            let mut node = self.tree(tree, Some(&inner), depth)?;
            node.name = element.get("name").unwrap_or(node.name);
            return Ok(node);
        }
        let kind = self.library.model.type_of(element)?;
        (self.nodes, self.parameters) = (self.nodes + 1, self.parameters + kind.ports.len());
        if self.nodes > MAX_NODES || self.parameters > MAX_PARAMETERS {
            return Err(at.problem(format_args!(
                "too large: with its subtrees in place, the tree has more than {MAX_NODES} nodes \
                 or {MAX_PARAMETERS} parameters"
            )));
        }
        let value = |port: &'a super::model::Port| {
            let written = element.get(&port.name).or(port.default.as_deref());
            let written = written.map_or_else(|| element.require(&port.name), Ok)?;
            self.resolve(&port.name, written, scope).map_err(|message| at.problem(message))
        };
        let values: Vec<&str> = kind.ports.iter().map(value).collect::<Result<_, _>>()?;
        let mut point = 0;
        match kind.op {
            Op::Point => point = self.add_point(values[0].trim(), depth, at)?,
            Op::Branch => (point, depth) = self.find_point(values[0].trim(), at)?,
            _ => {}
        }
        let mut children: Vec<Node> = Vec::with_capacity(element.children.len());
        for child in &element.children {
            let is_gone = |point: &str| !self.points.contains_key(point.trim());
            if kind.op == Op::Layer && self.inherited && child.get("point").is_some_and(is_gone) {
                continue;
            }
            let child = self.node(child, scope, depth + 1)?;
            if kind.op == Op::Layer && children.iter().any(|other| other.point == child.point) {
                return Err(child
                    .at
                    .problem("a second branch at this point; join them in a Fallback"));
            }
            children.push(child);
        }
        let name = element.get("name").unwrap_or_default();
        Ok(Node { element, kind, name, values, children, at, point })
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

    /// Follows `{key}` outwards through the subtrees' attributes, to a literal.
    fn resolve(
        &self,
        port: &'a str,
        written: &'a str,
        scope: Option<&Scope<'_, 'a>>,
    ) -> Result<&'a str, String> {
        let Some(key) = written.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'))
        else {
            return Ok(written);
        };
        let key = if key == "=" { port } else { key };
        let mut scopes = std::iter::successors(scope, |scope| scope.outer);
        for Scope { call, outer, .. } in &mut scopes {
            if let Some(value) = call.ports().find(|&(name, _)| name == key) {
                return self.resolve(key, value.1, *outer);
            }
            let declared = call.get("ID").and_then(|id| self.library.model.subtree_ports.get(id));
            let declared = declared.and_then(|ports| ports.iter().find(|port| port.name == key));
            if let Some(default) = declared.and_then(|port| port.default.as_deref()) {
                return self.resolve(key, default, *outer);
            }
            if call.get("_autoremap").and_then(parse_bool) != Some(true) {
                break;
            }
        }
        Err(format!(
            "{{{key}}} has no value: Tacit has no blackboard, so write a literal here, or give \
             {key}=\"...\" on the SubTree"
        ))
    }
}
