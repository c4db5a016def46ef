//! Whether a table of areas was made for the screen that a recording is on.

use tacit_core::gaze::Screen;
use tacit_files::{TextError, excerpt};

use super::{Areas, Group, Move};
use crate::recording::Error;

impl Areas {
    /// Refuses a `screen` that is not the one which the table states, or on which an area of this
    /// [`owner`](Self::owner_for) never has its middle.
    pub(in crate::recording) fn check_fit(
        &self,
        owner: Option<&str>,
        screen: Screen,
    ) -> Result<(), Error> {
        let [width, height] = screen.size_px();
        let refuse = |line, problem: String| Err(Error(TextError::new(&self.path, line, problem)));
        if let Some([stated_width, stated_height]) = self.screen_px
            && !self.are_fractions
            && self.screen_px != Some([width, height])
        {
            return refuse(
                None,
                format!(
                    "its regions are for a screen of {stated_width}x{stated_height}, and the gaze \
                     is on one of {width}x{height}; give the gaze's with --screen-px, or regions for it"
                ),
            );
        }
        let size = self.size_of(screen);
        match self.groups_of(owner).find_map(|group| Some((group, group.off_screen(size)?))) {
            None => Ok(()),
            Some((group, placed)) => refuse(
                Some(placed.line),
                format!(
                    "the region {} is off the screen of {width}x{height}, so the regions may be for \
                     another screen; give the gaze's with --screen-px, or give --allow-off-screen \
                     if this is right",
                    excerpt(group.names[placed.area].as_bytes())
                ),
            ),
        }
    }

    /// The screen in the table's unit.
    pub(super) fn size_of(&self, screen: Screen) -> [f64; 2] {
        if self.are_fractions { [1.0; 2] } else { screen.size_px().map(f64::from) }
    }
}

impl Group {
    /// The first place of an area that is shown, but never on a screen of this `size`.
    fn off_screen(&self, size: [f64; 2]) -> Option<&Move> {
        let shown = || self.moves.iter().filter(|placed| placed.shape.area() > 0.0);
        let mut is_on = vec![false; self.names.len()];
        for placed in shown() {
            let bounds = placed.shape.bounds();
            is_on[placed.area] |= (0..2).all(|axis| {
                let (start, length) = (bounds[axis], bounds[axis + 2]);
                let spans_screen = start <= 0.0 && start + length >= size[axis];
                spans_screen || (0.0..=size[axis]).contains(&(start + length / 2.0))
            });
        }
        shown().find(|placed| !is_on[placed.area])
    }
}
