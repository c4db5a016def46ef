//! The nodes of the tree behind what a citizen is doing.

use serde::Serialize;
use tacit_core::town::{CitizenId, Game};
use tacit_core::tree::{Op, Status};
use tacit_tree::Row;

use super::reasons::{elders, is_sequence, role_of};
use crate::Memory;

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub depth: usize,
    pub label: String,
    /// `success`, `failure` or `running`.
    pub status: &'static str,
}

/// The nodes of the last tick, children first.
#[derive(Default)]
struct Tracer(Vec<(u16, Status)>);

impl Game for Tracer {
    fn visited(&mut self, _: CitizenId, node: u16, status: Status) {
        if self.0.last().is_some_and(|&(last, _)| last == 0) {
            self.0.clear();
        }
        self.0.push((node, status));
    }
}

fn step(rows: &[Row<'_>], node: u16, depth: usize, status: Status) -> Step {
    let row = &rows[usize::from(node)];
    let label = role_of(rows, row)
        .map_or_else(|| row.label(), |role| format!("Branch of the role {role:?}"));
    let status = match status {
        Status::Success => "success",
        Status::Failure => "failure",
        _ => "running",
    };
    Step { depth, label, status }
}

/// The named nodes among those that are running, and the action at their end.
pub fn path(rows: &[Row<'_>], running: &[u16]) -> Vec<String> {
    let named = |row: &Row<'_>| match role_of(rows, row).unwrap_or(row.name) {
        _ if row.op == Op::Action => Some(row.label()),
        "" => None,
        name => Some(name.into()),
    };
    running.iter().filter_map(|&node| named(rows.get(usize::from(node))?)).collect()
}

/// Every node that a `copy` of the town looks at when it has the citizen decide again. If that would
/// change its mind, it is no account of the present, and there is none.
pub fn replayed(
    mut copy: Memory,
    id: CitizenId,
    rows: &[Row<'_>],
    running: &[u16],
) -> Option<Vec<Step>> {
    let mut tracer = Tracer::default();
    copy.town().reconsider(id, &mut tracer).ok()?;
    // Read backwards, parents come first. A branch belongs to the point that was last seen.
    let mut places: Vec<(Vec<usize>, u16, Status)> = Vec::new();
    let mut ancestors: Vec<(usize, u16)> = Vec::new();
    for (order, &(node, status)) in tracer.0.iter().enumerate().rev() {
        let row = rows.get(usize::from(node))?;
        while ancestors.pop_if(|(_, other)| !is_parent(rows, *other, row)).is_some() {}
        ancestors.push((order, node));
        places.push((ancestors.iter().map(|&(order, _)| order).collect(), node, status));
    }
    places.sort_by(|one, other| one.0.cmp(&other.0));
    let runs = places.iter().filter(|(.., status)| *status == Status::Running);
    runs.map(|(_, node, _)| node).eq(running).then(|| {
        places
            .iter()
            .map(|(place, node, status)| step(rows, *node, place.len() - 1, *status))
            .collect()
    })
}

fn is_parent(rows: &[Row<'_>], parent: u16, row: &Row<'_>) -> bool {
    match row.op {
        Op::Branch => rows[usize::from(parent)].op == Op::Point,
        _ => row.parent == Some(parent),
    }
}

/// The running nodes, with the outcomes that must have led to each.
pub fn inferred(rows: &[Row<'_>], running: &[u16]) -> Vec<Step> {
    let (mut steps, mut ancestors) = (Vec::new(), Vec::new());
    for row in running.iter().filter_map(|&node| rows.get(usize::from(node))) {
        while ancestors.pop_if(|other| !is_parent(rows, *other, row)).is_some() {}
        let before = match row.parent.map(|parent| rows[usize::from(parent)].op) {
            Some(op) if is_sequence(op) => Some(Status::Success),
            Some(Op::Fallback | Op::ReactiveFallback | Op::AsyncFallback) => Some(Status::Failure),
            _ => None,
        };
        if let Some(status) = before {
            steps.extend(elders(rows, row).map(|it| step(rows, it.node, ancestors.len(), status)));
        }
        steps.push(step(rows, row.node, ancestors.len(), Status::Running));
        ancestors.push(row.node);
    }
    steps
}
