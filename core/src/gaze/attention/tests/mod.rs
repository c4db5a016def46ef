//! Tests of attention: made scenes, a simulated player, and any numbers at all.

mod scenes;
mod world;

use std::vec::Vec;

use proptest::prelude::*;

use super::vector::{Ray, Vector};
use super::*;
use crate::gaze::{Point, Regard, Screen};
use crate::test_support::seeded;
use world::{Score, TRACKERS, World};

#[test]
fn a_simulated_player_is_followed_without_flicker_and_never_to_a_hidden_target() {
    let mut all = Score::default();
    for (seed, tracker) in (1..).zip([0, 1, 1, 2, 2, 3].map(|n| TRACKERS[n])) {
        let mut attention = Attention::new(Settings::DEFAULT);
        all.add(World::new(seed, tracker, 10), |_, frame| {
            attention.update(frame.time_us, &frame.sight, &frame.targets).unwrap().map(|it| it.id)
        });
        let [x, y] = attention.offset_mdeg().map(|mdeg| f64::from(mdeg) / 1000.0);
        assert!((x.hypot(y) - tracker.shift).abs() < 0.7, "{}: {x} {y}", tracker.name);
    }
    assert!(all.share() >= 0.95 && all.hidden == 0, "{all:?}");
    assert!(all.changes[0] * 10 <= all.changes[1] * 11, "{all:?}");
}

fn vectors(reach: f32) -> impl Strategy<Value = [f32; 3]> {
    prop::array::uniform3(-reach..reach)
}

fn any_number() -> impl Strategy<Value = f32> {
    let odd = [0.0, -0.0, 1.0, 1e-40, 1e-20, 1e9, -1e9, f32::MAX, f32::NAN];
    prop_oneof![12 => 0.0..5f32, 3 => prop::sample::select(odd[..7].to_vec()), 1 => prop::sample::select(odd.to_vec())]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_ray_meets_a_turned_box_where_walking_along_it_does(
        (centre, half, way) in (vectors(3.0), vectors(2.0), vectors(1.0)),
        rotation in prop::array::uniform4(-1f32..1.0),
    ) {
        let target = Target::cuboid(0, centre, half.map(f32::abs)).turned(rotation);
        let ray = Ray { origin: Vector::ZERO, direction: Vector(way).unit().unwrap() };
        prop_assume!(!target.holds(ray.origin));
        let steps = || (0..1000).map(|step| step as f32 / 100.0);
        if let Some(inside) = steps().find(|&step| target.holds(ray.at(step))) {
            prop_assert!(target.entry(&ray).is_some_and(|entry| (inside - entry).abs() < 0.011));
        }
        let gap = |point: Vector| (point - ray.at(point.dot(ray.direction).max(0.0))).length();
        let nearest = target.nearest(&ray);
        prop_assert!(target.holds(nearest));
        for other in [[9.0, 0.0, 0.0], [0.0, -9.0, 0.0], [0.0, 5.0, 5.0], [-5.0, 0.0, -5.0]] {
            let other = target.nearest(&Ray { origin: Vector(other), ..ray });
            prop_assert!(gap(nearest) <= gap(other) + 1e-3);
        }
    }

    #[test]
    fn any_numbers_give_an_error_or_a_finite_answer(
        frames in prop::collection::vec((any::<i16>(), prop::array::uniform19(any_number())), 1..12),
        tolerance_mdeg in prop_oneof![Just(0), Just(2_000), Just(u32::MAX)],
    ) {
        let mut attention = Attention::new(Settings { tolerance_mdeg, ..Settings::DEFAULT });
        for (time, n) in frames {
            let three = |at: usize| [n[at], n[at + 1], n[at + 2]];
            let Ok(sight) = Sight::ray(three(0), three(3), three(6)) else { continue };
            let sight = if time % 5 == 0 { sight.lost() } else { sight };
            let turned = Target::cuboid(1, three(9), three(12)).turned([n[15], n[16], n[17], n[18]]);
            let targets = [turned, Target::sphere(2, three(3), n[6])];
            let found = attention.update(i64::from(time) << (time & 48), &sight, &targets);
            prop_assert_eq!(found.is_ok(), targets.iter().all(|it| it.check().is_ok()));
            let is_finite = |it: Focus| it.distance.is_finite() && it.miss_deg.is_finite();
            prop_assert!(found.ok().flatten().is_none_or(is_finite));
        }
    }
}
