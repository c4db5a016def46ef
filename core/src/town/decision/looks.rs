//! The leaves for being looked at, and being spoken to.

use super::Decision;
use crate::gesture::{Kind, Meaning};
use crate::town::ids::NONE;
use crate::town::storage::life::{PlayerRecord, ResponseRecord, TargetRecord};
use crate::town::storage::records::mode;
use crate::town::{Game, Someone, Target};
use crate::tree::Leaf;

/// The value of `SawLook`'s `at` after `anything`.
const WARE: i32 = 1;

/// The value of `Respond`'s `towards` after `player`.
const SIGHT: i32 = 1;

fn is_within(player: &PlayerRecord, metres: i32) -> bool {
    metres <= 0 || i32::from(player.metres) <= metres
}

impl<G: Game + ?Sized> Decision<'_, '_, G> {
    pub(super) fn lookers(&self) -> impl Iterator<Item = &PlayerRecord> {
        self.town.life.players.iter().filter(|player| player.target.is_citizen(self.id))
    }

    /// The player whom it has just seen to look at something else, and that thing.
    fn sight(&self) -> Option<(&PlayerRecord, Target)> {
        let player = self.town.life.players.get(usize::from(self.me.saw_look).checked_sub(1)?)?;
        let target = player.target.get().filter(|&target| self.town.is_there(target))?;
        (player.is_looking() && player.target.citizen() != self.id).then_some((player, target))
    }

    /// The player who has gestured to it, or looks at it hardest, or has been seen to look.
    pub(super) fn noticed_player(&self) -> Option<u16> {
        if self.me.seen != 0
            && let Some(Someone::Player(number)) = Someone::from_bits(self.me.other)
        {
            return Some(number);
        }
        let looker = self.lookers().max_by_key(|player| (player.regard, !player.metres));
        looker.or_else(|| Some(self.sight()?.0)).map(|player| player.number)
    }

    /// `LookedAt`.
    #[inline(never)]
    pub(super) fn is_looked_at(&self, leaf: Leaf<'_>) -> bool {
        self.lookers().any(|player| {
            i32::from(player.regard) >= leaf.number(0) && is_within(player, leaf.number(1))
        })
    }

    /// `SawLook`. Of those who work in one shop, only one offers its wares.
    #[inline(never)]
    pub(super) fn saw_look(&self, leaf: Leaf<'_>) -> bool {
        let Some((player, _)) = self.sight() else { return false };
        let (me, shop) = (&self.me, player.target.shop);
        let sells_it = || {
            let at_work = me.mode == mode::STAYING && me.place == me.work;
            at_work && shop != NONE && shop == me.work && {
                [NONE, self.id].contains(&self.town.keeper(shop))
            }
        };
        is_within(player, leaf.number(1)) && (leaf.number(0) != WARE || sells_it())
    }

    /// `Addressed`. Warnings and invitations are for everyone, and citizens aim their own gestures.
    pub(super) fn is_addressed(&self, leaf: Leaf<'_>) -> bool {
        let Some(meaning) = Meaning::from_code(self.me.seen) else { return false };
        let for_all = matches!(meaning.kind(), Kind::Warning | Kind::Empathy | Kind::ShowingOff);
        let addressee = match Someone::from_bits(self.me.other) {
            Some(Someone::Player(number)) if !for_all => {
                let slot = self.town.life.slot_of(number);
                slot.map_or(NONE, |slot| self.town.life.players[slot].addressee)
            }
            _ => self.id,
        };
        match leaf.number(0) {
            0 => addressee == self.id,
            _ => addressee != self.id && self.companion_of(addressee) == Some(self.id),
        }
    }

    /// Whom a citizen is talking with, or else the first of those close to it who is beside it.
    fn companion_of(&self, id: u32) -> Option<u32> {
        let citizen = self.town.citizens.get(id).ok()?;
        if citizen.talking_with != NONE {
            return Some(citizen.talking_with);
        }
        let spot = (mode::STAYING, citizen.place);
        let mut close = self.town.close_to(citizen);
        let beside = close.find(|(_, other)| (other.mode, other.place) == spot);
        beside.filter(|_| citizen.mode == mode::STAYING && citizen.place != NONE).map(|it| it.0)
    }

    /// `Responding`.
    pub(super) fn is_responding(&self) -> bool {
        let now = self.clock().real_ms;
        let left = self.town.life.response_of(self.id, now).map(|it| it.after(it.seconds) - now);
        left.inspect(|&left| self.alarm.after_ms(left)).is_some()
    }

    /// `Respond`: fails if there is nothing to face, or if this node has responded too lately.
    pub(super) fn respond(&mut self, leaf: Leaf<'_>) -> bool {
        let [activity, towards, seconds, again_after] = leaf.ints();
        let towards = match towards {
            SIGHT => self.sight().map(|(_, target)| target),
            _ => self.noticed_player().map(Target::Player),
        };
        if towards.is_none() || self.response.is_some() {
            return false;
        }
        let (id, node, now) = (self.id, leaf.node(), self.clock().real_ms);
        let ready_at = |it: &ResponseRecord| it.after(it.again_after_seconds.max(it.seconds));
        let all = &mut self.town.life.responses;
        let last = all.iter().position(|it| (it.citizen, it.node) == (id, node));
        if let Some(wait) = last.and_then(|at| ready_at(&all[at]).checked_sub(now))
            && wait > 0
        {
            self.alarm.after_ms(wait);
            return false;
        }
        all.iter_mut().filter(|it| it.citizen == id).for_each(|it| it.is_latest = 0);
        let at = last.or_else(|| (0..all.len()).min_by_key(|&at| ready_at(&all[at]))).unwrap_or(0);
        let whole = |seconds: i32| seconds.clamp(1, u16::MAX.into()) as u16;
        let record = ResponseRecord {
            began_at: now,
            citizen: id,
            towards: TargetRecord::of(towards),
            node,
            seconds: whole(seconds),
            again_after_seconds: whole(again_after),
            activity: activity as u8,
            is_latest: 1,
        };
        let displaced = core::mem::replace(&mut all[at], record).citizen;
        if displaced != id {
            self.town.stir(displaced);
        }
        self.alarm.next_turn();
        self.response = record.response();
        true
    }
}
