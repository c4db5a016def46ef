//! What a citizen does, in English.

use tacit_core::town::{Activity, CitizenId, Order, Response, Target, Town};

use crate::Names;
use crate::world::{Combat, Entry};

/// The activities that adding -ing would not describe.
const PHRASES: [(&str, &str); 14] = [
    ("idle", "passing the time"),
    ("fill", "filling a bucket"),
    ("carry", "carrying water"),
    ("empty", "emptying a bucket"),
    ("admire", "admiring the view"),
    ("gather", "gathering herbs"),
    ("remember", "remembering the dead"),
    ("track", "tracking game"),
    ("skin", "skinning a kill"),
    ("butcher", "butchering a kill"),
    ("ward", "casting a ward"),
    ("host", "hosting a friend"),
    ("tidy", "tidying up"),
    ("travel", "travelling"),
];

/// Such as `reading aloud` for `read-aloud`.
pub fn gerund(activity: &str) -> String {
    if let Some((_, phrase)) = PHRASES.iter().find(|(word, _)| *word == activity) {
        return (*phrase).into();
    }
    let words = activity.replace(['-', '_'], " ");
    let (verb, rest) = words.split_at(words.find(' ').unwrap_or(words.len()));
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    let vowels = verb.as_bytes().iter().filter(|it| is_vowel(it)).count();
    match verb.as_bytes() {
        letters if !letters.iter().all(u8::is_ascii_alphabetic) => format!("busy with “{words}”"),
        [.., b'i', b'n', b'g'] if vowels > 1 => words,
        [.., b'i', b'e'] => format!("{}ying{rest}", &verb[..verb.len() - 2]),
        [_, .., before, b'e'] if !b"eoy".contains(before) => {
            format!("{}ing{rest}", &verb[..verb.len() - 1])
        }
        [.., vowel, last] if vowels == 1 && is_vowel(vowel) && !b"wxy".contains(last) => {
            format!("{verb}{}ing{rest}", char::from(*last))
        }
        _ => format!("{verb}ing{rest}"),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Names {
    pub(crate) fn target(&self, target: Target) -> String {
        match target {
            Target::Citizen(id) => self.citizen(id.index()).into(),
            Target::Place(id) => self.place(id.index()).into(),
            Target::Thing { shop: Some(id), .. } => {
                format!("the wares of {}", self.place(id.index()))
            }
            Target::Player(_) => "you".into(),
            _ => "something".into(),
        }
    }
}

/// Such as `Ada glances at you, because you looked at them.`
pub fn answer(town: &Town<'_>, names: &Names, id: CitizenId, response: &Response) -> String {
    let target = names.target(response.towards);
    let deed = match names.activity(response.activity) {
        "glance" => format!("glances at {target}"),
        "greet" => format!("greets {target}"),
        "scowl" => format!("scowls at {target}"),
        "watch" => format!("looks at {target}"),
        "offer" => format!("offers {target}"),
        "fidget" => "grows uneasy".into(),
        other => format!("is {}", gerund(other)),
    };
    let reason = town.tree().node(response.node).map(|node| node.name).filter(|it| !it.is_empty());
    let reason = reason.map(|reason| format!(", because {}", tacit_files::printable(reason)));
    format!("{} {deed}{}.", names.citizen(id.index()), reason.unwrap_or_default())
}

impl Entry {
    /// A word or two, for a label on the map.
    pub fn label(&self, names: &Names) -> String {
        match self.order {
            _ if self.combat == Some(Combat::Killed) => "killed".into(),
            _ if self.combat == Some(Combat::Fighting) => "fighting".into(),
            order if order == Order::Flee as u8 => "fleeing".into(),
            order if order == Order::BreakAway as u8 => "breaking away".into(),
            order if order == Order::CarryOn as u8 => "standing by".into(),
            _ => gerund(names.activity(Activity(self.activity))),
        }
    }

    /// Such as `walking to the Library`.
    pub fn phrase(&self, names: &Names) -> String {
        if self.order == Order::CarryOn as u8 {
            return self.label(names);
        }
        let joint = if self.order == Order::Do as u8 { "at" } else { "to" };
        let place = self.place.map(|place| format!(" {joint} {}", names.place(place as usize)));
        let other = self
            .talking_with
            .map(|it| format!(", and talking with {}", names.citizen(it as usize)));
        let dead = self.mourning.map(|dead| format!(" {}", names.citizen_by_id(CitizenId(dead))));
        [Some(self.label(names)), dead, place, other].into_iter().flatten().collect()
    }

    /// In the words of the tree, such as `walk to the Library`.
    pub fn plain(&self, names: &Names) -> String {
        if self.combat.is_some() {
            return self.label(names);
        }
        let activity = names.activity(Activity(self.activity));
        let place = |joint: &str| {
            self.place.map_or_else(String::new, |place| {
                format!(" {joint} {}", names.place(place as usize))
            })
        };
        let doing = match self.order {
            order if order == Order::GoTo as u8 => format!("{activity}{}", place("to")),
            order if order == Order::Flee as u8 => format!("flee{}", place("to")),
            order if order == Order::Do as u8 => format!("{activity}{}", place("at")),
            order if order == Order::BreakAway as u8 => "break away".into(),
            _ => "left to the game's own AI".into(),
        };
        match self.talking_with {
            Some(other) => format!("{doing}, talking with {}", names.citizen(other as usize)),
            None => doing,
        }
    }
}

#[test]
fn a_towns_own_activities_get_their_endings() {
    let words =
        ["read-aloud", "bake", "swim", "sing", "lie", "see", "row", "visit", "fishing", "読む"];
    let wanted = "reading aloud, baking, swimming, singing, lying, seeing, rowing, visiting, fishing, busy with “読む”";
    assert_eq!(words.map(gerund).join(", "), wanted);
}
