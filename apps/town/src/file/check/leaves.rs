//! What can be told of a town's conditions and actions without running them.

use tacit_core::town::{Activity, PlaceKind, Trait};
use tacit_core::tree::Op;
use tacit_tree::{Row, Words, parse_time_of_day, same_word};

use super::means::{Means, Offer};
use crate::file::vocabulary::Vocabulary;
use crate::ports::Ports;

/// Times of day: a bit for each quarter of an hour.
pub type Hours = u128;
pub const ALL_DAY: Hours = (1 << 96) - 1;

/// The conditions that do not hold on a dry day when nothing happens.
const EVENTS: &[&str] = &[
    "Wet",
    "Threatened",
    "Impressive",
    "HealthAtMost",
    "Alarmed",
    "Bereaved",
    "Noticed",
    "Saw",
    "SensedDanger",
    "Remembers",
    "LookedAt",
    "SawLook",
    "Addressed",
    "Responding",
];

pub enum Leaf {
    /// The hours at which it may hold, and those at which it may not.
    Condition(Hours, Hours),
    /// It may come out either way, but on an ordinary day it is this.
    Usually(bool),
    Has(fn(&Means<'_>) -> bool),
    Is(Trait),
    Visit(Visit),
    /// `Do` and the like, which cannot fail.
    Stay {
        endless: bool,
        sleeps: bool,
    },
    /// An action that ends at once: whether it may succeed, and whether it may fail.
    Deed(bool, bool),
    /// An action of which nothing is known.
    Unknown,
    /// One of the game's own.
    Game,
}

pub enum Destination {
    Kind(PlaceKind),
    Bed,
    Errand,
}

pub struct Visit {
    pub to: Destination,
    pub marker: Option<Activity>,
    except: Option<Activity>,
    pub picks_neighbour: bool,
    picks_partner: bool,
    pub crowd: bool,
    in_rain: bool,
    pub endless: bool,
    pub sleeps: bool,
}

fn code(words: &Words, text: &str) -> Option<u8> {
    words.iter().find(|(word, _)| same_word(word, text)).map(|&(_, code)| code as u8)
}

impl Leaf {
    /// One of the town's own leaves. `rows` are all of the tree's. A port that names a key could be anything.
    pub fn of(row: &Row<'_>, rows: &[Row<'_>], words: &Vocabulary) -> Self {
        let ports = Ports(row.ports);
        let fixed =
            |holds| if holds { Self::Condition(ALL_DAY, 0) } else { Self::Condition(0, ALL_DAY) };
        let up_to = |name, most| match ports.number(name, 0)? {
            0 => Some(fixed(false)),
            number => (number >= most).then(|| fixed(true)),
        };
        let is_tallied =
            |task| rows.iter().any(|it| it.tag == "Tally" && Ports(it.ports).is("task", task));
        let known = match row.tag {
            tag if EVENTS.contains(&tag) => Some(Self::Usually(false)),
            "Dry" => Some(Self::Usually(true)),
            "Weather" if ports.is("is", "rainy") || ports.is("is", "snowy") => {
                Some(Self::Usually(false))
            }
            "Time" => hours(ports),
            "Chance" => up_to("percent", 100),
            "OnDays" => up_to("per_week", 7),
            "Due" if ports.number("times", 1) > Some(0) => ports
                .get("task")
                .filter(|task| !task.starts_with('{') && !is_tallied(task))
                .map(|_| fixed(true)),
            "Has" if ports.is("what", "home") => Some(Self::Has(|it| it.home.is_some())),
            "Has" if ports.is("what", "bed") => Some(Self::Has(|it| it.bed.is_some())),
            "Has" if ports.is("what", "partner") => Some(Self::Has(|it| it.partners.is_some())),
            "Has" if ports.is("what", "work") => Some(Self::Has(|it| it.work.is_some())),
            "Is" => {
                ports.get("trait").and_then(|it| code(&words.traits, it)).map(Trait).map(Self::Is)
            }
            "Do" if ports.get("doing").is_some_and(|doing| doing.starts_with('{')) => None,
            "Visit" => Visit::of(ports, words).map(Self::Visit),
            "Do" | "BreakAway" | "CarryOn" => Some(Self::Stay {
                endless: ["minutes", "seconds"].iter().all(|it| ports.number(it, 0) == Some(0)),
                sleeps: ports.is("doing", "sleep"),
            }),
            "Tally" | "RaiseAlarm" | "Gauge" | "Satisfy" => Some(Self::Deed(true, false)),
            "Gesture" | "Answer" | "Remember" | "Respond" => Some(Self::Deed(true, true)),
            "Chat" | "Gossip" => Some(Self::Deed(false, true)),
            _ => None,
        };
        known.unwrap_or(if row.op == Op::Action {
            Self::Unknown
        } else {
            Self::Condition(ALL_DAY, ALL_DAY)
        })
    }
}

fn hours(ports: Ports<'_>) -> Option<Leaf> {
    let time = |name| Some(parse_time_of_day(ports.get(name)?)?.cast_signed());
    let (from, to, vary) = (time("from")?, time("to")?, ports.number("vary", 0)?);
    let holds = |minute, early: i32| {
        let (begun, ended) = (minute >= from - early, minute >= to + early);
        if from <= to { begun && !ended } else { begun || !ended }
    };
    let quarters = |wanted: &dyn Fn(i32) -> bool| {
        (0..24 * 60)
            .filter(|&minute| wanted(minute))
            .fold(0, |all, minute| all | 1 << (minute / 15))
    };
    Some(Leaf::Condition(quarters(&|it| holds(it, vary)), quarters(&|it| !holds(it, -vary))))
}

impl Visit {
    fn of(ports: Ports<'_>, words: &Vocabulary) -> Option<Self> {
        let is_a_key = |name| ports.get(name).is_some_and(|value| value.starts_with('{'));
        if ["pick", "crowd", "doing"].into_iter().any(is_a_key) {
            return None;
        }
        let to = match ports.get("place")? {
            place if same_word(place, "bed") => Destination::Bed,
            place if same_word(place, "errand") => Destination::Errand,
            place => Destination::Kind(PlaceKind(code(&words.places, place)?)),
        };
        let marker = match ports.get("marker").filter(|marker| !same_word(marker, "any")) {
            Some(marker) => Some(Activity(code(&words.activities, marker)?)),
            None => None,
        };
        let except = ports.get("except").and_then(|it| code(&words.activities, it));
        let takes_a_bed = matches!(to, Destination::Bed) || marker == Some(Activity::SLEEP);
        let does_its_markers = ports.get("doing").is_none_or(|doing| same_word(doing, "any"));
        Some(Self {
            to,
            marker,
            except: except.map(Activity).filter(|&it| it != Activity::IDLE),
            picks_neighbour: ports.is("pick", "neighbour") || ports.is("pick", "neighbor"),
            picks_partner: ports.is("pick", "partner"),
            crowd: ports.is_true("crowd"),
            in_rain: ports.is_true("in_rain"),
            endless: ports.number("minutes", 0) == Some(0),
            sleeps: ports.is("doing", "sleep") || (takes_a_bed && does_its_markers),
        })
    }

    /// The places that it might pick, whatever their markers.
    pub fn places(&self, means: &Means<'_>) -> Vec<Offer> {
        let kinds = match self.to {
            Destination::Bed => return Vec::from_iter(means.bed),
            Destination::Errand => means.errands,
            Destination::Kind(kind) => kind.bit(),
        };
        let own = [(PlaceKind::HOME, means.home), (PlaceKind::WORK, means.work)];
        let own =
            own.into_iter().filter_map(|(kind, place)| place.filter(|_| kinds & kind.bit() != 0));
        let districts = match self.picks_neighbour {
            true => [means.neighbours, None],
            false => [Some(means.district), means.partners.filter(|_| self.picks_partner)],
        };
        let public = kinds & !(PlaceKind::HOME.bit() | PlaceKind::WORK.bit());
        let others =
            districts.into_iter().flatten().flatten().filter(|it| public & it.kind.bit() != 0);
        own.chain(others.copied()).collect()
    }

    pub fn has_marker_at(&self, place: &Offer) -> bool {
        self.except.map_or(*place, |it| place.without(it)).has_marker(self.marker)
    }

    /// `None` if it can never find a spot, and otherwise whether it always does.
    pub fn finds_a_spot(&self, means: &Means<'_>) -> Option<bool> {
        let has_room = self.crowd || matches!(self.to, Destination::Bed);
        let usable = self.places(means).into_iter().filter(|it| has_room || self.has_marker_at(it));
        usable.map(|place| has_room && (place.sheltered || self.in_rain)).max()
    }
}
