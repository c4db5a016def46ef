//! Points joined by straight links, and the way from one to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::world::{Point, distance};

pub const NONE: u32 = u32::MAX;

/// A search leans this much towards its goal. It looks at far fewer nodes, for a walk that is
/// seldom longer.
const EAGERNESS: f32 = 1.25;

/// A search gives up after this many nodes, so that no town makes a walk costly.
const MAX_VISITS: usize = 4000;

#[derive(Clone, Default)]
pub struct Graph {
    pub points: Vec<Point>,
    /// Each node's latest link.
    first: Vec<u32>,
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    to: u32,
    /// The same node's link before this one.
    next: u32,
    weight: u32,
}

impl Graph {
    pub fn add(&mut self, at: Point) -> u32 {
        self.points.push(at);
        self.first.push(NONE);
        self.points.len() as u32 - 1
    }

    pub fn point(&self, node: u32) -> Point {
        self.points[node as usize]
    }

    pub fn join(&mut self, one: u32, other: u32, weight: u32) {
        for (from, to) in [(one, other), (other, one)] {
            let next = std::mem::replace(&mut self.first[from as usize], self.links.len() as u32);
            self.links.push(Link { to, next, weight });
        }
    }

    /// Where each of a node's links leads, and its weight.
    pub fn links(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        let link = |number: u32| self.links.get(number as usize);
        std::iter::successors(link(self.first[node as usize]), move |it| link(it.next))
            .map(|link| (link.to, link.weight))
    }
}

/// The room that an A* search needs, kept from one to the next.
#[derive(Clone, Default)]
pub struct Search {
    /// For each node that has been reached, the metres to it and the node before.
    reached: Vec<Option<(f32, u32)>>,
    touched: Vec<u32>,
    /// The bits of a positive float sort as it does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    path: Vec<u32>,
}

impl Search {
    pub fn path(&mut self, graph: &Graph, from: u32, to: u32) -> Option<&[u32]> {
        self.path_within(graph, from, to, f32::MAX)
    }

    /// The nodes of a way of at most so many `metres`, with both ends.
    pub fn path_within(
        &mut self,
        graph: &Graph,
        from: u32,
        to: u32,
        metres: f32,
    ) -> Option<&[u32]> {
        self.touched.drain(..).for_each(|node| self.reached[node as usize] = None);
        self.reached.resize(graph.points.len(), None);
        self.open.clear();
        self.reach(from, (0.0, NONE), 0.0);
        let goal = graph.point(to);
        loop {
            let Reverse((_, node)) = self.open.pop().filter(|_| self.touched.len() < MAX_VISITS)?;
            if node == to {
                break;
            }
            let (so_far, _) = self.reached[node as usize]?;
            for (next, _) in graph.links(node) {
                let length = so_far + distance(graph.point(node), graph.point(next));
                let left = distance(graph.point(next), goal);
                let is_better = self.reached[next as usize].is_none_or(|(old, _)| length < old);
                if is_better && length + left <= metres {
                    self.reach(next, (length, node), length + EAGERNESS * left);
                }
            }
        }
        let before = |&node: &u32| Some(self.reached[node as usize]?.1).filter(|&it| it != NONE);
        self.path.clear();
        self.path.extend(std::iter::successors(Some(to), before));
        self.path.reverse();
        Some(&self.path)
    }

    fn reach(&mut self, node: u32, how: (f32, u32), estimate: f32) {
        self.reached[node as usize] = Some(how);
        self.touched.push(node);
        self.open.push(Reverse((estimate.to_bits(), node)));
    }
}
