//! Simulated walks, so that the spectators' plan runs before there are any recordings.

use std::f64::consts::{PI, TAU};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tacit_believe::{Label, Pose, TraceWriter};

use crate::plan::{PEOPLE, Plan};

const STEP_SECONDS: f64 = 0.1;

/// A trace for each of the plan's clips: a walk from one random goal to the next.
pub(super) fn csv(plan: &Plan) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(plan.seed);
    let writer = TraceWriter { decimals: Some([1; 3]), has_z: false };
    let mut text = format!("{}\n", writer.header()).into_bytes();
    for clip in &plan.clips {
        // How much of a wanted turn is made in a step, the noise in it, and the longest rest.
        let (kind, agility, wobble, longest_rest) = match clip.player.as_str() {
            PEOPLE => (Label::Human, 0.3, 0.15, 12),
            "shaky" => (Label::Bot, 0.6, 0.5, 0),
            _ => (Label::Bot, 1.0, 0.0, 0),
        };
        let (mut at, mut goal, mut heading, mut rest) = ([500.0; 2], [500.0; 2], 0.0, 0);
        let poses = (0..=(plan.matches.seconds / STEP_SECONDS) as u32).map(|step| {
            if f64::hypot(goal[0] - at[0], goal[1] - at[1]) < 40.0 {
                goal = [(); 2].map(|()| rng.random_range(0.0..1000.0));
                rest = rng.random_range(0..=longest_rest);
            }
            let bearing = f64::atan2(goal[1] - at[1], goal[0] - at[0]);
            let wanted = (bearing - heading + PI).rem_euclid(TAU) - PI;
            heading += agility * wanted + wobble * rng.random_range(-1.0..1.0);
            if rest > 0 {
                rest -= 1;
            } else {
                let stride = 20.0 * (1.0 + wobble * rng.random_range(-1.0..1.0));
                at = [at[0] + stride * heading.cos(), at[1] + stride * heading.sin()];
            }
            let yaw = Some(heading.to_degrees().rem_euclid(360.0));
            Pose { seconds: f64::from(step) * STEP_SECONDS, x: at[0], y: at[1], yaw }
        });
        writer.write(&mut text, (&clip.name, &clip.name, kind), poses).expect("it goes to memory");
    }
    String::from_utf8_lossy(&text).into_owned()
}
