//! What each tuned number means. Worth, loss and cost are in rough hundredths of a card played.
//!
//! This is public only for the tuner, `apps/hanabi/examples/tune`, and changes with any release.

#![allow(missing_docs, clippy::exhaustive_structs)]

use bytemuck::{Pod, Zeroable};
use rand_core::Rng;

use super::belief::Belief;
use super::readings::GIVERS;
pub use super::signs::{GROUPS, SIGNS};
use super::style::Style;
pub use super::values::VALUES;
use super::{Partner, choice};
use crate::hanabi::{Agent, Decision, Event, Odds, View};

/// Every tuned number.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Values {
    /// How to choose among experts, among players who follow the conventions, and among others.
    pub expert: Tuning,
    pub trusting: Tuning,
    pub wary: Tuning,
    /// What a hand is worth to each kind of holder.
    pub subtle: Worth,
    pub conventional: Worth,
    pub literal: Worth,
    pub eager: Worth,
    pub guesser: Guesser,
    /// An intuitive giver, an exact one and a plain one.
    pub givers: [Giver; GIVERS],
    /// How likely each style is to show each sign, in quarters of a doubling.
    pub signs: [[i32; Style::COUNT]; SIGNS],
}

/// An agent that plays by other numbers than its own.
#[derive(Debug)]
pub struct Trial<'a> {
    agent: Partner,
    values: &'a Values,
    /// How often the other players have shown each sign.
    pub signs: [u32; SIGNS],
}

impl<'a> Trial<'a> {
    pub fn new(agent: Partner, values: &'a Values) -> Self {
        Self { agent, values, signs: [0; SIGNS] }
    }

    /// A `tacit` that takes its partners to know every convention.
    pub fn fluent(values: &'a Values) -> Self {
        let mut agent = Partner::tacit();
        agent.styles.assume_fluency();
        Self::new(agent, values)
    }

    pub fn agent(&self) -> &Partner {
        &self.agent
    }
}

impl Agent for Trial<'_> {
    fn start(&mut self, view: &View) {
        self.agent.start(view);
    }

    fn observe(&mut self, view: &View, event: &Event) {
        self.agent.take_in(self.values, view, event, |sign| self.signs[sign] += 1);
    }

    fn act(&mut self, view: &View, _rng: &mut dyn Rng) -> Decision {
        choice::choose(&Belief::new(&self.agent, self.values, view))
    }

    fn willing_to_play(&self, view: &View) -> Option<u8> {
        Belief::new(&self.agent, self.values, view).best_play().map(|play| play.slot)
    }

    fn odds(&self, view: &View, slot: u8) -> Odds {
        Belief::new(&self.agent, self.values, view).odds(slot)
    }
}

/// What the state of another player's hand is worth. Lists by class run: playable, critical,
/// otherwise useful, useless.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Worth {
    /// Each card about to be played, less so much a rank, and having any at all.
    pub play: i32,
    pub play_rank: i32,
    pub has_play: i32,
    /// The cost of a play that its twin will have spoiled.
    pub twin_play: i32,
    /// The same if the agent may be about to play the twin itself.
    pub maybe_twin: i32,
    /// The cost of a misplay, by strikes so far.
    pub misplay: [i32; 3],
    /// The cost of a note that rules out the truth.
    pub misled: i32,
    /// The cost of four bits of uncertainty about a card, by class.
    pub doubt: [i32; 4],
    /// A clued card that is being held, by class.
    pub kept: [i32; 4],
    /// A card that is noted to be played in its turn, if it is playable already and if not.
    pub queued: [i32; 2],
    /// A card that the holder takes to be useless.
    pub spare: i32,
    /// The 64ths of the chop's loss that count when the holder has nothing else to do, has a
    /// play, or has a spare card or a later turn.
    pub exposed: i32,
    pub exposed_after_play: i32,
    pub exposed_after_spare: i32,
    /// What stands for that loss when every card is clued.
    pub locked: i32,
}

/// The same for a holder who guesses. Pairs by kind of clue run colour, rank; other pairs are for
/// a card that the clue does not touch, and one that it does.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Guesser {
    /// Each card proved playable, less so much a rank, and having any at all.
    pub play: i32,
    pub play_rank: i32,
    pub has_play: i32,
    /// The 128ths of a chance that a clued card which could be playable is tried: so much if all
    /// that it can be were playable, and more if the clue leaves it alone, or by kind if not.
    pub urge_share: [i32; 2],
    pub urge_untouched: i32,
    pub urge: [i32; 2],
    /// Added for the only such card that is touched, the newest, the oldest, the last card drawn,
    /// one that was clued before, one beside a certain play, and at two strikes.
    pub urge_lone: [i32; 2],
    pub urge_newest: i32,
    pub urge_oldest: i32,
    pub urge_last_drawn: i32,
    pub urge_repeat: i32,
    pub urge_beside_certain: i32,
    pub urge_last_life: i32,
    /// A try that succeeds; one that fails, by strikes; and the 64ths of the card's loss with that.
    pub lucky: i32,
    pub misplay: [i32; 3],
    pub misplay_loss: i32,
    /// As for any holder.
    pub doubt: [i32; 4],
    pub kept: [i32; 4],
    pub spare: i32,
    pub locked: i32,
    /// The 64ths of a card's loss that count if it is unclued, from the oldest; if it is clued and
    /// all that it can be were useless; and of those, if the holder has something else to do.
    pub exposed: [i32; 3],
    pub tossed: [i32; 2],
    pub busy: i32,
}

/// How an agent chooses its move.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Tuning {
    /// The percent from which a play that no clue asked for is made without weighing clues.
    pub sure: i32,
    /// The percent needed for a gamble, by cards in the deck.
    pub gamble_chance: [i32; 4],
    /// What a gamble that succeeds is worth.
    pub gamble: i32,
    /// What moves a play up the order: each percent of its chance; a next card in another hand,
    /// more if clued; being known only to the agent; a 5 when tokens are short; being critical;
    /// having a clued twin; and, downwards, each rank.
    pub order_chance: i32,
    pub order_unblocks: i32,
    pub order_unblocks_clued: i32,
    pub order_private: i32,
    pub order_five: i32,
    pub order_critical: i32,
    pub order_twin: i32,
    pub order_rank: i32,
    /// The loss from a card's last copy and from its first, by rank, and from a copy whose twin is
    /// in a hand.
    pub loss_critical: [i32; 5],
    pub loss_first: [i32; 5],
    pub loss_twin: i32,
    /// Added for a first copy that is playable, or one step from it, and for each 16 cards drawn.
    pub loss_playable: i32,
    pub loss_near: i32,
    pub loss_late: i32,
    /// The loss from a critical and from another useful card, in the quick look at one's own chop.
    pub chop_critical: i32,
    pub chop_useful: i32,
    /// Getting a link played by a prompt or a finesse.
    pub link: i32,
    /// The 64ths of a discard's expected loss that count against it.
    pub own_loss: i32,
    /// The loss from a partner's chop above which a save is considered before a play.
    pub danger: i32,
    /// Every clue is weighed from this many tokens up, or when the alternative costs this much.
    pub chatty: i32,
    pub quiet: i32,
    /// Playing now, less so much for each percent of doubt, plus 16ths of its place in the order.
    pub play: i32,
    pub play_doubt: i32,
    pub play_urgency: i32,
    /// Added for a card that no clue has touched, before a partner spends one on it.
    pub play_unclued: i32,
    /// Added for a play on the agent's last turn.
    pub last_play: i32,
    /// The cost of a clue, by tokens left from 1, less so much for each card into the endgame.
    pub token: [i32; 8],
    pub token_late: i32,
    /// The cost of drawing while partners hold more useful cards than the deck has, by cards in
    /// the deck from 1, less so much if the agent has a second play.
    pub haste: [i32; 3],
    pub haste_own: i32,
    /// The cost of a discard by discards to spare, when the next player knows of a play, holds one
    /// unawares, or holds none; and more when partners are crowded as above.
    pub pace: [[i32; 5]; 3],
    pub pace_crowded: i32,
    /// Added when the next player has a spare card, and when it has a play.
    pub discard_when_partner_can: i32,
    pub discard_when_partner_plays: i32,
}

/// How one kind of giver chooses clues, in quarters of a doubling. Pairs by kind of clue run
/// colour, rank. A candidate is a touched card that could be playable.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Giver {
    /// The reading "play none", by kind; added with several candidates, for 5s, for 1s and at
    /// eight tokens; and for each playable card that such a clue would have left untouched.
    pub no_play: [i32; 2],
    pub no_play_several: i32,
    pub no_play_five: i32,
    pub no_play_one: i32,
    pub forced: i32,
    pub overlooks: i32,
    /// The reading "play this one", when it is not the newest candidate, not the newest card,
    /// first touched, told nothing new, or not proven playable.
    pub older: i32,
    pub not_last_drawn: i32,
    pub fresh: i32,
    pub unchanged: i32,
    pub unproven: i32,
    /// Added for each other candidate that is not playable, by kind, or if the meant card had
    /// been touched before.
    pub bystander: [i32; 2],
    pub bystander_of_repeat: i32,
    /// A touched card being useless, the same when there is no candidate, and being critical.
    pub useless: i32,
    pub useless_alone: i32,
    pub critical: i32,
    /// Any card being playable when the giver had a token and played, or discarded.
    pub silence: [i32; 2],
    /// An untouched card being playable, if it is unclued or clued.
    pub passed_over: [i32; 2],
    /// A clued card being playable when the clue proves that another is.
    pub explained: i32,
    /// A candidate being playable: the only one among several touched cards, by kind; the only
    /// touched card; added at two strikes; and one of several.
    pub lone: [i32; 2],
    pub only_touched: i32,
    pub last_life: i32,
    pub one_of_several: i32,
    /// Added if it was clued before, by kind; is the last card drawn; is not the newest candidate,
    /// by kind; is a 1 once most stacks have begun; is a 5; could be useless, by kind; or stands
    /// beside a card that the clue proves playable.
    pub repeat: [i32; 2],
    pub last_drawn: i32,
    pub not_newest: [i32; 2],
    pub late_one: i32,
    pub five: i32,
    pub maybe_useless: [i32; 2],
    pub beside_sure: i32,
    /// Added when tokens are short, and late in the game.
    pub few_tokens: i32,
    pub late: i32,
    /// A touched card being one step from playable.
    pub next_up: i32,
}
