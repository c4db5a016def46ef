//! One game as it is played. All that happens in it follows from its set-up and its entries.

use tacit_core::gaze::{self, Point, Sample, Screen};
use tacit_core::hanabi::gaze::{Place, Reading, Trust};
use tacit_core::hanabi::{Agent, Decision, Event, Game, IllegalMove, Move, Odds};

use super::recording::MAX_ENTRIES;
use super::seat::PartnerSeat;
use super::{
    Action, Entry, FixationMark, Layout, Looks, PartnerAgent, Recording, Setup, board_port,
};
use crate::record::Record;

/// The seat of the person whose gaze is read.
pub const PERSON: u8 = 0;
/// The seat after it: that of the first agent, or of a second person.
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
    uses_gaze: bool,
    /// From seat [`PARTNER`] on.
    seats: Vec<PartnerSeat>,
    reasoning: Option<Reasoning>,
    entries: Option<Vec<Entry>>,
}

impl GameSession {
    /// Deals a game, and seats `partners` in turn after the person. Samples are kept only if it is
    /// `recorded`.
    pub fn new(
        setup: Setup,
        partners: impl IntoIterator<Item = Box<dyn PartnerAgent>>,
        recorded: bool,
    ) -> Self {
        let first = if setup.partner_first { PARTNER } else { PERSON };
        let game = Game::new(setup.players, first, setup.deck).expect("there are 2 to 5 players");
        let mut partners = partners.into_iter();
        let seat = |seat| PartnerSeat::new(seat, partners.next(), &setup, &game);
        let seats = (PARTNER..setup.players).map(seat).collect();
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
            seats,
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
            let partners = std::mem::take(&mut self.seats).into_iter().filter_map(|it| it.agent);
            *self = Self::new(setup, partners, self.entries.is_some());
            self.lay_out(layout);
        }
    }

    pub fn lay_out(&mut self, layout: Layout) {
        if layout == self.layout || !self.admit(|| Entry::Layout(layout.clone())) {
            return;
        }
        for (place, rect) in layout.every_place() {
            self.seats.iter_mut().for_each(|seat| seat.put(place, rect));
        }
        self.layout = layout;
    }

    /// Takes a sample, and shows `seen` each fixation that it begins or lengthens.
    pub fn push(&mut self, sample: Sample, mut seen: impl FnMut(FixationMark)) {
        if !self.admit(|| Entry::Sample(sample)) {
            return;
        }
        if self.uses_gaze {
            let agents = self.seats.iter_mut().filter_map(|seat| seat.agent.as_mut());
            agents.for_each(|agent| agent.push(sample));
        }
        self.looks.samples += 1;
        self.looks.valid += u64::from(sample.point.is_some());
        self.seats[1..].iter_mut().for_each(|seat| seat.reader.push(sample));
        self.seats[0].reader.push_with(sample, |event, _| {
            self.fixations_begun += u32::from(matches!(event, gaze::Event::Start(_)));
            let Some(at) = self.layout.spot(event.fixation().centre) else { return };
            let ms = u32::try_from(event.fixation().duration_us() / 1000).unwrap_or(u32::MAX);
            let mark = FixationMark { id: self.fixations_begun, at, ms };
            self.looks.add(mark);
            seen(mark);
        });
    }

    /// Takes a click on a card or a button, which is where the person is looking.
    pub fn click(&mut self, at: Point) {
        if !self.admit(|| Entry::Click(at)) {
            return;
        }
        for PartnerSeat { reader, agent, .. } in &mut self.seats {
            reader.click(at);
            agent.iter_mut().filter(|_| self.uses_gaze).for_each(|agent| agent.click(at));
        }
    }

    /// Turning gaze off also takes back all that the agents have read from it in this game.
    pub fn use_gaze(&mut self, on: bool) {
        if on == std::mem::replace(&mut self.uses_gaze, on) || self.game.table().is_over() {
            return;
        }
        self.entries.iter_mut().for_each(|entries| entries.push(Entry::UseGaze(on)));
        self.seats.iter_mut().for_each(|seat| _ = seat.reader.forget());
        if !on {
            self.restart_agents();
        }
    }

    /// Shows the agents this game again from its start, without the gaze.
    fn restart_agents(&mut self) {
        let (trust, mut seats) = (self.trust(), std::mem::take(&mut self.seats));
        for seat in &mut seats {
            seat.agent.iter_mut().for_each(|agent| agent.reset(self.setup.screen, trust));
            self.layout.every_place().for_each(|(place, rect)| seat.put(place, rect));
            if let Some(agent) = &mut seat.agent {
                self.retell(agent.as_mut(), seat.seat, |_, _| {});
            }
        }
        (self.seats, self.reasoning) = (seats, None);
    }

    /// Leads `agent` through the game so far as `seat` saw it, with a call of `before` ahead of
    /// each turn.
    pub fn retell<A: Agent + ?Sized>(
        &self,
        agent: &mut A,
        seat: u8,
        mut before: impl FnMut(&mut A, &Turn),
    ) {
        let mut views = self.positions().map(|game| game.view(seat));
        views.next().iter().for_each(|view| agent.start(view));
        for (turn, after) in self.turns.iter().zip(views) {
            before(agent, turn);
            agent.observe(&after, &turn.event);
        }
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

    /// The move that an agent wants, if it is an agent's turn.
    pub fn think(&mut self) -> Option<Move> {
        let view = self.game.view(self.game.table().current());
        let PartnerSeat { reader, agent, .. } =
            self.seats.iter_mut().find(|it| it.seat == view.seat() && view.is_my_turn())?;
        let agent = agent.as_mut()?;
        let reasoning = self.reasoning.get_or_insert_with(|| Reasoning {
            odds: (0..view.table().hand_len(view.seat()))
                .map(|slot| agent.odds(&view, slot))
                .collect(),
            decision: agent.act(&view, &mut self.setup.rng(&self.game)),
            had_gaze: reader.readings().next().is_some(),
        });
        Some(reasoning.decision.action)
    }

    /// Makes a move for whoever's turn it is. An illegal one changes nothing.
    pub fn apply(&mut self, action: Move) -> Result<(), IllegalMove> {
        let before = self.game;
        let event = self.game.apply(action)?;
        if let Some(entries) = &mut self.entries {
            entries.push(Entry::Move(Action::of(action, before.table())));
        }
        let (mut remark, mut trust) = (None, self.trust());
        for PartnerSeat { seat, reader, agent } in &mut self.seats {
            if !self.uses_gaze || agent.is_none() {
                // Ignored gaze is still measured, but gives no cues, and so earns no trust.
                reader.forget();
            }
            if event.seat == *seat {
                remark = reader.remark(action);
            }
            // There is one person, so what one reader learns of them is handed on to the next.
            reader.set_trust(trust);
            let view = self.game.view(*seat);
            match agent {
                Some(agent) => reader.inform(agent.as_mut(), &view, &event),
                None => _ = reader.observe(&view, &event),
            }
            trust = reader.trust();
        }
        let dwell = Place::all().map(|place| (place, self.seats[0].reader.last_turn_ms(place)));
        self.looks.dwell = dwell.filter(|&(_, ms)| ms > 0).collect();
        let looks = std::mem::take(&mut self.looks);
        self.turns.push(Turn { before, event, remark, reasoning: self.reasoning.take(), looks });
        Ok(())
    }

    /// The same agents, on the PC and new to the person.
    fn new_agents(&self) -> Vec<Box<dyn PartnerAgent>> {
        let name = self.setup.agent.as_deref();
        name.and_then(|name| super::new_partners(name, self.setup.players).ok()).unwrap_or_default()
    }

    /// For each turn, the other move that its agent would have made had it seen no gaze.
    pub fn without_gaze(&self) -> Vec<Option<Move>> {
        let mut others = vec![None; self.turns.len()];
        for (seat, mut blind) in (PARTNER..).zip(self.new_agents()) {
            self.retell(blind.as_mut(), seat, |blind, Turn { before, event, reasoning, .. }| {
                if event.seat == seat && reasoning.as_ref().is_some_and(|it| it.had_gaze) {
                    let other = blind.act(&before.view(seat), &mut self.setup.rng(before)).action;
                    others[usize::from(before.table().turn())] =
                        Some(other).filter(|&other| other != event.action());
                }
            });
        }
        others
    }

    /// Lets the agents go, and with them any port that they hold. The same agents on the PC take
    /// over, knowing the moves but not the gaze so far, in case the game has to go on.
    pub fn dismiss(&mut self) {
        let mut agents = self.new_agents().into_iter();
        self.seats.iter_mut().for_each(|seat| seat.agent = agents.next());
        self.restart_agents();
    }

    /// The game before each move, and as it now stands.
    pub fn positions(&self) -> impl Iterator<Item = &Game> {
        self.turns.iter().map(|turn| &turn.before).chain([&self.game])
    }

    /// The moves so far, for writing as hanab.live JSON.
    pub fn record(&self) -> Record {
        let partner = self.setup.agent.as_deref().unwrap_or("Partner");
        let mut names = self.setup.partner_names(board_port(partner).map_or(partner, |_| "board"));
        names.insert(0, "Person".into());
        let record = Record::new(names, self.game.table().first(), self.setup.deck);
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
        self.seats[self.seats.len() - 1].reader.trust()
    }

    /// What the person should be told has gone wrong.
    pub fn trouble(&self) -> Option<String> {
        let full = "This game's recording is full, so gaze is no longer read.";
        let trouble = self.seats.iter().find_map(|seat| seat.agent.as_ref()?.trouble());
        trouble.or_else(|| self.is_full().then(|| full.into()))
    }

    /// The game so far, if it is being recorded.
    pub fn recording(&self) -> Option<Recording<'_>> {
        let entries = self.entries.as_deref()?.into();
        Some(Recording { setup: self.setup.clone(), entries })
    }
}
