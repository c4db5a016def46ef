//! The usual root is a list of priorities: a reactive fallback over reactive sequences, each of
//! guards (conditions and scripts) and then an action. Most of its ticks end in one of those actions
//! with nothing to halt. Such a tick is made here, in one flat loop, and any other is handed on to a
//! [`Walk`].
//!
//! The compiler gives these leaves a *link* of two bytes. The first is the position of the root's
//! child that the leaf is in. In a guard, the second says how far ahead the next child's first leaf
//! is, or is 0 if that has no link. In an action, it is the number of guards before it.

use rand_core::Rng;

use super::cells::{load, store};
use super::leaves::Leaves;
use super::node::Record;
use super::stamp::Flags;
use super::tick::{Frame, Walk};
use super::{Agent, Instance, Op, Status};

/// How the leaf at which the flat loop has stopped came out.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Unticked,
    FailedGuard,
    FailedAction,
}

impl Instance<'_> {
    /// Ticks the root. Without `KEYS` the loop knows only plain conditions, and so makes no call and
    /// keeps to registers.
    #[inline(always)]
    pub(super) fn tick_priorities<const KEYS: bool, A: Agent + ?Sized>(
        &self,
        flags: Flags,
        now_ms: u64,
        rng: &mut dyn Rng,
        agent: &mut A,
    ) -> Status {
        let (tree, state) = (self.blackboard.tree, self.blackboard.state);
        let running =
            if flags.is_running() { load::<1>(state, flags.last_path)[0].into() } else { -1 };
        let mut leaves = Leaves { agent, blackboard: &self.blackboard };
        // The root is node 0, and its first sequence node 1.
        let (mut rest, mut sequence) = (tree.records.get(2..).unwrap_or_default(), 1);
        let stop = loop {
            let [leaf, after @ ..] = rest else { break Stop::Unticked };
            let status = if leaf.code == Op::Condition as u8 {
                leaves.ask_plain(leaf)
            } else if KEYS && let Some(status) = leaves.ask_guard(leaf) {
                status
            } else {
                let link @ [position, guards] = leaf.link();
                if !leaf.is(Op::Action) || link == [0, 0] || i32::from(position) < running {
                    break Stop::Unticked;
                }
                store(state, flags.idle_path, link);
                let resuming = i32::from(position) == running;
                let status = if KEYS {
                    leaves.act(leaf, resuming)
                } else {
                    leaves.act_plain(leaf, resuming)
                };
                if guards > 0 {
                    leaves.agent.visited(sequence, status);
                }
                if status == Status::Failure {
                    break Stop::FailedAction;
                }
                return leaves.visited(tree.main.root, status);
            };
            if status != Status::Failure {
                rest = after;
                continue;
            }
            let [position, ahead] = leaf.link();
            match after.get(usize::from(ahead).wrapping_sub(1)..) {
                Some(next) if i32::from(position) != running => rest = next,
                _ => break Stop::FailedGuard,
            }
            leaves.agent.visited(sequence, Status::Failure);
            sequence = (tree.records.len() - rest.len() - 1) as u16;
        };
        self.clone().walk_on(rest, stop, now_ms, rng, agent)
    }

    /// Ends a tick in which the flat loop has stopped at the first of `rest`.
    #[inline(never)]
    fn walk_on<A: Agent + ?Sized>(
        &self,
        rest: &[Record],
        stop: Stop,
        now_ms: u64,
        rng: &mut dyn Rng,
        agent: &mut A,
    ) -> Status {
        let (tree, frame, resuming) = (self.blackboard.tree, Frame::ROOT, self.is_running());
        let mut walk = Walk::new(self, self.flags(), now_ms, Some(rng), agent);
        let running = walk.running_child(frame, resuming).map(usize::from);
        let (mut children, mut position) = (tree.main.children(), 0);
        // How many nodes the leaf comes after the child that is being looked at.
        let mut offset = (tree.records.len() - rest.len()).saturating_sub(1);
        while let Some(child) = children.next() {
            position += 1;
            if offset >= child.root.span() {
                offset -= child.root.span();
                continue;
            }
            let (inner, resumed) = (frame.inner(1), running == Some(position - 1));
            let status = match (stop, offset.checked_sub(1)) {
                (Stop::FailedAction, _) => break,
                (_, None) => walk.tick_child(Some(child), inner, resumed),
                (_, Some(guards)) => {
                    let steps =
                        (stop == Stop::Unticked).then(|| child.children().after_leaves(guards));
                    let status = walk.after_guards(child, steps, inner, resumed);
                    walk.visited(child.root, status)
                }
            };
            if status == Status::Failure {
                break;
            }
            walk.settle(children, position - 1, running, frame);
            return walk.visited(tree.main.root, status);
        }
        let status = walk.reactive::<false>(children, position, frame, resuming);
        walk.visited(tree.main.root, status)
    }
}
