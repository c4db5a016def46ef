//! The dwell of a recording on named areas.

use std::collections::BTreeMap;

use tacit_core::gaze::{Dwell, Event, Rect, Region, Screen};

use super::Areas;
use super::areas::Group;

impl Areas {
    /// Starts counting dwell on the areas that belong to no one stimulus or trial. See
    /// [`Dwell::new`] for the tolerance.
    pub fn tally(&self, screen: Screen, tolerance_mdeg: u32) -> AreaDwell<'_> {
        self.dwell_for(None, screen, tolerance_mdeg)
    }

    /// The same, on those and the areas of an [`owner`](Self::owner_for).
    pub fn dwell_for(
        &self,
        owner: Option<&str>,
        screen: Screen,
        tolerance_mdeg: u32,
    ) -> AreaDwell<'_> {
        let owners = [owner.filter(|owner| !owner.is_empty()), Some("")].into_iter().flatten();
        let groups: Vec<_> =
            owners.filter_map(|owner| Some((self.groups.get(owner)?, 0))).collect();
        let names: Vec<_> = groups.iter().flat_map(|(group, _)| &group.names).collect();
        AreaDwell {
            size: if self.are_fractions { [1.0; 2] } else { screen.size_px().map(f64::from) },
            dwell: Dwell::new(screen, tolerance_mdeg),
            regions: (0..names.len() as u32).map(|name| Region::new(name, Rect::EMPTY)).collect(),
            groups,
            names,
            transitions: BTreeMap::new(),
        }
    }
}

/// The dwell of one recording or trial on some [`Areas`].
#[derive(Clone, Debug)]
pub struct AreaDwell<'a> {
    /// Each with the number of its moves that have been made.
    groups: Vec<(&'a Group, usize)>,
    names: Vec<&'a String>,
    /// The screen, in the areas' unit.
    size: [f64; 2],
    dwell: Dwell,
    regions: Vec<Region>,
    transitions: BTreeMap<(usize, usize), u64>,
}

impl AreaDwell<'_> {
    /// Counts the next event, with each area where it was at that time.
    pub fn add(&mut self, event: Event) {
        let mut first = 0;
        for (group, made) in &mut self.groups {
            let regions = &mut self.regions[first..][..group.names.len()];
            let due = group.moves.partition_point(|it| it.from_us <= event.fixation().end_us);
            if due < *made {
                // The clock has been set back.
                regions.iter_mut().for_each(|region| region.move_to(Rect::EMPTY));
                *made = 0;
            }
            for placed in &group.moves[*made..due] {
                let [x, y, width, height] =
                    std::array::from_fn(|side| placed.place[side] / self.size[side % 2]);
                let rect = Rect::from_fractions(x, y, width, height);
                regions[placed.area].move_to(rect.unwrap_or(Rect::EMPTY));
            }
            (*made, first) = (due, first + group.names.len());
        }
        let look = self.dwell.update(event, &mut self.regions);
        if let Some(pair) = look.and_then(|look| Some((look.from? as usize, look.index))) {
            *self.transitions.entry(pair).or_default() += 1;
        }
    }

    /// Ends the visit in hand, as when the tracker has been stopped.
    pub fn interrupt(&mut self) {
        self.dwell.restart();
    }

    /// Each area's name and dwell, in the order of the table, with those for all stimuli last.
    pub fn regions(&self) -> impl Iterator<Item = (&str, &Region)> {
        self.names.iter().map(|name| name.as_str()).zip(&self.regions)
    }

    /// How often the eyes went from one area to another, for each pair that they did.
    pub fn transitions(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        let name = |area: usize| self.names[area].as_str();
        self.transitions.iter().map(move |(&(from, to), &count)| (name(from), name(to), count))
    }
}
