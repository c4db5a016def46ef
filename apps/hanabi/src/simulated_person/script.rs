//! Where a simulated person looks in one turn, and for how long.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;
use tacit_core::hanabi::gaze::Place;
use tacit_core::hanabi::{Card, CardSet, Decision, Move, Reason, Suit, View};

/// A duration: its median in milliseconds, and the standard deviation of its logarithm.
pub(super) type Span = (f64, f64);

const REACTION: Span = (200.0, 0.2);
const REFLEX: Span = (350.0, 0.35);
const STRAY: Span = (280.0, 0.5);
const GLANCE: Span = (200.0, 0.25);
const SCAN: Span = (260.0, 0.25);
const WEIGHING: Span = (350.0, 0.25);
const REST: Span = (750.0, 0.3);
const LINGER: Span = (1_100.0, 0.3);
/// The chance of a stray look after each look of a cue.
const STRAY_CHANCE: f64 = 0.1;

pub(super) fn length_ms((median_ms, spread): Span, rng: &mut impl Rng) -> f64 {
    median_ms * (spread * rng.sample::<f64, _>(StandardNormal)).exp()
}

/// The card that a clue is for.
pub(super) fn meant_card(reason: Reason) -> Option<Card> {
    use Reason::{DiscardClue, FixClue, PlayClue, SaveClue};
    match reason {
        PlayClue(card) | DiscardClue(card) | SaveClue(card) | FixClue(card) => Some(card),
        _ => None,
    }
}

pub(super) struct Look {
    /// In fractions of the screen; `None` leaves the eyes where they are.
    pub at: Option<[f64; 2]>,
    pub ms: f64,
}

pub(super) struct Script<'a, R> {
    pub view: &'a View,
    pub agent: u8,
    pub rng: &'a mut R,
    looks: Vec<Look>,
}

impl<'a, R: Rng> Script<'a, R> {
    /// Every turn opens with the eyes pulled to whatever has just moved.
    pub fn new(view: &'a View, agent: u8, rng: &'a mut R) -> Self {
        let mut script = Self { view, agent, rng, looks: Vec::new() };
        script.stay(None, REACTION);
        let moved = |event| Place::stirred_by(&event, agent, view.seat()).next();
        if let Some(place) = view.table().last_event().and_then(moved) {
            script.look(place, REFLEX);
        }
        script
    }

    pub fn at_random(mut self) -> Vec<Look> {
        for _ in 0..self.rng.random_range(5..=12) {
            self.stray();
        }
        self.finish()
    }

    /// The cues that go with `decision` or, if not `honest`, their opposites.
    pub fn with_cues(mut self, decision: &Decision, honest: bool) -> Vec<Look> {
        self.new_card(honest);
        for _ in 0..self.rng.random_range(1..=3) {
            self.stray();
        }
        let table = self.view.table();
        match decision.action {
            Move::Clue { to, clue } if to == self.agent => {
                self.before_clue(clue.cards(), decision.reason, honest);
            }
            Move::Clue { .. } => {}
            Move::Play(slot) => self.counting(slot, table.playable(), honest),
            Move::Discard(slot) => self.counting(slot, table.useless(), honest),
        }
        self.finish()
    }

    fn new_card(&mut self, honest: bool) {
        let table = self.view.table();
        let drew = table.last_event().is_some_and(|event| event.seat == self.agent);
        let Some(card) = self.view.drawn().filter(|_| drew) else { return };
        let fresh = table.hand_len(self.agent) - 1;
        if table.playable().contains(card) == honest {
            self.cue(Place::AgentCard(fresh), LINGER);
            let scanned = self.rng.random_range(2..=4);
            (0..fresh).rev().take(scanned).for_each(|slot| self.cue(Place::AgentCard(slot), SCAN));
        } else {
            self.cue(Place::AgentCard(fresh), GLANCE);
        }
    }

    fn before_clue(&mut self, named: CardSet, reason: Reason, honest: bool) {
        let (meant, to_play) = match reason {
            Reason::PlayClue(card) => (card, Some(true)),
            Reason::DiscardClue(card) => (card, Some(false)),
            Reason::SaveClue(card) | Reason::FixClue(card) => (card, None),
            _ => return,
        };
        let Some(slot) = self.cards().filter(|&(_, card)| card == meant).map(|it| it.0).last()
        else {
            return;
        };
        let focus = Place::AgentCard(slot);
        if let Some(rival) = self.rival(named, honest) {
            for _ in 0..self.rng.random_range(2..=3) {
                self.cue(Place::AgentCard(rival), WEIGHING);
                self.cue(focus, WEIGHING);
            }
        } else {
            self.cue(focus, WEIGHING);
        }
        match to_play {
            Some(to_play) if to_play == honest => self.cue(Place::Stack(meant.suit()), REST),
            Some(_) => self.cue(Place::Discard(meant), REST),
            None => {}
        }
    }

    /// The card to be torn over: one that wants a clue as well, and is not getting this one.
    fn rival(&mut self, named: CardSet, honest: bool) -> Option<u8> {
        let table = self.view.table();
        let (playable, matters) = (table.playable(), table.playable() | table.critical());
        let unclued = |slot: u8| !table.facts(self.agent)[usize::from(slot)].is_clued();
        let others = self.cards().filter(|&(slot, card)| !named.contains(card) && unclued(slot));
        let among =
            |set: CardSet| others.clone().filter(move |it| set.contains(it.1)).map(|it| it.0);
        let rival = among(playable).next().or_else(|| among(matters).next())?;
        if honest { Some(rival) } else { among(!matters).choose(self.rng) }
    }

    /// Shown when the person knows only their card's rank, and a card in the agent's hand rules
    /// out a colour that would have spoiled their hope.
    fn counting(&mut self, slot: u8, hoped: CardSet, honest: bool) {
        let Some(told) = self.view.own_facts().get(usize::from(slot)) else { return };
        if !told.rank_told() || told.suit_told() || !self.view.possible(slot).within(hoped) {
            return;
        }
        let spoilers = told.possible() - hoped;
        let Some((witness, card)) = self.cards().find(|it| spoilers.contains(it.1)) else { return };
        let unrelated = self.cards().filter(|it| it.1.rank() != card.rank()).map(|it| it.0);
        let shown = if honest { Some(witness) } else { unrelated.choose(self.rng) };
        let Some(shown) = shown else { return };
        self.cue(Place::PersonCard(slot), SCAN);
        for pile in CardSet::of_rank(card.rank()).iter().sample(self.rng, 3) {
            self.cue(Place::Discard(pile), SCAN);
        }
        self.cue(Place::AgentCard(shown), REST);
    }

    fn cards(&self) -> impl Iterator<Item = (u8, Card)> + Clone + use<'a, R> {
        (0..).zip(self.view.hand(self.agent).iter().copied())
    }

    /// Every turn ends on a button.
    pub fn finish(mut self) -> Vec<Look> {
        let control = Place::Control(self.rng.random_range(0..Place::STANDARD_CONTROLS));
        self.look(control, SCAN);
        self.looks
    }

    fn cue(&mut self, place: Place, span: Span) {
        self.look(place, span);
        if self.rng.random_bool(STRAY_CHANCE) {
            self.stray();
        }
    }

    fn stray(&mut self) {
        self.stray_for(STRAY);
    }

    pub fn stray_for(&mut self, span: Span) {
        let any = self.rng.random_range(0..5);
        let place = match self.rng.random_range(0..100) {
            ..35 => Some(Place::AgentCard(any)),
            35..50 => Some(Place::PersonCard(any)),
            50..70 => Suit::from_index(any).map(Place::Stack),
            70..85 => Card::from_index(self.rng.random_range(0..25)).map(Place::Discard),
            85..90 => Some(Place::Control(any)),
            _ => None,
        };
        match place {
            Some(place) => self.look(place, span),
            None => {
                let anywhere = [(); 2].map(|()| self.rng.random_range(-0.1..1.1));
                self.stay(Some(anywhere), span);
            }
        }
    }

    /// A look at some point in the middle three fifths of `place`.
    pub fn look(&mut self, place: Place, span: Span) {
        let rect = place.standard_rect();
        let [min, max]: [[f64; 2]; 2] = [rect.min, rect.max].map(|at| at.to_fractions().into());
        let at = [0, 1].map(|n| min[n] + (max[n] - min[n]) * self.rng.random_range(0.2..0.8));
        self.stay(Some(at), span);
    }

    fn stay(&mut self, at: Option<[f64; 2]>, span: Span) {
        self.looks.push(Look { at, ms: length_ms(span, self.rng) });
    }
}
