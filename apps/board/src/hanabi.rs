//! Hanabi between the board and a simulated person, with the same agent on the PC beside it.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;
use tacit_core::gaze::Screen;
use tacit_core::hanabi::gaze::Reader;
use tacit_core::hanabi::{Agent, AgentKind, BuiltIn, Deck, Game, Move, Partner, Scoring, View};
use tacit_core::link::{Reply, Request};
use tacit_hanabi::simulated_person::{Gaze, GazeStyle, Person};

use super::{Board, BoardError, Fixations, nanoseconds, require_same, unexpected};

const BOARD: u8 = 0;
const PERSON: u8 = 1;
/// As with a new participant.
const GAMES_PER_PERSON: u32 = 10;

#[derive(Debug, Default, Serialize)]
pub struct Games {
    pub games: u32,
    /// The board's own.
    pub moves: u64,
    /// Those that the agent would not have made without gaze.
    pub moves_changed_by_gaze: u64,
    pub mean_cards_played: f64,
    /// Taking in both players' moves, reading the cues, and choosing.
    pub ns_per_move: u64,
    pub ns_longest_move: u64,
    /// Of simulated gaze.
    #[serde(flatten)]
    pub gaze: Fixations,
}

/// The request that starts the game of which this is the first view.
pub(super) fn deal(view: &View) -> Request {
    let table = view.table();
    let theirs = view.hand(table.next_seat(view.seat())).try_into().unwrap_or_default();
    Request::Deal { seat: view.seat(), first: table.first(), theirs }
}

struct Run {
    rng: Xoshiro256PlusPlus,
    person: Person,
    report: Games,
    ticks: u64,
}

impl Board {
    pub fn hanabi(
        &mut self,
        seed: u64,
        games: u32,
        advance: impl Fn(u64),
    ) -> Result<Games, BoardError> {
        let person = Person::new(GazeStyle::new(Gaze::Honest), seed);
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut run, mut played) = (Run { rng, person, report: Games::default(), ticks: 0 }, 0);
        while run.report.games < games {
            let (mut reader, mut replica) = (self.start_hanabi(Screen::DESK)?, Partner::tacit());
            for _ in 0..GAMES_PER_PERSON.min(games - run.report.games) {
                run.report.games += 1;
                played += u64::from(self.play_game(&mut run, &mut reader, &mut replica)?);
                advance(1);
            }
        }
        run.report.mean_cards_played = played as f64 / f64::from(games.max(1));
        run.report.ns_per_move = nanoseconds(run.ticks, run.report.moves);
        Ok(run.report)
    }

    fn play_game(
        &mut self,
        Run { rng, person, report, ticks }: &mut Run,
        reader: &mut Reader,
        replica: &mut Partner,
    ) -> Result<u8, BoardError> {
        let first = (report.games % 2) as u8;
        let mut game = Game::new(2, first, Deck::shuffled(rng)).expect("two can always be dealt");
        let mut their_agent = BuiltIn::new(AgentKind::Intentional);
        their_agent.start(&game.view(PERSON));
        replica.start(&game.view(BOARD));
        reader.start(&game.view(BOARD));
        self.request(&deal(&game.view(BOARD)))?;
        let mut since_move = 0;
        while !game.table().is_over() {
            let view = game.view(game.table().current());
            let action = if view.seat() == PERSON {
                let (decision, mut samples) = (their_agent.act(&view, rng), Vec::new());
                let click = person.look(&view, BOARD, &decision, |sample| samples.push(sample));
                self.send_gaze(reader, &samples, &mut report.gaze)?;
                reader.click(click);
                self.request(&Request::Click(click))?;
                decision.action
            } else {
                let ((theirs, took), (ours, change)) =
                    (self.act()?, reader.act(replica, &view, rng));
                let turn = view.table().turn() + 1;
                require_same(theirs, ours.action, || {
                    format!("turn {turn} of game {}", report.games)
                })?;
                let took = u64::from(took) + std::mem::take(&mut since_move);
                *ticks += took;
                report.moves += 1;
                report.moves_changed_by_gaze += u64::from(change.is_some());
                report.ns_longest_move = report.ns_longest_move.max(nanoseconds(took, 1));
                theirs
            };
            let event = game.apply(action).expect("built-in agents move legally");
            let view = game.view(BOARD);
            their_agent.observe(&game.view(PERSON), &event);
            reader.inform(replica, &view, &event);
            let Reply::Done { ticks } = self.request(&Request::Moved(event, view.drawn()))? else {
                return Err(unexpected());
            };
            since_move += u64::from(ticks);
        }
        Ok(game.table().score(Scoring::Keep))
    }

    pub(super) fn act(&mut self) -> Result<(Move, u32), BoardError> {
        match self.request(&Request::Act)? {
            Reply::Decided { action, ticks } => Ok((action, ticks)),
            _ => Err(unexpected()),
        }
    }
}
