//! What goes into a style, and what comes out.

/// How a bot would move if it were perfect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wish {
    /// The way to go, in degrees from +x towards +y.
    pub heading_degrees: f32,
    /// The speed to go at, in any unit.
    pub speed: f32,
    /// Whether there is no time for pauses and glances, as in a fight.
    pub urgent: bool,
}

impl Wish {
    /// A wish that is not urgent. One that is not finite, or has a negative speed, counts as a wish
    /// to stop.
    pub const fn new(heading_degrees: f32, speed: f32) -> Self {
        Self { heading_degrees, speed, urgent: false }
    }

    /// A wish to go along a vector.
    pub fn along(x: f32, y: f32, speed: f32) -> Self {
        Self::new(libm::atan2f(y, x).to_degrees(), speed)
    }
}

/// How to move on this frame. Angles are from -180 to 180 degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The way to go.
    pub heading_degrees: f32,
    /// The speed to go at, never above what has been wished for.
    pub speed: f32,
    /// The way to look.
    pub facing_degrees: f32,
}

impl Movement {
    /// The heading and speed as a vector.
    pub fn velocity(&self) -> [f32; 2] {
        let (sin, cos) = libm::sincosf(self.heading_degrees.to_radians());
        [self.speed * cos, self.speed * sin]
    }
}
