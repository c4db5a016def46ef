//! The variant of the hunt to play.

use tacit_core::hunt::{Error, Policy, Rules, Settings};

use crate::call::Call;
use crate::convert::require;
use crate::growing::Growing;
use crate::policy::{TacitPolicy, file};
use crate::status::{Result, TacitStatus};

/// The bits of `TacitHuntConfig.rules`. Each is a flag of `tacit hunt train`.
#[repr(u32)]
pub enum TacitHuntRule {
    /// A hunter can tell its partner where the target is.
    Talk = 1,
    /// The target runs away.
    Escaping = 2,
    /// Both hunters learn in one table.
    Shared = 4,
    /// A diagonal neighbour counts as next to the target.
    Diagonal = 8,
    /// The hunters move at once.
    Simultaneous = 16,
    /// A learner takes the first of equally good actions.
    FirstTie = 32,
    /// A hunter that does not see the target may talk too.
    BlindTalk = 64,
    /// A told cell counts as the nearest cell of the view.
    RoughTelling = 128,
    /// Talking shows in the history as itself.
    TalkInHistory = 256,
    /// The target runs to any free neighbour.
    RandomEscape = 512,
    /// The target also runs when no hunter sees it.
    EscapeUnseen = 1024,
}

/// The rules of a hunt. The defaults are the published game.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitHuntConfig {
    /// Set by `tacit_hunt_defaults` or `tacit_hunt_rules_of`.
    pub size: u32,
    /// The side of the board, from 3 to 100. 15.
    pub board: u32,
    /// The side of the square that a hunter sees: odd, from 3 to `board`. 7.
    pub view: u32,
    /// From 1 to 65,535. 100.
    pub turn_limit: u32,
    /// How many of its partner's last moves a hunter remembers. 0.
    pub history: u32,
    /// Up to how many turns a hunter counts since it saw the target. 0.
    pub memory: u32,
    /// For how many turns a talker cannot move, up to 255. 4.
    pub talk_pause: u32,
    /// An escaping target may run on every such turn, from 1 to 255. 4.
    pub escape_every: u32,
    /// `TacitHuntRule` bits. None.
    pub rules: u32,
}

growing!(TacitHuntConfig, rules);

/// In the order of their bits.
fn switches(it: &mut Settings) -> [&mut bool; 11] {
    [
        &mut it.talk,
        &mut it.escaping,
        &mut it.shared,
        &mut it.diagonal,
        &mut it.simultaneous,
        &mut it.first_tie,
        &mut it.blind_talk,
        &mut it.rough_telling,
        &mut it.talk_in_history,
        &mut it.random_escape,
        &mut it.escape_unseen,
    ]
}

impl TacitHuntConfig {
    fn of(mut it: Settings) -> Self {
        let rules = switches(&mut it).iter().rev().fold(0, |bits, on| bits << 1 | u32::from(**on));
        let Settings { view, turn_limit, history, memory, talk_pause, escape_every, .. } = it;
        let (size, board) = (Self::SIZE, it.size);
        Self { size, board, view, turn_limit, history, memory, talk_pause, escape_every, rules }
    }

    pub(super) fn check(self) -> Result<Rules> {
        let mut it = Settings::DEFAULT;
        (it.size, it.view, it.turn_limit) = (self.board, self.view, self.turn_limit);
        (it.history, it.memory) = (self.history, self.memory);
        (it.talk_pause, it.escape_every) = (self.talk_pause, self.escape_every);
        let mut bits = self.rules;
        for switch in switches(&mut it) {
            (*switch, bits) = (bits & 1 == 1, bits >> 1);
        }
        require(bits == 0)?;
        // Not `?`, which would keep the error's texts in a program that cannot show them.
        Rules::new(it).map_err(|error| match error {
            Error::TableTooLarge { .. } => TacitStatus::TooLarge,
            _ => TacitStatus::OutOfRange,
        })
    }
}

/// Out of line, so that a program that only plays a policy stays small.
#[inline(never)]
pub(super) fn open_policy<'a>(call: &mut Call<'a>, it: *const TacitPolicy) -> Result<Policy<'a>> {
    Ok(Policy::reopen(file(call, it)?)?)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hunt_defaults(
    config: *mut TacitHuntConfig,
    size: usize,
) -> TacitStatus {
    enter!(|call| call.give_sized(config, size, TacitHuntConfig::of(Settings::DEFAULT)))
}

/// Fills in the rules that a hunt's policy was made for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hunt_rules_of(
    policy: *const TacitPolicy,
    config: *mut TacitHuntConfig,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let rules = TacitHuntConfig::of(*open_policy(call, policy)?.rules().settings());
        call.give_sized(config, size, rules)
    })
}
