//! Which way a danger lies, as a citizen last saw it.

use super::Position;
use super::storage::records::{CitizenRecord, mark};

/// No place within so many metres of a danger is a refuge.
const TOO_CLOSE: i64 = 8;

/// A door within so many metres is taken, whichever way it lies.
const AT_HAND: i64 = 3;

/// Whole metres, which wrap. Differences are right within 32 km.
fn metres([x, y]: [i32; 2]) -> [i16; 2] {
    [x, y].map(|centimetres| centimetres.saturating_add(50).div_euclid(100) as i16)
}

fn squared([x, y]: [i32; 2]) -> i64 {
    i64::from(x).pow(2) + i64::from(y).pow(2)
}

impl CitizenRecord {
    pub(super) fn locate_danger(&mut self, at: Position, own: Position) {
        let way = [(at.x, own.x), (at.y, own.y)].map(|(at, own)| i64::from(at) - i64::from(own));
        // One that is further than a byte of metres is brought nearer along the same line.
        let unit = (way[0].abs().max(way[1].abs()) / 127 + 1).max(100);
        self.danger_way = way.map(|part| ((part + part.signum() * (unit / 2 - 1)) / unit) as i8);
        self.own_metres = metres([own.x, own.y]);
        self.mark(mark::LOCATED, true);
    }

    fn way_to(&self, position: [i32; 2]) -> [i32; 2] {
        let there = metres(position);
        [0, 1].map(|axis| there[axis].wrapping_sub(self.own_metres[axis]).into())
    }

    /// The square of the metres from where it was when it last saw the danger.
    pub(super) fn distance_to(&self, position: [i32; 2]) -> i64 {
        squared(self.way_to(position))
    }

    /// Whether running straight to a position would take it towards the danger.
    pub(super) fn would_near_danger(&self, position: [i32; 2]) -> bool {
        let ([x, y], [east, north]) = (self.way_to(position), self.danger_way.map(i32::from));
        self.has(mark::LOCATED) && x * east + y * north > 0 && squared([x, y]) > AT_HAND.pow(2)
    }

    pub(super) fn is_danger_at(&self, position: [i32; 2]) -> bool {
        let ([x, y], [east, north]) = (self.way_to(position), self.danger_way.map(i32::from));
        self.has(mark::LOCATED) && squared([x - east, y - north]) < TOO_CLOSE.pow(2)
    }
}
