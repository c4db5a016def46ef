//! What a game's programmer needs to know of a compiled tree.

use serde::Serialize;
use tacit_core::town::FIRST_LEAF_ID;
use tacit_core::tree::{Error, Op, Tree};

use super::Compiled;

/// A tree's size, its layers, and the leaves that a game must answer.
#[derive(Clone, Debug, Serialize)]
pub struct Summary<'a> {
    pub nodes: u16,
    pub bytes: usize,
    pub state_bytes: usize,
    pub layers: Vec<&'a str>,
    /// A town answers its own, so they are left out.
    pub leaves: Vec<LeafSummary<'a>>,
    pub unused: &'a [String],
}

/// One type of condition or action, as a game sees it.
#[derive(Clone, Debug, Serialize)]
pub struct LeafSummary<'a> {
    pub id: u16,
    pub name: &'a str,
    pub kind: &'static str,
    /// Each as `name: type`, in order.
    pub parameters: Vec<&'a str>,
}

impl Compiled {
    pub fn summary(&self) -> Result<Summary<'_>, Error> {
        let tree = Tree::open(&self.bytes)?;
        let own = tree.leaf_types().filter(|leaf| leaf.id < FIRST_LEAF_ID);
        let leaves = own.map(|leaf| LeafSummary {
            id: leaf.id,
            name: leaf.name,
            kind: if leaf.op == Op::Condition { "condition" } else { "action" },
            parameters: leaf.ports.split_terminator(", ").collect(),
        });
        Ok(Summary {
            nodes: tree.node_count(),
            bytes: self.bytes.len(),
            state_bytes: tree.state_len(&[])?,
            layers: (0..tree.layer_count()).filter_map(|layer| tree.layer_name(layer)).collect(),
            leaves: leaves.collect(),
            unused: &self.unused,
        })
    }
}
