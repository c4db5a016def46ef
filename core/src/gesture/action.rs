//! The ordinary actions that gestures are made of.

/// One of eight directions, counted anticlockwise in eighths of a turn.
///
/// In a performance, [`Direction::AHEAD`] points at whatever the gesture is about. A
/// [`Reader`](super::Reader) looks only at changes of direction, so any fixed frame will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Direction(u8);

impl Direction {
    /// No turn: along +x.
    pub const AHEAD: Self = Self(0);

    /// The direction that is `eighths` of a turn from ahead. Whole turns are dropped.
    pub const fn new(eighths: u8) -> Self {
        Self(eighths % 8)
    }

    /// The nearest direction to a vector, or `None` for no movement.
    pub fn of(x: i32, y: i32) -> Option<Self> {
        // 5/12 is close to the tangent of 22.5 degrees.
        let counts = |part: i32, other: i32| {
            let large = 12 * i64::from(part).abs() > 5 * i64::from(other).abs();
            if large { part.signum() } else { 0 }
        };
        let wanted = (counts(x, y), counts(y, x));
        (0..8).map(Self).find(|direction| direction.vector() == wanted)
    }

    /// Eighths of a turn from ahead, from 0 to 7.
    pub const fn eighths(self) -> u8 {
        self.0
    }

    /// A step in this direction, each part -1, 0 or 1.
    pub const fn vector(self) -> (i32, i32) {
        const STEPS: [(i8, i8); 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let (x, y) = STEPS[self.0 as usize % 8];
        (x as i32, y as i32)
    }

    /// The shorter turn that leads to `next`, from -4 to 3 eighths.
    pub(super) fn turn_to(self, next: Self) -> i8 {
        ((next.0 + 12 - self.0) % 8) as i8 - 4
    }
}

/// Something that a player could do with one key. A game maps these to its own actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Action {
    /// Start moving, or change direction. It lasts until the next `Move` or `Stop`.
    Move(Direction),
    /// Stop moving.
    Stop,
    /// Jump once.
    Jump,
    /// Duck and rise again.
    Crouch,
    /// Swing or shoot once.
    Strike,
    /// Put a mark on the map.
    Ping,
}

impl Action {
    /// Its name in lower case, without the direction.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Move(_) => "move",
            Self::Stop => "stop",
            Self::Jump => "jump",
            Self::Crouch => "crouch",
            Self::Strike => "strike",
            Self::Ping => "ping",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vector_goes_to_the_nearest_direction() {
        for direction in (0..8).map(Direction::new) {
            let (x, y) = direction.vector();
            assert_eq!(Direction::of(x * 100 + 9, y * 100 - 9), Some(direction));
        }
        assert_eq!(Direction::of(i32::MIN, i32::MIN), Some(Direction::new(5)));
        assert_eq!(Direction::of(0, 0), None);
    }
}
