//! Where the player looks from, and along which line, in one frame.

use super::error::{Error, Fault, LARGEST, check, checked};
use super::vector::{Ray, Vector};
use crate::gaze::{Point, Screen};

/// No place in the view is further than this from its middle, in degrees.
const WIDEST: f32 = 1_000.0;

/// How a camera maps the world to its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Lens {
    /// Far things are smaller.
    Perspective {
        /// The angle from the top of the picture to its foot, from 0.01 to 179 degrees.
        vertical_fov_deg: f32,
    },
    /// They are not, as in a map. What reaches behind the camera's position is passed over.
    Orthographic {
        /// The length of world from the top of the picture to its foot.
        height: f32,
    },
}

/// A game's camera. It has all three axes, so the world may be left-handed or right-handed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: [f32; 3],
    /// The direction of the middle of the picture. No axis need be of unit length.
    pub forward: [f32; 3],
    /// The direction that is rightwards in the picture.
    pub right: [f32; 3],
    /// The direction that is upwards in the picture. The world's own will do, unless it is forward.
    pub up: [f32; 3],
    /// Its projection.
    pub lens: Lens,
    /// The picture's width over its height.
    pub aspect: f32,
}

impl Camera {
    /// A camera with the axes `[forward, right, up]`.
    pub const fn new(position: [f32; 3], axes: [[f32; 3]; 3], lens: Lens, aspect: f32) -> Self {
        let [forward, right, up] = axes;
        Self { position, forward, right, up, lens, aspect }
    }
}

/// One frame's line of sight. It relates the world to degrees at the player's own eye, in which a
/// tracker errs, whatever the camera's zoom.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub(super) origin: Vector,
    forward: Vector,
    right: Vector,
    down: Vector,
    /// What a degree spans each way: a slope or, with parallel rays, a length.
    per_degree: [f32; 2],
    is_parallel: bool,
    /// Half of the picture in degrees, if there is one.
    picture: Option<[f32; 2]>,
    /// Degrees right of the middle, and below it.
    pub(super) gaze: Option<Vector>,
}

impl Sight {
    /// A headset's gaze ray or, with no tracker, the camera's position and forward direction.
    ///
    /// `up` is the top of the head, since a tracker's offset turns with that.
    pub fn ray(origin: [f32; 3], direction: [f32; 3], up: [f32; 3]) -> Result<Self, Error> {
        let origin = checked("origin", origin)?;
        let forward = axis("direction", direction, Vector::unit)?;
        // Straight up or down, any way up will do.
        let ups = [checked("up", up)?, Vector([0.0, 1.0, 0.0]), Vector([0.0, 0.0, 1.0])];
        let down = ups.into_iter().find_map(|up| up.across(forward)).unwrap_or_default() * -1.0;
        Ok(Self {
            origin,
            forward,
            right: down.cross(forward),
            down,
            per_degree: [1f32.to_radians(); 2],
            is_parallel: false,
            picture: None,
            gaze: Some(Vector::ZERO),
        })
    }

    /// A tracker's point, or a pointer, on the picture that `camera` draws. It is `None` while the
    /// eyes are lost. For a game in a window, `screen` and `point` are those of the window.
    pub fn through(camera: &Camera, screen: Screen, point: Option<Point>) -> Result<Self, Error> {
        let origin = checked("position", camera.position)?;
        let forward = axis("forward axis", camera.forward, Vector::unit)?;
        let right = axis("right axis", camera.right, |it| it.across(forward))?;
        let down = axis("up axis", camera.up, |it| it.across(forward)?.across(right))? * -1.0;
        check("aspect", &[camera.aspect], 0.01, 100.0)?;
        let (height, is_parallel) = match camera.lens {
            Lens::Perspective { vertical_fov_deg } => {
                check("field of view", &[vertical_fov_deg], 0.01, 179.0)?;
                (2.0 * libm::tanf(vertical_fov_deg.to_radians() / 2.0), false)
            }
            Lens::Orthographic { height } => {
                check("height", &[height], 1e-6, LARGEST)?;
                (height, true)
            }
        };
        let degrees = |mm: u32| (mm as f32 / screen.distance_mm() as f32).to_degrees();
        let [across, tall] = screen.size_mm().map(degrees);
        let from_middle = |at: i32| at as f32 / Point::ONE as f32 - 0.5;
        Ok(Self {
            origin,
            forward,
            right,
            down,
            per_degree: [height * camera.aspect / across, height / tall],
            is_parallel,
            picture: Some([across / 2.0, tall / 2.0]),
            gaze: point.map(|it| place(from_middle(it.x) * across, from_middle(it.y) * tall)),
        })
    }

    /// The same pose with the eyes lost, as in a blink. A headset then gives the head's own ray.
    pub const fn lost(self) -> Self {
        Self { gaze: None, ..self }
    }

    /// The ray through a place in the view.
    pub(super) fn ray_at(&self, Vector([x, y, _]): Vector) -> Ray {
        let aside = self.right * (x * self.per_degree[0]) + self.down * (y * self.per_degree[1]);
        if self.is_parallel {
            return Ray { origin: self.origin + aside, direction: self.forward };
        }
        let direction = (self.forward + aside).unit().unwrap_or(self.forward);
        Ray { origin: self.origin, direction }
    }

    /// The place in the view of a point that is in front of the eye.
    pub(super) fn place_of(&self, point: Vector) -> Option<Vector> {
        self.place_along(point - self.origin)
    }

    fn place_along(&self, way: Vector) -> Option<Vector> {
        let depth = way.dot(self.forward);
        let [across, tall] = self.per_degree.map(|span| span * self.scale_at(depth));
        (depth > 1e-12).then(|| place(way.dot(self.right) / across, way.dot(self.down) / tall))
    }

    /// The degrees that a `length` at `point` spans.
    pub(super) fn degrees_of(&self, length: f32, point: Vector) -> f32 {
        let depth = (point - self.origin).dot(self.forward).max(1e-12);
        (length / (self.per_degree[1] * self.scale_at(depth))).min(WIDEST)
    }

    fn scale_at(&self, depth: f32) -> f32 {
        if self.is_parallel { 1.0 } else { depth }
    }

    /// The radius at the eye of a cone that takes in `degrees`, and what it gains with distance.
    pub(super) fn cone(&self, degrees: f32) -> (f32, f32) {
        let span = degrees * self.per_degree[0].max(self.per_degree[1]);
        if self.is_parallel { (span, 0.0) } else { (0.0, span) }
    }

    pub(super) fn shows(&self, Vector([x, y, _]): Vector) -> bool {
        self.picture.is_none_or(|[across, tall]| x.abs() <= across && y.abs() <= tall)
    }

    /// What is kept of this frame's `gaze`, for [`step_from`](Self::step_from).
    pub(super) fn mark(&self, gaze: Vector) -> Vector {
        if self.picture.is_some() { gaze } else { self.forward }
    }

    /// How far the eyes have turned since an earlier frame.
    pub(super) fn step_from(&self, mark: Vector, gaze: Vector) -> Vector {
        let before = if self.picture.is_some() { Some(mark) } else { self.place_along(mark) };
        before.map_or(Vector::flat(WIDEST, 0.0), |before| gaze - before)
    }
}

fn axis(
    field: &'static str,
    given: [f32; 3],
    direction: impl Fn(Vector) -> Option<Vector>,
) -> Result<Vector, Error> {
    direction(checked(field, given)?).ok_or(Error::new(field, Fault::NoDirection))
}

fn place(x: f32, y: f32) -> Vector {
    Vector::flat(x.clamp(-WIDEST, WIDEST), y.clamp(-WIDEST, WIDEST))
}
