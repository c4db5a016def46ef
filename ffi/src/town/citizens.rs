//! Adding, reading, changing and removing citizens.

use tacit_core::town::{Body, Citizen, CitizenId, DistrictId, MarkerId, NameList, PlaceId};

use super::{TacitTown, attach, attach_named};
use crate::basics::TACIT_NONE;
use crate::convert::{narrow, optional, unused};
use crate::gesture::TacitTemperament;
use crate::growing::Growing;
use crate::status::{Result, TacitStatus};
use crate::tree::narrow_layers;

/// What a citizen weighs when attacked.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitBody {
    /// On the same scale as an aggressor's.
    pub level: u16,
    /// Per cent of full health.
    pub health: u8,
    /// Per cent of full mana.
    pub mana: u8,
    /// Per cent of physical damage that it resists.
    pub resistance: u8,
    /// Whether it wears more than cloth.
    pub armoured: u8,
    /// Whether a protective spell is on it.
    pub warded: u16,
    /// Zero.
    pub reserved: u32,
}

impl From<TacitBody> for Body {
    fn from(it: TacitBody) -> Self {
        let mut body = Self::default();
        (body.level, body.health, body.mana) = (it.level, it.health, it.mana);
        body.resistance = it.resistance;
        (body.armoured, body.warded) = (it.armoured != 0, it.warded != 0);
        body
    }
}

impl From<Body> for TacitBody {
    fn from(Body { level, health, mana, resistance, armoured, warded, .. }: Body) -> Self {
        Self {
            level,
            health,
            mana,
            resistance,
            armoured: armoured.into(),
            warded: warded.into(),
            reserved: 0,
        }
    }
}

/// Who a citizen is.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitCitizen {
    /// Set by `tacit_citizen_defaults` or `tacit_town_citizen`.
    pub size: u32,
    /// Where it looks for places. 0.
    pub district: u32,
    /// The place where it lives, or `TACIT_NONE`.
    pub home: u32,
    /// The marker that is kept for it alone, or `TACIT_NONE`.
    pub bed: u32,
    /// The place where it works, or `TACIT_NONE`.
    pub work: u32,
    /// The citizen whom it meets as a lover, or `TACIT_NONE`.
    pub partner: u32,
    /// Where it goes on errands: a bit for each `TacitPlaceKind`.
    pub errands: u64,
    /// A bit for each `TacitTrait`.
    pub traits: u64,
    /// How well it understands gestures, from 0 to 255. 200.
    pub skill: u32,
    /// How many of `roles` it has.
    pub role_count: u32,
    /// Layers of the town's tree, the most important first: see `tacit_town_find`.
    pub roles: [u32; 8],
    /// Zero.
    pub reserved: u32,
    /// How it would fare in a fight. Level 1, in good health and in cloth.
    pub body: TacitBody,
    /// How readily it gestures.
    pub temperament: TacitTemperament,
}

growing!(TacitCitizen, temperament);

impl TacitCitizen {
    fn of(it: &Citizen) -> Self {
        Self {
            size: Self::SIZE,
            district: it.district.0,
            home: it.home.map_or(TACIT_NONE, |id| id.0),
            bed: it.bed.map_or(TACIT_NONE, |id| id.0),
            work: it.work.map_or(TACIT_NONE, |id| id.0),
            partner: it.partner.map_or(TACIT_NONE, |id| id.0),
            errands: it.errands,
            traits: it.traits,
            skill: it.skill.into(),
            role_count: it.roles().len() as u32,
            roles: core::array::from_fn(|at| it.roles().get(at).map_or(0, |&role| role.into())),
            reserved: 0,
            body: it.body.into(),
            temperament: it.temperament.into(),
        }
    }

    fn check(self) -> Result<Citizen> {
        unused([self.reserved, self.body.reserved, self.temperament.reserved])?;
        let mut it = Citizen::new(DistrictId(self.district));
        (it.home, it.work) = (optional(self.home).map(PlaceId), optional(self.work).map(PlaceId));
        it.bed = optional(self.bed).map(MarkerId);
        it.partner = optional(self.partner).map(CitizenId);
        (it.errands, it.traits, it.skill) = (self.errands, self.traits, narrow(self.skill)?);
        let roles = self.roles.get(..self.role_count as usize).ok_or(TacitStatus::OutOfRange)?;
        it.set_roles(&narrow_layers(roles)?)?;
        (it.body, it.temperament) = (self.body.into(), self.temperament.read());
        Ok(it)
    }
}

/// What has lately happened to a citizen. Each number is `TACIT_NONE` where it does not apply.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitFeelings {
    /// Set by `tacit_town_feelings`.
    pub size: u32,
    /// Whether it lives.
    pub alive: u32,
    /// The level of whoever threatens it.
    pub aggressor_level: u32,
    /// The game second until which it is alarmed.
    pub alarmed_until: u32,
    /// The game second at which someone close last died.
    pub bereaved_at: u32,
    /// Game seconds of sleep since 18:00.
    pub slept_seconds: u32,
    /// What it thinks of the player, from -100 to 100.
    pub opinion: i32,
    /// The game second at which it died.
    pub died_at: u32,
    /// The place where it is buried.
    pub grave: u32,
}

growing!(TacitFeelings, slept_seconds);

/// Fills in a citizen with no home, work or role.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_citizen_defaults(
    citizen: *mut TacitCitizen,
    size: usize,
) -> TacitStatus {
    enter!(|call| call.give_sized(citizen, size, TacitCitizen::of(&Citizen::new(DistrictId(0)))))
}

/// Adds a citizen, who decides what to do in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_add_citizen(
    town: *mut TacitTown,
    citizen: *const TacitCitizen,
    id: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let (mut town, id) = (attach(call, town)?, call.output(id)?);
        id.write(town.add_citizen(&call.sized(citizen)?.check()?)?.0);
        Ok(())
    })
}

/// Reads who a citizen is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_citizen(
    town: *mut TacitTown,
    id: u32,
    citizen: *mut TacitCitizen,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let found = attach(call, town)?.citizen(CitizenId(id))?;
        call.give_sized(citizen, size, TacitCitizen::of(&found))
    })
}

/// Changes who a citizen is. New roles start its tree afresh, without a call of `halt`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_set_citizen(
    town: *mut TacitTown,
    id: u32,
    citizen: *const TacitCitizen,
) -> TacitStatus {
    enter!(|call| {
        Ok(attach(call, town)?.set_citizen(CitizenId(id), &call.sized(citizen)?.check()?)?)
    })
}

/// Removes a citizen, whom nobody mourns. For a death, tell the town a fact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_remove_citizen(town: *mut TacitTown, id: u32) -> TacitStatus {
    enter!(|call| {
        let (mut town, mut names) = attach_named(call, town)?;
        town.remove_citizen(CitizenId(id))?;
        names.forget(NameList::Citizens, id);
        Ok(())
    })
}

/// Makes `mourner` a friend of `citizen`, who may visit them, and whose death bereaves them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_add_mourner(
    town: *mut TacitTown,
    citizen: u32,
    mourner: u32,
) -> TacitStatus {
    enter!(|call| Ok(attach(call, town)?.add_mourner(CitizenId(citizen), CitizenId(mourner))?))
}

/// What has lately happened to a citizen, for showing why it acts as it does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_town_feelings(
    town: *mut TacitTown,
    id: u32,
    out: *mut TacitFeelings,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let (town, id) = (attach(call, town)?, CitizenId(id));
        let (it, death) = (town.feelings(id)?, town.death(id)?);
        let feelings = TacitFeelings {
            size: TacitFeelings::SIZE,
            alive: it.alive.into(),
            aggressor_level: it.aggressor_level.map_or(TACIT_NONE, u32::from),
            alarmed_until: it.alarmed_until.unwrap_or(TACIT_NONE),
            bereaved_at: it.bereaved_at.unwrap_or(TACIT_NONE),
            slept_seconds: it.slept_seconds.unwrap_or(TACIT_NONE),
            opinion: town.opinion(id)?.into(),
            died_at: death.map_or(TACIT_NONE, |death| death.at),
            grave: death.and_then(|death| death.grave).map_or(TACIT_NONE, |place| place.0),
        };
        call.give_sized(out, size, feelings)
    })
}
