//! The shipped trees, and the words that a town and its trees may use.

use tacit_core::gesture::{Meaning, Moment};
use tacit_core::town::{Activity, FIRST_LEAF_ID, LEAF_NAMES, PlaceKind, Task, Trait, Weather};

use super::description::TownFile;
use tacit_tree::{Compiled, Host, PortType, Problem, Source, Words, same_word};

/// The trees that every town starts from.
pub const SHIPPED_TREES: &str = include_str!("../citizen.xml");

/// Words that ports take beside the kinds of place and the activities.
const RESERVED: [&str; 3] = ["bed", "errand", "any"];

/// Every word of each sort, with its code.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub(crate) places: Words,
    pub(crate) activities: Words,
    pub(crate) traits: Words,
    tasks: Words,
}

fn numbered<'a>(names: impl IntoIterator<Item = &'a str>, first: i32) -> Words {
    names.into_iter().map(String::from).zip(first..).collect()
}

impl Default for Vocabulary {
    fn default() -> Self {
        fn built_in<T: Copy>(all: &[T], word: fn(T) -> (Option<&'static str>, u8)) -> Words {
            let words = all.iter().copied().map(word);
            words.filter_map(|(name, code)| Some((name?.into(), code.into()))).collect()
        }
        Self {
            places: built_in(PlaceKind::ALL, |kind| (kind.name(), kind.0)),
            activities: built_in(Activity::ALL, |activity| (activity.name(), activity.0)),
            traits: built_in(Trait::ALL, |word| (word.name(), word.0)),
            tasks: built_in(Task::ALL, |task| (task.name(), task.0)),
        }
    }
}

impl Vocabulary {
    /// Adds a town's own words. None may be one of the first release's. They come first, so that
    /// one stays the town's own if a later release builds it in.
    pub(crate) fn of(file: &TownFile) -> Result<Self, Problem> {
        let (own, mut all) = (&file.town.words, Self::default());
        let sorts = [
            (&mut all.places, &own.places, PlaceKind::OWN, PlaceKind::SQUARE.0),
            (&mut all.activities, &own.activities, Activity::OWN, Activity::SIT.0),
            (&mut all.tasks, &own.tasks, Task::OWN, Task::WORK.0),
            (&mut all.traits, &own.traits, Trait::OWN, Trait::FORBIDDEN_ROMANCE.0),
        ];
        for (words, own, codes, last_original) in sorts {
            if let Some(extra) = own.get(codes.len()) {
                let why = format!("a town may add {} words of this sort", codes.len());
                return Err(file.at(extra).problem(why));
            }
            let is_firm = |code: u8| code <= last_original || codes.contains(&code);
            for (position, (name, code)) in own.iter().zip(codes.clone()).enumerate() {
                let text = name.get_ref();
                let firm = words.iter().filter(|&&(_, code)| is_firm(code as u8));
                if firm
                    .map(|(word, _)| word.as_str())
                    .chain(RESERVED)
                    .any(|word| same_word(word, text))
                {
                    let why = format!("{text:?} is a word already; take it out of `words`");
                    return Err(file.at(name).problem(why));
                }
                words.insert(position, (file.one_line(name, "word")?.into(), code.into()));
            }
        }
        Ok(all)
    }

    fn host(&self) -> Host {
        let or = |words: &Words, more: Words| [words.clone(), more].concat();
        let occasions = [
            ("noticed", Moment::NONE),
            ("threat", Moment::THREAT),
            ("item", Moment::ITEM),
            ("door", Moment::DOOR),
            ("waiting", Moment::WAITING),
            ("hopeless", Moment::HOPELESS),
            ("victory", Moment::VICTORY),
            ("meeting", Moment::MEETING),
            ("gift", Moment::GIFT),
            ("blunder", Moment::BLUNDER),
            ("leisure", Moment::LEISURE),
            ("opening", Moment::OPENING),
            ("perch", Moment::PERCH),
        ];
        // The numbers are those that the core's conditions and actions read.
        let open = [
            ("Destination", or(&self.places, numbered(["bed", "errand"], 32))),
            ("Activity", self.activities.clone()),
            ("ActivityOrAny", or(&self.activities, numbered(["any"], 255))),
            ("Task", self.tasks.clone()),
            ("Trait", self.traits.clone()),
        ];
        let picks = numbered(["random", "same", "nearest", "neighbour", "partner"], 0);
        let closed = [
            ("Pick", or(&picks, numbered(["neighbor"], 3))),
            ("Belonging", numbered(["home", "bed", "work", "partner", "dry-work"], 0)),
            ("Weather", numbered(Weather::ALL.iter().map(|weather| weather.name()), 0)),
            ("Meaning", numbered(Meaning::ALL.iter().map(|meaning| meaning.name()), 1)),
            (
                "Occasion",
                occasions.map(|(name, cue)| (name.into(), cue.bits().cast_signed())).into(),
            ),
        ];
        let advice =
            " (for a town's own, list it under `words` in the town's file, and give that file)";
        // Past these, the core would take the nearest number that it can hold.
        let bounded =
            [("Percent", 100), ("DaysAWeek", 7), ("Quota", 15), ("Hours", 240), ("Amount", 10_000)];
        let ports = (open.map(|(name, words)| (name, PortType::Word(words, advice))).into_iter())
            .chain(closed.map(|(name, words)| (name, PortType::Word(words, ""))))
            .chain(bounded.map(|(name, most)| (name, PortType::UpTo(most))));
        Host {
            model: Some(shipped()),
            leaves: LEAF_NAMES,
            first_id: FIRST_LEAF_ID,
            ports: ports.collect(),
        }
    }

    /// Compiles the shipped trees with `sources` laid over them.
    pub fn compile(&self, sources: &[Source], main: Option<&str>) -> Result<Compiled, Problem> {
        tacit_tree::compile(&[&[shipped()], sources].concat(), &self.host(), main)
    }
}

fn shipped() -> Source {
    Source::new("the shipped citizen.xml", SHIPPED_TREES)
}
