//! What a citizen needs, remembers and thinks, and who is close to it.

use serde::Serialize;
use tacit_core::town::{CitizenId, Memory, NameList, Relation};

use super::words::capitalised;
use crate::Names;
use crate::time::GameTime;
use crate::world::{Scene, Story};

#[derive(Clone, Debug, Serialize)]
pub struct Mind {
    pub needs: Vec<NeedLevel>,
    pub opinion: Opinion,
    pub memories: Vec<Remembered>,
    pub relations: Vec<Related>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NeedLevel {
    pub name: String,
    /// From 0 to 100, at which it is most pressing.
    pub level: u8,
}

#[derive(Clone, Debug, Serialize)]
pub struct Opinion {
    /// From -100 to 100.
    pub level: i8,
    pub text: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct Remembered {
    /// The same for all who know of it.
    pub id: String,
    pub text: String,
    /// When it happened, and how they know.
    pub source: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Named {
    pub index: u32,
    pub name: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Related {
    #[serde(flatten)]
    pub who: Named,
    pub kind: &'static str,
    pub alive: bool,
}

impl Named {
    pub fn of(index: u32, names: &Names) -> Self {
        Self { index, name: names.citizen(index as usize).into() }
    }
}

impl Story {
    pub fn id(self) -> String {
        format!("{}-{}", self.news, self.about.map_or(-1, i64::from))
    }
}

impl Mind {
    pub(super) fn of(scene: &Scene<'_>, id: CitizenId) -> Option<Self> {
        let Scene { town, names, .. } = scene;
        let is_dead = town.death(id).ok()?.is_some();
        let needs = town.needs().filter(|_| !is_dead).filter_map(|need| {
            Some(NeedLevel {
                name: names.word(NameList::Needs, need.0).into(),
                level: town.need(id, need).ok()?,
            })
        });
        let level = town.opinion(id).ok()?;
        let text = match level {
            ..=-50 => "They cannot stand you.",
            -49..=-20 => "They think ill of you.",
            -19..=-1 => "They are wary of you.",
            0 => "They have no opinion of you.",
            1..=19 => "They are warming to you.",
            20..=49 => "They like you.",
            50.. => "They think the world of you.",
        };
        let mut ties: Vec<_> = town.relations(id).ok()?.collect();
        // The dead have no ties of their own, but the living keep theirs to them.
        if is_dead {
            let neighbours =
                scene.neighbours_of(id.index()).iter().filter_map(|&it| town.citizen_at(it));
            ties.extend(neighbours.filter_map(|other| {
                Some((other, town.relations(other).ok()?.find(|&(to, _)| to == id)?.1))
            }));
        }
        let relations = ties.into_iter().map(|(other, relation)| Related {
            who: Named::of(other.index() as u32, names),
            kind: match relation {
                Relation::Family => "family",
                Relation::Lover => "lover",
                _ => "friend",
            },
            alive: town.feelings(other).is_ok_and(|feelings| feelings.alive),
        });
        Some(Self {
            needs: needs.collect(),
            opinion: Opinion { level, text },
            memories: town.memories(id).ok()?.map(|memory| remembered(scene, id, memory)).collect(),
            relations: relations.collect(),
        })
    }
}

fn remembered(scene: &Scene<'_>, id: CitizenId, memory: Memory) -> Remembered {
    let story = Story::of(memory);
    let mut tellings = scene.world.rumours.iter().rev();
    let told = tellings.find(|it| it.story == story && it.listener as usize == id.index());
    let how = match told {
        _ if memory.retellings == 0 => "at first hand".into(),
        Some(told) => format!("heard from {}", scene.names.citizen(told.teller as usize)),
        None => "by hearsay".into(),
    };
    let text = capitalised(&story.describe(scene.names));
    Remembered { id: story.id(), text, source: format!("{}, {how}", GameTime(memory.at)) }
}
