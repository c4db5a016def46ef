//! Raids, and as much combat as it takes to see citizens fight, flee, heal and die.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tacit_core::town::{Activity, Body, Fact, Intent, Order};

use super::walker::{Point, RUNNING_SPEED, distance, towards};
use super::{STEP_MS, Scene, Simulation, citizen_at};
use crate::spread;
use crate::time::{DAY, GameTime, HOUR};

const LASTS_MS: u64 = 90_000;
const SEEN_WITHIN: f32 = 25.0;
const LOST_BEYOND: f32 = 45.0;
const STRIKES_WITHIN: f32 = 4.0;
const STEP_SECONDS: f32 = STEP_MS as f32 / 1000.0;

/// Who attacks. Only a dragon is impressive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Raider {
    Dragon,
    Bandit,
}

impl Raider {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dragon => "dragon",
            Self::Bandit => "bandit",
        }
    }

    /// Its level, its speed, and the per cent of health that it takes in a second.
    fn strength(self) -> (u16, f32, f32) {
        match self {
            Self::Dragon => (25, 5.5, 18.0),
            Self::Bandit => (8, 4.0, 8.0),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Raid {
    pub raider: Raider,
    pub at: Point,
    health: f32,
    ends_ms: u64,
    involved: BTreeMap<u32, Involved>,
}

/// A citizen who has seen the raider.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Involved {
    threatened: bool,
    /// When it was threatened, until it reacts.
    waiting_since_ms: Option<u64>,
    health: f32,
    /// Its health, mana and ward before the raid, which it has again afterwards.
    before: (u8, u8, bool),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Raids {
    pub present: Option<Raid>,
    planned: Vec<(GameTime, Raider)>,
}

impl Simulation {
    /// Plans a raid, which waits for any other to end.
    pub fn plan_raid(&mut self, at: GameTime, raider: Raider) {
        let planned = &mut self.world.raids.planned;
        planned.insert(planned.partition_point(|&(other, _)| other > at), (at, raider));
    }

    /// Plans a raid in the daytime of one of the `days` from today.
    pub fn plan_raid_within(&mut self, days: u32, raider: Raider) {
        let day = (self.time().0 / DAY).saturating_add(self.world.below(days));
        let second = 9 * HOUR + self.world.below(10 * HOUR);
        self.plan_raid(GameTime(day.saturating_mul(DAY).saturating_add(second)), raider);
    }
}

impl Raid {
    pub(super) fn threatens(&self, index: u32) -> bool {
        self.involved.get(&index).is_some_and(|involved| involved.threatened)
    }

    pub(super) fn is_within(&self, citizens: usize) -> bool {
        self.involved.keys().all(|&index| (index as usize) < citizens)
    }
}

impl Scene<'_> {
    /// Starts a raid now, some way from a point, unless one is under way.
    pub(crate) fn start_raid(&mut self, [x, y]: Point, raider: Raider) {
        if self.world.raids.present.is_none() {
            let [east, north] = spread(1600 + self.world.below(100));
            let (at, ends_ms) = ([x + east, y + north], self.world.now_ms + LASTS_MS);
            self.world.raids.present =
                Some(Raid { raider, at, health: 100.0, ends_ms, involved: BTreeMap::new() });
            self.world.record.raids += 1;
            self.announce(format!("A {} attacks.", raider.name()));
        }
    }

    pub(super) fn raid(&mut self) {
        let (raids, now) = (&mut self.world.raids, GameTime(self.town.time()));
        let Some(mut raid) = raids.present.take() else {
            if let Some((_, raider)) = raids.planned.pop_if(|(at, _)| *at <= now) {
                let victim = self.world.below(self.world.walkers.len() as u32) as usize;
                let near =
                    self.world.walkers.get(victim).map(|walker| walker.position(self.world.now_ms));
                self.start_raid(near.unwrap_or_default(), raider);
            }
            return;
        };
        let mut nearest: Option<(f32, u32)> = None;
        for index in 0..self.world.walkers.len() as u32 {
            let away = distance(self.position(index), raid.at);
            let Some(intent) =
                (away < 200.0 || raid.threatens(index)).then(|| self.intent(index)).flatten()
            else {
                continue;
            };
            let exposed = !self.is_indoors(&intent);
            let reach = if raid.threatens(index) { LOST_BEYOND } else { SEEN_WITHIN };
            self.threaten(&mut raid, &intent, exposed && away < reach);
            self.fight(&mut raid, &intent, away);
            if exposed && nearest.is_none_or(|(least, _)| away < least) {
                nearest = Some((away, index));
            }
        }
        match nearest {
            Some((away, index)) if away < STRIKES_WITHIN => self.strike(&mut raid, index),
            Some((_, index)) => {
                raid.at =
                    towards(raid.at, self.position(index), raid.raider.strength().1 * STEP_SECONDS)
            }
            None => {}
        }
        if raid.health > 0.0 && self.world.now_ms < raid.ends_ms {
            self.world.raids.present = Some(raid);
        } else {
            self.end_raid(raid);
        }
    }

    fn body(&self, index: u32) -> Body {
        citizen_at(&self.town, index).map(|citizen| citizen.body).unwrap_or_default()
    }

    fn threaten(&mut self, raid: &mut Raid, intent: &Intent, threatened: bool) {
        let index = intent.citizen.index() as u32;
        if threatened == raid.threatens(index) {
            return;
        }
        let body = self.body(index);
        let involved = raid.involved.entry(index).or_insert_with(|| {
            self.world.record.threatened += 1;
            let before = (body.health, body.mana, body.warded);
            Involved { threatened, waiting_since_ms: None, health: body.health.into(), before }
        });
        (involved.threatened, involved.waiting_since_ms) =
            (threatened, threatened.then_some(self.world.now_ms));
        let (level, impressive) = (raid.raider.strength().0, raid.raider == Raider::Dragon);
        self.tell(index, |citizen| match threatened {
            true => Fact::Threat { citizen, level, impressive },
            false => Fact::Safe { citizen },
        });
    }

    /// The game's own AI, for a citizen who stands its ground, and the effects of its spells.
    fn fight(&mut self, raid: &mut Raid, intent: &Intent, away: f32) {
        let index = intent.citizen.index() as u32;
        let Some(involved) = raid.involved.get_mut(&index) else { return };
        let (here, mut body) = (self.position(index), self.body(index));
        let stride = RUNNING_SPEED * STEP_SECONDS;
        match (intent.order, intent.activity) {
            (Order::CarryOn, _) if !involved.threatened => {}
            (Order::CarryOn, _) if away > STRIKES_WITHIN - 1.0 => {
                self.put(index, towards(here, raid.at, stride))
            }
            (Order::CarryOn, _) => {
                raid.health -=
                    f32::from(body.level) / f32::from(raid.raider.strength().0) * 2.0 * STEP_SECONDS
            }
            (Order::BreakAway, _) => self.put(index, towards(here, raid.at, -stride)),
            (Order::Do, Activity::HEAL) if involved.health < 100.0 && body.mana > 0 => {
                involved.health = (involved.health + 2.0).min(100.0);
                (body.health, body.mana) = (involved.health as u8, body.mana - 1);
                self.tell(index, |citizen| Fact::Body { citizen, body });
            }
            (Order::Do, Activity::WARD) => {
                body.warded = true;
                self.tell(index, |citizen| Fact::Body { citizen, body });
            }
            _ => {}
        }
    }

    fn strike(&mut self, raid: &mut Raid, index: u32) {
        let Some(involved) = raid.involved.get_mut(&index) else { return };
        let mut body = self.body(index);
        let taken =
            (1.0 - f32::from(body.resistance) / 100.0) * if body.warded { 0.5 } else { 1.0 };
        let toughness = 1.0 + f32::from(body.level) / 20.0;
        involved.health -= raid.raider.strength().2 * STEP_SECONDS * taken / toughness;
        if involved.health > 0.0 {
            body.health = involved.health.ceil() as u8;
            return self.tell(index, |citizen| Fact::Body { citizen, body });
        }
        raid.involved.remove(&index);
        self.tell(index, |citizen| Fact::Died { citizen });
        self.world.walkers[index as usize].dead = true;
        self.replan(index);
        self.world.record.deaths += 1;
        self.announce(format!("{} is killed.", self.names.citizen(index as usize)));
    }

    fn end_raid(&mut self, raid: Raid) {
        for (index, involved) in raid.involved {
            let mut body = self.body(index);
            (body.health, body.mana, body.warded) = involved.before;
            self.tell(index, |citizen| Fact::Safe { citizen });
            self.tell(index, |citizen| Fact::Body { citizen, body });
        }
        let outcome = if raid.health > 0.0 { "leaves" } else { "is slain" };
        self.announce(format!("The {} {outcome}.", raid.raider.name()));
    }

    /// Times how long each threatened citizen goes on as if nothing had happened.
    pub(super) fn time_reactions(&mut self) {
        let Some(mut raid) = self.world.raids.present.take() else { return };
        for (&index, involved) in &mut raid.involved {
            let Some((since_ms, intent)) = involved.waiting_since_ms.zip(self.intent(index)) else {
                continue;
            };
            let waited_ms = self.world.now_ms.saturating_sub(since_ms) + u64::from(STEP_MS);
            let slowest = &mut self.world.record.slowest_reaction_ms;
            *slowest = Some(waited_ms).max(*slowest);
            let defends =
                matches!(intent.activity, Activity::HIDE | Activity::HEAL | Activity::WARD);
            if defends || !matches!(intent.order, Order::GoTo | Order::Do) {
                involved.waiting_since_ms = None;
            }
        }
        self.world.raids.present = Some(raid);
    }
}
