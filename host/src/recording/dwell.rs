//! The dwell of a recording on named areas.

use std::collections::BTreeMap;

use tacit_core::gaze::{Event, Rect, Region, Screen};

use super::{Areas, PlacedAreas};

impl Areas {
    /// Starts counting dwell on the areas that belong to no one stimulus or trial. See
    /// [`Dwell::new`](tacit_core::gaze::Dwell::new) for the tolerance.
    pub fn tally(&self, screen: Screen, tolerance_mdeg: u32) -> AreaDwell<'_> {
        self.dwell_for(None, screen, tolerance_mdeg)
    }

    /// The same, on those and the areas of an [`owner`](Self::owner_for), in a trial that starts at 0.
    pub fn dwell_for(
        &self,
        owner: Option<&str>,
        screen: Screen,
        tolerance_mdeg: u32,
    ) -> AreaDwell<'_> {
        self.place(owner, screen, tolerance_mdeg, 0).tally()
    }
}

impl<'a> PlacedAreas<'a> {
    /// Starts counting dwell on them.
    pub fn tally(self) -> AreaDwell<'a> {
        let regions = (0..self.names().len() as u32).map(|name| Region::new(name, Rect::EMPTY));
        AreaDwell {
            regions: regions.collect(),
            areas: self,
            last_start_us: i64::MIN,
            transitions: BTreeMap::new(),
        }
    }
}

/// The dwell of one recording or trial on some [`Areas`].
#[derive(Clone, Debug)]
pub struct AreaDwell<'a> {
    areas: PlacedAreas<'a>,
    last_start_us: i64,
    regions: Vec<Region>,
    transitions: BTreeMap<(usize, usize), u64>,
}

impl AreaDwell<'_> {
    /// Counts the next event, with each area where it was at that time.
    pub fn add(&mut self, event: Event) {
        // A clock that starts again is another trial's, even where nothing names that.
        let start_us = event.fixation().start_us;
        if start_us < std::mem::replace(&mut self.last_start_us, start_us) {
            self.interrupt();
        }
        self.areas.move_to(event.fixation().end_us);
        let PlacedAreas { dwell, outlines, .. } = &mut self.areas;
        self.regions.iter_mut().zip(&*outlines).for_each(|(region, it)| region.move_to(it.bounds));
        let look = dwell.update_outlined(event, &mut self.regions, |area, _| outlines[area]);
        if let Some(pair) = look.and_then(|look| Some((look.from? as usize, look.index))) {
            *self.transitions.entry(pair).or_default() += 1;
        }
    }

    /// Ends the visit in hand, as when the tracker has been stopped.
    pub fn interrupt(&mut self) {
        self.areas.dwell.restart();
    }

    /// Each area's name and dwell, in the order of the table, with those for all stimuli last.
    pub fn regions(&self) -> impl Iterator<Item = (&str, &Region)> {
        self.areas.names().iter().copied().zip(&self.regions)
    }

    /// How often the eyes went from one area to another, for each pair that they did.
    pub fn transitions(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        let name = |area: usize| self.areas.names()[area];
        self.transitions.iter().map(move |(&(from, to), &count)| (name(from), name(to), count))
    }
}
