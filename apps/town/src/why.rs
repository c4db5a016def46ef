//! Why a citizen is doing what it does.

use serde::Serialize;
use tacit_core::town::{Activity, CitizenId, Game, NameList, Order, PlaceId, Task, Town, Trait};
use tacit_core::tree::{Op, Status};

use super::time::GameTime;
use super::world::Entry;
use super::{Names, Simulation};
use tacit_tree::rows;

/// A citizen's decision, the facts behind it, and its day so far.
#[derive(Clone, Debug, Serialize)]
pub struct Why {
    pub citizen: String,
    pub index: usize,
    #[serde(serialize_with = "GameTime::as_text")]
    pub at: GameTime,
    pub doing: String,
    /// The named nodes on the way from the root to the running action.
    pub path: Vec<String>,
    /// Every node that the decision looked at, parents first.
    pub steps: Vec<Step>,
    pub facts: Vec<Pair>,
    pub day: Vec<Pair>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub depth: usize,
    pub label: String,
    /// `success`, `failure` or `running`.
    pub status: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    pub name: String,
    pub value: String,
}

/// The nodes of the last tick, children first.
#[derive(Default)]
struct Tracer(Vec<(u16, Status)>);

impl Game for Tracer {
    fn visited(&mut self, _: CitizenId, node: u16, status: Status) {
        if self.0.last().is_some_and(|&(last, _)| last == 0) {
            self.0.clear();
        }
        self.0.push((node, status));
    }
}

impl Simulation {
    /// Has a copy of the town reconsider this citizen, so that asking changes nothing.
    pub fn why(&mut self, index: usize) -> Option<Why> {
        let (mut copy, names) = (self.loaded.memory.clone(), &self.loaded.names);
        let mut town = copy.town();
        let id = town.citizen_at(index.try_into().ok()?)?;
        let mut tracer = Tracer::default();
        town.reconsider(id, &mut tracer).ok()?;
        let (steps, path) = explain(&town, &tracer.0);
        let alive = town.feelings(id).ok()?.alive;
        let now = Entry::of(&town.intent(id).ok()?, town.time());
        let diary = &self.world.record.lives.get(index)?.diary;
        let day = diary
            .iter()
            .map(|entry| Pair { name: entry.at.clock(), value: describe(entry, names) });
        Some(Why {
            citizen: names.citizen(index).into(),
            index,
            at: now.at,
            doing: if alive { describe(&now, names) } else { "dead".into() },
            path,
            steps,
            facts: facts(&town, id, names)?,
            day: day.collect(),
        })
    }
}

fn explain(town: &Town<'_>, visits: &[(u16, Status)]) -> (Vec<Step>, Vec<String>) {
    let rows = rows(&town.tree());
    // Read backwards, parents come first. A branch belongs to the point that was last seen.
    let mut places: Vec<(Vec<usize>, u16, Status)> = Vec::new();
    let mut ancestors: Vec<(usize, u16)> = Vec::new();
    for (order, &(node, status)) in visits.iter().enumerate().rev() {
        let Some(row) = rows.get(usize::from(node)) else { continue };
        let is_parent = |other: u16| match row.op {
            Op::Branch => rows[usize::from(other)].op == Op::Point,
            _ => row.parent == Some(other),
        };
        while ancestors.pop_if(|(_, other)| !is_parent(*other)).is_some() {}
        ancestors.push((order, node));
        places.push((ancestors.iter().map(|&(order, _)| order).collect(), node, status));
    }
    places.sort_by(|one, other| one.0.cmp(&other.0));
    let (mut steps, mut path) = (Vec::new(), Vec::new());
    for (place, node, status) in places {
        let row = &rows[usize::from(node)];
        let role =
            row.parent.filter(|_| row.op == Op::Branch).map(|layer| rows[usize::from(layer)].name);
        let label = role.map_or_else(|| row.label(), |role| format!("Branch of the role {role:?}"));
        if status == Status::Running {
            let name =
                role.or(Some(row.name).filter(|name| !name.is_empty() && row.op != Op::Action));
            path.extend(
                name.map(String::from).or_else(|| (row.op == Op::Action).then(|| label.clone())),
            );
        }
        let status = match status {
            Status::Success => "success",
            Status::Failure => "failure",
            _ => "running",
        };
        steps.push(Step { depth: place.len() - 1, label, status });
    }
    (steps, path)
}

fn describe(entry: &Entry, names: &Names) -> String {
    let activity = names.activity(Activity(entry.activity));
    let place = |joint: &str| {
        entry
            .place
            .map_or_else(String::new, |place| format!(" {joint} {}", names.place(place as usize)))
    };
    let doing = match entry.order {
        order if order == Order::GoTo as u8 => format!("{activity}{}", place("to")),
        order if order == Order::Flee as u8 => format!("flee{}", place("to")),
        order if order == Order::Do as u8 => format!("{activity}{}", place("at")),
        order if order == Order::BreakAway as u8 => "break away".into(),
        _ => "left to the game's own AI".into(),
    };
    match entry.talking_with {
        Some(other) => format!("{doing}, talking with {}", names.citizen(other as usize)),
        None => doing,
    }
}

fn facts(town: &Town<'_>, id: CitizenId, names: &Names) -> Option<Vec<Pair>> {
    let (citizen, feelings) = (town.citizen(id).ok()?, town.feelings(id).ok()?);
    let place = |place: Option<PlaceId>| {
        place.map_or("none", |place| names.place(place.index())).to_owned()
    };
    let list = |items: Vec<String>| (!items.is_empty()).then(|| items.join(", "));
    let roles =
        citizen.roles().iter().filter_map(|&role| town.tree().layer_name(role).map(String::from));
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
        ("roles", list(roles.collect())),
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
