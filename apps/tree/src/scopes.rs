//! Which entry a name stands for, in the main tree or in one use of a subtree.

use std::collections::HashMap;

use crate::Location;
use crate::keys::{Entry, KeyRef, Keys, check_name, key_in};
use crate::model::{Direction, Model, Port};
use crate::values::{PortType, parse_bool};
use crate::xml::Element;

const MAX_KEY_BYTES: usize = 1000;
const MAX_ENTRIES: usize = 1 << 20;

#[derive(Default)]
struct Scope<'a> {
    /// The `SubTree` element, whose attributes give values to the keys inside.
    call: Option<&'a Element>,
    ports: &'a [Port],
    /// Its name, and which use of that name it is in the scope around it, from 1.
    label: (&'a str, usize),
    own: HashMap<String, usize>,
    uses: HashMap<&'a str, usize>,
}

/// The main tree's scope, which the layers share, and those of the subtrees that are being expanded.
pub(crate) struct Scopes<'a> {
    pub(crate) keys: Keys<'a>,
    stack: Vec<Scope<'a>>,
    /// The layer that is being expanded, which sets its subtrees' entries apart from others'.
    layer: Option<&'a str>,
    /// Subtrees' defaults for keys that `_autoremap` took from outside.
    fallbacks: Vec<(KeyRef, &'a str)>,
}

impl<'a> Scopes<'a> {
    /// The `ports` that a model declares for the main tree give keys their types and first values.
    pub(crate) fn new(ports: &'a [Port], at: &'a Location) -> Result<Self, String> {
        let stack = vec![Scope::default()];
        let mut scopes = Self { keys: Keys::default(), stack, layer: None, fallbacks: Vec::new() };
        for port in ports {
            let key = scopes.resolve(&port.name, at)?;
            scopes.declare(key, port, at)?;
            let default = port.default.as_deref().filter(|text| key_in("", text).is_none());
            scopes.keys[key].initial = default.filter(|text| !text.is_empty());
        }
        Ok(scopes)
    }

    /// A default also stands if nothing outside ever gives the key a value.
    pub(crate) fn finish(mut self) -> Keys<'a> {
        for (key, default) in self.fallbacks {
            if !self.keys[key].is_written {
                self.keys[key].initial.get_or_insert(default);
            }
        }
        self.keys
    }

    pub(crate) fn depth(&self) -> usize {
        self.stack.len() - 1
    }

    pub(crate) fn start_layer(&mut self, name: &'a str) {
        self.layer = Some(name);
        self.stack[0].uses.clear();
    }

    pub(crate) fn enter(&mut self, call: &'a Element, id: &'a str, model: &'a Model) {
        let name = call.get("name").filter(|name| !name.is_empty()).unwrap_or(id);
        let outer = self.depth();
        let uses = self.stack[outer].uses.entry(name).or_default();
        *uses += 1;
        let (label, ports) = ((name, *uses), model.ports_of_tree(id));
        self.stack.push(Scope { call: Some(call), ports, label, ..Scope::default() });
    }

    pub(crate) fn leave(&mut self) {
        self.stack.pop();
    }

    pub(crate) fn resolve(&mut self, name: &str, at: &'a Location) -> Result<KeyRef, String> {
        self.resolve_in(self.depth(), name, at)
    }

    fn resolve_in(&mut self, depth: usize, name: &str, at: &'a Location) -> Result<KeyRef, String> {
        check_name(name)?;
        if let Some(bare) = name.strip_prefix('@') {
            let key = KeyRef { shared: true, ..self.own(0, bare, at)? };
            self.keys[key].is_shared = true;
            return Ok(key);
        }
        let Scope { call: Some(call), ports, .. } = self.stack[depth] else {
            return self.own(0, name, at);
        };
        let port = ports.iter().find(|port| port.name == name);
        let default = port.and_then(|port| port.default.as_deref());
        let remaps = call.get("_autoremap").and_then(parse_bool) == Some(true);
        let given = call.ports().find(|&(port, _)| port == name).map(|(_, value)| value);
        let key = match given.or(default.filter(|_| !remaps)) {
            Some(value) => match key_in(name, value) {
                Some(outer) => self.resolve_in(depth - 1, outer, &call.at)?,
                None => {
                    let key = self.own(depth, name, &call.at)?;
                    self.keys[key].initial = Some(value);
                    key
                }
            },
            None if remaps && !name.starts_with('_') => {
                let key = self.resolve_in(depth - 1, name, at)?;
                let literal =
                    default.filter(|text| !text.is_empty() && key_in(name, text).is_none());
                self.fallbacks.extend(literal.map(|text| (key, text)));
                key
            }
            None if port.is_some_and(|port| port.direction == Direction::In) => {
                return Err(format!(
                    "{{{name}}} has no value: give {name}=\"...\" on the SubTree at {}",
                    call.at
                ));
            }
            None => self.own(depth, name, at)?,
        };
        port.map_or(Ok(()), |port| self.declare(key, port, &call.at)).map(|()| key)
    }

    /// BehaviorTree.CPP never reads the types of a tree's ports, so only those that Tacit knows count.
    fn declare(&mut self, key: KeyRef, port: &'a Port, at: &'a Location) -> Result<(), String> {
        let kind = port
            .kind
            .as_ref()
            .filter(|kind| !matches!(kind, PortType::Other(_) | PortType::Word(..)));
        kind.map_or(Ok(()), |kind| self.keys[key].declare(kind, at))
    }

    fn own(&mut self, depth: usize, name: &str, at: &'a Location) -> Result<KeyRef, String> {
        if let Some(&entry) = self.stack[depth].own.get(name) {
            return Ok(KeyRef { entry, shared: false });
        }
        let labels = self.stack[1..=depth].iter().map(|scope| match scope.label {
            (label, 1) => format!("{label}/"),
            (label, nth) => format!("{label}#{nth}/"),
        });
        let layer = self.layer.filter(|_| depth > 0).map(|layer| format!("{layer}/"));
        let full: String = layer.into_iter().chain(labels).chain([name.into()]).collect();
        let entry = self.keys.entries.len();
        if full.len() > MAX_KEY_BYTES || entry == MAX_ENTRIES {
            return Err(format!(
                "too large: a tree may have {MAX_ENTRIES} keys, each of {MAX_KEY_BYTES} bytes with \
                 the names of its subtrees"
            ));
        }
        self.keys.entries.push(Entry::new(full, at, depth > 0));
        self.stack[depth].own.insert(name.into(), entry);
        Ok(KeyRef { entry, shared: false })
    }
}
