//! The areas of one trial, each where it is at some time.

use tacit_core::gaze::{Dwell, Fixation, Outline, Point, Rect, Screen};

use super::shape::Shape;
use super::{Areas, Group};

impl Areas {
    /// Puts the areas of an [`owner`](Self::owner_for), and those for all, on a `screen`. A fixation
    /// that misses them goes to the nearest within `tolerance_mdeg`. The trial's start is what
    /// `from_trial_ms` counts from.
    pub fn place(
        &self,
        owner: Option<&str>,
        screen: Screen,
        tolerance_mdeg: u32,
        trial_start_us: i64,
    ) -> PlacedAreas<'_> {
        let groups: Vec<_> = self.groups_of(owner).map(|group| (group, 0)).collect();
        let names: Vec<_> =
            groups.iter().flat_map(|(group, _)| &group.names).map(|it| &**it).collect();
        PlacedAreas {
            outlines: vec![Placed::HIDDEN; names.len()],
            size: self.size_of(screen),
            zero_us: if self.are_timed_by_trial { trial_start_us } else { 0 },
            dwell: Dwell::new(screen, tolerance_mdeg),
            groups,
            names,
        }
    }
}

/// The [`Areas`] of one recording or trial, on its screen.
#[derive(Clone, Debug)]
pub struct PlacedAreas<'a> {
    /// Each with the number of its moves that have been made.
    groups: Vec<(&'a Group, usize)>,
    names: Vec<&'a str>,
    pub(in crate::recording) outlines: Vec<Placed<'a>>,
    /// The screen, in the areas' unit.
    size: [f64; 2],
    zero_us: i64,
    pub(in crate::recording) dwell: Dwell,
}

impl<'a> PlacedAreas<'a> {
    /// Their names, in the order of the table, with those for all stimuli last.
    pub fn names(&self) -> &[&'a str] {
        &self.names
    }

    /// The place in [`names`](Self::names) of the area that holds the centre of a `fixation`
    /// halfway through it. Where several do, the smallest takes it.
    pub fn locate(&mut self, fixation: &Fixation) -> Option<usize> {
        self.move_to(fixation.start_us.midpoint(fixation.end_us));
        self.dwell.locate(fixation.centre, self.outlines.iter().copied())
    }

    pub(in crate::recording) fn move_to(&mut self, time_us: i64) {
        let (time_us, mut first) = (time_us.saturating_sub(self.zero_us), 0);
        for (group, made) in &mut self.groups {
            let outlines = &mut self.outlines[first..][..group.names.len()];
            let due = group.moves.partition_point(|it| it.from_us <= time_us);
            if due < *made {
                // The clock has been set back.
                outlines.fill(Placed::HIDDEN);
                *made = 0;
            }
            for placed in &group.moves[*made..due] {
                outlines[placed.area] = Placed::new(&placed.shape, self.size);
            }
            (*made, first) = (due, first + group.names.len());
        }
    }
}

/// A shape on a screen.
#[derive(Clone, Copy, Debug)]
pub(in crate::recording) struct Placed<'a> {
    pub(in crate::recording) bounds: Rect,
    /// The shape and the screen in its unit, unless it is its own bounds.
    within: Option<(&'a Shape, [f64; 2])>,
}

impl<'a> Placed<'a> {
    const HIDDEN: Self = Self { bounds: Rect::EMPTY, within: None };

    fn new(shape: &'a Shape, size: [f64; 2]) -> Self {
        let bounds = shape.bounds();
        let [x, y, width, height] = std::array::from_fn(|side| bounds[side] / size[side % 2]);
        Self {
            bounds: Rect::from_fractions(x, y, width, height).unwrap_or(Rect::EMPTY),
            within: (!matches!(shape, Shape::Rectangle(_))).then_some((shape, size)),
        }
    }
}

impl Outline for Placed<'_> {
    fn outside(&self, point: Point) -> Option<Point> {
        let Some((shape, size)) = self.within.filter(|_| !self.bounds.is_empty()) else {
            return self.bounds.outside(point);
        };
        let (x, y) = point.to_fractions();
        let nearest = shape.nearest([x * size[0], y * size[1]]);
        Point::from_fractions((x - nearest[0] / size[0]).abs(), (y - nearest[1] / size[1]).abs())
    }

    fn area(&self) -> u64 {
        self.within.map_or(self.bounds.area(), |(shape, size)| {
            (shape.area() / size[0] / size[1] * f64::from(Point::ONE).powi(2)) as u64
        })
    }
}
