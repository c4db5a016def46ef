//! How often attention names the right target in a simulated scene, and what a frame costs, beside
//! the two plain ways: the first thing on the ray, and the centre that is nearest to it.

#[path = "../tests/support/timing.rs"]
mod timing;
#[path = "../src/gaze/attention/tests/world.rs"]
mod world;

use std::hint::black_box;

use tacit_core::gaze::attention::{Attention, Camera, Lens, Role, Settings, Sight, Target};
use tacit_core::gaze::{Point, Screen};
use timing::best_seconds;
use world::{Frame, Score, TRACKERS, World};

const PEOPLE: u64 = 20;

/// The target whose centre is at the least angle from the gaze.
fn nearest_centre(frame: &Frame) -> Option<u32> {
    let [x, y] = frame.reported?.map(|degrees| (degrees * world::slope()) as f32);
    let mut best = (f32::MIN, None);
    for target in &frame.targets[..frame.targets.len() - 2] {
        let [a, b, c] = target.centre();
        let cosine = (a * x - b * y + c) / (a * a + b * b + c * c).sqrt();
        if cosine > best.0 {
            best = (cosine, Some(target.id()));
        }
    }
    best.1
}

fn accuracy(count: usize) {
    println!(
        "\n{count} targets and 2 pillars; {PEOPLE} simulated people for a minute each. Right frames:"
    );
    println!(
        "tracker  way                all  standing  moving  over 10°/s  hidden  changes a look"
    );
    for tracker in TRACKERS {
        let mut scores = [Score::default(); 3];
        for seed in 1_000..1_000 + PEOPLE {
            let world = || World::new(seed, tracker, count);
            let mut attention = Attention::new(Settings::DEFAULT);
            scores[0].add(world(), |_, it| {
                attention.update(it.time_us, &it.sight, &it.targets).unwrap().map(|it| it.id)
            });
            scores[1].add(world(), |world, it| {
                world.drawn_at(it.reported?).filter(|&n| n < count).map(|n| n as u32)
            });
            scores[2].add(world(), |_, it| nearest_centre(it));
        }
        for (way, it) in ["attention", "ray", "nearest centre"].into_iter().zip(scores) {
            let [a, b, c] =
                [0, 1, 2].map(|n| 100.0 * f64::from(it.right[n]) / f64::from(it.frames[n]));
            let (name, all, hidden) = (tracker.name, 100.0 * it.share(), it.hidden);
            let changes = f64::from(it.changes[0]) / f64::from(it.changes[1]);
            println!(
                "{name:8} {way:15} {all:5.1}% {a:8.1}% {b:6.1}% {c:10.1}% {hidden:7} {changes:15.2}"
            );
        }
    }
}

/// `spread` moves all but 100 of the targets to all sides of the camera, as in a game's world.
fn speed(count: usize, spread: bool) {
    let mut world = World::new(1, TRACKERS[1], count - 2);
    let mut frames: Vec<Frame> = (0..300).map(|_| world.next_frame()).collect();
    for frame in frames.iter_mut().filter(|_| spread) {
        for target in frame.targets.iter_mut().skip(100) {
            let ([x, y, z], (sin, cos)) = (target.centre(), (target.id() as f32).sin_cos());
            *target = target.at([x * cos + z * sin, y, z * cos - x * sin]);
        }
    }
    // Each frame is copied first, as a game would have just written it. The copying is taken off.
    let mut fresh = world.next_frame();
    let mut time = |work: &mut dyn FnMut(&Frame) -> Option<u32>| {
        let round = || {
            for frame in &frames {
                fresh.targets.copy_from_slice(&frame.targets);
                (fresh.time_us, fresh.sight, fresh.reported) =
                    (frame.time_us, frame.sight, frame.reported);
                black_box(work(black_box(&fresh)));
            }
        };
        best_seconds(15, round) / frames.len() as f64 * 1e6
    };
    let mut attention = Attention::new(Settings::DEFAULT);
    let copying = time(&mut |_| None);
    let ours = time(&mut |it| {
        attention.update(it.time_us, &it.sight, &it.targets).unwrap().map(|it| it.id)
    });
    let plain = time(&mut nearest_centre);
    let place = if spread { "all round" } else { "all in view" };
    println!("{count:7} {place:12} {:9.1} {:15.1}", ours - copying, plain - copying);
}

fn main() {
    println!("State: {} bytes. A target: {}.", size_of::<Attention>(), size_of::<Target>());
    println!("Microseconds a frame:\ntargets              attention  nearest centre");
    for (count, spread) in [(20, false), (1_000, true), (1_000, false), (10_000, true)] {
        speed(count, spread);
    }
    if std::env::args().any(|word| word == "speed") {
        return;
    }
    accuracy(10);
    accuracy(30);
}
