//! Records that can be added and removed, and joined in rings.

use bytemuck::{Pod, Zeroable};

use super::ids::{INDEX_BITS, NONE};
use super::{Error, MAX_GROUP};

const FREE: u32 = 1 << 31;
const GENERATION_BITS: u32 = 0x7f00_0000;

/// The first word of every record: whether it is free, its generation, and the index of the next
/// record in its ring or in the free list.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Link(u32);

impl Link {
    fn next(self) -> u32 {
        self.0 & INDEX_BITS
    }

    fn set_next(&mut self, handle: u32) {
        self.0 = (self.0 & !INDEX_BITS) | (handle & INDEX_BITS);
    }

    #[inline]
    pub(super) fn handle(self, index: u32) -> Option<u32> {
        (self.0 & FREE == 0).then_some((self.0 & GENERATION_BITS) | index)
    }
}

pub(super) trait Record: Pod {
    /// The error for a handle that leads to none of these.
    const MISSING: Error;

    fn link(&self) -> Link;
    fn link_mut(&mut self) -> &mut Link;
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    pub(super) capacity: u32,
    /// How many records have ever been in use. Those after them are all zero.
    pub(super) used: u32,
    first_free: u32,
    pub(super) live: u32,
}

impl Head {
    pub(super) const EMPTY: Self = Self { capacity: 0, used: 0, first_free: NONE, live: 0 };
}

/// A circular list of records, known by its last.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ring {
    /// The index, in two halves so that a ring needs no padding.
    last: [u16; 2],
    len: u16,
}

impl Ring {
    pub(super) fn len(self) -> u16 {
        self.len.min(MAX_GROUP)
    }

    pub(super) fn has_room(self) -> Result<(), Error> {
        if self.len < MAX_GROUP { Ok(()) } else { Err(Error::TooMany) }
    }

    fn last(self) -> u32 {
        u32::from(self.last[0]) | u32::from(self.last[1]) << 16
    }

    /// Turns the ring so that the next walk starts after this member.
    pub(super) fn end_at(&mut self, handle: u32) {
        self.last = [handle as u16, ((handle & INDEX_BITS) >> 16) as u16];
    }
}

pub(super) struct Pool<'a, T> {
    pub(super) head: &'a mut Head,
    pub(super) records: &'a mut [T],
}

impl<T: Record> Pool<'_, T> {
    /// The handle of the record at an index, if it is in use.
    #[inline]
    pub(super) fn handle_at(&self, index: u32) -> Option<u32> {
        self.used().get(index as usize)?.link().handle(index)
    }

    #[inline]
    pub(super) fn used(&self) -> &[T] {
        self.records.get(..self.head.used as usize).unwrap_or_default()
    }

    pub(super) fn handles(&self) -> impl Iterator<Item = u32> {
        (0..self.head.used).filter_map(|index| self.handle_at(index))
    }

    #[inline]
    pub(super) fn get(&self, handle: u32) -> Result<&T, Error> {
        let index = handle & INDEX_BITS;
        let record = self.used().get(index as usize);
        record.filter(|record| record.link().handle(index) == Some(handle)).ok_or(T::MISSING)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, handle: u32) -> Result<&mut T, Error> {
        self.get(handle)?;
        self.at_mut(handle).ok_or(T::MISSING)
    }

    /// The record at a handle's index, whatever its generation.
    #[inline]
    pub(super) fn at_mut(&mut self, handle: u32) -> Option<&mut T> {
        self.records.get_mut((handle & INDEX_BITS) as usize)
    }

    /// Adds the record that `make` returns, given what was there before.
    pub(super) fn add(&mut self, make: impl FnOnce(&T) -> T) -> Result<u32, Error> {
        let reused = self.head.first_free < self.head.used;
        let index = if reused { self.head.first_free } else { self.head.used };
        let record = self.records.get_mut(index as usize).ok_or(Error::Full)?;
        let link = record.link();
        if reused {
            self.head.first_free = if link.next() == INDEX_BITS { NONE } else { link.next() };
        } else {
            self.head.used += 1;
        }
        self.head.live = self.head.live.saturating_add(1);
        let handle = (link.0 & GENERATION_BITS) | index;
        *record = make(record);
        *record.link_mut() = Link(handle);
        Ok(handle)
    }

    pub(super) fn remove(&mut self, handle: u32) {
        let next = self.head.first_free & INDEX_BITS;
        if let Ok(record) = self.get_mut(handle) {
            let generation = handle.wrapping_add(INDEX_BITS + 1) & GENERATION_BITS;
            *record.link_mut() = Link(FREE | generation | next);
            self.head.first_free = handle & INDEX_BITS;
            self.head.live = self.head.live.saturating_sub(1);
        }
    }

    fn next_of(&self, index: u32) -> u32 {
        self.records.get(index as usize).map_or(INDEX_BITS, |record| record.link().next())
    }

    fn set_next(&mut self, handle: u32, next: u32) {
        if let Some(record) = self.at_mut(handle) {
            record.link_mut().set_next(next);
        }
    }

    /// The members of a ring, once round.
    pub(super) fn members(&self, ring: Ring) -> impl Iterator<Item = (u32, &T)> {
        let mut index = ring.last();
        (0..ring.len()).map_while(move |_| {
            index = self.next_of(index);
            let record = self.used().get(index as usize)?;
            Some((record.link().handle(index)?, record))
        })
    }

    /// Adds a record to the end of a ring that has room.
    pub(super) fn join(&mut self, ring: &mut Ring, handle: u32) {
        if ring.len > 0 {
            self.set_next(handle, self.next_of(ring.last()));
            self.set_next(ring.last(), handle);
        }
        ring.end_at(handle);
        ring.len = ring.len.saturating_add(1);
    }

    /// Takes a record out of a ring, if it is in it.
    pub(super) fn leave(&mut self, ring: &mut Ring, handle: u32) {
        let index = handle & INDEX_BITS;
        let before = self.members(*ring).find(|(_, record)| record.link().next() == index);
        if let Some((before, _)) = before {
            self.set_next(before, self.next_of(index));
            if ring.last() == index {
                ring.end_at(before);
            }
            ring.len -= 1;
        }
    }

    /// Removes the first member of a ring, and returns its handle and what it held.
    pub(super) fn pop(&mut self, ring: &mut Ring) -> Option<(u32, T)> {
        let (handle, &record) = self.members(*ring).next()?;
        self.set_next(ring.last(), record.link().next());
        ring.len = ring.len() - 1;
        self.remove(handle);
        Some((handle, record))
    }
}
