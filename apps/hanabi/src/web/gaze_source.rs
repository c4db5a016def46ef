//! Where a table's gaze comes from, and how the page's places map into its coordinates.

use tacit_core::gaze::{Point, Screen};
use tacit_core::hanabi::gaze::Place;
use tacit_core::hanabi::{Card, Suit};

use super::check::{Calibration, Mapping};
use super::messages::{EyesState, PageLayout};
use super::tracker::Tracker;
use crate::play::{Layout, PARTNER, partner_card};

const POINTER_LABEL: &str = "No tracker: the mouse pointer stands in for your eyes.";

pub enum GazeSource {
    None,
    /// The mouse pointer, as a stand-in.
    Pointer,
    /// With the person's last check, if they have made one.
    Tracker(Tracker, Option<Calibration>),
}

impl GazeSource {
    /// The screen, and the source's name for a recording.
    pub(super) fn describe(&self) -> (Screen, String) {
        match self {
            Self::None => (Screen::DESK, "none".into()),
            Self::Pointer => (Screen::DESK, "mouse pointer".into()),
            Self::Tracker(tracker, _) => {
                let status = tracker.status();
                (status.screen, status.label)
            }
        }
    }

    pub(super) fn calibration(&self) -> Option<Calibration> {
        if let Self::Tracker(_, calibration) = self { *calibration } else { None }
    }

    fn mapping(&self, page: &PageLayout) -> Option<Mapping> {
        let checked = self.calibration().filter(|checked| checked.window == page.window);
        let pointer = matches!(self, Self::Pointer).then_some(Mapping::SAME);
        pointer.or(checked.map(|checked| checked.mapping))
    }

    /// Where a click is in a tracker's coordinates. The pointer has no offset to learn from it.
    pub(super) fn clicked(&self, page: &PageLayout, at: [f64; 2]) -> Option<Point> {
        self.calibration().and(self.mapping(page))?.on_screen(at)
    }

    /// Until the window's place is known, nothing can be looked at.
    pub(super) fn layout(&self, page: &PageLayout) -> Layout {
        let Some(mapping) = self.mapping(page) else { return Layout::NONE };
        let places = page.places.iter().take(Place::COUNT);
        let places = places.filter_map(|(name, area)| Some((place(name)?, mapping.rect(*area))));
        Layout { board: mapping.rect(page.board), places: places.collect() }
    }

    pub(super) fn state(&self, page: Option<&PageLayout>) -> EyesState {
        match self {
            Self::None => EyesState { kind: "none", ..Default::default() },
            Self::Pointer => {
                EyesState { kind: "pointer", label: POINTER_LABEL.into(), ..Default::default() }
            }
            Self::Tracker(tracker, calibration) => {
                let status = tracker.status();
                let unmapped = page.is_some_and(|page| self.mapping(page).is_none());
                EyesState {
                    kind: "tracker",
                    label: status.label,
                    needs_check: unmapped && status.trouble.is_none(),
                    trouble: status.trouble.as_ref().map(|trouble| trouble.line),
                    details: status.trouble.map(|trouble| trouble.details),
                    error_deg: calibration.map(|checked| checked.error_deg),
                }
            }
        }
    }
}

/// From the `data-place` of an element on the page.
fn place(name: &str) -> Option<Place> {
    let mut words = name.split(' ');
    let kind = words.next()?;
    let mut number = || words.next()?.parse::<u8>().ok();
    Some(match kind {
        "theirs" => partner_card(PARTNER, number()?)?,
        "further" => partner_card(number()?, number()?)?,
        "yours" => Place::PersonCard(number()?),
        "stack" => Place::Stack(Suit::from_index(number()?)?),
        "discard" => Place::Discard(Card::new(Suit::from_index(number()?)?, number()?)?),
        "control" => Place::Control(number()?),
        _ => return None,
    })
}
