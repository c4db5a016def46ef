//! Spheres and boxes, and where a ray meets them.

use bytemuck::{Pod, Zeroable};

use super::error::{Error, LARGEST, check};
use super::vector::{Ray, Vector};
use crate::coded_enum::coded_enum;

const SPHERE: u32 = 0;
const CUBOID: u32 = 1;
/// A point that stands for a shape's edge lies this far out, so that a ray to it does not graze.
const INSIDE: f32 = 0.995;

coded_enum! {
    /// The part that a shape plays.
    Role {
        /// It can be looked at, and hides what is behind it.
        Solid = 0, "solid";
        /// It only hides, as a wall does.
        Scenery = 1, "scenery";
        /// It can be looked at, and hides nothing.
        Clear = 2, "clear";
        /// It is not there for now.
        Absent = 3, "absent";
    }
}

/// A sphere or a box, where it is in this frame. Lengths are in any one unit.
///
/// One that holds the eye, such as the player's own body or a room, is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Target {
    id: u32,
    shape: u32,
    role: u32,
    centre: [f32; 3],
    /// A sphere's radius is the first.
    half_size: [f32; 3],
    rotation: [f32; 4],
    reserved: [u32; 3],
}

impl Target {
    /// A sphere. Its `id` is any number of yours that it keeps, and that no other target has.
    pub const fn sphere(id: u32, centre: [f32; 3], radius: f32) -> Self {
        Self { shape: SPHERE, ..Self::cuboid(id, centre, [radius, 0.0, 0.0]) }
    }

    /// A box along the world's axes, which reaches `half_size` each way from its centre.
    pub const fn cuboid(id: u32, centre: [f32; 3], half_size: [f32; 3]) -> Self {
        let (role, rotation) = (Role::Solid as u32, [0.0, 0.0, 0.0, 1.0]);
        Self { id, shape: CUBOID, role, centre, half_size, rotation, reserved: [0; 3] }
    }

    /// The same, turned about its centre by the quaternion `[x, y, z, w]`. Zeroes are no turn.
    pub const fn turned(self, rotation: [f32; 4]) -> Self {
        Self { rotation, ..self }
    }

    /// The same, at another place.
    pub const fn at(self, centre: [f32; 3]) -> Self {
        Self { centre, ..self }
    }

    /// The same, in another role than [`Role::Solid`].
    pub const fn with_role(self, role: Role) -> Self {
        Self { role: role as u32, ..self }
    }

    /// The id that it was given.
    pub const fn id(&self) -> u32 {
        self.id
    }

    /// Where it is.
    pub const fn centre(&self) -> [f32; 3] {
        self.centre
    }

    /// Names the first thing that is wrong with it.
    pub fn check(&self) -> Result<(), Error> {
        check("centre", &self.centre, -LARGEST, LARGEST)
            .and_then(|()| check("size", &self.half_size, 0.0, LARGEST))
            .and_then(|()| check("rotation", &self.rotation, -LARGEST, LARGEST))
            .and_then(|()| check("shape", &[self.shape as f32], 0.0, CUBOID as f32))
            .and_then(|()| check("role", &[self.role as f32], 0.0, Role::Absent as u32 as f32))
            .and_then(|()| check("reserved field", &self.reserved.map(|it| it as f32), 0.0, 0.0))
            .map_err(|error| Error { target: Some(self.id), ..error })
    }

    /// Names the first thing that is wrong with any of them.
    pub(super) fn check_all(targets: &[Self]) -> Result<(), Error> {
        // Floats of one sign are ordered as their bits are, with NaN last. So all the fields can be
        // held against their limits at once, and without a branch.
        const SIGN: u32 = 1 << 31;
        let largest = Self::cuboid(!SIGN, [LARGEST; 3], [LARGEST; 3]).turned([LARGEST; 4]);
        let limits: [u32; 16] = bytemuck::cast(largest.with_role(Role::Absent));
        let (mut over, mut set) = ([0; 16], [0; 16]);
        for words in bytemuck::cast_slice::<_, [u32; 16]>(targets) {
            for n in 0..16 {
                over[n] |= limits[n].wrapping_sub(words[n] & !SIGN);
                set[n] |= words[n];
            }
        }
        // The id, the centre and the rotation.
        let is_signed = |n: usize| matches!(n, 0 | 3..6 | 9..13);
        let is_suspect = |n: usize| (over[n] | if is_signed(n) { 0 } else { set[n] }) & SIGN != 0;
        if (0..16).any(is_suspect) { targets.iter().try_for_each(Self::check) } else { Ok(()) }
    }

    pub(super) fn hides(&self) -> bool {
        self.role <= Role::Scenery as u32
    }

    pub(super) fn can_be_looked_at(&self) -> bool {
        self.role == Role::Solid as u32 || self.role == Role::Clear as u32
    }

    /// No part of it is further than this from its centre.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        Vector(self.half_size).length()
    }

    /// At least its reach, and quicker to find.
    #[inline]
    pub(super) fn rough_reach(&self) -> f32 {
        self.half_size[0] + self.half_size[1] + self.half_size[2]
    }

    /// The radius of a sphere that looks about as large.
    pub(super) fn radius(&self) -> f32 {
        if self.shape == SPHERE { self.half_size[0] } else { self.rough_reach() * 0.4 }
    }

    pub(super) fn holds(&self, point: Vector) -> bool {
        let from_centre = point - Vector(self.centre);
        if self.shape == SPHERE {
            return from_centre.squared() <= self.half_size[0] * self.half_size[0];
        }
        let Vector(local) = self.turn(from_centre, -1.0);
        (0..3).all(|axis| local[axis].abs() <= self.half_size[axis])
    }

    /// How far along `ray` it is entered.
    #[inline]
    pub(super) fn entry(&self, ray: &Ray) -> Option<f32> {
        let to_centre = Vector(self.centre) - ray.origin;
        let along = to_centre.dot(ray.direction);
        let aside = (to_centre - ray.direction * along).squared();
        if aside > Vector(self.half_size).squared() {
            return None;
        }
        let entry = if self.shape == SPHERE {
            let chord = self.half_size[0] * self.half_size[0] - aside;
            (chord >= 0.0).then(|| along - libm::sqrtf(chord))
        } else {
            enter_box(&self.local(ray), self.half_size)
        };
        entry.filter(|&distance| distance > 0.0)
    }

    /// A point of it that is nearest to `ray`.
    pub(super) fn nearest(&self, ray: &Ray) -> Vector {
        let centre = Vector(self.centre);
        if self.shape == SPHERE {
            let aside = ray.at((centre - ray.origin).dot(ray.direction).max(0.0)) - centre;
            let (radius, distance) = (self.half_size[0] * INSIDE, aside.length());
            return centre + aside * if distance > radius { radius / distance } else { 1.0 };
        }
        centre + self.turn(nearest_in_box(&self.local(ray), Vector(self.half_size) * INSIDE), 1.0)
    }

    fn local(&self, ray: &Ray) -> Ray {
        let origin = self.turn(ray.origin - Vector(self.centre), -1.0);
        Ray { origin, direction: self.turn(ray.direction, -1.0) }
    }

    /// Turns `vector` by its rotation, or back if `sense` is -1.
    #[inline]
    fn turn(&self, vector: Vector, sense: f32) -> Vector {
        let [x, y, z, w] = self.rotation;
        let axis = Vector([x, y, z]);
        if axis.squared() < 1e-20 {
            return vector;
        }
        let twice = axis.cross(vector) * (2.0 / (axis.squared() + w * w));
        vector + twice * (w * sense) + axis.cross(twice)
    }
}

/// Where a line enters a box about the origin.
fn enter_box(ray: &Ray, half_size: [f32; 3]) -> Option<f32> {
    let (mut entry, mut exit) = (f32::MIN, f32::MAX);
    for ((from, step), half) in ray.origin.0.into_iter().zip(ray.direction.0).zip(half_size) {
        if let Some([near, far]) = crossings(from, step, half) {
            (entry, exit) = (entry.max(near), exit.min(far));
        } else if from.abs() > half {
            return None;
        }
    }
    (entry <= exit).then_some(entry)
}

/// Where a line crosses the two faces of one axis, unless it runs along them.
#[inline]
fn crossings(from: f32, step: f32, half: f32) -> Option<[f32; 2]> {
    (step.abs() > 1e-9).then(|| {
        let (ahead, per_step) = (half.copysign(step), 1.0 / step);
        [(-ahead - from) * per_step, (ahead - from) * per_step]
    })
}

/// Along a ray, the squared distance to a box has a slope that only grows, and that is straight
/// between the crossings of the faces. So the two crossings round its zero give the nearest point.
fn nearest_in_box(ray: &Ray, half_size: Vector) -> Vector {
    let clamp = |point: Vector| point.zip(half_size, |at, half| at.min(half).max(-half));
    let slope = |distance| (ray.at(distance) - clamp(ray.at(distance))).dot(ray.direction);
    let (mut before, mut after) = ((0.0, slope(0.0)), (f32::MAX, 0.0));
    for axis in 0..3 {
        let found = crossings(ray.origin.0[axis], ray.direction.0[axis], half_size.0[axis]);
        for distance in found.into_iter().flatten() {
            if before.0 < distance && distance < after.0 {
                let here = (distance, slope(distance));
                *(if here.1 < 0.0 { &mut before } else { &mut after }) = here;
            }
        }
    }
    let is_between = before.1 < 0.0 && after.0 < f32::MAX;
    let further =
        if is_between { (after.0 - before.0) * (before.1 / (before.1 - after.1)) } else { 0.0 };
    clamp(ray.at(before.0 + further))
}
