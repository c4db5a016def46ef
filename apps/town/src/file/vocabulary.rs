//! The shipped trees, and the words that a town and its trees may use.

use tacit_core::gaze::Regard;
use tacit_core::gesture::{Meaning, Moment};
use tacit_core::town::{
    Activity, FIRST_LEAF_ID, LEAF_NAMES, Need, News, PlaceKind, Task, Trait, Weather,
};

use super::description::{Name, TownFile};
use tacit_tree::{Compiled, Host, PortType, Problem, Source, Words, same_word, suggestion};

/// The trees that every town starts from.
pub const SHIPPED_TREES: &str = include_str!("../citizen.xml");

/// Words that ports take beside the kinds of place and the activities.
const RESERVED: [&str; 3] = ["bed", "errand", "any"];

/// How many of the town's leaves the first release had.
const ORIGINAL_LEAVES: usize = 31;

/// Every word of each sort, with its code.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub(crate) places: Words,
    pub(crate) activities: Words,
    pub(crate) traits: Words,
    tasks: Words,
    pub(crate) needs: Words,
    pub(crate) news: Words,
}

fn numbered<'a>(names: impl IntoIterator<Item = &'a str>, first: i32) -> Words {
    names.into_iter().map(String::from).zip(first..).collect()
}

impl TownFile {
    /// The code of one of its words.
    pub(super) fn word(&self, words: &Words, name: &Name, sort: &str) -> Result<u8, Problem> {
        let text = name.get_ref();
        let found = words.iter().find(|(word, _)| same_word(word, text));
        found.map(|&(_, code)| code as u8).ok_or_else(|| {
            let known = suggestion(text, words.iter().map(|(word, _)| word.as_str()));
            self.at(name).problem(format_args!("unknown {sort} {text:?}{known}"))
        })
    }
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
            needs: built_in(Need::ALL, |need| (need.name(), need.0)),
            news: built_in(News::ALL, |news| (news.name(), news.0)),
        }
    }
}

impl Vocabulary {
    /// Adds a town's own words. None may be one of the first release's. They come first, so that
    /// one stays the town's own if a later release builds it in.
    pub(crate) fn of(file: &TownFile) -> Result<Self, Problem> {
        let (own, mut all) = (&file.town.words, Self::default());
        let (needs, news) = (file.town.own_needs(), file.town.own_news());
        let sorts = [
            (&mut all.places, &own.places, PlaceKind::OWN, PlaceKind::SQUARE.0),
            (&mut all.activities, &own.activities, Activity::OWN, Activity::SIT.0),
            (&mut all.tasks, &own.tasks, Task::OWN, Task::WORK.0),
            (&mut all.traits, &own.traits, Trait::OWN, Trait::FORBIDDEN_ROMANCE.0),
            (&mut all.needs, &needs, Need::OWN, Need::PLEASURE.0),
            (&mut all.news, &news, News::OWN, News::VICTORY.0),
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
            ("Destination", or(&self.places, numbered(["bed", "errand", "friend", "cover"], 32))),
            ("Activity", self.activities.clone()),
            ("ActivityOrAny", or(&self.activities, numbered(["any"], 255))),
            ("Task", self.tasks.clone()),
            ("Trait", self.traits.clone()),
        ];
        let ruled = [("Need", self.needs.clone()), ("News", self.news.clone())];
        let picks = numbered(["random", "same", "nearest", "neighbour", "partner", "mourned"], 0);
        let closed = [
            ("Subject", numbered(["anyone", "player", "self"], 0)),
            ("Regard", numbered(Regard::ALL.iter().map(|regard| regard.name()), 1)),
            ("Sight", numbered(["anything", "ware"], 0)),
            ("Addressee", numbered(["self", "companion"], 0)),
            ("Facing", numbered(["player", "sight"], 0)),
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
        let rule = " (for a town's own, give it a [[need]] or [[news]] in the town's file, and give that file)";
        // Past these, the core would take the nearest number that it can hold.
        let bounded =
            [("Percent", 100), ("DaysAWeek", 7), ("Quota", 15), ("Hours", 240), ("Amount", 10_000)];
        let ports = (open.map(|(name, words)| (name, PortType::Word(words, advice))).into_iter())
            .chain(ruled.map(|(name, words)| (name, PortType::Word(words, rule))))
            .chain(closed.map(|(name, words)| (name, PortType::Word(words, ""))))
            .chain(bounded.map(|(name, most)| (name, PortType::UpTo(most))));
        Host {
            model: Some(shipped()),
            leaves: LEAF_NAMES,
            first_id: FIRST_LEAF_ID,
            original_leaves: ORIGINAL_LEAVES,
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
