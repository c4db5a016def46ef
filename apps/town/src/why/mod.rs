//! Why a citizen is doing what it does.

mod mind;
mod reasons;
mod steps;
mod words;

use serde::Serialize;
use tacit_core::town::{CitizenId, NameList, Order, PlaceId, Task, Town, Trait};
use tacit_core::tree::Op;

use self::mind::Mind;
pub(crate) use self::mind::Named;
use self::steps::Step;
pub(crate) use self::words::{answer, capitalised};
use super::time::{DAY, GameTime};
use super::world::{Entry, Scene};
use super::{Names, Simulation};
use tacit_tree::rows;

/// What a citizen is doing, the reasons and facts behind it, and its day so far.
#[derive(Clone, Debug, Serialize)]
pub struct Why {
    pub citizen: String,
    pub index: usize,
    #[serde(serialize_with = "GameTime::as_text")]
    pub at: GameTime,
    /// In the words of the tree, and as a sentence.
    pub doing: String,
    pub sentence: String,
    pub reasons: Vec<String>,
    /// The named nodes on the way from the root to the running action.
    pub path: Vec<String>,
    /// The nodes that led there, parents first.
    pub steps: Vec<Step>,
    pub alive: bool,
    pub roles: Vec<String>,
    #[serde(flatten)]
    pub mind: Mind,
    pub facts: Vec<Pair>,
    pub day: Vec<Pair>,
    /// Yesterday and today, in sentences.
    pub diary: Vec<DiaryLine>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct DiaryLine {
    pub day: u32,
    pub clock: String,
    pub text: String,
}

impl Simulation {
    /// Asking changes nothing.
    pub fn why(&mut self, index: usize) -> Option<Why> {
        self.explain(index, true)
    }

    /// Unless it is `thorough`, which takes a copy of the town, the steps leave out why the earlier
    /// branches failed.
    pub(crate) fn explain(&mut self, index: usize, thorough: bool) -> Option<Why> {
        let copy = thorough.then(|| self.loaded.memory.clone());
        let mut scene = self.scene();
        let id = scene.town.citizen_at(index.try_into().ok()?)?;
        let (fate, mut running) = (scene.fate(id), Vec::new());
        let alive = fate.is_none();
        if alive {
            scene.town.running(id, |node| running.push(node)).ok()?;
        }
        let (Scene { town, names, .. }, rows) = (&scene, rows(&scene.town.tree()));
        // The core goes from a point straight to what is in a role's branch.
        let branch_over = |node: u16| {
            rows.get(usize::from(node))?.parent.filter(|&it| rows[usize::from(it)].op == Op::Branch)
        };
        let running = Vec::from_iter(
            running.into_iter().flat_map(|it| branch_over(it).into_iter().chain([it])),
        );
        let steps = copy.and_then(|copy| steps::replayed(copy, id, &rows, &running));
        let (name, now) = (names.citizen(index), Entry::of(&town.intent(id).ok()?, town.time()));
        let mut reasons = if alive { reasons::reasons(&rows, &running) } else { Vec::new() };
        reasons.extend(town.response(id).ok()?.map(|it| answer(town, names, id, &it)));
        let life = scene.world.record.lives.get(index)?;
        let day = life
            .diary
            .iter()
            .map(|entry| Pair { name: entry.at.clock(), value: entry.plain(names) });
        let diary = life.yesterday.iter().chain(&life.diary).map(|entry| DiaryLine {
            day: entry.at.0 / DAY + 1,
            clock: entry.at.clock(),
            text: capitalised(&entry.phrase(names)),
        });
        let mut diary: Vec<_> = diary.collect();
        // The record begins each day with what was going on at midnight.
        diary.dedup_by(|later, earlier| later.text == earlier.text);
        let is_attacked = town.feelings(id).ok()?.aggressor_level.is_some();
        let fights = is_attacked && now.order == Order::CarryOn as u8;
        let doing = if fights { "fighting".into() } else { now.phrase(names) };
        Some(Why {
            citizen: name.into(),
            index,
            at: now.at,
            doing: if alive { now.plain(names) } else { "dead".into() },
            sentence: format!("{name} {}.", fate.unwrap_or_else(|| format!("is {doing}"))),
            reasons,
            alive,
            path: steps::path(&rows, &running),
            steps: steps.unwrap_or_else(|| steps::inferred(&rows, &running)),
            roles: roles(town, id),
            mind: Mind::of(&scene, id)?,
            facts: facts(town, id, names)?,
            day: day.collect(),
            diary,
        })
    }
}

impl Scene<'_> {
    /// What has become of a citizen who is dead.
    fn fate(&self, id: CitizenId) -> Option<String> {
        let death = self.town.death(id).ok()??;
        let grave = death
            .grave
            .map(|place| format!(", and is buried at {}", self.names.place(place.index())));
        Some(format!("died on {}{}", GameTime(death.at), grave.unwrap_or_default()))
    }
}

pub(crate) fn roles(town: &Town<'_>, id: CitizenId) -> Vec<String> {
    let Ok(citizen) = town.citizen(id) else { return Vec::new() };
    citizen
        .roles()
        .iter()
        .filter_map(|&role| town.tree().layer_name(role).map(String::from))
        .collect()
}

fn facts(town: &Town<'_>, id: CitizenId, names: &Names) -> Option<Vec<Pair>> {
    let (citizen, feelings) = (town.citizen(id).ok()?, town.feelings(id).ok()?);
    let place = |place: Option<PlaceId>| {
        place.map_or("none", |place| names.place(place.index())).to_owned()
    };
    let list = |items: Vec<String>| (!items.is_empty()).then(|| items.join(", "));
    let traits = (0..=*Trait::OWN.end()).map(Trait).filter(|word| citizen.traits & word.bit() != 0);
    let traits = traits.map(|word| names.word(NameList::Traits, word.0).to_owned());
    let tallies = (0..=*Task::OWN.end()).map(Task).filter_map(|task| {
        let count = town.tally(id, task).ok().filter(|&count| count > 0)?;
        Some(format!("{} × {count}", names.word(NameList::Tasks, task.0)))
    });
    let body = citizen.body;
    let gear = [(body.armoured, ", armoured"), (body.warded, ", warded")]
        .map(|(on, text)| if on { text } else { "" });
    let impressive = if feelings.impressed { ", impressive" } else { "" };
    let facts = [
        ("weather", Some(town.weather().name().into())),
        ("roles", list(roles(town, id))),
        ("traits", list(traits.collect())),
        ("home", Some(place(citizen.home))),
        ("bed", Some(place(citizen.bed.and_then(|bed| Some(town.marker(bed).ok()?.place))))),
        ("work", Some(place(citizen.work))),
        ("partner", citizen.partner.map(|partner| names.citizen(partner.index()).into())),
        (
            "body",
            Some(format!(
                "level {}, health {}%, mana {}%, resistance {}%{}",
                body.level,
                body.health,
                body.mana,
                body.resistance,
                gear.concat()
            )),
        ),
        (
            "slept",
            feelings
                .slept_seconds
                .map(|seconds| format!("{:.1} h since 18:00", f64::from(seconds) / 3600.0)),
        ),
        ("done today", list(tallies.collect())),
        ("threat", feelings.aggressor_level.map(|level| format!("level {level}{impressive}"))),
        ("alarmed until", feelings.alarmed_until.map(|until| GameTime(until).clock())),
        ("bereaved on", feelings.bereaved_at.map(|at| GameTime(at).to_string())),
    ];
    Some(
        facts
            .into_iter()
            .filter_map(|(name, value)| Some(Pair { name: name.into(), value: value? }))
            .collect(),
    )
}
