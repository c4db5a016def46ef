//! Needs, news, looks and danger.

use tacit_core::gaze::Regard;
use tacit_core::town::{
    Activity, CitizenId, Fact, Need, NeedRule, News, NewsRule, PlaceId, Position, Target, Temper,
};

use super::{TacitTown, attach, someone_number};
use crate::basics::TACIT_NONE;
use crate::convert::{decode, narrow, nth, optional, unused};
use crate::growing::Growing;
use crate::status::{Result, TacitStatus};

/// What sort of thing someone looks at.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum TacitSightKind {
    /// Nothing.
    Nothing = 0,
    /// A citizen.
    Citizen = 1,
    /// A player, by the game's number.
    Player = 2,
    /// A place.
    Place = 3,
    /// Anything else, by a number of the game's choosing.
    Thing = 4,
    /// As a thing, for sale at the place `shop`.
    Ware = 5,
}

/// What someone looks at. All zeroes is nothing.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitSight {
    /// A `TacitSightKind`.
    pub kind: u32,
    /// Which one.
    pub id: u32,
    /// For a ware: where it is for sale.
    pub shop: u32,
    /// Zero.
    pub reserved: u32,
}

impl TacitSight {
    fn read(self) -> Result<Option<Target>> {
        use TacitSightKind::*;
        let Self { kind, id, shop, reserved } = self;
        unused([reserved])?;
        Ok(match nth(&[Nothing, Citizen, Player, Place, Thing, Ware], kind)? {
            Nothing => None,
            Citizen => Some(Target::Citizen(CitizenId(id))),
            Player => Some(Target::Player(narrow(id)?)),
            Place => Some(Target::Place(PlaceId(id))),
            Thing => Some(Target::Thing { id, shop: None }),
            Ware => Some(Target::Thing { id, shop: Some(PlaceId(shop)) }),
        })
    }

    fn of(target: Option<Target>) -> Self {
        let (kind, id, shop) = match target {
            Some(Target::Citizen(id)) => (TacitSightKind::Citizen, id.0, 0),
            Some(Target::Player(number)) => (TacitSightKind::Player, number.into(), 0),
            Some(Target::Place(id)) => (TacitSightKind::Place, id.0, 0),
            Some(Target::Thing { id, shop: None }) => (TacitSightKind::Thing, id, 0),
            Some(Target::Thing { id, shop: Some(shop) }) => (TacitSightKind::Ware, id, shop.0),
            _ => (TacitSightKind::Nothing, 0, 0),
        };
        Self { kind: kind as u32, id, shop, reserved: 0 }
    }
}

/// A turn of the head or a wave, played over whatever else a citizen is doing.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitResponse {
    /// Set by `tacit_town_response`.
    pub size: u32,
    /// A `TacitActivity`, or `TACIT_NONE` if it is making no response.
    pub activity: u32,
    /// How long it lasts, in real seconds.
    pub seconds: u32,
    /// The `Respond` in the town's tree that made it.
    pub node: u32,
    /// What to face or, for an offer, to hold out.
    pub towards: TacitSight,
}

growing!(TacitResponse, towards);

/// How a need rises and falls.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitNeedRule {
    /// Set by `tacit_town_need_rule`.
    pub size: u32,
    /// The game hours in which it rises from 0 to 100; asleep, twice as many. With 0 it does not.
    pub rises_in_hours: u32,
    /// The game minutes in which it falls from 100 to 0 while it is met. At least 1.
    pub falls_in_minutes: u32,
    /// Each is a `TacitActivity` that meets it, or `TACIT_NONE`.
    pub met_by: [u32; 6],
    /// Whether a conversation meets it too.
    pub met_by_talk: u32,
    /// What makes it rise faster: 0 nothing, 1 warmth, 2 spite, 3 playfulness, 4 vanity.
    pub quickened_by: u32,
}

growing!(TacitNeedRule, quickened_by);

/// What a kind of news does to those who learn it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitNewsRule {
    /// Set by `tacit_town_news_rule`.
    pub size: u32,
    /// For how many game hours after the event it is remembered, from 1 to 720.
    pub remembered_hours: u32,
    /// For how many game hours after the event it is passed on.
    pub retold_hours: u32,
    /// From -100 to 100: what it adds to an opinion, if it is about a player. Hearsay counts half.
    pub opinion: i32,
}

growing!(TacitNewsRule, opinion);

/// Something that a citizen knows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitMemory {
    /// A `TacitNews`.
    pub news: u32,
    /// Who did it or who died, as `TacitFact.other`, or `TACIT_NONE`.
    pub about: u32,
    /// When, in game seconds.
    pub at: u32,
    /// Through how many tellers it came, counted up to 6. It is 0 for a witness.
    pub retellings: u32,
    /// Zero.
    pub reserved: [u32; 2],
}

/// Someone who is close to a citizen.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitRelation {
    /// Who.
    pub citizen: u32,
    /// 0 for a friend, 1 for family, 2 for its lover.
    pub kind: u32,
}

/// Tells the town what a player attends to, until the next such call: with which `TacitRegard`, and
/// from how many metres. It may be called on every frame. `at` may be null, for a look at nothing,
/// whose regard is ignored. So is a look at something that has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_look(
    town: *mut TacitTown,
    player: u32,
    at: *const TacitSight,
    regard: u32,
    metres: u32,
) -> TacitStatus {
    enter!(|call| {
        let mut town = attach(call, town)?;
        let at = call
            .array(at, usize::from(!at.is_null()))?
            .first()
            .copied()
            .unwrap_or_default()
            .read()?;
        let regard = at.map_or(Ok(Regard::Glance), |_| decode(regard, Regard::from_code))?;
        let metres = metres.try_into().unwrap_or(u16::MAX);
        Ok(town.tell(Fact::Look { player: narrow(player)?, at, regard, metres })?)
    })
}

/// Tells the town that a citizen at `own_x`, `own_y` sees or hears a danger at `x`, `y`, all in
/// centimetres. Tell it again as either of them moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_danger(
    town: *mut TacitTown,
    citizen: u32,
    x: i32,
    y: i32,
    own_x: i32,
    own_y: i32,
) -> TacitStatus {
    enter!(|call| {
        let (at, own) = (Position::new(x, y), Position::new(own_x, own_y));
        Ok(attach(call, town)?.tell(Fact::Danger { citizen: CitizenId(citizen), at, own })?)
    })
}

/// The response that a citizen is making, while it lasts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_response(
    town: *mut TacitTown,
    citizen: u32,
    out: *mut TacitResponse,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let it = attach(call, town)?.response(CitizenId(citizen))?;
        let response = TacitResponse {
            size: TacitResponse::SIZE,
            activity: it.map_or(TACIT_NONE, |it| it.activity.0.into()),
            seconds: it.map_or(0, |it| it.seconds.into()),
            node: it.map_or(TACIT_NONE, |it| it.node.into()),
            towards: TacitSight::of(it.map(|it| it.towards)),
        };
        call.give_sized(out, size, response)
    })
}

/// How much a citizen now wants what a `TacitNeed` is for, from 0 to 100.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_need(
    town: *mut TacitTown,
    citizen: u32,
    need: u32,
    level: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let found = attach(call, town)?.need(CitizenId(citizen), Need(narrow(need)?))?;
        call.give(level, found.into())
    })
}

/// Adds to the level of a citizen's need, which stays from 0 to 100.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_change_need(
    town: *mut TacitTown,
    citizen: u32,
    need: u32,
    change: i32,
) -> TacitStatus {
    enter!(|call| {
        let (citizen, change) = (CitizenId(citizen), change.clamp(-100, 100) as i8);
        Ok(attach(call, town)?.tell(Fact::Need { citizen, need: Need(narrow(need)?), change })?)
    })
}

/// Reads how a need rises and falls. For one that the town lacks, it gives a rule to start from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_need_rule(
    town: *mut TacitTown,
    need: u32,
    out: *mut TacitNeedRule,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let it = attach(call, town)?.need_rule(Need(narrow(need)?)).unwrap_or_default();
        let rule = TacitNeedRule {
            size: TacitNeedRule::SIZE,
            rises_in_hours: it.rises_in_hours.into(),
            falls_in_minutes: it.falls_in_minutes.into(),
            met_by: it.met_by.map(|it| it.map_or(TACIT_NONE, |activity| activity.0.into())),
            met_by_talk: it.met_by_talk.into(),
            quickened_by: it.quickened_by.map_or(0, |temper| temper as u32),
        };
        call.give_sized(out, size, rule)
    })
}

/// Changes a built-in need, or adds one from `TACIT_OWN_NEEDS`. It looks through all the citizens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_set_need_rule(
    town: *mut TacitTown,
    need: u32,
    rule: *const TacitNeedRule,
) -> TacitStatus {
    enter!(|call| {
        let (mut town, it) = (attach(call, town)?, call.sized(rule)?);
        let mut rule = NeedRule::new(narrow(it.rises_in_hours)?, narrow(it.falls_in_minutes)?);
        for (slot, code) in rule.met_by.iter_mut().zip(it.met_by) {
            *slot = optional(code).map(narrow).transpose()?.map(Activity);
        }
        rule.met_by_talk = it.met_by_talk != 0;
        if it.quickened_by != 0 {
            rule.quickened_by = Some(decode(it.quickened_by, Temper::from_code)?);
        }
        Ok(town.set_need_rule(Need(narrow(need)?), &rule)?)
    })
}

/// Reads what a `TacitNews` does. For one that the town lacks, it gives a rule to start from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_news_rule(
    town: *mut TacitTown,
    news: u32,
    out: *mut TacitNewsRule,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let it = attach(call, town)?.news_rule(News(narrow(news)?)).unwrap_or_default();
        let rule = TacitNewsRule {
            size: TacitNewsRule::SIZE,
            remembered_hours: it.remembered_hours.into(),
            retold_hours: it.retold_hours.into(),
            opinion: it.opinion.into(),
        };
        call.give_sized(out, size, rule)
    })
}

/// Changes a built-in kind of news, or adds one from `TACIT_OWN_NEWS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_set_news_rule(
    town: *mut TacitTown,
    news: u32,
    rule: *const TacitNewsRule,
) -> TacitStatus {
    enter!(|call| {
        let (mut town, it) = (attach(call, town)?, call.sized(rule)?);
        let opinion = it.opinion.try_into().map_err(|_| TacitStatus::OutOfRange)?;
        let rule = NewsRule::new(narrow(it.remembered_hours)?, narrow(it.retold_hours)?, opinion);
        Ok(town.set_news_rule(News(narrow(news)?), &rule)?)
    })
}

/// What a citizen remembers, the latest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_memories(
    town: *mut TacitTown,
    citizen: u32,
    out: *mut TacitMemory,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let all = attach(call, town)?.memories(CitizenId(citizen))?.map(|it| TacitMemory {
            news: it.news.0.into(),
            about: someone_number(it.about),
            at: it.at,
            retellings: it.retellings.into(),
            reserved: [0; 2],
        });
        call.give_all(out, capacity, length, || all.clone())
    })
}

/// Those who are close to a living citizen, and those who were until they died.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_relations(
    town: *mut TacitTown,
    citizen: u32,
    out: *mut TacitRelation,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let (town, id) = (attach(call, town)?, CitizenId(citizen));
        town.citizen(id)?;
        call.give_all(out, capacity, length, || {
            let all = town.relations(id).into_iter().flatten();
            all.map(|(other, kind)| TacitRelation { citizen: other.0, kind: kind as u32 })
        })
    })
}

/// As `tacit_town_add_mourner`, for one of the citizen's family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_add_relative(
    town: *mut TacitTown,
    citizen: u32,
    relative: u32,
) -> TacitStatus {
    enter!(|call| Ok(attach(call, town)?.add_relative(CitizenId(citizen), CitizenId(relative))?))
}
