//! An agent's state, joined to the tree and the layers that it belongs to.
//!
//! A state is a byte of flags, two *paths*, and what outlasts a run: its lasting memory, with the
//! blackboard. A path holds what the running nodes need to go on, each node's bytes after its
//! parent's, so siblings share their room. A tick reads the last tick's path and writes the other.
//! That is why a reactive node can try an earlier child and still find the later one intact, to
//! resume it or to halt it.
//!
//! A state is stamped with a hash of its tree and layers, at no cost in bytes: six bits of it are
//! among the flags, and up to sixteen are in the path that is idle between ticks.

use rand_core::Rng;

use super::cells::{Byte, cells, load, store};
use super::encoding::KEEPS_TIME;
use super::tick::{Frame, Walk};
use super::{Agent, Blackboard, Error, MAX_LAYERS, Op, Status, Tree};

const RUNNING: u8 = 1;
const SECOND_PATH: u8 = 2;
const STAMP: u8 = !(RUNNING | SECOND_PATH);

/// One agent's state, ready to be ticked, read or patched. See [`Tree::bind`].
#[derive(Clone, Debug)]
pub struct Instance<'a> {
    pub(super) blackboard: Blackboard<'a>,
    pub(super) layers: &'a [u16],
    /// A bit for each point at which those layers have a branch, by its number modulo 32.
    pub(super) points: u32,
    stamp: u32,
}

impl Tree<'_> {
    /// The bytes of state that an agent with these layers needs. They start as zeroes.
    #[inline]
    pub fn state_len(&self, layers: &[u16]) -> Result<usize, Error> {
        self.survey(layers).map(|(len, ..)| len)
    }

    /// The length of state for these layers, the points at which they have a branch, and the stamp.
    #[inline]
    fn survey(&self, layers: &[u16]) -> Result<(usize, u32, u32), Error> {
        if layers.len() > MAX_LAYERS {
            return Err(Error::TooManyLayers);
        }
        let main = (self.main_state_len as usize, 0, self.fingerprint);
        layers.iter().try_fold(main, |(len, points, stamp), &layer| {
            let root = self.layer(layer).ok_or(Error::NoSuchLayer(layer))?.root;
            let stamp = (stamp.rotate_left(13) ^ u32::from(layer)).wrapping_mul(0x9e37_79b1);
            Ok((len + usize::from(root.number()), points | root.value(), stamp))
        })
    }

    /// Takes up an agent's state. It must be all zeroes, or have been used with this tree and these
    /// layers; to change either, see [`Instance::patch_from`].
    #[inline]
    pub fn bind<'b>(
        &'b self,
        state: &'b mut [u8],
        layers: &'b [u16],
    ) -> Result<Instance<'b>, Error> {
        let (len, points, stamp) = self.survey(layers)?;
        let state = cells(state.get_mut(..len).ok_or(Error::StateTooShort)?);
        let instance = Instance { blackboard: Blackboard::new(self, state), layers, points, stamp };
        if !self.is_stamped(state, stamp) {
            self.check_unclaimed(state)?;
            instance.set_flags(instance.flags());
        }
        Ok(instance)
    }

    /// Whether [`bind`](Self::bind) would take up a state. It changes nothing.
    #[inline]
    pub fn check_state(&self, state: &[u8], layers: &[u16]) -> Result<(), Error> {
        let (len, _, stamp) = self.survey(layers)?;
        let state = state.get(..len).ok_or(Error::StateTooShort)?;
        if self.is_stamped(state, stamp) { Ok(()) } else { self.check_unclaimed(state) }
    }

    /// States were not stamped when trees were of an earlier version than 3.
    #[cold]
    fn check_unclaimed(&self, state: &[impl Byte]) -> Result<(), Error> {
        let is_old = self.version < 3 && load::<1>(state, 0)[0] & STAMP == 0;
        let is_new = || state.iter().all(|byte| byte.byte() == 0);
        if is_old || is_new() { Ok(()) } else { Err(Error::ForeignState) }
    }

    /// Where the last tick's path and the idle one start.
    #[inline]
    fn paths(&self, flags: u8) -> (usize, usize) {
        let second = 1 + usize::from(self.path_len);
        if flags & SECOND_PATH == 0 { (1, second) } else { (second, 1) }
    }

    #[inline]
    fn is_stamped(&self, state: &[impl Byte], stamp: u32) -> bool {
        let ([flags], (bits, bytes)) = (load(state, 0), split(stamp));
        let idle = self.paths(flags).1;
        flags & STAMP == bits
            && match self.path_len {
                2.. => load(state, idle) == bytes,
                1 => load(state, idle) == [bytes[0]],
                0 => true,
            }
    }

    /// [Binds](Self::bind) one agent's state and [ticks](Instance::tick) it.
    #[inline]
    pub fn tick<A: Agent + ?Sized, R: Rng>(
        &self,
        state: &mut [u8],
        layers: &[u16],
        now_ms: u64,
        rng: &mut R,
        agent: &mut A,
    ) -> Result<Status, Error> {
        Ok(self.bind(state, layers)?.tick(now_ms, rng, agent))
    }

    /// [Binds](Self::bind) one agent's state and [halts](Instance::halt) it.
    pub fn halt<A: Agent + ?Sized>(
        &self,
        state: &mut [u8],
        layers: &[u16],
        agent: &mut A,
    ) -> Result<(), Error> {
        self.bind(state, layers).map(|instance| instance.halt(agent))
    }
}

impl<'a> Instance<'a> {
    /// Has the agent share the `@` entries of a [group](Tree::group), in place of its own.
    pub fn in_group(mut self, group: &Blackboard<'a>) -> Result<Self, Error> {
        self.blackboard.group = group.group;
        let is_ours = group.tree.fingerprint == self.blackboard.tree.fingerprint;
        if is_ours { Ok(self) } else { Err(Error::ForeignState) }
    }

    /// Its entries.
    pub fn blackboard(&self) -> &Blackboard<'a> {
        &self.blackboard
    }

    /// Whether the last tick left it running.
    pub fn is_running(&self) -> bool {
        self.flags() & RUNNING != 0
    }

    /// Ticks the agent. A tree that has ended starts afresh on the next tick, and keeps its
    /// blackboard.
    ///
    /// If the clock `now_ms` goes back, as when a game is started again, cooldowns go on with the
    /// time that they had left.
    #[inline(always)]
    pub fn tick<A: Agent + ?Sized, R: Rng>(
        &self,
        now_ms: u64,
        rng: &mut R,
        agent: &mut A,
    ) -> Status {
        let (tree, flags) = (self.blackboard.tree, self.flags());
        let mut walk = Walk::new(self, self.blackboard.tree.paths(flags), now_ms, Some(rng), agent);
        if tree.flags & KEEPS_TIME != 0 {
            walk.follow_clock();
        }
        let (main, resuming) = (tree.main, flags & RUNNING != 0);
        // The usual root is ticked without a call.
        let status = if main.root.code == Op::ReactiveFallback as u8 {
            let status = walk.react::<false>(main.children(), 0, Frame::ROOT, resuming);
            walk.visited(main.root, status)
        } else {
            walk.tick_child(Some(main), Frame::ROOT, resuming)
        };
        self.set_flags((!flags & SECOND_PATH) | u8::from(status == Status::Running));
        status
    }

    /// Interrupts whatever the agent is running. Cooldowns, remembered places and entries are kept.
    pub fn halt<A: Agent + ?Sized>(&self, agent: &mut A) {
        let flags = self.flags();
        if flags & RUNNING != 0 {
            let mut walk = Walk::new(
                self,
                self.blackboard.tree.paths(flags),
                self.last_tick_ms(),
                None,
                agent,
            );
            walk.halt(self.blackboard.tree.main, Frame::ROOT, walk.last_path);
            self.set_flags(flags & !RUNNING);
        }
    }

    /// The time of the last tick, if the tree has a cooldown; otherwise 0.
    pub(super) fn last_tick_ms(&self) -> u64 {
        let Blackboard { tree, state, .. } = self.blackboard;
        let keeps_time = tree.flags & KEEPS_TIME != 0;
        if keeps_time { u64::from_le_bytes(load(state, tree.memory_at())) } else { 0 }
    }

    /// Where the path of the last tick starts.
    pub(super) fn last_path(&self) -> usize {
        self.blackboard.tree.paths(self.flags()).0
    }

    pub(super) fn set_running(&self, running: bool) {
        self.set_flags(self.flags() & SECOND_PATH | u8::from(running));
    }

    #[inline]
    fn flags(&self) -> u8 {
        load::<1>(self.blackboard.state, 0)[0]
    }

    #[inline]
    fn set_flags(&self, flags: u8) {
        let (Blackboard { tree, state, .. }, (bits, bytes)) = (&self.blackboard, split(self.stamp));
        let idle = tree.paths(flags).1;
        store(state, 0, [flags & !STAMP | bits]);
        match tree.path_len {
            2.. => store(state, idle, bytes),
            1 => store(state, idle, [bytes[0]]),
            0 => {}
        }
    }
}

/// A stamp's bits among the flags, which are never all 0, and its bytes in the idle path.
#[inline]
fn split(stamp: u32) -> (u8, [u8; 2]) {
    let [_, low, high, top] = stamp.to_le_bytes();
    (top.max(4) & STAMP, [low, high])
}
