//! The quick forms of sequences and fallbacks, for those whose children are never skipped. Each
//! keeps the position of its running child in one byte.

use core::ops::RangeInclusive;

use super::encoding::ACTS_ON_HALT;
use super::node::{Record, Siblings, Subtree};
use super::tick::{Frame, Walk};
use super::{Agent, Op, Shortcuts, Status};

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline]
    pub(super) fn running_child(&self, frame: Frame, resuming: bool) -> Option<u8> {
        self.kept(frame, resuming).map(|[position]| position)
    }

    /// A reactive sequence. Most go no further than the conditions that they open with.
    #[inline(always)]
    pub(super) fn guarded(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let mut steps = node.children();
        while let Some(condition) = steps.next_condition() {
            if self.leaves().ask_plain(condition) == Status::Failure {
                return self.after_guards(node, None, frame, resuming);
            }
        }
        self.after_guards(node, Some(steps), frame, resuming)
    }

    /// Goes on with the `steps` that follow a reactive sequence's guards, if those held.
    #[inline(always)]
    pub(super) fn after_guards(
        &mut self,
        node: Subtree<'a>,
        steps: Option<Siblings<'a>>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let Some(steps) = steps else {
            if resuming {
                self.interrupt(node.root, node.children(), frame);
            }
            return Status::Failure;
        };
        let position = node.children().records().len() - steps.records().len();
        // Nothing else in the sequence can have been running.
        let Some(action) = steps.last_action() else {
            return self.past_guards(steps, position, frame, resuming);
        };
        self.keep(frame, [position as u8]);
        self.leaves().act(action, resuming)
    }

    /// The rest of a reactive sequence. It is usually one choice among actions, and needs no loop.
    #[inline(never)]
    fn past_guards(
        &mut self,
        children: Siblings<'a>,
        position: usize,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        const CHOICES: RangeInclusive<u8> = Op::ReactiveFallback as u8..=Op::Fallback as u8;
        let mut after = children;
        match after.next() {
            Some(only) if after.is_empty() && CHOICES.contains(&only.root.code) => {
                self.keep(frame, [position as u8]);
                let status = self.composite(only.root, only.children(), frame.inner(1), resuming);
                self.visited(only.root, status)
            }
            _ => self.reactive::<true>(children, position, frame, resuming),
        }
    }

    #[inline]
    fn minds_halts(&self) -> bool {
        self.agent.shortcuts().is_none_or(|shortcuts| !shortcuts.ignores_halts)
            || self.blackboard.tree.flags & ACTS_ON_HALT != 0
    }

    #[cold]
    #[inline(never)]
    pub(super) fn interrupt(&mut self, root: &'a Record, children: Siblings<'a>, frame: Frame) {
        if self.minds_halts() {
            self.halt_below(children.under(root), frame, self.last_path);
        }
    }

    #[inline(never)]
    pub(super) fn reactive<const SEQUENCE: bool>(
        &mut self,
        children: Siblings<'a>,
        position: usize,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        self.react::<SEQUENCE>(children, position, frame, resuming)
    }

    /// Ticks the `children` of a reactive node, the first of which is at `position`.
    #[inline(always)]
    pub(super) fn react<const SEQUENCE: bool>(
        &mut self,
        mut children: Siblings<'a>,
        mut position: usize,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        if frame.too_deep() {
            return Status::Failure;
        }
        let go_on = Status::from(SEQUENCE);
        let running = self.running_child(frame, resuming).map_or(usize::MAX, usize::from);
        loop {
            if !SEQUENCE && let Some(shortcuts) = self.agent.shortcuts() {
                while position != running && self.passes_over(&mut children, shortcuts) {
                    position += 1;
                }
            }
            let Some(child) = children.next() else { return go_on };
            let status = self.tick_step(child, frame.inner(1), position == running);
            if status != go_on {
                self.settle(children, position, resuming.then_some(running), frame);
                return status;
            }
            position += 1;
        }
    }

    /// As [`Self::tick`]. Most of a town's sequences too go no further than their conditions, which
    /// need no call.
    #[inline(always)]
    fn tick_step(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        if self.agent.shortcuts().is_none() {
            return self.tick(node, frame, resuming);
        }
        let code = node.root.code;
        let is_reactive = code == Op::ReactiveSequence as u8;
        let status = if is_reactive || (code == Op::Sequence as u8 && !resuming) {
            let mut steps = node.children();
            while let Some(condition) = steps.next_condition() {
                if self.leaves().ask_plain(condition) == Status::Failure {
                    let status = self.after_guards(node, None, frame, resuming);
                    return self.visited(node.root, status);
                }
            }
            if is_reactive {
                self.after_guards(node, Some(steps), frame, resuming)
            } else {
                let passed = node.children().records().len() - steps.records().len();
                self.sequence_from(steps, passed as u8, frame)
            }
        } else if node.root.is(Op::Action) {
            return self.leaves().act(node.root, resuming);
        } else if code == Op::Sequence as u8 || code == Op::Fallback as u8 {
            self.in_order(node.children(), (code == Op::Sequence as u8).into(), frame, resuming)
        } else if code == Op::Condition as u8 {
            return self.leaves().ask_plain(node.root);
        } else {
            self.composite(node.root, node.children(), frame, resuming)
        };
        self.visited(node.root, status)
    }

    /// Starts the `steps` of a sequence, the first of which is at `position`.
    #[inline(never)]
    fn sequence_from(&mut self, steps: Siblings<'a>, position: u8, frame: Frame) -> Status {
        self.onwards(steps, frame, (position, false), Status::Success).0
    }

    /// Keeps a reactive node to the child at `position`, and halts any of the `later` that ran.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        later: Siblings<'a>,
        position: usize,
        running: Option<usize>,
        frame: Frame,
    ) {
        if let Some(running) = running.filter(|&running| running > position && self.minds_halts()) {
            self.halt_sibling(later, running - position - 1, frame);
        }
        self.keep(frame, [position as u8]);
    }

    /// Takes the next of the `children` if it is bound to fail on starting: a sequence whose first
    /// condition is ruled out, or a point with no branch. Most of a town's tree is such, and a loop
    /// of these makes no call, so it keeps to registers.
    #[inline(always)]
    pub(super) fn passes_over(
        &mut self,
        children: &mut Siblings<'a>,
        shortcuts: Shortcuts,
    ) -> bool {
        let Some([child, first]) = children.next_two() else { return false };
        if child.code == Op::ReactiveSequence as u8 || child.code == Op::Sequence as u8 {
            if first.code != Op::Condition as u8 || !shortcuts.rule_out(first.number()) {
                return false;
            }
            self.visited(first, Status::Failure);
        } else if child.code != Op::Point as u8 || self.has_branch(child) {
            return false;
        }
        self.visited(child, Status::Failure);
        children.next().is_some()
    }

    #[cold]
    fn halt_sibling(&mut self, mut siblings: Siblings<'a>, skip: usize, frame: Frame) {
        if let Some(sibling) = siblings.nth(skip) {
            self.halt(sibling, frame.inner(1), self.last_path);
        }
    }

    #[inline(never)]
    pub(super) fn in_order(
        &mut self,
        children: Siblings<'a>,
        go_on: Status,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let first = self.running_child(frame, resuming).unwrap_or(0);
        self.onwards(children.after(first), frame, (first, resuming), go_on).0
    }

    #[inline(never)]
    pub(super) fn remember(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
        go_on: Status,
    ) -> Status {
        let memory = self.memory + usize::from(node.root.number());
        let [first] = self.kept(frame, resuming).unwrap_or(self.load(memory));
        let children = node.children().after(first);
        let (status, reached) = self.onwards(children, frame, (first, resuming), go_on);
        self.store(memory, [reached]);
        status
    }

    /// Ticks `children`, which start at `first`, and returns the outcome and where to go on from.
    #[inline(always)]
    fn onwards(
        &mut self,
        children: Siblings<'a>,
        frame: Frame,
        (first, resuming): (u8, bool),
        go_on: Status,
    ) -> (Status, u8) {
        if frame.too_deep() {
            return (Status::Failure, 0);
        }
        let (mut position, mut resuming) = (first, resuming);
        for child in children {
            let status = self.tick_step(child, frame.inner(1), resuming);
            if status != go_on {
                self.keep(frame, [position]);
                return (status, position);
            }
            (position, resuming) = (position.wrapping_add(1), false);
        }
        (go_on, 0)
    }
}
