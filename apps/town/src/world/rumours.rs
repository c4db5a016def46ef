//! Who has told whom what.

use serde::{Deserialize, Serialize};
use tacit_core::town::{CitizenId, Intent, NameList, Someone};

use super::Scene;
use crate::Names;
use crate::time::GameTime;

/// How many tellings are remembered.
const MAX_RUMOURS: usize = 2000;

/// A piece of news. `about` is a citizen's whole id, or [`Story::VISITOR`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    pub news: u8,
    pub about: Option<u32>,
}

/// One telling. Citizens and the place are given by index.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rumour {
    pub at: GameTime,
    pub teller: u32,
    pub listener: u32,
    pub place: Option<u32>,
    pub story: Story,
}

impl Story {
    pub const VISITOR: u32 = u32::MAX;

    pub fn of(memory: tacit_core::town::Memory) -> Self {
        let about = memory.about.map(|about| match about {
            Someone::Citizen(id) => id.0,
            _ => Self::VISITOR,
        });
        Self { news: memory.news.0, about }
    }

    /// Such as "Ada's death", to follow "heard of" or "remembers".
    pub fn describe(self, names: &Names) -> String {
        let news = names.word(NameList::News, self.news);
        match self.about {
            Some(Self::VISITOR) => format!("your {news}"),
            Some(id) => format!("{}'s {news}", names.citizen_by_id(CitizenId(id))),
            None => format!("the {news}"),
        }
    }
}

impl Scene<'_> {
    pub(super) fn overhear(&mut self, intent: &Intent) {
        let Some((memory, listener)) = intent.news.zip(intent.talking_with) else { return };
        let world = &mut *self.world;
        world.record.rumours += 1;
        if world.rumours.len() >= MAX_RUMOURS {
            world.rumours.pop_front();
        }
        world.rumours.push_back(Rumour {
            at: GameTime(self.town.time()),
            teller: intent.citizen.index() as u32,
            listener: listener.index() as u32,
            place: intent.place.map(|place| place.index() as u32),
            story: Story::of(memory),
        });
    }
}
