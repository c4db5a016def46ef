//! Plans the roads: from every door to the middle of a district, between districts, and lanes where
//! the way round would be long.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::graph::{Graph, NONE, Search};
use super::grid::Grid;
use super::rivers::{Rivers, meander};
use super::sites::{self, Ground, Site, VERGE};
use crate::world::{Point, distance, towards};

/// Corners of neighbouring places within these many metres are one crossing.
const SAME_CROSSING: f32 = 4.5;
/// A line through a wall or a field counts as this many times its length. It is still a line, so
/// that every door can be reached however places are heaped.
const TRESPASS: f32 = 30.0;
/// A lane of up to so many metres is made if the way round is this many times as long.
const MAX_LANE: f32 = 18.0;
const DETOUR: f32 = 3.5;
/// A long road has a bend about this often, in metres.
const BEND_EVERY: f32 = 12.0;
const MAX_BENDS: u32 = 200;
/// A road between districts is as wide as one that leads to this many places.
const HIGHWAY: u32 = 12;

/// The cheapest way from a point to the middle of a district.
#[derive(Clone, Copy)]
struct Way {
    cost: u32,
    next: u32,
    hub: u32,
}

/// Also gives each site its node.
pub(super) fn plan(sites: &mut [Option<Site>], grid: &Grid, rivers: &Rivers) -> Graph {
    let lines = candidates(sites, grid, rivers);
    let (ways, order) = ways_to(&lines, &hubs(sites));
    let highways = highways(&lines, &ways);
    let mut traffic = vec![0; lines.points.len()];
    sites.iter().flatten().for_each(|site| traffic[site.node as usize] += 1);
    highways.iter().flatten().for_each(|&end| traffic[end as usize] += HIGHWAY);
    for &node in order.iter().rev() {
        let from_here = traffic[node as usize];
        if let Some(next) = traffic.get_mut(ways[node as usize].next as usize) {
            *next += from_here;
        }
    }

    let mut roads = Graph::default();
    let kept = lines.points.iter().zip(&traffic);
    let kept: Vec<u32> =
        kept.map(|(&at, &used)| if used > 0 { roads.add(at) } else { NONE }).collect();
    let mut build = |from: u32, to: u32, traffic| {
        wind(&mut roads, [kept[from as usize], kept[to as usize]], traffic, (sites, grid));
    };
    for (node, (way, &traffic)) in (0..).zip(ways.iter().zip(&traffic)) {
        if traffic > 0 && way.next != NONE {
            build(node, way.next, traffic);
        }
    }
    highways.into_iter().for_each(|[from, to]| build(from, to, HIGHWAY));
    add_lanes(&mut roads, &lines, &kept);
    sites.iter_mut().flatten().for_each(|site| site.node = kept[site.node as usize]);
    roads
}

/// Every line that a road might take, with its cost in decimetres.
fn candidates(sites: &mut [Option<Site>], grid: &Grid, rivers: &Rivers) -> Graph {
    let mut lines = Graph::default();
    sites.iter_mut().flatten().for_each(|site| site.node = lines.add(site.entrance()));
    for at in crossings(sites, grid) {
        lines.add(at);
    }
    let points = lines.points.iter();
    let points: Vec<_> =
        points.map(|&[x, y]| delaunator::Point { x: x.into(), y: y.into() }).collect();
    let mesh = delaunator::triangulate(&points);
    let sides = (0..mesh.triangles.len())
        .filter(|&side| mesh.halfedges[side] == delaunator::EMPTY || mesh.halfedges[side] < side);
    for side in sides {
        let ends = [side, delaunator::next_halfedge(side)].map(|it| mesh.triangles[it] as u32);
        let line = ends.map(|node| lines.point(node));
        let factors = sites::crossed(sites, grid, line).map(|site| match site.ground {
            _ if site.is_square && ends.contains(&site.node) => 1.0,
            Ground::Paved | Ground::Wide if ends.contains(&site.node) => 3.0,
            _ => TRESPASS,
        });
        let length = distance(line[0], line[1]) * factors.fold(1.0, f32::max);
        lines.join(ends[0], ends[1], decimetres(length + rivers.toll(line).unwrap_or(0.0)));
    }
    // A mesh leaves out a point that lies on another, and has no triangles if all are in a row.
    let mut in_order: Vec<u32> = (0..lines.points.len() as u32).collect();
    in_order.sort_by(|&one, &other| {
        let (one, other) = (lines.point(one), lines.point(other));
        one[0].total_cmp(&other[0]).then(one[1].total_cmp(&other[1]))
    });
    let is_alone: Vec<bool> = in_order.iter().map(|&it| lines.links(it).next().is_none()).collect();
    for (pair, alone) in in_order.windows(2).zip(is_alone.windows(2)) {
        let length = distance(lines.point(pair[0]), lines.point(pair[1]));
        if alone.contains(&true) {
            lines.join(pair[0], pair[1], decimetres(length * TRESPASS));
        }
    }
    lines
}

fn decimetres(metres: f32) -> u32 {
    (metres * 10.0).ceil() as u32
}

/// The points off the corners of places, with those that are close together made one.
fn crossings(sites: &[Option<Site>], grid: &Grid) -> Vec<Point> {
    let corners = sites.iter().flatten().flat_map(|site| {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|way| [0, 1].map(|axis| site.at[axis] + way[axis] * (site.half[axis] + VERGE)))
    });
    let corners: Vec<Point> = corners.collect();
    let corner_grid = Grid::of((0..).zip(corners.iter().copied()));
    let (mut used, mut crossings) = (vec![false; corners.len()], Vec::new());
    for (number, &corner) in corners.iter().enumerate() {
        if std::mem::replace(&mut used[number], true) {
            continue;
        }
        let (mut middle, mut count) = (corner, 1.0);
        for other in corner_grid.around(corner, SAME_CROSSING).map(|other| other as usize) {
            if !used[other] && distance(corners[other], corner) < SAME_CROSSING {
                (used[other], count) = (true, count + 1.0);
                middle = towards(middle, corners[other], distance(middle, corners[other]) / count);
            }
        }
        let is_clear = |at: &Point| sites::covering(sites, grid, *at, 0.8).is_none();
        crossings.extend([middle, corner].into_iter().find(is_clear));
    }
    crossings
}

/// Each district's first square, or else the place nearest to its middle.
fn hubs(sites: &[Option<Site>]) -> Vec<u32> {
    let mut districts: BTreeMap<u32, Vec<&Site>> = BTreeMap::new();
    sites.iter().flatten().for_each(|site| districts.entry(site.district).or_default().push(site));
    let hub = |sites: Vec<&Site>| {
        let sum = |axis: usize| sites.iter().map(|site| f64::from(site.at[axis])).sum::<f64>();
        let middle = [0, 1].map(|axis| (sum(axis) / sites.len() as f64) as f32);
        let away = |site: &Site| if site.is_square { 0.0 } else { 1.0 + distance(site.at, middle) };
        Some(sites.iter().min_by(|one, other| away(one).total_cmp(&away(other)))?.node)
    };
    districts.into_values().filter_map(hub).collect()
}

/// Each point's way to the nearest hub, and the points from the nearest to the farthest.
fn ways_to(lines: &Graph, hubs: &[u32]) -> (Vec<Way>, Vec<u32>) {
    let mut ways = vec![Way { cost: u32::MAX, next: NONE, hub: NONE }; lines.points.len()];
    hubs.iter().for_each(|&hub| ways[hub as usize] = Way { cost: 0, next: NONE, hub });
    let mut open: BinaryHeap<_> = hubs.iter().map(|&hub| Reverse((0, hub))).collect();
    let mut order = Vec::with_capacity(ways.len());
    while let Some(Reverse((cost, node))) = open.pop() {
        let way = ways[node as usize];
        if cost > way.cost {
            continue;
        }
        order.push(node);
        for (next, step) in lines.links(node) {
            let cost = cost.saturating_add(step).min(u32::MAX - 1);
            if cost < ways[next as usize].cost {
                ways[next as usize] = Way { cost, next: node, hub: way.hub };
                open.push(Reverse((cost, next)));
            }
        }
    }
    (ways, order)
}

/// The best line between each two hubs that need a road of their own.
fn highways(lines: &Graph, ways: &[Way]) -> Vec<[u32; 2]> {
    let mut best: BTreeMap<[u32; 2], (u64, [u32; 2])> = BTreeMap::new();
    for (from, one) in (0..).zip(ways) {
        for (to, step) in lines.links(from) {
            let other = &ways[to as usize];
            if one.hub < other.hub {
                let found = ([one.cost, step, other.cost].map(u64::from).iter().sum(), [from, to]);
                let known = best.entry([one.hub, other.hub]).or_insert(found);
                *known = found.min(*known);
            }
        }
    }
    let mut shortest_first: Vec<_> = best.into_iter().collect();
    shortest_first.sort_by_key(|&(_, (cost, _))| cost);
    let (mut between, mut search, mut nodes) =
        (Graph::default(), Search::default(), BTreeMap::new());
    let needed = shortest_first.into_iter().filter(|(hubs, _)| {
        let [one, other] =
            hubs.map(|hub| *nodes.entry(hub).or_insert_with(|| between.add(lines.point(hub))));
        let direct = distance(between.point(one), between.point(other));
        let is_needed = search.path_within(&between, one, other, 1.6 * direct).is_none();
        if is_needed {
            between.join(one, other, 0);
        }
        is_needed
    });
    needed.map(|(_, (_, ends))| ends).collect()
}

/// Joins two nodes with a road, which bends a little if it is long.
fn wind(roads: &mut Graph, ends: [u32; 2], traffic: u32, (sites, grid): (&[Option<Site>], &Grid)) {
    let [from, to] = ends.map(|node| roads.point(node));
    let length = distance(from, to);
    let bends = ((length / BEND_EVERY) as u32).saturating_sub(1).min(MAX_BENDS);
    let mut last = ends[0];
    for nth in 1..=bends {
        let along = length * nth as f32 / (bends + 1) as f32;
        let straight @ [x, y] = towards(from, to, along);
        let freedom = (along.min(length - along) / 30.0).min(1.0);
        let aside = 0.6 * freedom * meander(2.0 * along + from[0] + from[1]) / length;
        let bent = [x - (to[1] - from[1]) * aside, y + (to[0] - from[0]) * aside];
        let is_clear = sites::covering(sites, grid, bent, 4.0).is_none();
        let node = roads.add(if is_clear { bent } else { straight });
        roads.join(std::mem::replace(&mut last, node), node, traffic);
    }
    roads.join(last, ends[1], traffic);
}

fn add_lanes(roads: &mut Graph, lines: &Graph, kept: &[u32]) {
    let mut lanes = Vec::new();
    for (from, &one) in (0..).zip(kept) {
        for (to, cost) in lines.links(from) {
            let (other, length) = (kept[to as usize], distance(lines.point(from), lines.point(to)));
            if one < other && other != NONE && length < MAX_LANE && cost <= decimetres(length) + 1 {
                lanes.push((cost, one, other));
            }
        }
    }
    lanes.sort_unstable();
    let mut search = Search::default();
    for (cost, one, other) in lanes {
        if search.path_within(roads, one, other, DETOUR * cost as f32 / 10.0).is_none() {
            roads.join(one, other, 1);
        }
    }
}
