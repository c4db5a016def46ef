//! Records that can be added and removed, and joined in rings.

use bytemuck::{Pod, Zeroable};

use crate::town::ids::{GENERATION_BITS, INDEX_BITS, NONE, index_of, is_long, next_long};
use crate::town::{Error, MAX_GROUP};

const FREE: u32 = 1 << 31;

/// Where a pool's short handles end: the start of the list of free slots that have used them all, as
/// an index plus one, and then each slot's latest long handle, or 0. It is empty for a pool whose
/// handles never reach the game, and so may repeat.
pub(crate) type LongHandles = [[u8; 4]];

fn entry(table: &LongHandles, at: u32) -> u32 {
    table.get(at as usize).map_or(0, |bytes| u32::from_le_bytes(*bytes))
}

fn set_entry(table: &mut LongHandles, at: u32, value: u32) {
    if let Some(bytes) = table.get_mut(at as usize) {
        *bytes = value.to_le_bytes();
    }
}

/// The first word of every record: whether it is free, its generation, and the index of the next
/// record in its ring or in the free list.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Link(u32);

impl Link {
    fn next(self) -> u32 {
        self.0 & INDEX_BITS
    }

    fn set_next(&mut self, index: u32) {
        self.0 = (self.0 & !INDEX_BITS) | (index & INDEX_BITS);
    }

    /// The handle of the record at `index`, if it is in use.
    #[inline]
    pub(crate) fn handle(self, index: u32, long: &LongHandles) -> Option<u32> {
        if self.0 < GENERATION_BITS {
            return Some((self.0 & GENERATION_BITS) | index);
        }
        (self.0 & FREE == 0).then(|| match entry(long, index + 1) {
            0 => GENERATION_BITS | index,
            handle => handle,
        })
    }
}

pub(crate) trait Record: Pod {
    /// The error for a handle that leads to none of these.
    const MISSING: Error;

    fn link(&self) -> Link;
    fn link_mut(&mut self) -> &mut Link;
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    pub(crate) capacity: u32,
    /// How many records have ever been in use. Those after them are all zero.
    pub(crate) used: u32,
    first_free: u32,
    pub(crate) live: u32,
}

impl Head {
    pub(crate) const EMPTY: Self = Self { capacity: 0, used: 0, first_free: NONE, live: 0 };
}

/// A circular list of records, known by its last.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Ring {
    /// The index, in two halves so that a ring needs no padding.
    last: [u16; 2],
    len: u16,
}

impl Ring {
    pub(crate) fn len(self) -> u16 {
        self.len.min(MAX_GROUP)
    }

    pub(crate) fn has_room(self) -> Result<(), Error> {
        if self.len < MAX_GROUP { Ok(()) } else { Err(Error::TooMany) }
    }

    fn last(self) -> u32 {
        u32::from(self.last[0]) | u32::from(self.last[1]) << 16
    }

    /// Turns the ring so that the next walk starts after this member.
    pub(crate) fn end_at(&mut self, handle: u32) {
        let index = index_of(handle);
        self.last = [index as u16, (index >> 16) as u16];
    }
}

pub(crate) struct Pool<'a, T> {
    pub(crate) head: &'a mut Head,
    pub(crate) records: &'a mut [T],
    pub(crate) long: &'a mut LongHandles,
    /// Whether a slot that has used all its short handles is used again.
    pub(crate) gives_long: bool,
}

impl<T: Record> Pool<'_, T> {
    /// The handle of the record at an index, if it is in use.
    #[inline]
    pub(crate) fn handle_at(&self, index: u32) -> Option<u32> {
        self.used().get(index as usize)?.link().handle(index, self.long)
    }

    #[inline]
    pub(crate) fn used(&self) -> &[T] {
        self.records.get(..self.head.used as usize).unwrap_or_default()
    }

    pub(crate) fn used_mut(&mut self) -> &mut [T] {
        self.records.get_mut(..self.head.used as usize).unwrap_or_default()
    }

    pub(crate) fn handles(&self) -> impl Iterator<Item = u32> {
        (0..self.head.used).filter_map(|index| self.handle_at(index))
    }

    #[inline]
    pub(crate) fn get(&self, handle: u32) -> Result<&T, Error> {
        let index = index_of(handle);
        let is_its = |record: &&T| record.link().handle(index, self.long) == Some(handle);
        self.used().get(index as usize).filter(is_its).ok_or(T::MISSING)
    }

    /// Whether a handle has ever been given, to something that may since have been removed.
    pub(crate) fn has_given(&self, handle: u32) -> bool {
        let index = index_of(handle);
        let Some(record) = self.used().get(index as usize) else { return false };
        if is_long(handle) {
            return handle <= entry(self.long, index + 1);
        }
        let latest = (record.link().0 & GENERATION_BITS) | index;
        // A free record has the generation of its next occupant, until generations run out.
        let is_next = record.link().0 & FREE != 0 && latest < GENERATION_BITS;
        handle < latest || (handle == latest && !is_next)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, handle: u32) -> Result<&mut T, Error> {
        self.get(handle)?;
        self.at_mut(handle).ok_or(T::MISSING)
    }

    /// The record at a handle's index, whatever its generation.
    #[inline]
    pub(crate) fn at_mut(&mut self, handle: u32) -> Option<&mut T> {
        self.records.get_mut(index_of(handle) as usize)
    }

    /// Takes a free slot, and returns its handle. Long handles come only when no short one is left.
    fn take_slot(&mut self) -> Option<u32> {
        let Head { capacity, used, first_free, .. } = *self.head;
        if first_free < used {
            let link = self.records.get(first_free as usize)?.link();
            self.head.first_free = if link.next() == INDEX_BITS { NONE } else { link.next() };
            return Some((link.0 & GENERATION_BITS) | first_free);
        } else if used < capacity {
            self.head.used += 1;
            return Some(used);
        }
        let index =
            entry(self.long, 0).checked_sub(1).filter(|&at| at < used && self.gives_long)?;
        let handle = next_long(index, entry(self.long, index + 1))?;
        let next = self.next_of(index);
        set_entry(self.long, 0, (next + 1) & INDEX_BITS);
        set_entry(self.long, index + 1, handle);
        Some(handle)
    }

    /// Adds the record that `make` returns, given what was there before.
    pub(crate) fn add(&mut self, make: impl FnOnce(&T) -> T) -> Result<u32, Error> {
        let handle = self.take_slot().ok_or(Error::Full)?;
        self.head.live = self.head.live.saturating_add(1);
        let generation = if is_long(handle) { GENERATION_BITS } else { handle & GENERATION_BITS };
        let record = self.at_mut(handle).ok_or(Error::Full)?;
        *record = make(record);
        *record.link_mut() = Link(generation | index_of(handle));
        Ok(handle)
    }

    pub(crate) fn remove(&mut self, handle: u32) {
        let Ok(link) = self.get(handle).map(T::link) else { return };
        let index = index_of(handle);
        let link = if link.0 < GENERATION_BITS || self.long.is_empty() {
            let next = core::mem::replace(&mut self.head.first_free, index);
            ((link.0 + (1 << 24)) & GENERATION_BITS) | (next & INDEX_BITS)
        } else {
            let next = entry(self.long, 0).wrapping_sub(1);
            // A slot that has no handle left joins no list, and so is never used again.
            if next_long(index, entry(self.long, index + 1)).is_some() {
                set_entry(self.long, 0, index + 1);
            }
            GENERATION_BITS | (next & INDEX_BITS)
        };
        if let Some(record) = self.at_mut(index) {
            *record.link_mut() = Link(FREE | link);
        }
        self.head.live = self.head.live.saturating_sub(1);
    }

    fn next_of(&self, index: u32) -> u32 {
        self.records.get(index as usize).map_or(INDEX_BITS, |record| record.link().next())
    }

    fn set_next(&mut self, handle: u32, next: u32) {
        if let Some(record) = self.at_mut(handle) {
            record.link_mut().set_next(next);
        }
    }

    /// The part of [`Self::long`] that a save needs.
    pub(crate) fn used_long(&self) -> &LongHandles {
        self.long.get(..=self.head.used as usize).unwrap_or_default()
    }

    /// The members of a ring, once round.
    pub(crate) fn members(&self, ring: Ring) -> impl Iterator<Item = (u32, &T)> {
        let mut index = ring.last();
        (0..ring.len()).map_while(move |_| {
            index = self.next_of(index);
            let record = self.used().get(index as usize)?;
            Some((record.link().handle(index, self.long)?, record))
        })
    }

    /// Adds a record to the end of a ring that has room.
    pub(crate) fn join(&mut self, ring: &mut Ring, handle: u32) {
        if ring.len > 0 {
            self.set_next(handle, self.next_of(ring.last()));
            self.set_next(ring.last(), index_of(handle));
        }
        ring.end_at(handle);
        ring.len = ring.len.saturating_add(1);
    }

    /// Takes a record out of a ring, if it is in it.
    pub(crate) fn leave(&mut self, ring: &mut Ring, handle: u32) {
        let index = index_of(handle);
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
    pub(crate) fn pop(&mut self, ring: &mut Ring) -> Option<(u32, T)> {
        let (handle, &record) = self.members(*ring).next()?;
        self.set_next(ring.last(), record.link().next());
        ring.len = ring.len() - 1;
        self.remove(handle);
        Some((handle, record))
    }
}
