//! What the people round a point have heard, and from whom.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Watch;
use crate::why::{Named, capitalised};
use crate::world::{Point, Story, distance};

/// The rumours of those within this many metres are listed.
const HEARD_WITHIN: f32 = 500.0;
const MAX_LISTED: usize = 12;

#[derive(Deserialize)]
pub struct Inquiry {
    at: Point,
    /// The id of the one whose tellings are wanted.
    traced: Option<String>,
}

#[derive(Serialize)]
pub struct RumourView {
    id: String,
    text: String,
    knowers: Vec<u32>,
    tellings: Vec<Telling>,
}

#[derive(Serialize)]
struct Telling {
    time: String,
    from: Named,
    to: Named,
    place: Option<String>,
}

impl Watch {
    /// The one that is traced comes first, and then the best known.
    pub fn rumours(&mut self, inquiry: &Inquiry) -> Vec<RumourView> {
        let scene = self.simulation.scene();
        let mut known: BTreeMap<String, (Story, Vec<u32>)> = BTreeMap::new();
        for index in 0..scene.world.walkers.len() as u32 {
            if distance(scene.position(index), inquiry.at) <= HEARD_WITHIN
                && let Some(intent) = scene.intent(index)
            {
                for story in
                    scene.town.memories(intent.citizen).into_iter().flatten().map(Story::of)
                {
                    known.entry(story.id()).or_insert((story, Vec::new())).1.push(index);
                }
            }
        }
        let is_traced = |id: &String| inquiry.traced.as_ref() == Some(id);
        let mut known = Vec::from_iter(known);
        known.sort_by_key(|(id, (_, knowers))| (!is_traced(id), usize::MAX - knowers.len()));
        let view = |(id, (story, knowers)): (String, (Story, Vec<u32>))| {
            let told = scene.world.rumours.iter().filter(|it| it.story == story && is_traced(&id));
            let tellings = told.map(|it| Telling {
                time: it.at.to_string(),
                from: Named::of(it.teller, scene.names),
                to: Named::of(it.listener, scene.names),
                place: it.place.map(|place| scene.names.place(place as usize).into()),
            });
            RumourView {
                tellings: tellings.collect(),
                text: capitalised(&story.describe(scene.names)),
                id,
                knowers,
            }
        };
        known.into_iter().take(MAX_LISTED).map(view).collect()
    }
}
