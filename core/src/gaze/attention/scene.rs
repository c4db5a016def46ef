//! Finds the targets that show near the gaze, in time that grows with their number and no faster.

use heapless::Vec;

use super::vector::{Ray, Vector};
use super::{Error, Sight, Target};

/// The most targets that are weighed against each other in a frame.
pub(super) const RIVALS: usize = 6;
/// The most targets whose visibility is tested in a frame.
const SHORTLIST: usize = 24;
/// The most targets near the gaze that are listed. Any more are found again when needed.
const LISTED: usize = 128;
/// Six directions, in which a part that shows is sought when the nearest part is hidden.
const AROUND: [[f32; 2]; 6] =
    [[1.0, 0.0], [-1.0, 0.0], [0.5, 0.866], [-0.5, -0.866], [-0.5, 0.866], [0.5, -0.866]];

/// A point of a target, as the eye sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub(super) index: usize,
    pub(super) place: Vector,
    /// Degrees from the gaze.
    pub(super) miss: f32,
    /// From the eye to the target's surface.
    pub(super) distance: f32,
}

/// One frame's targets, and the cone round the gaze.
pub(super) struct Scene<'a> {
    sight: &'a Sight,
    targets: &'a [Target],
    gaze: Vector,
    ray: Ray,
    reach: f32,
    cone: (f32, f32),
    indices: Vec<usize, LISTED>,
    /// The index from which the list had no room.
    unlisted: usize,
}

impl<'a> Scene<'a> {
    /// Checks every target, and lists those that may be within `reach` degrees of `gaze`.
    pub(super) fn new(
        sight: &'a Sight,
        targets: &'a [Target],
        gaze: Vector,
        reach: f32,
    ) -> Result<Self, Error> {
        let (ray, cone) = (sight.ray_at(gaze), sight.cone(reach));
        let (mut indices, mut unlisted) = (Vec::new(), targets.len());
        for (index, target) in targets.iter().enumerate() {
            if !target.is_plainly_sound() {
                target.check()?;
            }
            if touches(&ray, cone, target) && indices.push(index).is_err() {
                unlisted = unlisted.min(index);
            }
        }
        Ok(Self { sight, targets, gaze, ray, reach, cone, indices, unlisted })
    }

    /// The targets that show nearest to the gaze, and the one with the id `held` if it shows at all.
    pub(super) fn rivals(&self, held: Option<u32>) -> Vec<Seen, RIVALS> {
        let entries = self.near().filter(|(_, target)| target.hides());
        let entries = entries.filter_map(|(index, target)| Some((target.entry(&self.ray)?, index)));
        let front = entries.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index);

        let mut shortlist = Vec::<(f32, Seen), SHORTLIST>::new();
        for (index, target) in self.near().filter(|(_, target)| target.can_be_looked_at()) {
            let Some(seen) = self.point_near(index, self.gaze, &self.ray) else { continue };
            let rank = match index {
                _ if Some(target.id()) == held => -2.0,
                _ if Some(index) == front => -1.0,
                _ => seen.miss,
            };
            let at = shortlist.partition_point(|&(other, _)| other <= rank);
            // A crowd behind one wall must not keep out someone who stands beside it.
            let is_behind_front = |seen: &Seen| front.is_some_and(|it| self.blocks(it, seen));
            let is_crowded = self.indices.len() > SHORTLIST;
            if at == SHORTLIST || (is_crowded && self.part_showing(seen, is_behind_front).is_none())
            {
                continue;
            }
            shortlist.truncate(SHORTLIST - 1);
            let _ = shortlist.insert(at, (rank, seen));
        }

        // What hid one point most often hides the next.
        let mut blocker = front;
        let mut is_hidden = |seen: &Seen| {
            blocker.is_some_and(|index| self.blocks(index, seen))
                || self.blocker_of(seen).inspect(|&index| blocker = Some(index)).is_some()
        };
        let showing = shortlist.iter().filter_map(|it| self.part_showing(it.1, &mut is_hidden));
        showing.take(RIVALS).collect()
    }

    fn near(&self) -> impl Iterator<Item = (usize, &'a Target)> {
        let is_near = |&index: &usize| touches(&self.ray, self.cone, &self.targets[index]);
        let rest = (self.unlisted..self.targets.len()).filter(is_near);
        self.indices.iter().copied().chain(rest).map(|index| (index, &self.targets[index]))
    }

    /// The point of a target that is nearest to `place`, whose ray is given, if it is within reach.
    fn point_near(&self, index: usize, place: Vector, ray: &Ray) -> Option<Seen> {
        let target = &self.targets[index];
        let (place, distance) = match target.entry(ray) {
            Some(distance) => (place, distance),
            None if target.holds(ray.origin) => return None,
            None => {
                let point = target.nearest(ray);
                let place = self.sight.place_of(point)?;
                if (place - self.gaze).squared() > self.reach * self.reach {
                    return None;
                }
                let ray = self.sight.ray_at(place);
                (place, target.entry(&ray).unwrap_or((point - ray.origin).dot(ray.direction)))
            }
        };
        let miss = (place - self.gaze).length();
        (miss <= self.reach).then_some(Seen { index, place, miss, distance })
    }

    /// `nearest` if it shows, or else the nearest that does of some points round it.
    fn part_showing(
        &self,
        nearest: Seen,
        mut is_hidden: impl FnMut(&Seen) -> bool,
    ) -> Option<Seen> {
        let mut shows = |seen: &Seen| self.sight.shows(seen.place) && !is_hidden(seen);
        if shows(&nearest) {
            return Some(nearest);
        }
        let target = &self.targets[nearest.index];
        let size = self.sight.degrees_of(target.reach(), Vector(target.centre()));
        let radius = (2.0 * size).min(0.7 * self.reach);
        let point = |step| {
            let place = nearest.place + step;
            self.point_near(nearest.index, place, &self.sight.ray_at(place))
        };
        let mut best: Option<(Seen, Vector)> = None;
        for [x, y] in AROUND {
            let is_better = |it: &Seen| best.is_none_or(|(best, _)| it.miss < best.miss);
            if let Some(seen) = point(Vector::flat(x, y) * radius).filter(is_better) {
                best = if shows(&seen) { Some((seen, seen.place - nearest.place)) } else { best };
            }
        }
        // Two halvings bring it close to the edge of what hides the rest.
        let (mut seen, step) = best?;
        let mut share = 1.0;
        for less in [0.5, 0.25] {
            if let Some(nearer) = point(step * (share - less)).filter(&mut shows) {
                (seen, share) = (nearer, share - less);
            }
        }
        Some(seen)
    }

    fn blocks(&self, index: usize, seen: &Seen) -> bool {
        is_in_front((index, &self.targets[index]), &self.sight.ray_at(seen.place), seen)
    }

    fn blocker_of(&self, seen: &Seen) -> Option<usize> {
        let ray = self.sight.ray_at(seen.place);
        self.near().find(|&other| is_in_front(other, &ray, seen)).map(|(index, _)| index)
    }
}

#[inline]
fn is_in_front((index, target): (usize, &Target), ray: &Ray, seen: &Seen) -> bool {
    index != seen.index && target.hides() && target.entry(ray).is_some_and(|it| it < seen.distance)
}

/// Whether a sphere round `target` may touch the cone round `ray`.
#[inline]
fn touches(ray: &Ray, (radius, spread): (f32, f32), target: &Target) -> bool {
    let to_centre = Vector(target.centre()) - ray.origin;
    let along = to_centre.dot(ray.direction);
    let furthest = along + target.reach();
    let allowed = target.reach() + radius + spread * furthest;
    ((to_centre - ray.direction * along).squared() <= allowed * allowed) & (furthest > 0.0)
}
