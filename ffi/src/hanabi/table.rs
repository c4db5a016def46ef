//! Seating, dealing and moving.

use tacit_core::gaze::Screen;
use tacit_core::hanabi::gaze::{Reader, Trust};
use tacit_core::hanabi::{Agent, BuiltIn, Card, DECK_SIZE, Deck, Game, MAX_PLAYERS};
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use super::{TacitHanabiAgent, TacitHanabiDecision, TacitHanabiEvent, TacitHanabiMove, agent_kind};
use crate::basics::TacitLayout;
use crate::convert::{decode, narrow, require, sentence};
use crate::gaze::TacitGazeConfig;
use crate::growing::Growing;
use crate::object::layout;
use crate::status::{Result, TacitStatus};

/// A Hanabi table: the game, and its agents, each of which is shown only its own view.
pub struct TacitHanabi(());

object!(TacitHanabi, b"hnbi", GameSession);

/// Who plays Hanabi.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitHanabiConfig {
    /// Set by `tacit_hanabi_defaults`.
    pub size: u32,
    /// From 2 to 5. 2.
    pub players: u32,
    /// A `TacitHanabiAgent` for each seat. A person in seat 0, and Tacit in the others.
    pub agents: [u32; 5],
    /// With gaze: the seat of the person who is tracked. The agent just before it reads them. 0.
    pub gaze_seat: u32,
}

growing!(TacitHanabiConfig, gaze_seat);

pub(crate) struct GameSession {
    pub(super) game: Game,
    pub(super) agents: [Option<BuiltIn>; MAX_PLAYERS],
    pub(super) gaze_seat: Option<GazeSeat>,
    rng: Xoshiro128PlusPlus,
}

/// The agent that reads gaze.
pub(super) struct GazeSeat {
    pub(super) seat: u8,
    pub(super) screen: Screen,
    pub(super) reader: Reader,
}

impl GameSession {
    fn start(&mut self) {
        for (seat, agent) in (0..).zip(&mut self.agents) {
            agent.iter_mut().for_each(|agent| agent.start(&self.game.view(seat)));
        }
        if let Some(gaze_seat) = &mut self.gaze_seat {
            gaze_seat.reader.start(&self.game.view(gaze_seat.seat));
        }
    }
}

fn read_deck(numbers: &[u8]) -> Result<Deck> {
    let mut cards = [Card::default(); DECK_SIZE];
    for (card, &number) in cards.iter_mut().zip(numbers) {
        *card = decode(number.into(), Card::from_index)?;
    }
    Ok(Deck::new(&cards)?)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hanabi_defaults(
    config: *mut TacitHanabiConfig,
    size: usize,
) -> TacitStatus {
    let mut agents = [TacitHanabiAgent::Tacit as u32; 5];
    agents[0] = TacitHanabiAgent::Person as u32;
    let defaults =
        TacitHanabiConfig { size: TacitHanabiConfig::SIZE, players: 2, agents, gaze_seat: 0 };
    enter!(|call| call.give_sized(config, size, defaults))
}

/// The memory that `tacit_hanabi_init` needs for the same arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hanabi_layout(
    config: *const TacitHanabiConfig,
    gaze: *const TacitGazeConfig,
    out: *mut TacitLayout,
) -> TacitStatus {
    enter!(|call| {
        // Today every table is the same size, but an agent that searches would need more.
        call.sized(config)?;
        call.optional_sized(gaze)?;
        call.give(out, layout::<TacitHanabi>(0)?)
    })
}

/// Seats the players and deals a game, in which seat 0 moves first. `gaze` is null for no tracker;
/// otherwise the places start in the standard layout, and its `tolerance_mdeg`, `regions` and
/// `events` are not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hanabi_init(
    hanabi: *mut TacitHanabi,
    size: usize,
    config: *const TacitHanabiConfig,
    gaze: *const TacitGazeConfig,
    seed: u64,
) -> TacitStatus {
    enter!(|call| {
        let (config, mut rng) = (call.sized(config)?, Xoshiro128PlusPlus::seed_from_u64(seed));
        let players = narrow(config.players)?;
        let game = Game::new(players, 0, Deck::shuffled(&mut rng))?;
        let mut session = GameSession { game, agents: [None; MAX_PLAYERS], gaze_seat: None, rng };
        for (agent, code) in session.agents.iter_mut().zip(config.agents).take(players.into()) {
            *agent = agent_kind(code)?.map(BuiltIn::new);
        }
        if let Some(gaze) = call.optional_sized(gaze)? {
            let (screen, settings) = gaze.check()?;
            require(config.gaze_seat < config.players)?;
            let seat = (config.gaze_seat as u8).checked_sub(1).unwrap_or(players - 1);
            session.agents[usize::from(seat)].as_ref().ok_or(TacitStatus::Unavailable)?;
            let mut reader = Reader::with_settings(screen, settings, Trust::FRESH);
            reader.use_standard_layout();
            session.gaze_seat = Some(GazeSeat { seat, screen, reader });
        }
        session.start();
        call.create(hanabi, size, session, 0).map(drop)
    })
}

/// Deals another game, in which seat `first` moves first. `deck` is 50 cards, top first, or null
/// to shuffle; seat 0 is dealt its whole hand first. Agents keep what they know of their partners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hanabi_deal(
    hanabi: *mut TacitHanabi,
    deck: *const u8,
    first: u32,
) -> TacitStatus {
    enter!(|call| {
        let (session, _) = call.object_mut(hanabi)?;
        let players = session.game.table().players();
        require(first < u32::from(players))?;
        let deck = match call.optional_array(deck, DECK_SIZE)? {
            [] => Deck::shuffled(&mut session.rng),
            numbers => read_deck(numbers)?,
        };
        session.game = Game::new(players, first as u8, deck)?;
        session.start();
        Ok(())
    })
}

/// Asks the agent whose turn it is for its move, which `tacit_hanabi_apply` then makes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hanabi_choose(
    hanabi: *mut TacitHanabi,
    out: *mut TacitHanabiDecision,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let (GameSession { game, agents, gaze_seat, rng }, _) = call.object_mut(hanabi)?;
        let (seat, out) = (game.table().current(), call.slot(out, size)?);
        if game.table().is_over() {
            return Err(TacitStatus::GameOver);
        }
        let agent = agents.get_mut(usize::from(seat)).and_then(Option::as_mut);
        let agent = agent.ok_or(TacitStatus::Unavailable)?;
        let reader = gaze_seat
            .as_ref()
            .filter(|gaze_seat| gaze_seat.seat == seat)
            .map(|gaze_seat| &gaze_seat.reader);
        let (decision, change) = match reader {
            Some(reader) => reader.act(agent, &game.view(seat), rng),
            None => (agent.act(&game.view(seat), rng), None),
        };
        let remark = reader.and_then(|reader| reader.remark(decision.action));
        out.write(TacitHanabiDecision {
            size: TacitHanabiDecision::SIZE,
            action: decision.action.into(),
            changed_by_gaze: change.is_some().into(),
            reason: sentence(decision.reason),
            remark: remark.map_or([0; _], sentence),
        });
        Ok(())
    })
}

/// Makes a move for whoever's turn it is, and shows it to every agent. `out` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_hanabi_apply(
    hanabi: *mut TacitHanabi,
    action: *const TacitHanabiMove,
    out: *mut TacitHanabiEvent,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let (GameSession { game, agents, gaze_seat, .. }, _) = call.object_mut(hanabi)?;
        let (action, out) = (call.input(action)?.check()?, call.optional_slot(out, size)?);
        let event = game.apply(action)?;
        for (seat, agent) in (0..).zip(agents) {
            let Some(agent) = agent else { continue };
            match gaze_seat.as_mut().filter(|gaze_seat| gaze_seat.seat == seat) {
                Some(gaze_seat) => gaze_seat.reader.inform(agent, &game.view(seat), &event),
                None => agent.observe(&game.view(seat), &event),
            }
        }
        if let Some(out) = out {
            out.write(event.into());
        }
        Ok(())
    })
}
