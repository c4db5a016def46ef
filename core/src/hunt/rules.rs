//! Checked settings, and the sizes that follow from them.

use super::grid::Torus;
use super::settings::LABEL_LEN;
use super::{Error, Settings};
use crate::learn::{Actions, QTable, compact_len};

/// [`Settings`] that have been checked, with the sizes that follow from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) settings: Settings,
    /// What one unit of each state part adds to a state's number. The partner's offset adds 1.
    pub(super) history_stride: u32,
    pub(super) target_stride: u32,
    pub(super) memory_stride: u32,
    /// The number of different histories, and the one in which the partner only stayed.
    pub(super) histories: u32,
    pub(super) still_history: u32,
    states: u32,
}

/// What is wrong with some settings. It has no words, so a program that shows none links none.
pub(super) enum BadSetting {
    Size,
    View,
    TurnLimit,
    TalkPause,
    EscapeEvery,
    Memory,
    Table { bytes: u64 },
}

impl BadSetting {
    #[inline(always)]
    const fn error(self) -> Error {
        let (name, allowed) = match self {
            Self::Size => ("size", "from 3 to 100"),
            Self::View => ("view", "odd, and from 3 to the size of the board"),
            Self::TurnLimit => ("turn_limit", "from 1 to 65535"),
            Self::TalkPause => ("talk_pause", "from 0 to 255"),
            Self::EscapeEvery => ("escape_every", "from 1 to 255"),
            Self::Memory => ("memory", "from 0 to 65535"),
            Self::Table { bytes } => return Error::TableTooLarge { bytes },
        };
        Error::Setting { name, allowed }
    }
}

impl Rules {
    /// A 5 × 5 board with a 3 × 3 view, whose two tables take 8,640 bytes together.
    pub const SMALL: Self = match Self::new(Settings { size: 5, view: 3, ..Settings::DEFAULT }) {
        Ok(rules) => rules,
        Err(_) => unreachable!(),
    };

    /// Checks `settings`.
    #[inline]
    pub const fn new(settings: Settings) -> Result<Self, Error> {
        match Self::check(settings) {
            Ok(rules) => Ok(rules),
            Err(bad) => Err(bad.error()),
        }
    }

    #[inline(never)]
    pub(super) const fn check(settings: Settings) -> Result<Self, BadSetting> {
        let Settings { size, view, history, memory, .. } = settings;
        if size < 3 || size > 100 {
            return Err(BadSetting::Size);
        } else if view < 3 || view > size || view % 2 == 0 {
            return Err(BadSetting::View);
        } else if settings.turn_limit == 0 || settings.turn_limit > 65_535 {
            return Err(BadSetting::TurnLimit);
        } else if settings.talk_pause > 255 {
            return Err(BadSetting::TalkPause);
        } else if settings.escape_every == 0 || settings.escape_every > 255 {
            return Err(BadSetting::EscapeEvery);
        }
        let mut rules = Self {
            settings,
            history_stride: size * size - 1,
            target_stride: 0,
            memory_stride: 0,
            histories: 0,
            still_history: 0,
            states: 0,
        };
        let targets = if rules.tells_exactly() { size * size } else { view * view };
        let histories = (rules.history_symbols() as u64).saturating_pow(history);
        let target_stride = histories.saturating_mul(rules.history_stride as u64);
        let memory_stride = target_stride.saturating_mul(targets as u64);
        let states = memory_stride.saturating_mul(memory as u64 + 1);
        let values = states.saturating_mul((rules.actions() * rules.tables()) as u64);
        if values > u32::MAX as u64 {
            return Err(BadSetting::Table { bytes: values.saturating_mul(4) });
        } else if memory > 65_535 {
            return Err(BadSetting::Memory);
        }
        rules.target_stride = target_stride as u32;
        rules.memory_stride = memory_stride as u32;
        rules.histories = histories as u32;
        rules.states = states as u32;
        let mut moves = 0;
        while moves < history {
            rules.still_history *= rules.history_symbols();
            rules.still_history += super::Action::Stay as u32;
            moves += 1;
        }
        Ok(rules)
    }

    /// The settings that were checked.
    pub const fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The number of states that one hunter can be in.
    pub const fn states(&self) -> u32 {
        self.states
    }

    /// The number of actions: 5, or 6 with talking.
    pub const fn actions(&self) -> u32 {
        5 + self.settings.talk as u32
    }

    /// The number of tables: one for each hunter, or one that they share.
    pub const fn tables(&self) -> u32 {
        2 - self.settings.shared as u32
    }

    /// The number of `i32` values that a [`Trainer`](super::Trainer) learns in, for both hunters.
    pub const fn table_len(&self) -> usize {
        (self.rows() * self.actions()) as usize
    }

    /// The bytes that [`freeze`](Self::freeze) writes.
    pub const fn policy_len(&self) -> usize {
        compact_len(self.rows(), self.actions(), LABEL_LEN)
    }

    /// Freezes a trained `table` into the start of `out`, and returns the bytes for
    /// [`Policy::open`](super::Policy::open). They include these rules.
    pub fn freeze<'a>(&self, table: &[i32], out: &'a mut [u8]) -> Result<&'a [u8], Error> {
        if table.len() != self.table_len() {
            return Err(Error::TableLength);
        }
        // No value is below that of an action never tried, so one that a state never offers cannot win.
        let table = QTable::new(table, self.actions())?;
        Ok(table.freeze_compact(|_| Actions::ALL, &self.settings.label(), out)?)
    }

    pub(super) const fn rows(&self) -> u32 {
        self.states * self.tables()
    }

    /// The row at which the table of hunter 0 or 1 starts.
    #[inline(always)]
    pub(super) const fn first_row(&self, hunter: usize) -> u32 {
        if hunter == 0 || self.settings.shared { 0 } else { self.states }
    }

    #[inline(always)]
    pub(super) const fn history_symbols(&self) -> u32 {
        5 + (self.settings.talk & self.settings.talk_in_history) as u32
    }

    #[inline(always)]
    pub(super) const fn tells_exactly(&self) -> bool {
        self.settings.talk && !self.settings.rough_telling
    }

    #[inline(always)]
    pub(super) const fn torus(&self) -> Torus {
        Torus { size: self.settings.size as u8, view: self.settings.view as u8 }
    }
}
