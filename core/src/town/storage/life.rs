//! What a town keeps once, for everyone: the rules of needs and news, where players look, and the
//! latest responses. Few citizens are looked at at a time, so none carries room for that.

use bytemuck::{Pod, Zeroable};

use crate::town::ids::NONE;
use crate::town::{NeedRule, NewsRule};

pub(crate) const NEEDS: usize = 8;
pub(crate) const NEWS: usize = 32;
pub(crate) const PLAYERS: usize = 8;
const RESPONSES: usize = 64;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Life {
    pub(crate) players: [PlayerRecord; PLAYERS],
    pub(crate) responses: [ResponseRecord; RESPONSES],
    pub(crate) needs: [NeedRecord; NEEDS],
    pub(crate) news: [NewsRecord; NEWS],
}

const _: () = assert!(size_of::<Life>() == 2752, "the stored format has changed");

impl Life {
    /// Gives zeroed memory the built-in rules.
    pub(crate) fn begin(&mut self) {
        self.players.fill(PlayerRecord::blank(0));
        self.responses.iter_mut().for_each(|response| response.citizen = NONE);
        for (need, rule) in NeedRule::BUILT_IN {
            self.needs[usize::from(need.0)] = rule.into();
        }
        for (news, rule) in NewsRule::BUILT_IN {
            self.news[usize::from(news.0)] = rule.into();
        }
    }
}

/// All zeroes for a need that the town does not have.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NeedRecord {
    pub(crate) rises_in_hours: u16,
    pub(crate) falls_in_minutes: u16,
    /// Activities, and then [`Self::NO_ACTIVITY`].
    pub(crate) met_by: [u8; 6],
    pub(crate) met_by_talk: u8,
    pub(crate) quickened_by: u8,
}

impl NeedRecord {
    pub(crate) const NO_ACTIVITY: u8 = 255;

    pub(crate) fn exists(&self) -> bool {
        self.falls_in_minutes != 0
    }
}

/// All zeroes for news that the town does not have.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NewsRecord {
    pub(crate) remembered_hours: u16,
    pub(crate) retold_hours: u16,
    pub(crate) opinion: i16,
}

impl NewsRecord {
    pub(crate) fn exists(&self) -> bool {
        self.remembered_hours != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TargetRecord {
    pub(crate) kind: u32,
    pub(crate) id: u32,
    pub(crate) shop: u32,
}

/// Times are real milliseconds.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct PlayerRecord {
    /// When the town last heard of this player, plus one; 0 in a record that nobody has used.
    pub(crate) heard_of: u64,
    pub(crate) looked_away_at: u64,
    pub(crate) gestured_at: u64,
    pub(crate) target: TargetRecord,
    /// The citizen from whom the player last looked away.
    pub(crate) previous: u32,
    /// Whom their last gesture was for, and how good that citizen's claim is.
    pub(crate) addressee: u32,
    pub(crate) claim: u16,
    pub(crate) number: u16,
    pub(crate) metres: u16,
    pub(crate) regard: u16,
}

impl PlayerRecord {
    pub(crate) fn blank(number: u16) -> Self {
        Self { number, previous: NONE, addressee: NONE, ..Self::zeroed() }
    }
}

/// A response, kept for as long as its node must wait before it makes another.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct ResponseRecord {
    /// In real milliseconds.
    pub(crate) began_at: u64,
    pub(crate) citizen: u32,
    pub(crate) towards: TargetRecord,
    pub(crate) node: u16,
    pub(crate) seconds: u16,
    pub(crate) again_after_seconds: u16,
    pub(crate) activity: u8,
    /// Whether it is this citizen's latest.
    pub(crate) is_latest: u8,
}

impl ResponseRecord {
    pub(crate) fn after(&self, seconds: u16) -> u64 {
        self.began_at.saturating_add(u64::from(seconds) * 1000)
    }
}
