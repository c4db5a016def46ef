//! What the game tells a town.
//!
//! A new fact about a citizen is a variant of [`Fact`], which `note` writes into the citizen's
//! record. Trees ask about it in `decision/conditions.rs`, and C tells it in `ffi/src/town/facts.rs`.

use super::ids::NONE;
use super::leaves::LeafKind;
use super::news::Item;
use super::storage::records::{flag, mark, mode};
use super::{Body, CitizenId, Error, Need, News, PlaceId, Position, Someone, Target, Town};
use crate::coded_enum::coded_enum;
use crate::gaze::Regard;
use crate::gesture::{Meaning, Moment, Watcher};

coded_enum! {
    /// The weather over the whole town.
    #[derive(Default)]
    Weather {
        /// Fine.
        #[default]
        Pleasant = 0, "pleasant";
        /// Dull but dry.
        Cloudy = 1, "cloudy";
        /// Rain.
        Rainy = 2, "rainy";
        /// Snow.
        Snowy = 3, "snowy";
    }
}

impl Weather {
    /// Whether it drives people under a roof.
    pub const fn is_wet(self) -> bool {
        matches!(self, Self::Rainy | Self::Snowy)
    }
}

/// Something that has happened in the game's world.
///
/// A citizen who is told something decides at the next [`Town::poll`], out of turn. Facts about
/// the dead are accepted and ignored, and so are those about a citizen who has been removed: a game
/// may have queued one just before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// Sets the game's clock, in game seconds since the midnight that began day 0.
    Time(u32),
    /// The weather has changed.
    Weather(Weather),
    /// A citizen has reached where its intent sent it.
    Arrived {
        /// Who.
        citizen: CitizenId,
    },
    /// A citizen cannot get there.
    Blocked {
        /// Who.
        citizen: CitizenId,
    },
    /// A citizen is under attack, until it is [`Fact::Safe`].
    Threat {
        /// Who.
        citizen: CitizenId,
        /// The aggressor's level.
        level: u16,
        /// Whether the aggressor is a dragon, a giant or the like.
        impressive: bool,
    },
    /// The attack is over.
    Safe {
        /// Who.
        citizen: CitizenId,
    },
    /// A citizen's health, mana or gear has changed.
    Body {
        /// Who.
        citizen: CitizenId,
        /// How it now is.
        body: Body,
    },
    /// A citizen has died. It gives up its bed and marker, and those close to it are bereaved.
    Died {
        /// Who.
        citizen: CitizenId,
    },
    /// A citizen has sighted a deer, a hare or a fox.
    Quarry {
        /// Who.
        citizen: CitizenId,
    },
    /// A citizen has an occasion to gesture. Two citizens who meet may also stop to talk.
    Occasion {
        /// Who.
        citizen: CitizenId,
        /// What the occasion is, such as [`Moment::MEETING`].
        moment: Moment,
        /// Who would see a gesture, and how well they would understand it.
        watcher: Option<(Someone, Watcher)>,
    },
    /// A citizen has seen a gesture. It may lack the skill or the view to understand it.
    Saw {
        /// Who.
        citizen: CitizenId,
        /// Who made it.
        by: Someone,
        /// What it meant.
        meaning: Meaning,
        /// How much of it the citizen could see, from 0 to 255.
        view: u8,
    },
    /// What a player attends to, until the next such fact. It may be told on every frame. A look at
    /// something that has been removed is a look at nothing.
    Look {
        /// The player's number, as in [`Someone::Player`]. The town follows the latest 8.
        player: u16,
        /// What they look at, if anything.
        at: Option<Target>,
        /// How long they have looked at it.
        regard: Regard,
        /// How far it is from them.
        metres: u16,
    },
    /// A citizen can see where a player is looking. One whom the player has just looked away from
    /// sees it untold, and so does the keeper of a shop whose ware it is.
    SawLook {
        /// Who.
        citizen: CitizenId,
        /// The player's number.
        player: u16,
    },
    /// A citizen has witnessed something, which it remembers and may pass on.
    News {
        /// Who.
        citizen: CitizenId,
        /// What happened.
        news: News,
        /// Who did it, or who died.
        about: Option<Someone>,
    },
    /// Something has raised or lowered one of a citizen's needs.
    Need {
        /// Who.
        citizen: CitizenId,
        /// Which.
        need: Need,
        /// What is added to its level, which stays from 0 to 100.
        change: i8,
    },
    /// A citizen sees or hears a danger, asleep or not. Tell it again as either of them moves.
    Danger {
        /// Who.
        citizen: CitizenId,
        /// Where the danger is.
        at: Position,
        /// Where the citizen is.
        own: Position,
    },
    /// The roof over a citizen has been struck, and no longer keeps it safe.
    Struck {
        /// Who.
        citizen: CitizenId,
    },
    /// One of the dead has been buried, and is mourned at that place from now on.
    Buried {
        /// Who.
        citizen: CitizenId,
        /// Where.
        place: PlaceId,
    },
}

impl Fact {
    fn citizen(&self) -> Option<CitizenId> {
        match *self {
            Self::Time(_) | Self::Weather(_) | Self::Look { .. } => None,
            Self::Arrived { citizen }
            | Self::Blocked { citizen }
            | Self::Threat { citizen, .. }
            | Self::Safe { citizen }
            | Self::Body { citizen, .. }
            | Self::Died { citizen }
            | Self::Quarry { citizen }
            | Self::Occasion { citizen, .. }
            | Self::Saw { citizen, .. }
            | Self::SawLook { citizen, .. }
            | Self::News { citizen, .. }
            | Self::Need { citizen, .. }
            | Self::Danger { citizen, .. }
            | Self::Struck { citizen }
            | Self::Buried { citizen, .. } => Some(citizen),
        }
    }
}

impl Town<'_> {
    /// Whether [`Town::tell`] would accept a fact. No fact changes the answer for another, so a
    /// batch can be checked first and then told whole.
    pub fn check(&self, fact: &Fact) -> Result<(), Error> {
        let known = |CitizenId(id)| {
            self.parts.citizens.has_given(id).then_some(()).ok_or(Error::NoSuchCitizen)
        };
        fact.citizen().map_or(Ok(()), known)?;
        match *fact {
            Fact::Body { body, .. } => body.check(),
            Fact::Need { need, .. } if self.need_rule(need).is_none() => Err(Error::OutOfRange),
            Fact::News { news, .. } if self.news_rule(news).is_none() => Err(Error::OutOfRange),
            Fact::Buried { place, .. }
            | Fact::Look {
                at: Some(Target::Place(place) | Target::Thing { shop: Some(place), .. }),
                ..
            } => self.parts.places.has_given(place.0).then_some(()).ok_or(Error::NoSuchPlace),
            Fact::Saw { by: Someone::Citizen(other), .. }
            | Fact::Look { at: Some(Target::Citizen(other)), .. }
            | Fact::News { about: Some(Someone::Citizen(other)), .. }
            | Fact::Occasion { watcher: Some((Someone::Citizen(other), _)), .. } => known(other),
            _ => Ok(()),
        }
    }

    /// Tells the town a fact.
    pub fn tell(&mut self, fact: Fact) -> Result<(), Error> {
        self.check(&fact)?;
        match fact {
            _ if fact.citizen().is_some_and(|id| self.has_left(Someone::Citizen(id))) => {}
            Fact::Occasion { watcher: Some((other, _)), .. } if self.has_left(other) => {}
            Fact::Time(seconds) => self.parts.change_clock(|clock| clock.set_seconds(seconds)),
            Fact::Weather(weather) if weather == self.weather() => {}
            Fact::Weather(weather) => {
                let is_asked = self.tree.first_parameters(LeafKind::Weather.id()).next().is_some();
                if is_asked || weather.is_wet() != self.weather().is_wet() {
                    self.parts.stir_all();
                }
                self.parts.header.weather = weather as u32;
            }
            Fact::Died { citizen } => self.parts.depart(citizen.0, true)?,
            Fact::Look { player, at, regard, metres } => {
                self.parts.look(player, at, regard, metres)
            }
            Fact::SawLook { citizen, player } => {
                let slot = self.parts.life.slot_of(player);
                slot.into_iter().for_each(|slot| self.parts.show_look(citizen.0, slot));
            }
            _ => {
                if let Some(citizen) = fact.citizen()
                    && self.note(citizen, fact)?
                {
                    let record = self.parts.citizens.get(citizen.0)?;
                    if record.is(flag::THREATENED)
                        || record.has(mark::SENSED)
                        || record.seen == Meaning::Danger as u8
                    {
                        self.parts.alert(citizen.0);
                    } else if let Fact::Occasion { .. }
                    | Fact::Saw { by: Someone::Citizen(_), .. } = fact
                    {
                        self.parts.enqueue(citizen.0);
                    } else {
                        self.parts.wake(citizen.0);
                    }
                }
            }
        }
        Ok(())
    }

    fn has_left(&self, someone: Someone) -> bool {
        matches!(someone, Someone::Citizen(id) if self.parts.citizens.get(id.0).is_err())
    }

    /// Writes a fact into a citizen's record, and returns whether it was news.
    fn note(&mut self, citizen: CitizenId, fact: Fact) -> Result<bool, Error> {
        // A warning still counts when whoever gave it has gone, but there is nobody to answer.
        let maker_has_left = matches!(fact, Fact::Saw { by, .. } if self.has_left(by));
        if let Fact::Saw { by: Someone::Player(player), view, .. } = fact
            && !self.parts.citizens.get(citizen.0)?.is(flag::DEAD)
        {
            self.parts.address(player, citizen.0, view);
        }
        let (life, now) = (&*self.parts.life, self.parts.header.clock.now);
        let record = self.parts.citizens.get_mut(citizen.0)?;
        let relevant = |r: &super::storage::records::CitizenRecord| {
            (r.flags, r.aggressor_level, r.level, r.health, r.mana, r.resistance)
        };
        let before = relevant(record);
        let on_the_way = matches!(record.mode, mode::GOING | mode::FLEEING);
        // A later gesture in the same frame must not overwrite a warning.
        let warned = record.seen == Meaning::Danger as u8;
        match fact {
            Fact::Buried { place, .. } if record.is(flag::DEAD) => record.other = place.0,
            _ if record.is(flag::DEAD) => {}
            Fact::News { news, about, .. } => {
                let about = about.map_or(NONE, Someone::to_bits);
                return Ok(record.learn(life, Item::witnessed(news, about), now));
            }
            Fact::Need { need, change, .. } => {
                record.change_need(life, need, change.into(), now);
                return Ok(true);
            }
            Fact::Danger { at, own, .. } => {
                record.locate_danger(at, own);
                record.mark(mark::SENSED, true);
                return Ok(true);
            }
            Fact::Struck { .. } => {
                record.mark(mark::SENSED, true);
                record.mark(mark::STRUCK, record.mode == mode::STAYING);
                return Ok(true);
            }
            Fact::Arrived { .. } if on_the_way => record.set(flag::ARRIVED, true),
            Fact::Blocked { .. } if on_the_way => record.set(flag::BLOCKED, true),
            Fact::Threat { level, impressive, .. } => {
                record.set(flag::THREATENED, true);
                record.set(flag::IMPRESSED, impressive);
                record.aggressor_level = level;
            }
            Fact::Safe { .. } => record.set(flag::THREATENED | flag::IMPRESSED, false),
            Fact::Body { body, .. } => body.write(record),
            Fact::Quarry { .. } => record.set(flag::QUARRY, true),
            Fact::Occasion { moment, watcher, .. } => {
                record.cues |= moment.bits() as u16;
                if let Some((other, watcher)) = watcher.filter(|_| record.seen == 0) {
                    record.other = other.to_bits();
                    (record.watcher_skill, record.watcher_view) =
                        (watcher.skill, watcher.information);
                }
                return Ok(true);
            }
            Fact::Saw { by, meaning, view, .. }
                if !warned && Watcher::new(record.skill, view).understands(meaning.kind()) =>
            {
                record.seen = meaning as u8;
                record.other = if maker_has_left { NONE } else { by.to_bits() };
                // Whoever gestures knows gestures, and the view is the same both ways.
                (record.watcher_skill, record.watcher_view) = (u8::MAX, view);
                return Ok(true);
            }
            _ => {}
        }
        Ok(relevant(record) != before)
    }

    /// Game seconds since the midnight that began day 0.
    pub fn time(&self) -> u32 {
        self.parts.header.clock.seconds()
    }

    /// The weather that it was last told.
    pub fn weather(&self) -> Weather {
        self.parts.weather()
    }
}

impl super::storage::memory::Parts<'_> {
    #[inline]
    pub(super) fn weather(&self) -> Weather {
        Weather::from_code(self.header.weather as u8).unwrap_or_default()
    }
}
