//! Opening towns of format versions 1 and 2, whose citizens had no needs or memories.

use bytemuck::Zeroable;

use super::memory::Parts;
use super::records::{CitizenRecord, TALKS, flag};
use crate::town::News;
use crate::town::clock::MINUTE;
use crate::town::ids::NONE;
use crate::town::news::{CLOSE, Item};

/// The length of a citizen's record then. It is the start of today's, but for `talked_with`, which
/// was three whole handles.
pub(super) const OLD_CITIZEN_LEN: usize = 156;

/// An old record in today's layout.
pub(super) fn widen(old: &[u8]) -> CitizenRecord {
    let mut record = CitizenRecord::zeroed();
    bytemuck::bytes_of_mut(&mut record).iter_mut().zip(old).for_each(|(to, from)| *to = *from);
    let talks = old.get(core::mem::offset_of!(CitizenRecord, talked_with)..).unwrap_or_default();
    for (at, handle) in talks.as_chunks().0.iter().take(TALKS).enumerate() {
        record.talked_with[at] = CitizenRecord::short_handle(u32::from_le_bytes(*handle));
    }
    (record.own_metres, record.danger_way, record.opinion, record.saw_look) = Default::default();
    if record.is(flag::DEAD) {
        (record.until, record.other) = (record.decided_at, NONE);
    }
    record
}

impl Parts<'_> {
    /// Fills in a town that was loaded from old bytes. Citizens get the needs of an ordinary day at
    /// this hour, those who share a home are family, and the bereaved remember whom they have lost.
    pub(super) fn migrate(&mut self, old_citizens: &[u8]) {
        self.life.begin();
        let (now, old) = (self.header.clock.now, old_citizens.chunks_exact(OLD_CITIZEN_LEN));
        for (record, old) in self.citizens.used_mut().iter_mut().zip(old) {
            *record = widen(old);
            record.guess_needs(now);
            record.pace_needs(self.life, now);
        }
        // In a damaged save, rings could share their ties, and take far longer than its size.
        let mut budget = self.ties.head.used;
        for index in 0..self.citizens.head.used {
            let Some(id) = self.citizens.handle_at(index) else { continue };
            let Ok(mut citizen) = self.citizens.get(id).copied() else { continue };
            let mut ring = citizen.mourners;
            for _ in 0..ring.len() {
                let Some((id, mut tie)) = self.ties.members(ring).next().map(|(id, it)| (id, *it))
                else {
                    break;
                };
                let Some(left) = budget.checked_sub(1) else { return };
                budget = left;
                ring.end_at(id);
                let Ok(other) = self.citizens.get(tie.mourner()) else { continue };
                tie.set(tie.mourner(), citizen.home != NONE && citizen.home == other.home);
                if citizen.is(flag::BEREAVED) && other.is(flag::DEAD) {
                    let age =
                        (now.saturating_sub(other.until) / MINUTE).min(u16::MAX.into()) as u16;
                    let death =
                        Item { news: News::DEATH, about: tie.mourner(), age, retellings: CLOSE };
                    if death.minutes_left(self.life) > 0 {
                        citizen.learn(self.life, death, now);
                    }
                }
                self.ties.at_mut(id).into_iter().for_each(|stored| *stored = tie);
            }
            self.citizens.at_mut(id).into_iter().for_each(|stored| *stored = citizen);
        }
    }
}
