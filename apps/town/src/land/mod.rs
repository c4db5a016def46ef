//! The lie of the land. A town's file gives each place only a point, so its walls, its door, the
//! roads and the rivers are worked out from those points, the same for the same town.

mod graph;
mod grid;
mod rivers;
mod roads;
mod sites;
#[cfg(test)]
mod tests;

use tacit_core::town::Town;

use self::graph::{Graph, Search};
use self::grid::Grid;
use crate::world::{Point, distance};
pub use rivers::{Rivers, meander};
pub use sites::Site;

/// Someone this many metres from the end of a walk, in the open, goes straight there.
const A_FEW_STEPS: f32 = 5.0;
/// How far someone off the road looks for one, in metres.
const ROAD_WITHIN: [f32; 2] = [10.0, 50.0];

#[derive(Clone, Default)]
pub struct Land {
    /// By place's index. A removed place has none.
    sites: Vec<Option<Site>>,
    site_grid: Grid,
    pub rivers: Rivers,
    roads: Graph,
    road_grid: Grid,
    search: Search,
}

/// A straight piece of road, and how many places it leads to.
pub struct Road {
    pub ends: [Point; 2],
    pub traffic: u32,
}

impl Land {
    pub fn of(town: &Town<'_>) -> Self {
        let (mut sites, site_grid) = sites::lay_out(town);
        let rivers = Rivers::between(sites.iter().flatten());
        let roads = roads::plan(&mut sites, &site_grid, &rivers);
        let road_grid = Grid::of((0..).zip(roads.points.iter().copied()));
        Self { sites, site_grid, rivers, roads, road_grid, search: Search::default() }
    }

    pub fn site(&self, place: usize) -> Option<&Site> {
        self.sites.get(place)?.as_ref()
    }

    /// The places whose middles are in a rectangle, and some beside it.
    pub fn places_in(&self, low: Point, high: Point) -> impl Iterator<Item = u32> {
        self.site_grid.within(low, high)
    }

    /// The place whose ground a point is on.
    pub fn place_at(&self, at: Point) -> Option<u32> {
        sites::covering(&self.sites, &self.site_grid, at, 0.0)
    }

    /// The roads with an end in a rectangle, and some beside it. One may be given from each end.
    pub fn roads_in(&self, low: Point, high: Point) -> impl Iterator<Item = Road> {
        self.road_grid.within(low, high).flat_map(move |from| {
            self.roads.links(from).map(move |(to, traffic)| Road {
                ends: [from.min(to), from.max(to)].map(|node| self.roads.point(node)),
                traffic,
            })
        })
    }

    /// The turns of a walk `from` anywhere `to` a spot of a `place`, without its two ends.
    pub fn route(&mut self, from: Point, to: Point, place: usize) -> Vec<Point> {
        self.site(place).copied().map_or_else(Vec::new, |goal| self.route_to(from, to, goal))
    }

    /// The same, `to` a point that need not be at a place.
    pub fn route_anywhere(&mut self, from: Point, to: Point) -> Vec<Point> {
        if !sites::crossed(&self.sites, &self.site_grid, [from, to]).any(Site::is_walled) {
            return Vec::new();
        }
        let site = self.place_at(to).and_then(|place| self.site(place as usize)).copied();
        let goal = site.or_else(|| Some(Site::spot(to, self.nearest_node(to)?)));
        goal.map_or_else(Vec::new, |goal| self.route_to(from, to, goal))
    }

    fn route_to(&mut self, from: Point, to: Point, goal: Site) -> Vec<Point> {
        let start = self.place_at(from).and_then(|place| self.site(place as usize)).copied();
        let leaves = start.filter(Site::is_walled);
        let enters = goal.is_walled() && goal.covers(to, 0.0);
        let no_wall_between = leaves.is_none() && !enters;
        if (goal.covers(from, 0.0) && goal.covers(to, 0.0))
            || (no_wall_between && distance(from, to) < A_FEW_STEPS)
        {
            return Vec::new();
        }
        let first = start.map(|site| site.node).or_else(|| self.nearest_node(from));
        let nodes = first.and_then(|first| self.search.path(&self.roads, first, goal.node));
        let mut turns: Vec<Point> = match nodes {
            Some(nodes) => nodes.iter().map(|&node| self.roads.point(node)).collect(),
            None => leaves.iter().chain([&goal]).map(Site::entrance).collect(),
        };
        // Open ground has its road's end in its middle, which nobody needs to touch.
        if !goal.is_walled() && goal.covers(to, 0.0) {
            turns.pop();
        }
        let is_past_first = match turns[..] {
            [first, second, ..] => distance(from, second) < distance(first, second),
            _ => false,
        };
        if leaves.is_none() && !turns.is_empty() && (start.is_some() || is_past_first) {
            turns.remove(0);
        }
        turns.splice(..0, leaves.map(|site| site.inside_door()));
        turns.extend(enters.then(|| goal.inside_door()));
        turns
    }

    /// The nearest bend of a road that is not behind a wall.
    fn nearest_node(&self, at: Point) -> Option<u32> {
        ROAD_WITHIN.into_iter().find_map(|reach| {
            let away = |&node: &u32| distance(self.roads.point(node), at);
            let mut near: Vec<u32> = self.road_grid.around(at, reach).collect();
            near.sort_by(|one, other| away(one).total_cmp(&away(other)));
            near.into_iter().take(8).find(|&node| {
                let line = [at, self.roads.point(node)];
                !sites::crossed(&self.sites, &self.site_grid, line).any(Site::is_walled)
            })
        })
    }
}
