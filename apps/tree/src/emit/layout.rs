//! How much of a running path each node needs, and which form of its kind.

use tacit_core::tree::Op;
use tacit_core::tree::encoding::Shape;

use super::Emitter;
use crate::expand::{Given, Node};
use crate::values::{PortType, parse_bool, same_word};

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The bytes that it and its descendants need while they run.
    pub(super) path_len: usize,
    pub(super) is_general: bool,
    pub(super) can_wait: bool,
    can_skip: bool,
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn layout(&self, node: &Node<'a>) -> Layout {
        let children: Vec<Layout> = node.children.iter().map(|child| self.layout(child)).collect();
        self.layout_over(node, &children)
    }

    pub(super) fn layout_over(&self, node: &Node<'a>, children: &[Layout]) -> Layout {
        use Op::*;
        let op = node.kind.op;
        let any_skips = children.iter().any(|child| child.can_skip);
        let all_skip = children.iter().all(|child| child.can_skip);
        let may_be = |port: usize, holds: &dyn Fn(&str) -> bool| {
            node.literal(port, self.keys).ok().is_none_or(holds)
        };
        let says_skipped = |port| may_be(port, &|status| same_word(status, "SKIPPED"));
        let in_turn = matches!(op, Sequence | Fallback | SequenceWithMemory | FallbackWithMemory)
            || matches!(op, ReactiveSequence | ReactiveFallback);
        let can_skip = match op {
            _ if in_turn => all_skip,
            AsyncSequence | AsyncFallback | Parallel | ParallelAll => all_skip,
            Control | Decorator | SkipUnlessUpdated => true,
            RandomChoice | UtilitySelector | KeepRunningUntilFailure => false,
            LoopInt | LoopBool | LoopDouble | LoopString => says_skipped(2),
            Precondition => any_skips || says_skipped(1),
            RunOnce => any_skips || may_be(0, &|skips| parse_bool(skips) != Some(false)),
            Scripted => {
                any_skips
                    || ["_skipIf", "_while"].iter().any(|hook| node.element.get(hook).is_some())
            }
            _ => any_skips,
        };
        let is_general = if in_turn { any_skips } else { self.has_more_than_literals(node) };
        let shape = Shape::of(op, is_general);
        let paths = children.iter().map(|child| child.path_len);
        let below = match shape {
            Shape::Together => paths.sum(),
            Shape::Point => self.branch_paths.get(&node.point).copied().unwrap_or(0),
            _ => paths.max().unwrap_or(0),
        };
        let can_wait = op.can_wait() || children.iter().any(|child| child.can_wait);
        Layout { path_len: shape.own_len(children.len()) + below, is_general, can_wait, can_skip }
    }

    /// Whether a port has an entry, or a literal that is too large for a parameter.
    pub(super) fn has_more_than_literals(&self, node: &Node<'a>) -> bool {
        let types = self.port_types.get(&node.kind.id).filter(|_| node.kind.op.is_the_games());
        node.values.iter().enumerate().any(|(port, given)| {
            let is_large = |kind: &PortType| {
                node.literal(port, self.keys).is_ok_and(|text| kind.needs_constant(text))
            };
            node.key(port, self.keys).is_some()
                || (!matches!(given, Given::Nothing)
                    && types.is_some_and(|types| is_large(&types[port])))
        })
    }
}
