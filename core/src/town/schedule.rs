//! Who decides next: the threatened, then those with news, then those whose turn it is and whose
//! alarm has gone off.

use bytemuck::{Pod, Zeroable};

use super::clock::Clock;
use super::ids::index_of;
use super::storage::memory::Parts;
use super::storage::records::flag;

/// An [`Alarm`] counts real time in units of 2 to this power of milliseconds.
const REAL_SHIFT: u32 = 8;

/// How far ahead an [`Alarm`] may be in rounds or in real time, which both wrap.
pub(super) const HORIZON: u16 = 1 << 14;

/// Passing over this many citizens counts against a frame's cap as one decision does.
const STRIDE: u32 = 128;

/// The `next_woken` of the last citizen in the queue.
const END: u32 = u32::MAX;

/// When a dozing citizen takes its turns again: as soon as any of these has come. All zeroes is a
/// citizen who is not dozing.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Alarm {
    pub(super) second: u32,
    pub(super) real: u16,
    pub(super) round: u16,
}

impl Alarm {
    pub(super) const MAX_REAL_MS: u64 = (HORIZON as u64) << REAL_SHIFT;

    #[inline]
    pub(super) fn real_of(real_ms: u64) -> u16 {
        (real_ms >> REAL_SHIFT) as u16
    }

    /// One that is as far off as can be.
    #[inline]
    pub(super) fn after(self) -> Self {
        let [real, round] = [self.real, self.round].map(|now| now.wrapping_add(HORIZON));
        Self { second: u32::MAX, real, round }
    }

    #[inline]
    fn rings(self, now: Self) -> bool {
        let ahead = now.real.wrapping_sub(self.real) & now.round.wrapping_sub(self.round);
        (self.second <= now.second) | (ahead.cast_signed() >= 0)
    }
}

/// What a schedule keeps for the whole town. All zeroes is a schedule in which nobody dozes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ScheduleHead {
    /// How often the turn has gone back to the first citizen.
    pub(super) round: u32,
    /// How many decisions have been made out of turn.
    pub(super) out_of_turn: u32,
    /// The round and the index before which nobody dozes.
    stirred_until: [u32; 2],
    /// The end of the queue of the woken, as an index plus one.
    last_woken: u32,
    /// How many bits of `alerts` are set, and the index at which the search for the next starts.
    alerted: u32,
    next_alert: u32,
    /// How many decisions have counted against the cap since the clock advanced, and how many may,
    /// with 0 for any number.
    spent: u32,
    cap: u32,
}

pub(crate) struct Schedule<'a> {
    pub(crate) head: &'a mut ScheduleHead,
    /// By citizen's index.
    pub(crate) alarms: &'a mut [Alarm],
    /// A bit for each citizen who has news of a threat.
    pub(crate) alerts: &'a mut [u32],
}

/// Why a citizen decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    OutOfTurn,
    InTurn,
    /// It is its turn, and it would have dozed through it.
    Needless,
}

impl Schedule<'_> {
    #[inline]
    pub(super) fn now(&self, clock: &Clock) -> Alarm {
        let (real, round) = (Alarm::real_of(clock.real_ms), self.head.round as u16);
        Alarm { second: clock.now, real, round }
    }

    #[inline]
    pub(super) fn set_alarm(&mut self, id: u32, alarm: Alarm) {
        if let Some(slot) = self.alarms.get_mut(index_of(id) as usize) {
            *slot = alarm;
        }
    }

    pub(super) fn begin_frame(&mut self, cap: u32) {
        (self.head.spent, self.head.cap) = (0, cap);
    }

    #[inline]
    fn is_spent(&self) -> bool {
        self.head.cap != 0 && self.head.spent >= self.head.cap
    }

    #[inline]
    fn spend(&mut self) {
        self.head.spent = self.head.spent.saturating_add(1);
    }

    /// Takes the alerted in a circle, so that under a cap none is passed over for ever.
    #[cold]
    fn take_alert(&mut self) -> Option<u32> {
        let first = (self.head.next_alert as usize / 32).min(self.alerts.len());
        let mut words = (first..self.alerts.len()).chain(0..first);
        let Some(word) = words.find(|&word| self.alerts[word] != 0) else {
            self.head.alerted = 0;
            return None;
        };
        let bits = &mut self.alerts[word];
        let later = if word == first { *bits & u32::MAX << (self.head.next_alert % 32) } else { 0 };
        let bit = if later != 0 { later } else { *bits }.trailing_zeros();
        *bits &= !(1 << bit);
        let (index, was_last) = (word as u32 * 32 + bit, *bits >> bit == 0);
        self.head.alerted -= 1;
        self.head.next_alert = if was_last { index | 31 } else { index } + 1;
        Some(index)
    }
}

impl Parts<'_> {
    /// Has a citizen take its next turn, even if it was dozing.
    #[inline]
    pub(super) fn stir(&mut self, id: u32) {
        self.schedule.set_alarm(id, Alarm::default());
    }

    /// Has everyone take their next turn.
    pub(super) fn stir_all(&mut self) {
        let head = &mut *self.schedule.head;
        head.stirred_until = [head.round.saturating_add(1), self.header.cursor];
    }

    /// Has a citizen decide out of turn.
    pub(super) fn wake(&mut self, id: u32) {
        let Ok(citizen) = self.citizens.get_mut(id) else { return };
        let is_queued = citizen.is(flag::WOKEN) || citizen.next_woken != 0;
        citizen.set(flag::WOKEN, true);
        if !is_queued {
            let (first, last) = (&mut self.header.first_woken, &mut self.schedule.head.last_woken);
            let own = index_of(id) + 1;
            citizen.next_woken = END;
            if *first == 0 {
                (*first, *last) = (own, own);
            } else if *last == 0 {
                // A save from before version 3 does not say where its queue ends.
                citizen.next_woken = core::mem::replace(first, own);
            } else if let Some(before) = self.citizens.at_mut(core::mem::replace(last, own) - 1) {
                before.next_woken = own;
            }
        }
        self.stir(id);
    }

    /// Has a citizen decide before those who are only woken.
    pub(super) fn alert(&mut self, id: u32) {
        self.wake(id);
        let (index, schedule) = (index_of(id), &mut self.schedule);
        if let Some(bits) = schedule.alerts.get_mut(index as usize / 32) {
            let is_new = *bits >> (index % 32) & 1 == 0;
            schedule.head.alerted = schedule.head.alerted.saturating_add(is_new.into());
            *bits |= 1 << (index % 32);
        }
    }

    /// The index of the next citizen to decide in this frame.
    #[inline]
    pub(super) fn next_call(&mut self, ticks_everyone: bool) -> Option<(u32, Call)> {
        if self.schedule.is_spent() {
            return None;
        }
        let woken = self.next_woken().map(|index| (index, Call::OutOfTurn));
        let (index, call) = woken.or_else(|| self.next_in_turn(ticks_everyone))?;
        if call != Call::Needless {
            self.schedule.spend();
        }
        Some((index, call))
    }

    /// The budget runs out only if citizens wake each other without end.
    #[inline]
    fn next_woken(&mut self) -> Option<u32> {
        while self.header.first_woken != 0 {
            let wake_budget = self.header.wake_budget.min(4 * self.citizens.head.used + 64);
            self.header.wake_budget = wake_budget.checked_sub(1)?;
            let alerted = (self.schedule.head.alerted > 0).then(|| self.schedule.take_alert());
            let index = alerted.flatten().unwrap_or_else(|| self.leave_queue());
            // One who was alerted is still in the queue, though it has decided.
            if let Some(citizen) = self.citizens.at_mut(index).filter(|it| it.is(flag::WOKEN)) {
                citizen.set(flag::WOKEN, false);
                return Some(index);
            }
        }
        None
    }

    #[inline]
    fn leave_queue(&mut self) -> u32 {
        let index = self.header.first_woken - 1;
        let next = self.citizens.at_mut(index).map_or(0, |it| core::mem::take(&mut it.next_woken));
        self.header.first_woken = if next == END { 0 } else { next };
        index
    }

    #[inline]
    fn next_in_turn(&mut self, ticks_everyone: bool) -> Option<(u32, Call)> {
        let (slots, header, schedule) =
            (self.citizens.head.used, &mut *self.header, &mut self.schedule);
        header.due = header.due.min(slots);
        while header.due > 0 && !schedule.is_spent() {
            if header.cursor >= slots {
                (header.cursor, schedule.head.round) = (0, schedule.head.round.wrapping_add(1));
                if schedule.head.round == 0 {
                    schedule.head.stirred_until = [1, 0];
                }
            }
            let (first, now) = (header.cursor, schedule.now(&header.clock));
            let turns = if ticks_everyone { 1 } else { STRIDE - first % STRIDE };
            let end = slots.min(first + header.due.min(turns));
            let head = &*schedule.head;
            let dozing = if [head.round, first] < head.stirred_until {
                Some(0)
            } else {
                schedule
                    .alarms
                    .get(first as usize..end as usize)?
                    .iter()
                    .position(|it| it.rings(now))
            };
            let found = dozing.map(|dozing| first + dozing as u32);
            header.cursor = found.map_or(end, |index| index + 1);
            header.due -= header.cursor - first;
            if header.cursor.is_multiple_of(STRIDE) {
                schedule.spend();
            }
            match found {
                Some(index) => return Some((index, Call::InTurn)),
                None if ticks_everyone => return Some((first, Call::Needless)),
                None => {}
            }
        }
        None
    }
}
