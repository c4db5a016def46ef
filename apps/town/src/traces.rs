//! Citizens' movement as traces for `tacit believe`.

use std::io::{self, Write};

use tacit_believe::{Label, Pose, TraceWriter};

use super::Simulation;
use super::time::GameTime;
use super::world::{Point, STEP_MS, distance};

/// In metres. A step to the next marker does not start a trace.
const MIN_WALK: f32 = 10.0;

/// The paths of some citizens, a point for each step.
pub struct Traces(Vec<(usize, Vec<Point>)>);

impl Simulation {
    /// Runs on while it follows `count` citizens, evenly spread through the town. Each is followed
    /// for `seconds` of real time from when it next sets out on a walk, since one
    /// who only sits gives nothing to judge. It stops early at `end`.
    pub fn trace(&mut self, count: usize, seconds: u32, end: GameTime) -> Traces {
        let all = self.world.walkers.len();
        let count = count.min(all);
        let steps = seconds as usize * (1000 / STEP_MS) as usize;
        let mut paths: Vec<_> = (0..count).map(|nth| (nth * all / count, Vec::new())).collect();
        self.run_watching(end, |scene| {
            let (world, mut unfinished) = (&scene.world, false);
            for (index, path) in paths.iter_mut().filter(|(_, path)| path.len() < steps) {
                let walker = &world.walkers[*index];
                let begun = !path.is_empty() || walker.way_left(world.now_ms) >= MIN_WALK;
                path.extend((begun && !walker.dead).then(|| walker.position(world.now_ms)));
                unfinished |= !walker.dead;
            }
            unfinished
        });
        Traces(paths)
    }
}

impl Traces {
    /// Writes CSV: seconds of real time, metres with z up, and the way of travel in degrees from
    /// +x towards +y. Citizens go by number, so no name can reach a spreadsheet as a formula.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let writer = TraceWriter { decimals: Some([1, 3, 1]), has_z: true };
        writeln!(out, "{}", writer.header())?;
        for (index, path) in &self.0 {
            let mut yaw = 0.0;
            let poses = path.iter().enumerate().map(|(step, &[x, y])| {
                if let Some(&next) =
                    path.get(step + 1).filter(|&&next| distance([x, y], next) > 0.01)
                {
                    let tenths =
                        ((next[1] - y).atan2(next[0] - x).to_degrees() * 10.0).round() as i32;
                    yaw = f64::from(tenths.rem_euclid(3600)) / 10.0;
                }
                let seconds = step as f64 * f64::from(STEP_MS) / 1000.0;
                Pose { seconds, x: x.into(), y: y.into(), yaw: Some(yaw) }
            });
            let (trace, subject) = (format!("simulated-{index}"), format!("citizen-{index}"));
            writer.write(out, (&trace, &subject, Label::Bot), poses)?;
        }
        Ok(())
    }
}
