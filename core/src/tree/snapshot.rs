//! Whether ticks have left a state as they found it. If they have, and the agent's answers and the
//! timers stay as they are, every later tick would do just the same, and can be left out.

use super::Tree;
use super::cells::{cells, part};
use super::encoding::KEEPS_TIME;
use super::running::Running;
use super::stamp::{Flags, STAMP_LEN};

/// A copy of a state from before some ticks.
pub(crate) struct Snapshot<'a>(&'a mut [u8]);

impl<'a> Snapshot<'a> {
    /// Copies a state into `room`, which must be as long.
    #[inline]
    pub(crate) fn take(tree: &Tree<'_>, state: &mut [u8], room: &'a mut [u8]) -> Option<Self> {
        let room = room.get_mut(..state.len())?;
        room.copy_from_slice(state);
        // A tick writes only part of the idle path, and the rest must not look like a change.
        let (flags, len) = (Flags::read(room, tree.path_len), usize::from(tree.path_len));
        let unstamped = |path: usize| path + STAMP_LEN.min(len)..path + len;
        state
            .get_mut(unstamped(flags.idle_path))?
            .copy_from_slice(room.get(unstamped(flags.last_path))?);
        Some(Self(room))
    }

    /// Whether the same nodes run, having got as far, and lasting memory and entries are the same.
    #[inline]
    pub(crate) fn matches(self, tree: &Tree<'_>, state: &mut [u8], layers: &[u16]) -> bool {
        let (old, new) = (Flags::read(self.0, tree.path_len), Flags::read(state, tree.path_len));
        // The time of the last tick matters only to a clock that goes back.
        let lasting = tree.memory_at() + if tree.flags & KEEPS_TIME != 0 { 8 } else { 0 };
        if old.is_running() != new.is_running() || self.0.get(lasting..) != state.get(lasting..) {
            return false;
        }
        let path = |flags: Flags| flags.last_path..flags.last_path + usize::from(tree.path_len);
        !new.is_running()
            || self.0.get(path(old)) == state.get(path(new))
            || self.has_same_running(tree, state, layers, old)
    }

    /// Nodes that were tried and failed leave bytes in a path too, such as the time of day.
    #[inline(never)]
    fn has_same_running(
        self,
        tree: &Tree<'_>,
        state: &mut [u8],
        layers: &[u16],
        old: Flags,
    ) -> bool {
        let Ok(instance) = tree.bind(state, layers) else { return false };
        let (before, start) = (cells(self.0), instance.flags().last_path);
        let path = start..start + usize::from(tree.path_len);
        let mut same = true;
        instance.walk_running(&mut |Running { node, at, .. }| {
            let len = node.root.shape().own_len(node.root.count().into());
            // A parked branch is in lasting memory, which has been compared.
            same &= !path.contains(&at)
                || part(instance.blackboard.state, at, len)
                    == part(before, at - start + old.last_path, len);
        });
        same
    }
}
