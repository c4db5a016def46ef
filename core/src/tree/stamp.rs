//! The first byte of a state, and the stamp that says which tree and layers it belongs to.
//!
//! The stamp is a hash, and costs no bytes: six bits of it are among the flags, and up to sixteen
//! are in the path that is idle between ticks.

use super::cells::{Byte, Cells, load, store};

const RUNNING: u8 = 1;
const SECOND_PATH: u8 = 2;
const STAMP: u8 = !(RUNNING | SECOND_PATH);

/// The bytes at the start of the idle path that a stamp takes, if the path is that long.
pub(super) const STAMP_LEN: usize = 2;

/// What the flags of a state say.
#[derive(Clone, Copy)]
pub(super) struct Flags {
    byte: u8,
    /// Where the last tick's path starts.
    pub(super) last_path: usize,
    /// Where the other does, which the next tick will write.
    pub(super) idle_path: usize,
    path_len: u16,
}

impl Flags {
    #[inline(always)]
    pub(super) fn read(state: &[impl Byte], path_len: u16) -> Self {
        let ([byte], second) = (load(state, 0), 1 + usize::from(path_len));
        let (last_path, idle_path) =
            if byte & SECOND_PATH == 0 { (1, second) } else { (second, 1) };
        Self { byte, last_path, idle_path, path_len }
    }

    #[inline(always)]
    pub(super) fn is_running(self) -> bool {
        self.byte & RUNNING != 0
    }

    pub(super) fn has_stamp(self) -> bool {
        self.byte & STAMP != 0
    }

    /// The flags after a tick.
    #[inline(always)]
    pub(super) fn swapped(self) -> Self {
        Self { byte: !self.byte, last_path: self.idle_path, idle_path: self.last_path, ..self }
    }

    #[inline(always)]
    pub(super) fn bear(self, stamp: Stamp, state: &[impl Byte]) -> bool {
        self.byte & STAMP == stamp.bits
            && match self.path_len {
                2.. => load(state, self.idle_path) == stamp.bytes,
                1 => load(state, self.idle_path) == [stamp.bytes[0]],
                0 => true,
            }
    }

    #[inline(always)]
    pub(super) fn write(self, running: bool, stamp: Stamp, state: &Cells) {
        store(state, 0, [self.byte & SECOND_PATH | u8::from(running) | stamp.bits]);
        match self.path_len {
            2.. => store(state, self.idle_path, stamp.bytes),
            1 => store(state, self.idle_path, [stamp.bytes[0]]),
            0 => {}
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(super) struct Stamp {
    /// They are never all 0, as those of a state that has no stamp are.
    bits: u8,
    bytes: [u8; STAMP_LEN],
}

impl Stamp {
    #[inline]
    pub(super) fn new(hash: u32) -> Self {
        let [_, low, high, top] = hash.to_le_bytes();
        Self { bits: top.max(4) & STAMP, bytes: [low, high] }
    }
}
