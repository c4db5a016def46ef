//! Games played with the numbers on trial.

use tacit_core::hanabi::tuning::{Trial, Values};
use tacit_core::hanabi::{
    Agent, AgentKind, BuiltIn, Decision, Deck, Event, Game, Meaning, Move, Partner, Scoring, View,
    Weight, Weights, play_out, start_all,
};
use tacit_core::rand_core::{Rng, SeedableRng};
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use super::beginner::Beginner;

/// A recorded game: the deal, and the moves. A person sat in seat 1.
pub type Recorded = (Game, Vec<Move>);

/// Who sits at a table.
#[derive(Clone, Copy, Debug)]
pub enum Seating {
    Experts(u8),
    Tacits(u8),
    /// So many `tacit`s that give prompts and finesses from the first turn.
    Fluent(u8),
    /// One `tacit`, at a table of so many, with the rest of this kind.
    Beside(AgentKind, u8),
    /// The same with scripted players who do what the page teaches.
    Beginners(u8),
    /// One `tacit` and a [`Hinted`] agent of this kind.
    BesideHinted(AgentKind),
}

/// The players of a table, who stay together.
pub struct Company<'a> {
    pub trials: Vec<Trial<'a>>,
    others: Vec<Box<dyn Agent>>,
}

impl<'a> Company<'a> {
    pub fn new(seating: Seating, values: &'a Values) -> Self {
        let many = |seats: u8, trial: &dyn Fn() -> Trial<'a>| (0..seats).map(|_| trial()).collect();
        let tacit = || Trial::new(Partner::tacit(), values);
        let (trials, others) = match seating {
            Seating::Experts(seats) => {
                (many(seats, &|| Trial::new(Partner::expert(), values)), vec![])
            }
            Seating::Tacits(seats) => (many(seats, &tacit), vec![]),
            Seating::Fluent(seats) => (many(seats, &|| Trial::fluent(values)), vec![]),
            Seating::Beside(kind, seats) => {
                (many(1, &tacit), copies(BuiltIn::new(kind), seats - 1))
            }
            Seating::Beginners(seats) => (many(1, &tacit), copies(Beginner::default(), seats - 1)),
            Seating::BesideHinted(kind) => (many(1, &tacit), copies(Hinted(BuiltIn::new(kind)), 1)),
        };
        Self { trials, others }
    }

    /// The mean score of some games, between the two ways of scoring a third strike. The seed fixes the decks.
    pub fn play(&mut self, games: u64, seed: u64) -> f64 {
        let trials = self.trials.iter_mut().map(|it| it as &mut dyn Agent);
        let others = self.others.iter_mut().map(|it| it.as_mut() as &mut dyn Agent);
        let mut seats: Vec<_> = trials.chain(others).collect();
        let play = |number| {
            let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed.wrapping_add(number));
            let deck = Deck::shuffled(&mut rng);
            let mut game = Game::new(seats.len() as u8, 0, deck).expect("there are 2 to 5 seats");
            start_all(&game, &mut seats);
            play_out(&mut game, &mut seats, &mut rng).expect("the agents keep the rules");
            f64::from(game.table().score(Scoring::Zero) + game.table().score(Scoring::Keep)) / 2.0
        };
        (0..games).map(play).sum::<f64>() / games as f64
    }
}

/// An agent that takes every clue to ask for a play, as it may when it reads gaze. It shows that
/// how a player takes clues does not tell how it gives them.
#[derive(Clone, Copy)]
struct Hinted(BuiltIn);

impl Agent for Hinted {
    fn start(&mut self, view: &View) {
        self.0.start(view);
    }

    fn observe(&mut self, view: &View, event: &Event) {
        let mut weights = Weights::NONE;
        weights.favour_meaning(Meaning::Play, Weight::MAX);
        self.0.observe(view, event);
        self.0.weigh(view, &weights);
    }

    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Decision {
        self.0.act(view, rng)
    }
}

fn copies(agent: impl Agent + Copy + 'static, count: u8) -> Vec<Box<dyn Agent>> {
    (0..count).map(|_| Box::new(agent) as _).collect()
}

/// Leads `agent` through a recorded game in seat 0, and calls `after` when the person has moved.
pub fn follow<A: Agent>(
    (opening, moves): &Recorded,
    agent: &mut A,
    mut after: impl FnMut(&A, &Game),
) {
    let mut game = *opening;
    agent.start(&game.view(0));
    for &action in moves {
        let event = game.apply(action).expect("a record holds legal moves");
        agent.observe(&game.view(0), &event);
        if event.seat == 1 {
            after(agent, &game);
        }
    }
}
