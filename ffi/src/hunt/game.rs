//! One episode, a turn at a time.

use tacit_core::hunt::{Action, Cell, Game, Hunter, Policy, Status, episode_rng};
use tacit_core::learn::Fraction;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use super::TacitHuntConfig;
use super::rules::open_policy;
use crate::basics::TacitLayout;
use crate::convert::{fraction, optional};
use crate::growing::Growing;
use crate::object::{layout, tail_at};
use crate::policy::TacitPolicy;
use crate::status::TacitStatus;

/// Enough memory for a `TacitHunt` in this and every later release, for a program with no heap.
pub const TACIT_HUNT_SIZE: u32 = 512;

const _: () = assert!(tail_at::<TacitHunt>() <= TACIT_HUNT_SIZE as usize);

/// One episode of the hunt: two hunters with short sight must both reach a target on a torus.
pub struct TacitHunt(());

object!(TacitHunt, b"hunt", (Game, Xoshiro128PlusPlus));

/// What a hunter does in a turn.
#[repr(u32)]
pub enum TacitHuntAction {
    /// Towards a lower `y`.
    Up = 0,
    /// Towards a higher `y`.
    Down = 1,
    /// Towards a lower `x`.
    Left = 2,
    /// Towards a higher `x`.
    Right = 3,
    /// Nowhere.
    Stay = 4,
    /// Tells the partner where the target is.
    Talk = 5,
}

/// How an episode stands.
#[repr(u32)]
pub enum TacitHuntOutcome {
    /// It goes on.
    Hunting = 0,
    /// Both hunters are next to the target.
    Caught = 1,
    /// The turns have run out.
    OutOfTime = 2,
}

/// A place on the hunt's board, from the top left.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitCell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

/// One hunter.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitHunter {
    /// All that it knows as one number, for a Q-table of your own.
    pub state: u32,
    /// A bit for each `TacitHuntAction` that it may take now.
    pub offered: u32,
    /// The `TacitHuntAction` of its last turn, where a blocked move is a stay.
    pub last_action: u32,
    /// Where it is.
    pub cell: TacitCell,
    /// Whether the target is in its view.
    pub sees_target: u8,
    /// Whether its partner has told it of a target that it has not seen since.
    pub was_told: u8,
    /// Zero.
    pub reserved: [u32; 2],
}

/// An episode between two turns.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitHuntInfo {
    /// Set by `tacit_hunt_info`.
    pub size: u32,
    /// A `TacitHuntOutcome`.
    pub outcome: u32,
    /// The turns played.
    pub turn: u32,
    /// How many states a hunter can be in.
    pub states: u32,
    /// Hunter 0 moves first.
    pub hunters: [TacitHunter; 2],
    /// Where the target is. Show it to a player only if their hunter sees it.
    pub target: TacitCell,
    /// Whether either hunter has talked.
    pub talked: u16,
}

growing!(TacitHuntInfo, talked);

fn cell(Cell { x, y }: Cell) -> TacitCell {
    TacitCell { x, y }
}

#[inline(never)]
fn describe(game: &Game, hunter: Hunter) -> TacitHunter {
    let seen = game.observe(hunter);
    TacitHunter {
        state: game.state(hunter),
        offered: game.offered(hunter).bits(),
        last_action: game.last_action(hunter) as u32,
        cell: cell(game.hunter(hunter)),
        sees_target: seen.target.is_some().into(),
        was_told: seen.told.is_some().into(),
        reserved: [0; 2],
    }
}

#[inline(never)]
fn act(
    given: Option<Action>,
    game: &Game,
    hunter: Hunter,
    policy: Option<&Policy>,
    exploration: Fraction,
    rng: &mut Xoshiro128PlusPlus,
) -> Action {
    match (given, policy) {
        (Some(action), _) => action,
        (None, Some(policy)) => policy.act(game, hunter, exploration, rng),
        (None, None) => game.random_action(hunter, rng),
    }
}

/// The memory that an episode needs, whatever its rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hunt_layout(out: *mut TacitLayout) -> TacitStatus {
    enter!(|call| call.give(out, layout::<TacitHunt>(0)?))
}

/// Starts the `episode` with this number in the run with this `seed`, as `tacit hunt eval` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hunt_init(
    hunt: *mut TacitHunt,
    size: usize,
    config: *const TacitHuntConfig,
    seed: u64,
    episode: u64,
) -> TacitStatus {
    enter!(|call| {
        let (rules, mut rng) = (call.sized(config)?.check()?, episode_rng(seed, episode));
        call.create(hunt, size, (Game::new(&rules, &mut rng), rng), 0).map(drop)
    })
}

/// Starts the episode again from three different `cells`: the two hunters', then the target's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hunt_place(
    hunt: *mut TacitHunt,
    cells: *const TacitCell,
) -> TacitStatus {
    enter!(|call| {
        let ((game, _), _) = call.object_mut(hunt)?;
        let cells = call.input(cells.cast::<[TacitCell; 3]>())?;
        let [first, second, target] = cells.map(|TacitCell { x, y }| Cell { x, y });
        *game = Game::placed(game.rules(), [first, second], target)?;
        Ok(())
    })
}

/// Plays a turn. `first` and `second` are each a `TacitHuntAction`, or `TACIT_NONE` to leave that
/// hunter to `policy`, which acts at random with probability `exploration`, and always if it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hunt_step(
    hunt: *mut TacitHunt,
    first: u32,
    second: u32,
    policy: *const TacitPolicy,
    exploration: f32,
) -> TacitStatus {
    enter!(|call| {
        let ((game, rng), _) = call.object_mut(hunt)?;
        let opened;
        let policy = if policy.is_null() {
            None
        } else {
            opened = open_policy(call, policy);
            Some(opened.as_ref().map_err(|&status| status)?)
        };
        let exploration = fraction(exploration)?;
        let read = |code| Action::from_index(code).ok_or(TacitStatus::OutOfRange);
        let given =
            [optional(first).map(read).transpose()?, optional(second).map(read).transpose()?];
        if policy.is_some_and(|policy| policy.rules() != game.rules()) {
            return Err(TacitStatus::Mismatch);
        } else if game.status() != Status::Hunting {
            return Err(TacitStatus::GameOver);
        }
        let first = act(given[0], game, Hunter::First, policy, exploration, rng);
        let second = act(given[1], game, Hunter::Second, policy, exploration, rng);
        game.step([first, second], rng);
        Ok(())
    })
}

/// How the episode stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hunt_info(
    hunt: *const TacitHunt,
    out: *mut TacitHuntInfo,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let ((game, _), _) = call.object(hunt)?;
        let outcome = match game.status() {
            Status::Hunting => TacitHuntOutcome::Hunting,
            Status::Caught => TacitHuntOutcome::Caught,
            _ => TacitHuntOutcome::OutOfTime,
        };
        let info = TacitHuntInfo {
            size: TacitHuntInfo::SIZE,
            outcome: outcome as u32,
            turn: game.turn(),
            states: game.rules().states(),
            hunters: [describe(game, Hunter::First), describe(game, Hunter::Second)],
            target: cell(game.target()),
            talked: game.talked().into(),
        };
        call.give_sized(out, size, info)
    })
}
