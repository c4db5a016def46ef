//! A simulated player who watches a busy scene through a tracker with a real one's error. It shares
//! no geometry with the code under test.

use std::vec::Vec;

use super::{Camera, Lens, Point, Role, Screen, Sight, Target};

pub const FRAME_US: i64 = 16_667;
const FRAME: f64 = 1.0 / 60.0;
const FOV_DEG: f64 = 60.0;

/// A tracker's error in degrees, within the ranges measured on real ones (see docs/attention.md).
#[derive(Clone, Copy)]
pub struct Tracker {
    pub name: &'static str,
    /// Common to the whole screen.
    pub shift: f64,
    /// The part that varies from place to place.
    pub warp: f64,
    /// From sample to sample.
    pub scatter: f64,
}

pub const TRACKERS: [Tracker; 4] = [
    Tracker { name: "good", shift: 0.4, warp: 0.3, scatter: 0.1 },
    Tracker { name: "usual", shift: 0.7, warp: 0.5, scatter: 0.1 },
    Tracker { name: "noisy", shift: 0.9, warp: 0.6, scatter: 0.6 },
    Tracker { name: "3° off", shift: 2.5, warp: 0.5, scatter: 0.1 },
];

type Place = [f64; 2];

/// A sphere or a cube that swings along a line across the view. Sizes are degrees at the eye.
struct Body {
    middle: Place,
    swing: Place,
    rate: f64,
    phase: f64,
    depth: f64,
    half: Place,
    is_box: bool,
    is_scenery: bool,
}

pub struct Frame {
    pub time_us: i64,
    pub sight: Sight,
    /// What the tracker said, in degrees from the middle.
    #[cfg_attr(test, allow(dead_code, reason = "only the benchmark's baselines read it"))]
    pub reported: Option<Place>,
    pub targets: Vec<Target>,
    /// What the eyes are on, and its degrees a second. It is nothing during a saccade.
    pub truth: Option<(u32, f64)>,
}

pub struct World {
    random: u64,
    tracker: Tracker,
    turn: [f64; 3],
    bodies: Vec<Body>,
    frame: i64,
    eyes: Place,
    watched: usize,
    /// Where on the watched body the eyes aim.
    aim: Place,
    saccade_left: i64,
    look_left: i64,
    blink_left: i64,
}

/// The slope of the camera's ray for each degree at the player's eye.
pub fn slope() -> f64 {
    2.0 * (FOV_DEG / 2.0).to_radians().tan() / Screen::DESK.size_deg().1
}

impl World {
    /// Two pillars and `count` targets, 1.4° to 4° wide. A third stand, and the rest reach 2 to 20°/s.
    pub fn new(seed: u64, tracker: Tracker, count: usize) -> Self {
        let mut it = Self {
            random: seed,
            tracker,
            turn: [0.0; 3],
            bodies: Vec::new(),
            frame: 0,
            eyes: [0.0; 2],
            watched: 0,
            aim: [0.0; 2],
            saccade_left: 0,
            look_left: 0,
            blink_left: 0,
        };
        it.turn = [(); 3].map(|()| it.between(0.0, 6.3));
        for n in 0..count + 2 {
            let is_scenery = n >= count;
            let swing = [it.between(6.0, 14.0), it.between(-5.0, 5.0)];
            let speed = if is_scenery || n % 3 == 0 { 0.0 } else { it.between(2.0, 20.0) };
            let radius = it.between(0.7, 2.0);
            let body = Body {
                middle: [it.between(-8.0, 8.0), it.between(-6.0, 6.0)],
                swing,
                rate: speed / swing[0].hypot(swing[1]),
                phase: it.between(0.0, 6.3),
                depth: if is_scenery { 12.0 } else { it.between(5.0, 40.0) },
                half: if is_scenery { [1.0, 20.0] } else { [radius; 2] },
                is_box: is_scenery || n % 2 == 0,
                is_scenery,
            };
            it.bodies.push(body);
        }
        it
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * (mixed >> 11) as f64 / (1u64 << 53) as f64
    }

    fn normal(&mut self, deviation: f64) -> f64 {
        (0..12).map(|_| self.between(-0.5, 0.5)).sum::<f64>() * deviation
    }

    pub fn place(&self, body: usize, frames_on: i64) -> Place {
        let Body { middle, swing, rate, phase, .. } = self.bodies[body];
        let along = (phase + rate * (self.frame + frames_on) as f64 * FRAME).sin();
        [0, 1].map(|n| middle[n] + swing[n] * along)
    }

    /// Its centre and its half size in the world.
    fn solid(&self, body: usize) -> ([f64; 3], [f64; 3]) {
        let (Body { depth, half, .. }, [x, y]) = (&self.bodies[body], self.place(body, 0));
        let unit = slope() * depth;
        ([x * unit, -y * unit, *depth], [half[0] * unit, half[1] * unit, half[0] * unit])
    }

    /// The depth at which the ray through `place` enters a body.
    fn depth_of(&self, body: usize, place: Place) -> Option<f64> {
        let ((centre, half), way) =
            (self.solid(body), [place[0] * slope(), -place[1] * slope(), 1.0]);
        if self.bodies[body].is_box {
            let faces = |n: usize| [-1.0, 1.0].map(|side| (centre[n] + side * half[n]) / way[n]);
            let entry = (0..3).map(|n| faces(n)[0].min(faces(n)[1])).fold(0.0, f64::max);
            return (0..3).all(|n| entry <= faces(n)[0].max(faces(n)[1])).then_some(entry);
        }
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let (a, b, c) = (dot(way, way), dot(way, centre), dot(centre, centre) - half[0] * half[0]);
        (b * b >= a * c).then(|| (b - (b * b - a * c).sqrt()) / a)
    }

    /// The body that is drawn at `place`.
    pub fn drawn_at(&self, place: Place) -> Option<usize> {
        let hits = (0..self.bodies.len()).filter_map(|n| Some((self.depth_of(n, place)?, n)));
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, body)| body)
    }

    /// Whether no part of a body is drawn, going by ever finer grids of rays.
    fn is_hidden(&self, body: usize, grids: &[i32]) -> bool {
        let (middle, reach) = (self.place(body, 0), 2.2 * self.bodies[body].half[0]);
        let shows = |steps: i32| {
            let along = move |n: usize| {
                (-steps..=steps).map(move |k| middle[n] + reach * f64::from(k) / f64::from(steps))
            };
            let mut places = along(0).flat_map(|x| along(1).map(move |y| [x, y]));
            places.any(|at| self.depth_of(body, at).is_some() && self.drawn_at(at) == Some(body))
        };
        self.drawn_at(middle) != Some(body) && !grids.iter().copied().any(shows)
    }

    fn aimed_at(&self, frames_on: i64) -> Place {
        let place = self.place(self.watched, frames_on);
        [0, 1].map(|n| place[n] + self.aim[n])
    }

    /// Picks a part of a target that shows, for a time that is log-normal about 800 ms.
    fn look_elsewhere(&mut self) {
        let before = self.watched;
        for _ in 0..100 {
            self.watched = self.between(0.0, self.bodies.len() as f64 - 2.0) as usize;
            let spread = 0.25 * self.bodies[self.watched].half[0];
            self.aim = [self.normal(spread), self.normal(spread)];
            if self.watched != before && self.drawn_at(self.aimed_at(0)) == Some(self.watched) {
                break;
            }
        }
        self.look_left = (0.8 * self.normal(0.8).exp() / FRAME) as i64 + 6;
        self.saccade_left = 3;
    }

    /// Pursuit has a gain of 0.9, and a saccade catches up when the eyes are a degree behind.
    fn move_eyes(&mut self) {
        self.look_left -= 1;
        let is_lost = self.drawn_at(self.aimed_at(0)) != Some(self.watched);
        if self.saccade_left == 0 && self.blink_left == 0 && (self.look_left <= 0 || is_lost) {
            self.look_elsewhere();
        }
        let (now, before) = (self.aimed_at(0), self.aimed_at(-1));
        if self.saccade_left > 0 {
            let share = [1.0, 0.75, 0.25][self.saccade_left as usize - 1];
            self.eyes = [0, 1].map(|n| self.eyes[n] + share * (now[n] - self.eyes[n]));
            self.saccade_left -= 1;
            return;
        }
        self.eyes = [0, 1].map(|n| self.eyes[n] + 0.9 * (now[n] - before[n]));
        if (now[0] - self.eyes[0]).hypot(now[1] - self.eyes[1]) > 1.0 {
            self.eyes = now;
        }
    }

    fn report(&mut self) -> Option<Place> {
        self.blink_left = (self.blink_left - 1).max(0);
        if self.saccade_left == 0 && self.between(0.0, 4.0) < FRAME {
            self.blink_left = 9;
        }
        let (Tracker { shift, warp, scatter, .. }, [x, y]) = (self.tracker, self.eyes);
        let [turn, a, b] = self.turn;
        let noise = [(); 2].map(|()| self.normal(scatter / 2f64.sqrt()));
        (self.blink_left == 0).then(|| {
            [
                x + shift * turn.cos() + warp * (a + x / 8.0 + y / 11.0).sin() + noise[0],
                y + shift * turn.sin() + warp * (b + x / 13.0 - y / 6.0).sin() + noise[1],
            ]
        })
    }

    pub fn next_frame(&mut self) -> Frame {
        self.frame += 1;
        self.move_eyes();
        let reported = self.report();
        let target = |(n, body): (usize, &Body)| {
            let (centre, half) = self.solid(n);
            let [centre, half] = [centre, half].map(|it| it.map(|part| part as f32));
            let target = match body.is_box {
                true => Target::cuboid(n as u32, centre, half),
                false => Target::sphere(n as u32, centre, half[0]),
            };
            target.with_role(if body.is_scenery { Role::Scenery } else { Role::Solid })
        };
        let (width, height) = Screen::DESK.size_deg();
        let point = |[x, y]: Place| Point::from_fractions(x / width + 0.5, y / height + 0.5);
        let axes = [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        let lens = Lens::Perspective { vertical_fov_deg: FOV_DEG as f32 };
        let camera = Camera::new([0.0; 3], axes, lens, (width / height) as f32);
        let (now, before) = (self.aimed_at(0), self.aimed_at(-1));
        let speed = (now[0] - before[0]).hypot(now[1] - before[1]) / FRAME;
        let is_on = self.saccade_left == 0 && self.drawn_at(now) == Some(self.watched);
        Frame {
            time_us: self.frame * FRAME_US,
            sight: Sight::through(&camera, Screen::DESK, reported.and_then(point)).unwrap(),
            reported,
            targets: self.bodies.iter().enumerate().map(target).collect(),
            truth: is_on.then_some((self.watched as u32, speed)),
        }
    }
}

/// How a way of naming the target did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// The frames in which the eyes were on a target that stood, moved, or moved at over 10°/s.
    pub frames: [u32; 3],
    pub right: [u32; 3],
    /// The frames in which the answer was wholly hidden.
    pub hidden: u32,
    /// How often the answer became another target, and how often the truth did.
    pub changes: [u32; 2],
}

impl Score {
    pub fn share(&self) -> f64 {
        f64::from(self.right.iter().sum::<u32>()) / f64::from(self.frames.iter().sum::<u32>())
    }

    /// Adds a minute of `world`.
    pub fn add(&mut self, mut world: World, mut name: impl FnMut(&World, &Frame) -> Option<u32>) {
        let mut last = [None; 2];
        for _ in 0..3600 {
            // Slivers are sought only until it is clear that hidden targets are named.
            let grids: &[i32] = if self.hidden < 10 { &[3, 20, 100, 500] } else { &[3, 6] };
            let frame = world.next_frame();
            let answer = name(&world, &frame);
            self.hidden += u32::from(answer.is_some_and(|id| world.is_hidden(id as usize, grids)));
            if let Some((truth, speed)) = frame.truth {
                let class = usize::from(speed > 0.0) + usize::from(speed > 10.0);
                self.frames[class] += 1;
                self.right[class] += u32::from(answer == Some(truth));
            }
            for (n, now) in [answer, frame.truth.map(|it| it.0)].into_iter().enumerate() {
                self.changes[n] += u32::from(now.is_some() && now != last[n]);
                last[n] = now.or(last[n]);
            }
        }
    }
}
