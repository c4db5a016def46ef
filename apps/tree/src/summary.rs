//! What a game's programmer needs to know of a compiled tree.

use serde::Serialize;
use tacit_core::town::FIRST_LEAF_ID;
use tacit_core::tree::{Error, Tree};

use super::Compiled;
use super::keys::KeyType;

/// A tree's size, its layers, and the leaves that a game must answer.
#[derive(Clone, Debug, Serialize)]
pub struct Summary<'a> {
    pub nodes: u16,
    pub bytes: usize,
    pub state_bytes: usize,
    pub layers: Vec<&'a str>,
    /// A town answers its own, so they are left out.
    pub leaves: Vec<LeafSummary<'a>>,
    /// The entries of the blackboard.
    pub keys: Vec<KeySummary<'a>>,
    /// The bytes that a group needs for its `@` entries.
    pub group_bytes: usize,
    pub unused: &'a [String],
}

/// One type of node that a game answers.
#[derive(Clone, Debug, Serialize)]
pub struct LeafSummary<'a> {
    pub id: u16,
    pub name: &'a str,
    pub kind: String,
    /// Each as `name: type`, in order.
    pub parameters: Vec<&'a str>,
    /// Their numbers go on from those of the parameters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<&'a str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct KeySummary<'a> {
    pub name: &'a str,
    #[serde(rename = "type")]
    pub value_type: String,
    /// Whether the tree gives it a value. If not, the game must.
    pub written: bool,
}

impl Compiled {
    pub fn summary(&self) -> Result<Summary<'_>, Error> {
        let tree = Tree::open(&self.bytes)?;
        let own = tree.leaf_types().filter(|leaf| leaf.id < FIRST_LEAF_ID);
        let leaves = own.map(|leaf| {
            let mut parameters: Vec<&str> = leaf.ports.split_terminator(", ").collect();
            let outputs =
                parameters.split_off(parameters.len().saturating_sub(leaf.outputs.into()));
            let kind = leaf.op.name().to_lowercase();
            LeafSummary { id: leaf.id, name: leaf.name, kind, parameters, outputs }
        });
        let mut state = vec![0; tree.state_len(&[])?];
        let agent = tree.bind(&mut state, &[])?;
        let keys = tree.keys().map(|key| KeySummary {
            name: key.name,
            value_type: KeyType::of(&key).to_string(),
            written: key.is_written || agent.blackboard().get(key.key).is_some(),
        });
        let keys: Vec<KeySummary> = keys.collect();
        Ok(Summary {
            nodes: tree.node_count(),
            bytes: self.bytes.len(),
            state_bytes: tree.state_len(&[])?,
            layers: (0..tree.layer_count()).filter_map(|layer| tree.layer_name(layer)).collect(),
            leaves: leaves.collect(),
            keys,
            group_bytes: tree.group_len(),
            unused: &self.unused,
        })
    }
}

impl Summary<'_> {
    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        let Self { nodes, bytes, state_bytes, group_bytes, .. } = self;
        let group = if *group_bytes > 0 {
            format!(", and {group_bytes} for a group")
        } else {
            String::new()
        };
        let size = format!(
            "{nodes} nodes in {bytes} bytes; {state_bytes} bytes of state for each agent{group}"
        );
        let layers =
            self.layers.iter().enumerate().map(|(number, name)| format!("layer {number}: {name}"));
        let leaves =
            self.leaves.iter().map(|LeafSummary { id, name, kind, parameters, outputs }| {
                let arrow = if outputs.is_empty() { "" } else { " -> " };
                format!(
                    "{kind} {id}: {name}({}){arrow}{}",
                    parameters.join(", "),
                    outputs.join(", ")
                )
            });
        let keys = self.keys.iter().map(|key| format!("key {}: {}", key.name, key.value_type));
        let all = [size].into_iter().chain(layers).chain(leaves).chain(keys);
        all.map(|line| line.replace(char::is_control, " "))
    }

    /// What may be a slip of the pen.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        let unwritten = self.keys.iter().filter(|key| !key.written && !key.name.starts_with('@'));
        let unwritten: Vec<&str> = unwritten.map(|key| key.name).collect();
        let lists = [
            ("nothing uses", self.unused.join(", ")),
            ("the game must write, since no node does:", unwritten.join(", ")),
        ];
        lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(what, list)| format!("{what} {list}"))
    }
}
