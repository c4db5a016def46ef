//! What a Hanabi player must be able to do, and the loop that seats several.

use rand_core::Rng;

use super::{Event, Game, IllegalMove, Move, Odds, Reason, View, Weights};

/// A move, and why it was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub action: Move,
    /// Why.
    pub reason: Reason,
}

impl Decision {
    /// A move with its reason.
    pub const fn new(action: Move, reason: Reason) -> Self {
        Self { action, reason }
    }
}

/// A Hanabi player.
///
/// Call [`start`](Self::start) once a game, then [`observe`](Self::observe) after every move,
/// the agent's own included. The move observed need not be the one that the agent chose, so it can
/// be led through a recorded game.
///
/// Three methods make an agent. The others have defaults, as will any that a later release adds.
///
/// ```
/// use tacit_core::hanabi::{
///     Agent, Decision, Deck, Event, Game, Move, Partner, Reason, View, play_out, start_all,
/// };
/// use tacit_core::rand_core::{Rng, SeedableRng};
/// use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
///
/// /// Plays what it knows to be playable, and otherwise stays out of trouble.
/// struct Cautious;
///
/// impl Agent for Cautious {
///     fn start(&mut self, _view: &View) {}
///
///     fn observe(&mut self, _view: &View, _event: &Event) {}
///
///     fn act(&mut self, view: &View, _rng: &mut dyn Rng) -> Decision {
///         if let Some(slot) = self.willing_to_play(view) {
///             return Decision::new(Move::Play(slot), Reason::KnownPlayable);
///         }
///         let safe = view.legal_moves().into_iter().find(|it| !matches!(it, Move::Play(_)));
///         Decision::new(safe.unwrap_or(Move::Play(0)), Reason::Stated("Better safe than sorry."))
///     }
/// }
///
/// let mut rng = Xoshiro128PlusPlus::seed_from_u64(7);
/// let mut game = Game::new(2, 0, Deck::shuffled(&mut rng))?;
/// let mut agents: [&mut dyn Agent; 2] = [&mut Cautious, &mut Partner::tacit()];
/// start_all(&game, &mut agents);
/// play_out(&mut game, &mut agents, &mut rng)?;
/// assert!(!game.table().played().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Agent {
    /// Begins a game. What the agent has learned about its partners stays; to forget that too,
    /// make a new agent.
    fn start(&mut self, view: &View);

    /// Takes in a move. `view` is the position after it.
    fn observe(&mut self, view: &View, event: &Event);

    /// Takes outside weights, after observing the move that they go with. To implement it, keep
    /// an [`Evidence`](super::Evidence). The default ignores them.
    fn weigh(&mut self, _view: &View, _weights: &Weights) {}

    /// Chooses a move, which is legal if it is the agent's turn.
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Decision;

    /// The move that the agent thinks best. Only an agent that draws its move from odds, as a
    /// model of people does, needs more than the default, which is to [`act`](Self::act).
    fn first_choice(&mut self, view: &View, rng: &mut dyn Rng) -> Move {
        self.act(view, rng).action
    }

    /// The slot of the one card that the agent would now be willing to play, if any, even if it
    /// has something more pressing to do. The default is the oldest that is known to be playable.
    fn willing_to_play(&self, view: &View) -> Option<u8> {
        let playable = view.table().playable();
        (0..view.table().hand_len(view.seat())).find(|&slot| view.possible(slot).within(playable))
    }

    /// The agent's odds on its own card in `slot`. The default is clues and counting alone.
    fn odds(&self, view: &View, slot: u8) -> Odds {
        Odds::counted(view, slot)
    }
}

/// So that agents of different types can share a table, as `&mut dyn Agent`.
impl<A: Agent + ?Sized> Agent for &mut A {
    fn start(&mut self, view: &View) {
        (**self).start(view);
    }

    fn observe(&mut self, view: &View, event: &Event) {
        (**self).observe(view, event);
    }

    fn weigh(&mut self, view: &View, weights: &Weights) {
        (**self).weigh(view, weights);
    }

    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Decision {
        (**self).act(view, rng)
    }

    fn first_choice(&mut self, view: &View, rng: &mut dyn Rng) -> Move {
        (**self).first_choice(view, rng)
    }

    fn willing_to_play(&self, view: &View) -> Option<u8> {
        (**self).willing_to_play(view)
    }

    fn odds(&self, view: &View, slot: u8) -> Odds {
        (**self).odds(view, slot)
    }
}

/// Starts `agents`, one for each seat in order, on a game just dealt.
pub fn start_all<A: Agent>(game: &Game, agents: &mut [A]) {
    for (seat, agent) in (0..game.table().players()).zip(agents) {
        agent.start(&game.view(seat));
    }
}

/// Makes one move, and shows it to `agents`, one for each seat in order.
///
/// # Errors
/// If the move is illegal. Nothing has then changed.
#[inline]
pub fn play_turn<A: Agent>(
    game: &mut Game,
    agents: &mut [A],
    action: Move,
) -> Result<Event, IllegalMove> {
    let event = game.apply(action)?;
    for (seat, agent) in (0..game.table().players()).zip(agents) {
        agent.observe(&game.view(seat), &event);
    }
    Ok(event)
}

/// Lets started `agents`, one for each seat in order, play `game` to its end.
///
/// # Errors
/// If a seat has no agent, or an agent's move is illegal. The game stops before that turn.
pub fn play_out<A: Agent>(
    game: &mut Game,
    agents: &mut [A],
    rng: &mut dyn Rng,
) -> Result<(), IllegalMove> {
    while !game.table().is_over() {
        let seat = game.table().current();
        let agent = agents.get_mut(usize::from(seat)).ok_or(IllegalMove::NoSuchSeat(seat))?;
        let action = agent.act(&game.view(seat), rng).action;
        play_turn(game, agents, action)?;
    }
    Ok(())
}
