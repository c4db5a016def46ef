//! Raids, and as much combat as it takes to see citizens fight, flee, heal and die.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tacit_core::town::{Activity, Body, Fact, Intent, News, Order, PlaceKind, Position, Someone};

use super::walker::{Point, RUNNING_SPEED, distance, towards};
use super::{STEP_MS, Scene, Simulation, citizen_at};
use crate::spread;
use crate::time::{DAY, GameTime, HOUR};

const LASTS_MS: u64 = 90_000;
const SEEN_WITHIN: f32 = 25.0;
const LOST_BEYOND: f32 = 45.0;
const STRIKES_WITHIN: f32 = 4.0;
const ROOF_HOLDS_MS: u32 = 3000;
/// A raider stops for this long over each kill.
const FEEDS_MS: u64 = 14_000;
/// Citizens are told this often where the raider now is.
const SENSED_EVERY_MS: u64 = 500;
/// Only those within so many metres take part, and who they are is found this often.
const NEARBY: f32 = 220.0;
const SURVEYED_EVERY_MS: u64 = 5000;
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
            Self::Dragon => (25, 9.0, 40.0),
            Self::Bandit => (8, 4.0, 8.0),
        }
    }

    /// The per cent of its health that a fighter of its own level takes in a second.
    fn frailty(self) -> f32 {
        if self == Self::Dragon { 0.6 } else { 2.0 }
    }

    /// From how many metres it is seen or heard. A dragon's roar wakes those indoors.
    fn heard_within(self, indoors: bool) -> f32 {
        match self {
            Self::Dragon => 120.0,
            Self::Bandit if indoors => 10.0,
            Self::Bandit => 35.0,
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
    /// Where its blows now fall.
    #[serde(default)]
    pub striking: Option<Point>,
    /// The places that it has broken into, by index.
    #[serde(default)]
    pub struck: Vec<u32>,
    #[serde(default)]
    battered_ms: u32,
    #[serde(default)]
    feeds_until_ms: u64,
    #[serde(default)]
    nearby: Vec<u32>,
    /// Those who have hurt it, the latest last.
    #[serde(default)]
    fighters: Vec<u32>,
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
        let mut all = self.involved.keys().chain(&self.nearby).chain(&self.fighters);
        all.all(|&index| (index as usize) < citizens)
    }

    fn has_struck(&self, intent: &Intent) -> bool {
        intent.place.is_some_and(|place| self.struck.contains(&(place.index() as u32)))
    }
}

impl Scene<'_> {
    /// Starts a raid now, some way from a point, unless one is under way.
    pub(crate) fn start_raid(&mut self, [x, y]: Point, raider: Raider) {
        if self.world.raids.present.is_none() {
            let [east, north] =
                spread(if raider == Raider::Dragon { 3400 } else { 1600 } + self.world.below(100));
            let (at, ends_ms) = ([x + east, y + north], self.world.now_ms + LASTS_MS);
            self.world.raids.present = Some(Raid {
                raider,
                at,
                health: 100.0,
                ends_ms,
                involved: BTreeMap::new(),
                striking: None,
                struck: Vec::new(),
                battered_ms: 0,
                feeds_until_ms: 0,
                nearby: Vec::new(),
                fighters: Vec::new(),
            });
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
        let now_ms = self.world.now_ms;
        let is_new = raid.nearby.is_empty();
        if is_new || now_ms.is_multiple_of(SURVEYED_EVERY_MS) {
            let is_near =
                |&it: &u32| raid.threatens(it) || distance(self.position(it), raid.at) < NEARBY;
            raid.nearby = (0..self.world.walkers.len() as u32).filter(is_near).collect();
        }
        let (mut in_the_open, mut indoors, mut fighter) = (None, None, None);
        for index in raid.nearby.clone() {
            let Some(intent) = self.intent(index) else { continue };
            let (away, cover) =
                (distance(self.position(index), raid.at), self.cover(&raid, &intent));
            let reach = if raid.threatens(index) { LOST_BEYOND } else { SEEN_WITHIN };
            let threatened = cover.is_none() && away < reach;
            let senses = threatened || away < raid.raider.heard_within(cover.is_some());
            // Whoever already hides under a roof only needs to know that it is not yet over.
            let is_hidden = cover.is_some() && intent.activity == Activity::HIDE;
            let every_ms = if is_hidden { SURVEYED_EVERY_MS } else { SENSED_EVERY_MS };
            let is_due = is_new || now_ms.is_multiple_of(every_ms);
            if senses && (is_due || threatened != raid.threatens(index)) {
                self.show_danger(&raid, index);
            }
            self.threaten(&mut raid, &intent, threatened);
            self.fight(&mut raid, &intent, away);
            let prey = match cover {
                // It is after prey, and turns on a fighter only when one is upon it.
                None if intent.order == Order::CarryOn && away >= STRIKES_WITHIN => &mut fighter,
                None => &mut in_the_open,
                Some(PlaceKind::HIDEOUT) => continue,
                Some(_) => &mut indoors,
            };
            if prey.is_none_or(|(least, _)| away < least) {
                *prey = Some((away, intent));
            }
        }
        let chased = in_the_open.filter(|&(away, _)| away < LOST_BEYOND);
        let prey = chased
            .or(indoors)
            .or(in_the_open)
            .or(fighter)
            .filter(|_| now_ms >= raid.feeds_until_ms);
        self.hunt(&mut raid, prey);
        if raid.health > 0.0 && now_ms < raid.ends_ms {
            self.world.raids.present = Some(raid);
        } else {
            self.end_raid(raid);
        }
    }

    /// The kind of place whose sound roof is over a citizen.
    fn cover(&self, raid: &Raid, intent: &Intent) -> Option<PlaceKind> {
        let id = intent.place.filter(|_| intent.order == Order::Do && !raid.has_struck(intent))?;
        let place = self.town.place(id).ok()?;
        (place.sheltered || place.kind == PlaceKind::HIDEOUT).then_some(place.kind)
    }

    fn show_danger(&mut self, raid: &Raid, index: u32) {
        let [at, own] = [raid.at, self.position(index)]
            .map(|[x, y]| Position::new((x * 100.0) as i32, (y * 100.0) as i32));
        self.tell(index, |citizen| Fact::Danger { citizen, at, own });
        if self.intent(index).is_some_and(|it| it.order == Order::Do && raid.has_struck(&it)) {
            self.tell(index, |citizen| Fact::Struck { citizen });
        }
    }

    /// The raider makes for its prey, and strikes them or the roof over them.
    fn hunt(&mut self, raid: &mut Raid, prey: Option<(f32, Intent)>) {
        let battered_ms = std::mem::take(&mut raid.battered_ms);
        raid.striking = None;
        let Some((away, intent)) = prey else { return };
        let (index, stride) =
            (intent.citizen.index() as u32, raid.raider.strength().1 * STEP_SECONDS);
        let there = self.position(index);
        if away >= STRIKES_WITHIN / 2.0 {
            raid.at = towards(raid.at, there, stride);
        }
        raid.striking = (away < STRIKES_WITHIN).then_some(there);
        match intent.place.filter(|_| self.cover(raid, &intent).is_some()) {
            _ if raid.striking.is_none() => {}
            None => self.strike(raid, index),
            Some(_) if battered_ms < ROOF_HOLDS_MS => raid.battered_ms = battered_ms + STEP_MS,
            Some(place) => {
                raid.struck.push(place.index() as u32);
                let (raider, place) = (raid.raider.name(), self.names.place(place.index()));
                self.announce(format!("The {raider} breaks into {place}."));
            }
        }
    }

    fn spread_news(&mut self, to: impl IntoIterator<Item = u32>, news: News, about: u32) {
        let about = self.town.citizen_at(about).map(Someone::Citizen);
        to.into_iter().for_each(|to| self.tell(to, |citizen| Fact::News { citizen, news, about }));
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
        self.note_stand(index);
    }

    /// One who stands its ground gets no new intent when a fight begins or ends.
    fn note_stand(&mut self, index: u32) {
        if let Some(intent) = self.intent(index).filter(|it| it.order == Order::CarryOn) {
            self.write_diary(&intent);
        }
    }

    /// The game's own AI, for a citizen who stands its ground, and the effects of its spells.
    fn fight(&mut self, raid: &mut Raid, intent: &Intent, away: f32) {
        let index = intent.citizen.index() as u32;
        let (here, mut body) = (self.position(index), self.body(index));
        let stride = RUNNING_SPEED * STEP_SECONDS;
        let is_alarmed =
            self.town.feelings(intent.citizen).is_ok_and(|it| it.alarmed_until.is_some());
        match (intent.order, intent.activity) {
            (Order::CarryOn, _) if !is_alarmed && !raid.threatens(index) => {}
            (Order::CarryOn, _) if away > STRIKES_WITHIN - 1.0 => {
                self.put(index, towards(here, raid.at, stride))
            }
            (Order::CarryOn, _) => {
                let might = f32::from(body.level) / f32::from(raid.raider.strength().0);
                if raid.health > 0.0 {
                    raid.fighters.retain(|&other| other != index);
                    raid.fighters.push(index);
                }
                raid.health -= might * raid.raider.frailty() * STEP_SECONDS;
            }
            (Order::BreakAway, _) => self.put(index, towards(here, raid.at, -stride)),
            (Order::Do, Activity::HEAL) if body.mana > 0 => {
                let Some(involved) = raid.involved.get_mut(&index).filter(|it| it.health < 100.0)
                else {
                    return;
                };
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
        let last = self.intent(index);
        self.tell(index, |citizen| Fact::Died { citizen });
        self.world.walkers[index as usize].dead = true;
        last.iter().for_each(|intent| self.write_diary(intent));
        self.replan(index);
        self.world.record.deaths += 1;
        raid.feeds_until_ms = self.world.now_ms + FEEDS_MS;
        let witnesses = raid.involved.keys().copied().filter(|&other| raid.threatens(other));
        self.spread_news(witnesses, News::DEATH, index);
        self.plan_burial();
        self.announce(format!("{} is killed.", self.names.citizen(index as usize)));
    }

    fn end_raid(&mut self, raid: Raid) {
        let slayer = raid.fighters.last().copied().filter(|_| raid.health <= 0.0);
        if let Some(slayer) = slayer {
            let witnesses = raid.involved.keys().filter(|it| !raid.fighters.contains(it));
            self.spread_news(witnesses.copied(), News::VICTORY, slayer);
            raid.fighters.iter().for_each(|&it| self.spread_news([it], News::VICTORY, it));
        }
        if self.world.burial.is_some() {
            self.plan_burial();
        }
        for (index, involved) in raid.involved {
            let mut body = self.body(index);
            (body.health, body.mana, body.warded) = involved.before;
            self.tell(index, |citizen| Fact::Safe { citizen });
            self.tell(index, |citizen| Fact::Body { citizen, body });
            if !raid.fighters.contains(&index) || slayer.is_none() {
                self.note_stand(index);
            }
        }
        let by = |slayer: u32| format!("is slain by {}", self.names.citizen(slayer as usize));
        let outcome = slayer.map_or("leaves".into(), by);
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
