//! The player's gaze: the pointer or a tracker, read by the core's attention.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tacit_core::gaze::attention::{self, Attention, Camera, Lens, Role, Settings, Sight};
use tacit_core::gaze::{self, Regard, Screen};
use tacit_core::town::Target;
use tacit_host::recording::Geometry;
use tacit_host::source::{Event, Source};

use super::Watch;
use crate::world::{Point, Scene, distance};

/// The most samples that one look takes: a few seconds of a fast tracker.
const MAX_SAMPLES: usize = 4000;
const MAX_TARGETS: usize = 64;
/// Set in the id of a target that is a place.
const PLACE: u32 = 1 << 31;
/// The map is seen from this many metres above it.
const ALTITUDE: f32 = 100.0;

/// What the page shows, and where its pointer has been since it last said.
#[derive(Deserialize)]
pub struct Picture {
    /// The map's west, south, east and north edges, in metres.
    area: [f32; 4],
    /// Its left, top, right and bottom edges, in fractions of the screen.
    on_screen: [f64; 4],
    /// Half the height at which people are drawn, in metres.
    size: f32,
    roofs_off: bool,
    /// Milliseconds on the page's clock, and fractions of the map unless the pointer is off it.
    pointer: Vec<(u32, Option<[f64; 2]>)>,
}

#[derive(Clone, Default, Serialize)]
pub struct GazeView {
    at: Option<Point>,
    attended: Option<Attended>,
    /// The tracker's name while it gives the gaze, and otherwise why it does not.
    tracker: Option<String>,
    trouble: Option<String>,
}

#[derive(Clone, Serialize)]
struct Attended {
    citizen: Option<u32>,
    regard: &'static str,
    text: String,
}

pub struct Eyes {
    source: Option<Source>,
    screen: Screen,
    attention: Attention,
    shown: GazeView,
}

impl Default for Eyes {
    fn default() -> Self {
        Self::new(None)
    }
}

/// Microseconds, and fractions of the map.
type Sample = (i64, Option<[f64; 2]>);

impl Eyes {
    /// The pointer stands in while a tracker gives nothing.
    pub fn new(source: Option<Source>) -> Self {
        Self {
            source,
            screen: Screen::DESK,
            attention: Attention::new(Settings::POINTER),
            shown: GazeView::default(),
        }
    }

    pub(super) fn view(&self) -> GazeView {
        self.shown.clone()
    }

    fn settings(&self) -> Settings {
        if self.shown.tracker.is_some() { Settings::DEFAULT } else { Settings::POINTER }
    }

    fn samples(&mut self, picture: &Picture) -> Vec<Sample> {
        let ([left, top, right, bottom], mut samples) = (picture.on_screen, Vec::new());
        let had_tracker = self.shown.tracker.is_some();
        while samples.len() < MAX_SAMPLES
            && let Some(event) = self.source.as_mut().and_then(|it| it.receive(Duration::ZERO))
        {
            let trouble = match &event {
                Event::Sample(sample) => {
                    let at = sample.point.map(gaze::Point::to_fractions);
                    samples.push((
                        sample.time_us,
                        at.map(|(x, y)| [(x - left) / (right - left), (y - top) / (bottom - top)]),
                    ));
                    continue;
                }
                Event::Connected(device) => {
                    let geometry =
                        Geometry::new(device.screen_px, device.screen_mm, device.distance_mm);
                    self.screen = geometry.screen().unwrap_or_default();
                    (self.shown.tracker, self.shown.trouble) = (Some(device.to_string()), None);
                    continue;
                }
                Event::Waiting(problem) | Event::Failed(problem) => problem.to_string(),
                Event::Ended => "the file has ended.".into(),
                _ => continue,
            };
            (self.shown.tracker, self.shown.trouble) =
                (None, Some(format!("No gaze from the tracker: {trouble}")));
            self.source.take_if(|_| !matches!(event, Event::Waiting(_)));
        }
        if self.shown.tracker.is_some() != had_tracker {
            self.attention = Attention::new(self.settings());
        }
        if self.shown.tracker.is_none() {
            samples = picture
                .pointer
                .iter()
                .take(MAX_SAMPLES)
                .map(|&(ms, at)| (i64::from(ms) * 1000, at))
                .collect();
        }
        let is_on_the_map = |at: &[f64; 2]| at.iter().all(|part| (0.0..=1.0).contains(part));
        samples.into_iter().map(|(time_us, at)| (time_us, at.filter(is_on_the_map))).collect()
    }

    /// The part of the screen that the map takes up.
    fn window(&self, [left, top, right, bottom]: [f64; 4]) -> Screen {
        let part = |[width, height]: [u32; 2]| {
            [f64::from(width) * (right - left), f64::from(height) * (bottom - top)]
                .map(|it| it as u32)
        };
        let screen = self.screen;
        Screen::new(part(screen.size_px()), part(screen.size_mm()), screen.distance_mm())
            .unwrap_or(screen)
    }
}

impl Picture {
    fn point(&self, [x, y]: [f64; 2]) -> Point {
        let [west, south, east, north] = self.area;
        [west + (east - west) * x as f32, north + (south - north) * y as f32]
    }

    fn camera(&self) -> Camera {
        let ([west, south, east, north], [x, y]) = (self.area, self.point([0.5; 2]));
        let axes = [[0.0, 0.0, -1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        Camera::new(
            [x, y, ALTITUDE],
            axes,
            Lens::Orthographic { height: north - south },
            (east - west) / (north - south),
        )
    }

    /// Those who are drawn near the `gaze`, which may miss by so many metres. The place under it is
    /// a target only if there are none, or it would take every look that just missed someone.
    fn targets(&self, scene: &Scene<'_>, gaze: Point, miss: f32) -> Vec<attention::Target> {
        let opened = scene.roof_over(gaze);
        let everyone =
            (0..scene.world.walkers.len() as u32).map(|index| (index, scene.position(index)));
        let drawn_at = |[x, y]: Point| [x, y + self.size];
        let mut near: Vec<_> =
            everyone.filter(|&(_, at)| distance(drawn_at(at), gaze) < self.size + miss).collect();
        near.retain(|&(index, at)| {
            scene.intent(index).is_some()
                && (self.roofs_off || [None, opened].contains(&scene.roof_over(at)))
        });
        near.sort_by(|one, other| {
            distance(drawn_at(one.1), gaze).total_cmp(&distance(drawn_at(other.1), gaze))
        });
        let people = near.iter().take(MAX_TARGETS).map(|&(index, at)| {
            let [x, y] = drawn_at(at);
            attention::Target::sphere(index, [x, y, 1.0], 0.7 * self.size).with_role(Role::Clear)
        });
        let land = &scene.world.land;
        let place = land.place_at(gaze).filter(|_| near.is_empty()).and_then(|place| {
            let site = land.site(place as usize)?;
            Some(attention::Target::cuboid(
                PLACE | place,
                [site.at[0], site.at[1], 0.0],
                [site.half[0], site.half[1], 0.1],
            ))
        });
        people.chain(place).collect()
    }
}

impl Watch {
    /// Reads the latest gaze against what the page shows, and tells the town what it rests on.
    pub fn attend(&mut self, picture: &Picture) -> Result<(), attention::Error> {
        let (eyes, mut scene) = (&mut self.eyes, self.simulation.scene());
        let (samples, camera, window) =
            (eyes.samples(picture), picture.camera(), eyes.window(picture.on_screen));
        let Some(&(_, last)) = samples.last() else { return Ok(()) };
        eyes.shown.at = last.map(|at| picture.point(at));
        let metres_a_degree = (picture.area[3] - picture.area[1]) / window.size_deg().1 as f32;
        let miss = eyes.settings().tolerance_mdeg as f32 / 1000.0 * metres_a_degree;
        let seen = samples.iter().rev().find_map(|&(_, at)| at).map(|at| picture.point(at));
        let targets = seen.map_or_else(Vec::new, |gaze| picture.targets(&scene, gaze, miss));
        for (time_us, at) in samples {
            let sight = Sight::through(
                &camera,
                window,
                at.and_then(|[x, y]| gaze::Point::from_fractions(x, y)),
            )?;
            eyes.attention.update(time_us, &sight, &targets)?;
        }
        let focus = eyes.attention.focus();
        let target = focus.and_then(|focus| match focus.id & PLACE {
            0 => scene.town.citizen_at(focus.id).map(Target::Citizen),
            _ => self.places.id(focus.id & !PLACE).map(Target::Place),
        });
        let regard = focus.map_or(Regard::Glance, |focus| focus.regard);
        scene.look(self.visitor.at, target, regard);
        eyes.shown.attended = target.and_then(|target| {
            let away = distance(scene.point_of(target)?, self.visitor.at);
            Some(Attended {
                citizen: focus.map(|focus| focus.id).filter(|id| id & PLACE == 0),
                regard: regard.name(),
                text: format!(
                    "You {} at {}, {away:.0} m away.",
                    regard.name(),
                    scene.names.target(target)
                ),
            })
        });
        Ok(())
    }
}
