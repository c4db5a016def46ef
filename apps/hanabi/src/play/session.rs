//! One game as it is played. All that happens in it follows from its set-up and its entries.

use tacit_core::gaze::{self, Sample, Screen};
use tacit_core::hanabi::gaze::{Place, Reader, Reading, Trust};
use tacit_core::hanabi::{Decision, Event, Game, IllegalMove, Move, Odds};

use super::recording::MAX_ENTRIES;
use super::{Entry, FixationMark, Layout, Looks, PartnerAgent, Recording, Setup, board_port};
use crate::record::Record;

/// The seat of the person whose gaze is read.
pub const PERSON: u8 = 0;
/// The seat of the agent, or of a second person.
pub const PARTNER: u8 = 1;

/// What the agent made of its turn. It depends on the person's cards, so it is a secret until the
/// game is over.
#[derive(Clone, Debug)]
pub struct Reasoning {
    /// In a replay, this need not be the move that was made.
    pub decision: Decision,
    /// On each of its own cards.
    pub odds: Vec<Odds>,
    /// Whether any cue weighed on those cards.
    pub had_gaze: bool,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub before: Game,
    pub event: Event,
    /// What the agent said of gaze as it moved, which is safe to show at once.
    pub remark: Option<Reading>,
    pub reasoning: Option<Reasoning>,
    pub looks: Looks,
}

pub struct GameSession {
    setup: Setup,
    game: Game,
    turns: Vec<Turn>,
    layout: Layout,
    /// Of the turn under way.
    looks: Looks,
    fixations_begun: u32,
    reader: Reader,
    uses_gaze: bool,
    partner: Option<Box<dyn PartnerAgent>>,
    reasoning: Option<Reasoning>,
    entries: Option<Vec<Entry>>,
}

impl GameSession {
    /// Deals a game. Samples are kept only if it is `recorded`.
    pub fn new(setup: Setup, mut partner: Option<Box<dyn PartnerAgent>>, recorded: bool) -> Self {
        let first = if setup.partner_first { PARTNER } else { PERSON };
        let game = Game::new(2, first, setup.deck).expect("two players can always be dealt");
        let view = game.view(PARTNER);
        let mut reader = Reader::new(setup.screen, setup.trust);
        reader.start(&view);
        if let Some(partner) = &mut partner {
            partner.reset(setup.screen, setup.trust);
            partner.start(&view);
        }
        Self {
            layout: Layout::NONE,
            looks: Looks::default(),
            fixations_begun: 0,
            uses_gaze: setup.uses_gaze,
            turns: Vec::new(),
            reasoning: None,
            entries: recorded.then(Vec::new),
            setup,
            game,
            reader,
            partner,
        }
    }

    /// Starts over with a tracker that has just described itself, unless a move has been made.
    pub fn set_tracker(&mut self, screen: Screen, source: &str) {
        if self.turns.is_empty() || self.setup.source.is_empty() {
            source.clone_into(&mut self.setup.source);
        } else if !self.setup.source.contains(source) {
            // A resumed game still has the samples of its first source.
            self.setup.source += &format!(", then {source}");
        }
        if self.turns.is_empty() && screen != self.setup.screen {
            let setup = Setup { screen, uses_gaze: self.uses_gaze, ..self.setup.clone() };
            let layout = self.layout().clone();
            *self = Self::new(setup, self.partner.take(), self.entries.is_some());
            self.lay_out(layout);
        }
    }

    pub fn lay_out(&mut self, layout: Layout) {
        if layout == self.layout || !self.admit(|| Entry::Layout(layout.clone())) {
            return;
        }
        for (place, rect) in layout.every_place() {
            self.reader.put(place, rect);
            self.partner.iter_mut().for_each(|partner| partner.put(place, rect));
        }
        self.layout = layout;
    }

    /// Takes a sample, and shows `seen` each fixation that it begins or lengthens.
    pub fn push(&mut self, sample: Sample, mut seen: impl FnMut(FixationMark)) {
        if !self.admit(|| Entry::Sample(sample)) {
            return;
        }
        if self.uses_gaze {
            self.partner.iter_mut().for_each(|partner| partner.push(sample));
        }
        self.looks.samples += 1;
        self.looks.valid += u64::from(sample.point.is_some());
        self.reader.push_with(sample, |event, _| {
            self.fixations_begun += u32::from(matches!(event, gaze::Event::Start(_)));
            let Some(at) = self.layout.spot(event.fixation().centre) else { return };
            let ms = u32::try_from(event.fixation().duration_us() / 1000).unwrap_or(u32::MAX);
            let mark = FixationMark { id: self.fixations_begun, at, ms };
            self.looks.add(mark);
            seen(mark);
        });
    }

    /// Turning gaze off also takes back all that the agent has read from it in this game.
    pub fn use_gaze(&mut self, on: bool) {
        if on == std::mem::replace(&mut self.uses_gaze, on) || self.game.table().is_over() {
            return;
        }
        self.entries.iter_mut().for_each(|entries| entries.push(Entry::UseGaze(on)));
        self.reader.forget();
        if !on {
            self.restart_agent();
        }
    }

    /// Shows the agent this game again from its start, without the gaze.
    fn restart_agent(&mut self) {
        let Some(mut partner) = self.partner.take() else { return };
        partner.reset(self.setup.screen, self.trust());
        self.layout().every_place().for_each(|(place, rect)| partner.put(place, rect));
        let mut views = self.positions().map(|game| game.view(PARTNER));
        views.next().iter().for_each(|view| partner.start(view));
        self.turns.iter().zip(views).for_each(|(turn, after)| partner.observe(&after, &turn.event));
        (self.partner, self.reasoning) = (Some(partner), None);
    }

    /// What cannot be recorded is not used either, or the replay would differ.
    fn admit(&mut self, entry: impl FnOnce() -> Entry) -> bool {
        let admitted = !self.game.table().is_over() && !self.is_full();
        if admitted && let Some(entries) = &mut self.entries {
            entries.push(entry());
        }
        admitted
    }

    fn is_full(&self) -> bool {
        self.entries.as_ref().is_some_and(|entries| entries.len() >= MAX_ENTRIES)
    }

    /// The move that the agent wants, if it is the agent's turn.
    pub fn think(&mut self) -> Option<Move> {
        let view = self.game.view(PARTNER);
        let partner =
            self.partner.as_mut().filter(|_| view.is_my_turn() && !view.table().is_over())?;
        let reasoning = self.reasoning.get_or_insert_with(|| Reasoning {
            odds: (0..view.table().hand_len(PARTNER))
                .map(|slot| partner.odds(&view, slot))
                .collect(),
            decision: partner.act(&view, &mut self.setup.rng(&self.game)),
            had_gaze: self.reader.readings().next().is_some(),
        });
        Some(reasoning.decision.action)
    }

    /// Makes a move for whoever's turn it is. An illegal one changes nothing.
    pub fn apply(&mut self, action: Move) -> Result<(), IllegalMove> {
        let before = self.game;
        let event = self.game.apply(action)?;
        if let Some(entries) = &mut self.entries {
            entries.push(Entry::Move(action.into()));
        }
        let view = self.game.view(PARTNER);
        if !self.uses_gaze || self.partner.is_none() {
            // Ignored gaze is still measured, but gives no cues, and so earns no trust.
            self.reader.forget();
        }
        let remark = self.reader.remark(action).filter(|_| event.seat == PARTNER);
        match &mut self.partner {
            Some(partner) => self.reader.inform(partner.as_mut(), &view, &event),
            None => _ = self.reader.observe(&view, &event),
        }
        let dwell = Place::all().map(|place| (place, self.reader.last_turn_ms(place)));
        self.looks.dwell = dwell.filter(|&(_, ms)| ms > 0).collect();
        let looks = std::mem::take(&mut self.looks);
        self.turns.push(Turn { before, event, remark, reasoning: self.reasoning.take(), looks });
        Ok(())
    }

    /// For each turn, the other move that the same agent would have made had it seen no gaze.
    /// `blind` is that agent, new.
    pub fn without_gaze(&self, blind: &mut dyn PartnerAgent) -> Vec<Option<Move>> {
        let mut positions = self.positions().map(|game| game.view(PARTNER));
        positions.next().iter().for_each(|view| blind.start(view));
        let others = self.turns.iter().zip(positions).map(|(turn, after)| {
            let aided = turn.reasoning.as_ref().filter(|reasoning| reasoning.had_gaze);
            let other = aided.map(|_| {
                blind.act(&turn.before.view(PARTNER), &mut self.setup.rng(&turn.before)).action
            });
            blind.observe(&after, &turn.event);
            other.filter(|&other| other != turn.event.action())
        });
        others.collect()
    }

    /// Lets the agent go, and with it any port that it holds. The same agent on the PC takes over,
    /// knowing the moves but not the gaze so far, in case the game has to go on.
    pub fn dismiss(&mut self) {
        self.partner = self.setup.agent.as_deref().and_then(|name| super::new_partner(name).ok());
        self.restart_agent();
    }

    /// The game before each move, and as it now stands.
    pub fn positions(&self) -> impl Iterator<Item = &Game> {
        self.turns.iter().map(|turn| &turn.before).chain([&self.game])
    }

    /// The moves so far, for writing as hanab.live JSON.
    pub fn record(&self) -> Record {
        let partner = self.setup.agent.as_deref().unwrap_or("Partner");
        let names = ["Person", board_port(partner).map_or(partner, |_| "board")].map(String::from);
        let record = Record::new(names.into(), self.game.table().first(), self.setup.deck);
        let mut record = record.expect("this game was dealt");
        for turn in &self.turns {
            record.push(turn.event.action()).expect("this move was legal");
        }
        record
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn uses_gaze(&self) -> bool {
        self.uses_gaze
    }

    /// What the person's gaze has earned by now.
    pub fn trust(&self) -> Trust {
        self.reader.trust()
    }

    /// What the person should be told has gone wrong.
    pub fn trouble(&self) -> Option<String> {
        let full = "This game's recording is full, so gaze is no longer read.";
        let trouble = self.partner.as_ref().and_then(|partner| partner.trouble());
        trouble.or_else(|| self.is_full().then(|| full.into()))
    }

    /// The game so far, if it is being recorded.
    pub fn recording(&self) -> Option<Recording<'_>> {
        let entries = self.entries.as_deref()?.into();
        Some(Recording { setup: self.setup.clone(), entries })
    }
}
