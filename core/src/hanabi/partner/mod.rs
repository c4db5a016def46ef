//! Tacit's own agent: `tacit` for any partner, and `expert` for one that shares its conventions.
//!
//! | File | Holds |
//! |---|---|
//! | `conventions` | what a clue means, and what a player does with a hand |
//! | `notes` | what the conventions let everyone infer, kept apart from the facts |
//! | `style` | the kinds of partner, and what each is expected to do with its hand |
//! | `style_odds` | how likely each partner is to be of each kind |
//! | `readings` | what clues say about the agent's own cards, for each kind of giver |
//! | `guess` | all of that as odds on one of the agent's own cards |
//! | `belief` | the plays and discards that those odds suggest |
//! | `appraisal` | what another player's hand is worth, before and after a clue |
//! | `choice` | the move |
//! | `steps` | arithmetic on chances and their logarithms |
//! | `tuning`, `values` | what each tuned number means, and the numbers |

mod appraisal;
mod belief;
mod choice;
mod conventions;
mod guess;
mod notes;
mod readings;
mod steps;
mod style;
mod style_odds;
#[cfg(test)]
mod tests;
mod tuning;
mod values;

use rand_core::Rng;

use super::{Agent, Decision, Event, Evidence, Odds, View, Weights};
use belief::Belief;
use conventions::Conventions;
use notes::Notes;
use readings::Readings;
use style::Style;
use style_odds::StyleOdds;
use tuning::Tuning;

/// Tacit's own Hanabi agent, for 2 to 5 players. It uses no randomness.
#[derive(Clone, Copy, Debug)]
pub struct Partner {
    /// Whether every partner is known to be an expert too, so that nothing need be learned.
    expert: bool,
    notes: Notes,
    styles: StyleOdds,
    readings: Readings,
    evidence: Evidence,
}

impl Partner {
    /// The agent for any partner. It plays beginner conventions as far as the partner does.
    pub const fn tacit() -> Self {
        Self::new(false)
    }

    /// The agent for partners that are experts too. It takes subtler conventions on trust.
    pub const fn expert() -> Self {
        Self::new(true)
    }

    const fn new(expert: bool) -> Self {
        Self {
            expert,
            notes: Notes::BLANK,
            styles: StyleOdds::STRANGERS,
            readings: Readings::NONE,
            evidence: Evidence::NONE,
        }
    }

    /// The chance, in percent, that the player in `seat` follows this agent's conventions.
    pub fn trust_percent(&self, seat: u8) -> u8 {
        if self.expert {
            return 100;
        }
        ((self.styles.shares(seat)[Style::Conventional as usize] * 100) >> style_odds::SHARE_BITS)
            as u8
    }

    #[inline]
    fn conventions(&self) -> Conventions {
        if self.expert { Conventions::SUBTLE } else { Conventions::BEGINNER }
    }

    #[inline]
    fn tuning(&self) -> &'static Tuning {
        if self.expert { &values::EXPERT } else { &values::TACIT }
    }
}

impl Agent for Partner {
    fn start(&mut self, view: &View) {
        self.notes.start(view.table());
        self.evidence = Evidence::NONE;
        if !self.expert {
            self.readings = Readings::NONE;
            self.styles.start();
        }
    }

    fn observe(&mut self, view: &View, event: &Event) {
        if !self.expert {
            self.styles.observe(view, event, &self.notes, &self.readings);
            if let Some(fits) = self.readings.observe(view, event, &self.notes) {
                self.styles.update(event.seat, fits);
            }
        }
        self.notes.observe(view, event, self.conventions());
        self.evidence.observe(view, event);
        if !self.expert {
            self.styles.anticipate(view, &self.notes);
            self.readings.count(view);
        }
    }

    fn weigh(&mut self, view: &View, weights: &Weights) {
        self.evidence.absorb(view, weights);
    }

    fn act(&mut self, view: &View, _rng: &mut dyn Rng) -> Decision {
        choice::choose(self, view)
    }

    fn willing_to_play(&self, view: &View) -> Option<u8> {
        Belief::new(self, view).best_play().map(|play| play.slot)
    }

    fn odds(&self, view: &View, slot: u8) -> Odds {
        Belief::new(self, view).odds(slot)
    }
}
