//! How likely each partner is to be of each style, learned from its moves and revealed cards.

use super::conventions::{HandNotes, Plan};
use super::guess::Guess;
use super::notes::Notes;
use super::readings::Readings;
use super::steps::{fraction, steps_between};
use super::style::{Style, eager_plan, literal_plan};
use super::values;
use crate::hanabi::{Card, Event, MAX_PLAYERS, MAX_TOKENS, Outcome, Slots, View};

/// The shares of the styles add up to about `1 << SHARE_BITS`.
pub(super) const SHARE_BITS: u32 = 12;
pub(super) type Shares = [u32; Style::COUNT];
/// The shares of a partner known to follow the conventions.
pub(super) const CONVENTIONAL: Shares = [1 << SHARE_BITS, 0, 0, 0, 0, 0];

/// No style falls further behind than this many steps, so a partner who changes is noticed.
const MIN_LOG_ODDS: i32 = -56;
/// One revealed card lowers a style's log odds by no more than this.
const MIN_CARD_STEPS: i32 = -24;
/// The log-likelihood of each style, in quarters of a doubling below the likeliest.
type LogOdds = [i8; Style::COUNT];
const STRANGER: LogOdds = [-3, 0, -10, -10, -6, -16];

/// What the player to move was about to do, by each way of taking clues.
#[derive(Clone, Copy, Debug)]
struct Expected {
    conventional: Plan,
    literal: Plan,
    eager: Plan,
    /// The cards just touched that could be playable.
    hinted: Slots,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StyleOdds {
    seats: [LogOdds; MAX_PLAYERS],
    expected: Option<Expected>,
    /// The cards in each hand that a clue has touched since that player's last turn.
    just_touched: [Slots; MAX_PLAYERS],
}

impl StyleOdds {
    pub const STRANGERS: Self = Self {
        seats: [STRANGER; MAX_PLAYERS],
        expected: None,
        just_touched: [Slots::EMPTY; MAX_PLAYERS],
    };

    /// A new game may have new players in it, so half of what was learned is let go.
    pub fn start(&mut self) {
        for (kept, prior) in self.seats.iter_mut().flat_map(|seat| seat.iter_mut().zip(STRANGER)) {
            *kept = kept.midpoint(prior);
        }
        *self = Self { seats: self.seats, ..Self::STRANGERS };
    }

    pub fn shares(&self, seat: u8) -> Shares {
        let log_odds = self.seats.get(usize::from(seat)).unwrap_or(&STRANGER);
        let weights = log_odds.map(|steps| fraction(steps.into()));
        let total = weights.iter().sum::<u32>().max(1);
        weights.map(|weight| (weight << SHARE_BITS) / total)
    }

    /// The shares of the other players together, for cards that any of them may have clued.
    pub fn table_shares(&self, view: &View) -> Shares {
        let mut sums = [0; Style::COUNT];
        for seat in view.others() {
            sums.iter_mut().zip(self.shares(seat)).for_each(|(sum, share)| *sum += share);
        }
        sums.map(|sum| sum / u32::from(view.table().players() - 1))
    }

    /// Works out what each style would do next, to judge the coming move by.
    pub fn anticipate(&mut self, view: &View, notes: &Notes) {
        let (seat, scene) = (view.table().current(), &notes.scene);
        let facts = HandNotes::literal(view.table(), seat);
        let touched = self.just_touched[usize::from(seat)];
        self.expected = Some(Expected {
            conventional: notes.hand(seat).plan(scene),
            literal: literal_plan(&facts, scene),
            eager: eager_plan(&facts, scene, touched),
            hinted: touched & facts.meeting(scene.playable),
        });
    }

    /// Learns from a move. `notes` and `readings` are from before it.
    pub fn observe(&mut self, view: &View, event: &Event, notes: &Notes, readings: &Readings) {
        let Some(touched) = self.just_touched.get_mut(usize::from(event.seat)) else { return };
        *touched = Slots::EMPTY;
        if let Outcome::Clued { to, touched, .. } = event.outcome
            && let Some(just_touched) = self.just_touched.get_mut(usize::from(to))
        {
            *just_touched = touched;
        }
        if event.seat == view.seat() {
            if let Some((slot, card)) = event.revealed() {
                self.judge_clues(view, notes, readings, slot, card);
            }
        } else if let Some(expected) = self.expected {
            let judge = |style| expected.per_mille(style, view, event, notes);
            self.update(event.seat, Style::ALL.map(|style| steps_between(judge(style), 1000)));
        }
    }

    /// Credits each style by the odds that its readings gave the agent's card, now revealed.
    fn judge_clues(
        &mut self,
        view: &View,
        notes: &Notes,
        readings: &Readings,
        slot: u8,
        card: Card,
    ) {
        let guess = Guess::new((notes, readings), (view.seat(), slot), readings.counted(slot));
        let steps = Style::ALL.map(|style| {
            let (weight, total) = guess.share_of(card, style);
            steps_between(weight, total)
        });
        let best = steps.iter().copied().max().unwrap_or(0);
        let partners = i32::from(view.table().players() - 1);
        for seat in view.others() {
            self.update(seat, steps.map(|steps| (steps - best).max(MIN_CARD_STEPS) / partners));
        }
    }

    /// Makes each style this many steps likelier for the player in `seat`.
    pub fn update(&mut self, seat: u8, steps: [i32; Style::COUNT]) {
        let Some(log_odds) = self.seats.get_mut(usize::from(seat)) else { return };
        let sums: [i32; Style::COUNT] = core::array::from_fn(|n| i32::from(log_odds[n]) + steps[n]);
        let best = sums.iter().copied().max().unwrap_or(0);
        *log_odds = sums.map(|sum| (sum - best).max(MIN_LOG_ODDS) as i8);
    }
}

impl Expected {
    /// How often, in a thousand, a player of `style` would have made this move.
    fn per_mille(&self, style: Style, view: &View, event: &Event, notes: &Notes) -> u32 {
        let habits = &values::HABITS[style as usize];
        let plan = match style {
            Style::Conventional => self.conventional,
            Style::Intuitive => Plan { plays: self.literal.plays | self.hinted, ..self.literal },
            Style::Eager => self.eager,
            Style::Careful | Style::Plain | Style::Erratic => self.literal,
        };
        let tokens = notes.scene.tokens;
        let has_play = !plan.plays.is_empty();
        // The odds of a clue against a discard, for a player who does not play.
        let clues = match tokens {
            0 => 0,
            MAX_TOKENS.. => 1000,
            _ if has_play => 800,
            _ if plan.spare.is_empty() => habits.clues,
            _ => habits.clues_with_spare,
        };
        let passes = if has_play { 1000 - habits.plays } else { 1000 };
        match event.outcome {
            Outcome::Played { slot, .. } if plan.plays.contains(slot) => {
                habits.plays / u32::from(plan.plays.len())
            }
            Outcome::Played { success: true, .. } => habits.surprise_plays,
            Outcome::Played { .. } => habits.surprise_misplays,
            Outcome::Discarded { slot, .. } => {
                let usual = if plan.spare.is_empty() { plan.chop } else { plan.spare };
                let which = match usual.len() {
                    0 => 200,
                    count if usual.contains(slot) => habits.usual_discards / u32::from(count),
                    _ => (1000 - habits.usual_discards) / 4,
                };
                passes * (1000 - clues) * which / 1_000_000
            }
            Outcome::Clued { to, touched, .. } => {
                let hand = HandNotes::literal(view.table(), to);
                let actionable = hand.meeting(notes.scene.playable | notes.scene.useless);
                let idle = (touched & actionable).is_empty() && tokens < MAX_TOKENS;
                let which = if idle { habits.idle_clues } else { 1000 - habits.idle_clues };
                passes * clues * which / 1_000_000
            }
        }
    }
}
