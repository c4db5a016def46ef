//! The ground that each place takes up.

use tacit_core::town::{Place, PlaceKind, Town};

use super::graph::NONE;
use super::grid::Grid;
use crate::world::{Point, distance, metres, towards};

/// No place reaches farther than this from its middle, in metres.
const MAX_HALF: f32 = 13.0;
const MIN_HALF: f32 = 1.2;
/// What a field or a wood keeps when its neighbours need the room.
const CORE_HALF: f32 = 3.5;
/// Room for a lane between two places, unless they are so close that it must be an alley.
const LANE: f32 = 3.4;
/// From a wall to the middle of the road beside it.
pub(super) const VERGE: f32 = 1.7;
/// From a wall to the nearest spot inside it.
const ELBOW_ROOM: f32 = 0.9;
/// A marker farther than this from its place is not part of the building.
const MARKERS_WITHIN: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// A building, or a yard with a fence. Its door is in the middle of its south side.
    Walled,
    /// A square, which roads may cross.
    Paved,
    /// A field or a wood, which takes what room there is.
    Wide,
}

/// A rectangle round a place, with its sides along the axes.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub at: Point,
    /// Metres from its middle to its sides.
    pub half: Point,
    pub has_roof: bool,
    pub(super) ground: Ground,
    pub(super) district: u32,
    pub(super) is_square: bool,
    /// How far its markers reach from its middle.
    markers: Point,
    /// Where its road ends.
    pub(super) node: u32,
}

impl Site {
    fn of(place: &Place) -> Self {
        let (ground, half) = match (place.kind, place.sheltered) {
            (PlaceKind::HOME, true) => (Ground::Walled, [3.7, 3.2]),
            (PlaceKind::HIDEOUT, _) => (Ground::Walled, [3.0, 2.7]),
            (PlaceKind::TAVERN | PlaceKind::TEMPLE, true) => (Ground::Walled, [5.0, 4.4]),
            (_, true) => (Ground::Walled, [4.3, 3.6]),
            (PlaceKind::GRAVE, _) => (Ground::Walled, [8.0, 6.0]),
            (PlaceKind::QUIET | PlaceKind::TRAINING, _) => (Ground::Walled, [4.5, 4.0]),
            (PlaceKind::WELL | PlaceKind::TROUGH, _) => (Ground::Paved, [2.8, 2.8]),
            (PlaceKind::SQUARE | PlaceKind::MARKET, _) => (Ground::Paved, [5.2, 5.0]),
            (PlaceKind::HUNTING, _) => (Ground::Wide, [MAX_HALF, 10.0]),
            (PlaceKind::WORK | PlaceKind::HERBS, _) => (Ground::Wide, [11.0, 8.0]),
            _ => (Ground::Wide, [6.0, 5.0]),
        };
        Self {
            at: metres(place.position),
            half,
            has_roof: place.sheltered || place.kind == PlaceKind::HIDEOUT,
            ground,
            district: place.district.index() as u32,
            is_square: place.kind == PlaceKind::SQUARE,
            markers: [0.0; 2],
            node: NONE,
        }
    }

    /// A spot of open ground, which a road's `node` is near.
    pub(super) fn spot(at: Point, node: u32) -> Self {
        let (half, ground) = ([0.0; 2], Ground::Paved);
        Self {
            at,
            half,
            has_roof: false,
            ground,
            district: 0,
            is_square: false,
            markers: half,
            node,
        }
    }

    pub fn is_walled(&self) -> bool {
        self.ground == Ground::Walled
    }

    /// Whether a point is on it, or within a `margin` of it.
    pub fn covers(&self, at: Point, margin: f32) -> bool {
        [0, 1].iter().all(|&axis| (at[axis] - self.at[axis]).abs() < self.half[axis] + margin)
    }

    /// Where its road ends: before its door, or in its middle if it has no wall.
    pub(super) fn entrance(&self) -> Point {
        let south = if self.is_walled() { self.half[1] + VERGE } else { 0.0 };
        [self.at[0], self.at[1] - south]
    }

    pub(super) fn inside_door(&self) -> Point {
        [self.at[0], self.at[1] - self.half[1] + ELBOW_ROOM]
    }

    /// Where one stands to use a marker. If the neighbours have left a building too little room for
    /// its markers, they are drawn together.
    pub fn marker_spot(&self, marker: Point) -> Point {
        if !self.is_walled() || distance(marker, self.at) > MARKERS_WITHIN {
            return marker;
        }
        [0, 1].map(|axis| {
            let share = ((self.half[axis] - ELBOW_ROOM) / self.markers[axis].max(0.1)).min(1.0);
            self.at[axis] + (marker[axis] - self.at[axis]) * share
        })
    }

    /// Where the `nth` of those without a marker stands.
    pub fn crowd_spot(&self, nth: u32) -> Point {
        const SPOTS: u32 = 23;
        const FARTHEST: f32 = 5.6;
        let spot = crate::spread(2 + nth % SPOTS);
        [0, 1].map(|axis| self.at[axis] + spot[axis] / FARTHEST * (self.half[axis] - ELBOW_ROOM))
    }

    fn is_crossed_by(&self, [from, to]: [Point; 2]) -> bool {
        let (mut enters, mut leaves) = (0f32, 1f32);
        for axis in 0..2 {
            let (start, step) = (from[axis] - self.at[axis], to[axis] - from[axis]);
            let half = self.half[axis] + 0.4;
            let [one, other] = [-half, half].map(|side| (side - start) / step);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        }
        enters < leaves
    }

    /// The share of its size at which it leaves a lane between itself and another.
    fn share_beside(&self, other: &Self) -> f32 {
        let shares = [0, 1].map(|axis| {
            let apart = (self.at[axis] - other.at[axis]).abs();
            let room = apart - LANE.min(apart / 3.0);
            match (self.ground == Ground::Wide, other.ground == Ground::Wide) {
                (true, false) => (room - other.half[axis]).max(room / 3.0) / self.half[axis],
                (false, true) => room / (self.half[axis] + CORE_HALF),
                _ => room / (self.half[axis] + other.half[axis]),
            }
        });
        shares[0].max(shares[1])
    }
}

/// Each place's site by its index, as large as its kind and markers ask and its neighbours allow.
pub(super) fn lay_out(town: &Town<'_>) -> (Vec<Option<Site>>, Grid) {
    let mut sites = vec![None; town.capacity().places as usize];
    for id in town.places() {
        sites[id.index()] = town.place(id).ok().as_ref().map(Site::of);
    }
    for marker in town.markers().filter_map(|id| town.marker(id).ok()) {
        let at = metres(marker.position);
        if let Some(Some(site)) = sites.get_mut(marker.place.index())
            && distance(at, site.at) <= MARKERS_WITHIN
        {
            for (axis, part) in at.into_iter().enumerate() {
                site.markers[axis] = site.markers[axis].max((part - site.at[axis]).abs());
                site.half[axis] = site.half[axis].max(site.markers[axis] + ELBOW_ROOM);
            }
        }
    }
    let placed = (0..).zip(&sites).filter_map(|(index, site)| Some((index, site.as_ref()?.at)));
    let grid = Grid::of(placed);
    let fitted = (0..).zip(&sites).map(|(index, site)| {
        let site = (*site)?;
        let reach = site.half[0].max(site.half[1]) + LANE + MAX_HALF;
        let others = grid.around(site.at, reach).filter(|&other| other != index);
        let shares = others.filter_map(|other| Some(site.share_beside(&sites[other as usize]?)));
        let share = shares.fold(1.0, f32::min);
        Some(Site { half: site.half.map(|half| (half * share).max(MIN_HALF)), ..site })
    });
    (fitted.collect(), grid)
}

/// The place that a point is on, or within a `margin` of.
pub(super) fn covering(sites: &[Option<Site>], grid: &Grid, at: Point, margin: f32) -> Option<u32> {
    grid.around(at, MAX_HALF + margin)
        .find(|&place| sites[place as usize].is_some_and(|site| site.covers(at, margin)))
}

/// The sites that a line crosses. Of a very long one, only the ends are looked at.
pub(super) fn crossed<'a>(
    sites: &'a [Option<Site>],
    grid: &'a Grid,
    line @ [from, to]: [Point; 2],
) -> impl Iterator<Item = &'a Site> {
    const STRIDE: f32 = 24.0;
    const AT_EACH_END: u32 = 6;
    let length = distance(from, to);
    let pieces = (length / STRIDE) as u32 + 1;
    let piece = length / pieces as f32;
    let ends = (0..pieces.min(AT_EACH_END))
        .chain(pieces.saturating_sub(AT_EACH_END).max(AT_EACH_END)..pieces);
    let middles = ends.map(move |nth| towards(from, to, (nth as f32 + 0.5) * piece));
    let near = middles.flat_map(move |middle| grid.around(middle, piece / 2.0 + MAX_HALF));
    near.filter_map(|place| sites[place as usize].as_ref())
        .filter(move |site| site.is_crossed_by(line))
}
