//! What a game may choose about attention.

/// How attention is judged. Start from [`DEFAULT`](Self::DEFAULT) or [`POINTER`](Self::POINTER).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Settings {
    /// By how much the gaze may miss a target's edge, in thousandths of a degree at the player's
    /// eye. One that is pursued, or looked at already, may be missed by half as much again.
    pub tolerance_mdeg: u32,
    /// After this long a glance is a look.
    pub look_ms: u32,
    /// After this long it is a stare.
    pub stare_ms: u32,
    /// A look outlasts a blink, or its target's passing behind something, for this long.
    pub grace_ms: u32,
    /// Whether the tracker's offset is learned from pursued targets.
    pub learns_offset: bool,
}

impl Settings {
    /// For an eye tracker.
    pub const DEFAULT: Self = Self {
        tolerance_mdeg: 2_000,
        look_ms: 600,
        stare_ms: 3_000,
        grace_ms: 400,
        learns_offset: true,
    };
    /// For a mouse pointer or the middle of the view, which have no error.
    pub const POINTER: Self = Self { tolerance_mdeg: 1_000, learns_offset: false, ..Self::DEFAULT };
    /// A wider tolerance counts as this.
    pub const MAX_TOLERANCE_MDEG: u32 = 30_000;

    pub(super) fn tolerance_deg(&self) -> f32 {
        self.tolerance_mdeg.min(Self::MAX_TOLERANCE_MDEG) as f32 / 1000.0
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}
