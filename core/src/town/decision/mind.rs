//! The leaves for needs, memories and gossip.

use super::Decision;
use crate::town::clock::MINUTE;
use crate::town::ids::NONE;
use crate::town::leaves::LeafKind;
use crate::town::news::Item;
use crate::town::storage::records::mark;
use crate::town::{Game, Need, News, Someone};
use crate::tree::Leaf;

/// The values of `about` after `anyone`.
const PLAYER: i32 = 1;
const SELF: i32 = 2;

impl<G: Game + ?Sized> Decision<'_, '_, G> {
    /// `Needs`.
    #[inline(never)]
    pub(super) fn needs(&self, leaf: Leaf<'_>) -> bool {
        let [need, at_least] = leaf.ints();
        let need = Need(need as u8);
        if let Some(holds) = self.me.stays_at_least(need, at_least) {
            return holds;
        }
        let course = self.me.course(self.town.life, need, self.clock().now);
        let (holds, changes_at) = course.is_at_least(at_least, self.alarm.second());
        self.alarm.at(changes_at);
        holds
    }

    /// `Gauge`: writes the level of a need to an entry.
    pub(super) fn gauge(&self, leaf: Leaf<'_>) -> bool {
        let course = self.me.course(self.town.life, Need(leaf.number(0) as u8), self.clock().now);
        let level = i32::from(course.level());
        [level, level + 1].into_iter().flat_map(|it| course.crosses(it)).for_each(|second| {
            self.alarm.at(second);
        });
        leaf.set(1, level).is_ok()
    }

    /// `Satisfy`.
    pub(super) fn satisfy(&mut self, leaf: Leaf<'_>) -> bool {
        let ([need, by], now) = (leaf.ints(), self.clock().now);
        self.me.change_need(self.town.life, Need(need as u8), by.saturating_neg(), now);
        // At 0 it has changed nothing, but it will once the need has risen.
        self.alarm.at(now.saturating_add(MINUTE - now % MINUTE));
        true
    }

    /// `Remembers`.
    #[inline(never)]
    pub(super) fn remembers(&self, leaf: Leaf<'_>) -> bool {
        let ([news, about, minutes, first_hand], now) = (leaf.ints(), self.clock().now);
        let fits = |item: &Item| {
            let is_about = match about {
                PLAYER => matches!(Someone::from_bits(item.about), Some(Someone::Player(_))),
                SELF => item.about == self.id,
                _ => true,
            };
            let is_recent = minutes <= 0 || i32::from(item.age) < minutes;
            i32::from(item.news.0) == news
                && is_about
                && is_recent
                && (first_hand == 0 || !item.is_hearsay())
        };
        let Some((_, item)) = self.me.items(self.town.life, now).find(|(_, item)| fits(item))
        else {
            return false;
        };
        let recent =
            u32::try_from(minutes.saturating_sub(item.age.into())).ok().filter(|_| minutes > 0);
        let left = item.minutes_left(self.town.life).min(recent.unwrap_or(u32::MAX));
        self.alarm.at((now - now % MINUTE).saturating_add(left * MINUTE));
        true
    }

    /// `Remember`: fails if it is to be about a player, and the citizen has noticed none.
    pub(super) fn remember(&mut self, leaf: Leaf<'_>) -> bool {
        let ([news, about], now) = (leaf.ints(), self.clock().now);
        let about = match (about, self.noticed_player()) {
            (PLAYER, Some(player)) => Someone::Player(player).to_bits(),
            (PLAYER, None) => return false,
            (SELF, _) => self.id,
            _ => NONE,
        };
        self.me.learn(self.town.life, Item::witnessed(News(news as u8), about), now);
        self.ruled_out &= !LeafKind::Remembers.bit();
        // What is the same event now is another in some minutes.
        self.alarm.at(now.saturating_add(MINUTE - now % MINUTE));
        true
    }

    /// `Gossip`: at the start of a conversation, tells the other one thing that they have not heard.
    #[inline(never)]
    pub(super) fn gossip(&mut self) {
        let (with, now) = (self.me.talking_with, self.clock().now);
        if self.me.has(mark::GOSSIPED) {
            return;
        }
        self.me.mark(mark::GOSSIPED, true);
        if let Ok(listener) = self.town.citizens.get_mut(with)
            && let Some(item) = self.me.news_for((with, listener), self.town.life, now)
            && listener.learn(self.town.life, item.retold(), now)
        {
            self.told = Some(item.retold().memory(now));
            self.town.wake(with);
        }
    }
}
