//! What the game tells a town. The core's `town/facts.rs` says what each fact does.

use tacit_core::gesture::{Meaning, Watcher};
use tacit_core::town::{CitizenId, Fact, PlaceId, Someone};

use super::TacitBody;
use crate::basics::TACIT_NONE;
use crate::convert::{decode, narrow, nth, optional, unused};
use crate::gesture::moment;
use crate::status::{Result, TacitStatus};

/// In place of a citizen's id: add a number up to 65,535 for anyone who is not a citizen.
pub const TACIT_PLAYER: u32 = 0x8000_0000;

/// What a fact says, and which fields it uses beside `citizen`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum TacitFactKind {
    /// Sets the clock to `value` game seconds. It has no citizen.
    Time = 0,
    /// The weather is now the `TacitWeather` in `value`. It has no citizen.
    Weather = 1,
    /// The citizen has reached where its intent sent it.
    Arrived = 2,
    /// It cannot get there.
    Blocked = 3,
    /// It is under attack by someone of level `value`, who may be `impressive`, until it is safe.
    Threat = 4,
    /// The attack is over.
    Safe = 5,
    /// Its `body` has changed.
    Body = 6,
    /// It has died.
    Died = 7,
    /// It has sighted something to hunt.
    Quarry = 8,
    /// It has the `TacitMoment` bits in `value` as an occasion to gesture to `other`, who has this
    /// `skill` and `view`, or is `TACIT_NONE`.
    Occasion = 9,
    /// It has seen `other` make the `TacitMeaning` in `value`, with this much of a `view`.
    Saw = 10,
    /// It can see where the player `other` is looking: see `tacit_town_look`.
    SawLook = 11,
    /// It has witnessed the `TacitNews` in `value`, which is about `other` or `TACIT_NONE`.
    News = 12,
    /// The roof over it has been struck, and no longer keeps it safe.
    Struck = 13,
    /// It is dead, and has been buried at the place `value`.
    Buried = 14,
}

/// Something that has happened in the game's world. Fields that its kind does not use are ignored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitFact {
    /// A `TacitFactKind`.
    pub kind: u32,
    /// Whom it is about. Facts about the dead, and about the removed, are accepted and ignored.
    pub citizen: u32,
    /// See the kind.
    pub value: u32,
    /// A citizen's id, or `TACIT_PLAYER` plus a number.
    pub other: u32,
    /// The citizen's health and gear.
    pub body: TacitBody,
    /// How much of the gesture can be seen, from 0 (nothing) to 255.
    pub view: u8,
    /// How well `other` knows the game, from 0 to 255.
    pub skill: u8,
    /// Whether the aggressor is a dragon, a giant or the like.
    pub impressive: u16,
    /// Zero.
    pub reserved: [u32; 4],
}

fn someone(number: u32) -> Result<Someone> {
    Ok(match number.checked_sub(TACIT_PLAYER) {
        Some(player) => Someone::Player(narrow(player)?),
        None => Someone::Citizen(CitizenId(number)),
    })
}

pub(super) fn someone_number(someone: Option<Someone>) -> u32 {
    match someone {
        Some(Someone::Citizen(id)) => id.0,
        Some(Someone::Player(number)) => TACIT_PLAYER + u32::from(number),
        _ => TACIT_NONE,
    }
}

impl TacitFact {
    #[inline(always)]
    pub(super) fn read(&self) -> Result<Fact> {
        use TacitFactKind::*;
        const KINDS: [TacitFactKind; 15] = [
            Time, Weather, Arrived, Blocked, Threat, Safe, Body, Died, Quarry, Occasion, Saw,
            SawLook, News, Struck, Buried,
        ];
        let (citizen, Self { value, other, view, .. }) = (CitizenId(self.citizen), *self);
        Ok(match nth(&KINDS, self.kind)? {
            Time => Fact::Time(value),
            Weather => Fact::Weather(decode(value, tacit_core::town::Weather::from_code)?),
            Arrived => Fact::Arrived { citizen },
            Blocked => Fact::Blocked { citizen },
            Threat => {
                Fact::Threat { citizen, level: narrow(value)?, impressive: self.impressive != 0 }
            }
            Safe => Fact::Safe { citizen },
            Body => {
                unused([self.body.reserved])?;
                Fact::Body { citizen, body: self.body.into() }
            }
            Died => Fact::Died { citizen },
            Quarry => Fact::Quarry { citizen },
            Occasion => {
                let other = optional(other).map(someone).transpose()?;
                let watcher = other.map(|other| (other, Watcher::new(self.skill, view)));
                Fact::Occasion { citizen, moment: moment(value)?, watcher }
            }
            Saw => {
                let meaning = decode(value, Meaning::from_code)?;
                Fact::Saw { citizen, by: someone(other)?, meaning, view }
            }
            SawLook => {
                let player = other.checked_sub(TACIT_PLAYER).ok_or(TacitStatus::OutOfRange)?;
                Fact::SawLook { citizen, player: narrow(player)? }
            }
            News => {
                let about = optional(other).map(someone).transpose()?;
                Fact::News { citizen, news: tacit_core::town::News(narrow(value)?), about }
            }
            Struck => Fact::Struck { citizen },
            Buried => Fact::Buried { citizen, place: PlaceId(value) },
        })
    }
}
