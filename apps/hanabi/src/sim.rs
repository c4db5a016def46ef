//! Many games between agents, with or without a simulated person's gaze.
//!
//! A game's deck depends only on the seed and its number, so runs with one seed are paired.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro128PlusPlus};
use rayon::prelude::*;
use tacit_core::gaze::Screen;
use tacit_core::hanabi::gaze::{Reader, Trust};
use tacit_core::hanabi::{Agent, Deck, Game, IllegalMove, Move, SetupError, play_turn, start_all};

use super::AgentName;
use super::record::Record;
use super::search::Budget;
use super::simulated_person::{GazeStyle, Person};

/// The games for which the same players stay together. After them, agents and trust start afresh.
const GAMES_PER_GROUP: u64 = 10;
/// The groups whose games are held in memory at once.
const BATCH: u64 = 512;

/// The seats of the agent that reads gaze and of the person whose gaze it is.
const READER: u8 = 0;
const PERSON: u8 = 1;

#[derive(Debug, thiserror::Error)]
pub enum SimError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("game {game}, turn {turn}: `{agent}` broke a rule: {rule}")]
    Illegal { game: u64, turn: u16, agent: AgentName, rule: IllegalMove },
}

/// What to play.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// One for each seat. Seat 0 moves first.
    pub agents: Vec<AgentName>,
    pub games: u64,
    pub seed: u64,
    /// The simulated gaze of seat 1, which seat 0 reads.
    pub gaze: Option<GazeStyle>,
    /// For each move of an agent that searches.
    pub budget: Budget,
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct Played {
    pub game: Game,
    pub moves: Vec<Move>,
    /// The reader's trust after it, if there was gaze.
    pub trust: Option<Trust>,
}

impl Played {
    /// The game as a record, in which each player is named after its agent and its seat.
    pub fn record(&self, agents: &[AgentName]) -> Result<Record, SimError> {
        let names = agents.iter().enumerate().map(|(seat, name)| format!("{name} {seat}"));
        let mut record = Record::new(names.collect(), 0, *self.game.deck())?;
        for &action in &self.moves {
            record.push(action).expect("these moves have been made once already");
        }
        Ok(record)
    }
}

#[derive(Clone, Copy)]
enum Stream {
    Deck,
    Moves,
    Gaze,
    Seats,
}

impl Simulation {
    pub fn new(agents: &[AgentName], games: u64, seed: u64) -> Self {
        Self { agents: agents.to_vec(), games, seed, gaze: None, budget: Budget::default() }
    }

    /// Plays on the current rayon pool. `progress` is called as each game ends, and `each` is
    /// given the games in order.
    pub fn run<E: From<SimError>>(
        &self,
        progress: impl Fn() + Sync,
        mut each: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let groups = self.games.div_ceil(GAMES_PER_GROUP);
        // A search wants every thread for each move.
        let at_once = if self.agents.iter().any(|name| name.searches) { 1 } else { BATCH };
        for first in (0..groups).step_by(at_once as usize) {
            let batch = first..groups.min(first + at_once);
            let play_group = |group| self.play_group(group, &progress);
            let played: Result<Vec<_>, _> = batch.into_par_iter().map(play_group).collect();
            played?.into_iter().flatten().try_for_each(&mut each)?;
        }
        Ok(())
    }

    fn rng(&self, stream: Stream, game: u64) -> Xoshiro128PlusPlus {
        let run = SplitMix64::seed_from_u64(self.seed).next_u64();
        let key = SplitMix64::seed_from_u64(run ^ (game << 2 | stream as u64)).next_u64();
        Xoshiro128PlusPlus::seed_from_u64(key)
    }

    fn play_group(&self, group: u64, progress: &impl Fn()) -> Result<Vec<Played>, SimError> {
        let first = group * GAMES_PER_GROUP;
        let mut seeds = self.rng(Stream::Seats, first);
        let seat = |name: &AgentName| name.build(seeds.next_u64(), self.budget);
        let mut agents: Vec<_> = self.agents.iter().map(seat).collect();
        let mut players: Vec<_> = agents.iter_mut().map(|it| &mut **it as &mut dyn Agent).collect();
        let mut watched = self.gaze.map(|style| {
            let mut reader = Reader::new(Screen::DESK, Trust::FRESH);
            reader.use_standard_layout();
            (reader, Person::new(style, self.rng(Stream::Gaze, first).next_u64()))
        });
        let play = |number| {
            let played = self.play(number, &mut players, watched.as_mut());
            progress();
            played
        };
        (first..self.games.min(first + GAMES_PER_GROUP)).map(play).collect()
    }

    fn play(
        &self,
        number: u64,
        players: &mut [&mut dyn Agent],
        mut watched: Option<&mut (Reader, Person)>,
    ) -> Result<Played, SimError> {
        let deck = Deck::shuffled(&mut self.rng(Stream::Deck, number));
        let mut game = Game::new(players.len().try_into().unwrap_or(u8::MAX), 0, deck)?;
        let (mut rng, mut moves) = (self.rng(Stream::Moves, number), Vec::with_capacity(96));
        start_all(&game, players);
        if let Some((reader, _)) = &mut watched {
            reader.start(&game.view(READER));
        }
        while !game.table().is_over() {
            let (seat, turn) = (game.table().current(), u16::from(game.table().turn()) + 1);
            let view = game.view(seat);
            let decision = players[usize::from(seat)].act(&view, &mut rng);
            let event = play_turn(&mut game, players, decision.action).map_err(|rule| {
                let agent = self.agents[usize::from(seat)];
                SimError::Illegal { game: number + 1, turn, agent, rule }
            })?;
            moves.push(decision.action);
            let Some((reader, person)) = &mut watched else { continue };
            if seat == PERSON {
                let click = person.look(&view, READER, &decision, |sample| reader.push(sample));
                reader.click(click);
            }
            person.observe(&game.view(PERSON), &event);
            let view = game.view(READER);
            let weights = reader.observe(&view, &event);
            if !weights.is_none() {
                players[usize::from(READER)].weigh(&view, &weights);
            }
        }
        Ok(Played { game, moves, trust: watched.map(|(reader, _)| reader.trust()) })
    }
}
