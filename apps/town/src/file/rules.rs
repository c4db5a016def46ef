//! The needs and news in a town's file. One with a built-in name changes only the fields given.

use serde::Deserialize;
use tacit_core::town::{Activity, Need, NeedRule, News, Temper, Town};

use super::description::{Description, Name, TownFile};
use super::vocabulary::Vocabulary;
use tacit_tree::{Problem, Words, same_word};

/// In `met_by`, a conversation.
const TALK: &str = "talk";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NeedEntry {
    pub name: Name,
    pub rises_in_hours: Option<u16>,
    pub falls_in_minutes: Option<u16>,
    pub met_by: Option<Vec<Name>>,
    pub quickened_by: Option<Name>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewsEntry {
    pub name: Name,
    pub remembered_hours: Option<u16>,
    pub retold_hours: Option<u16>,
    pub opinion: Option<i8>,
}

fn own<'a>(names: impl Iterator<Item = &'a Name>, built_in: &[Option<&str>]) -> Vec<Name> {
    let is_own = |name: &&Name| !built_in.iter().flatten().any(|it| same_word(it, name.get_ref()));
    names.filter(is_own).cloned().collect()
}

impl Description {
    /// The needs that it adds, in the order of their codes.
    pub(crate) fn own_needs(&self) -> Vec<Name> {
        let built_in = Vec::from_iter(Need::ALL.iter().map(|need| need.name()));
        own(self.needs.iter().map(|need| &need.name), &built_in)
    }

    /// The news that it adds, likewise.
    pub(crate) fn own_news(&self) -> Vec<Name> {
        let built_in = Vec::from_iter(News::ALL.iter().map(|news| news.name()));
        own(self.news.iter().map(|news| &news.name), &built_in)
    }
}

/// Gives a town the rules that its file describes.
pub(super) fn apply(
    file: &TownFile,
    words: &Vocabulary,
    town: &mut Town<'_>,
) -> Result<(), Problem> {
    // An activity of the town's own may have the name of one that has since been built in.
    let as_named = |activity: Activity| {
        let own = words
            .activities
            .iter()
            .find(|it| activity.name().is_some_and(|name| same_word(&it.0, name)));
        own.map_or(activity, |it| Activity(it.1 as u8))
    };
    for &need in Need::ALL {
        let mut rule = town.need_rule(need).unwrap_or_default();
        rule.met_by = rule.met_by.map(|activity| activity.map(as_named));
        town.set_need_rule(need, &rule).map_err(|error| file.whole().problem(error))?;
    }
    for entry in &file.town.needs {
        let need = Need(file.word(&words.needs, &entry.name, "need")?);
        let rule = need_rule(file, words, entry, town.need_rule(need))?;
        let refused = |_| file.at(&entry.name).problem("falls_in_minutes must be at least 1");
        town.set_need_rule(need, &rule).map_err(refused)?;
    }
    for entry in &file.town.news {
        let news = News(file.word(&words.news, &entry.name, "news")?);
        let mut rule = town.news_rule(news).unwrap_or_default();
        rule.remembered_hours = entry.remembered_hours.unwrap_or(rule.remembered_hours);
        rule.retold_hours = entry.retold_hours.unwrap_or(rule.retold_hours);
        rule.opinion = entry.opinion.unwrap_or(rule.opinion);
        town.set_news_rule(news, &rule).map_err(|_| {
            let why = "remembered_hours must be from 1 to 720, and opinion from -100 to 100";
            file.at(&entry.name).problem(why)
        })?;
    }
    Ok(())
}

fn need_rule(
    file: &TownFile,
    words: &Vocabulary,
    entry: &NeedEntry,
    built_in: Option<NeedRule>,
) -> Result<NeedRule, Problem> {
    let mut rule = built_in.unwrap_or_default();
    rule.rises_in_hours = entry.rises_in_hours.unwrap_or(rule.rises_in_hours);
    rule.falls_in_minutes = entry.falls_in_minutes.unwrap_or(rule.falls_in_minutes);
    if let Some(name) = &entry.quickened_by {
        let tempers = Temper::ALL.iter().map(|&temper| (temper.name().into(), temper as i32));
        let tempers: Words = tempers.chain([("nothing".into(), 0)]).collect();
        rule.quickened_by =
            Temper::from_code(file.word(&tempers, name, "part of a temperament")?);
    }
    let Some(met_by) = &entry.met_by else { return Ok(rule) };
    let activities = [words.activities.clone(), vec![(TALK.into(), u8::MAX.into())]].concat();
    (rule.met_by, rule.met_by_talk) = Default::default();
    let mut slots = rule.met_by.iter_mut();
    for name in met_by {
        match file.word(&activities, name, "activity")? {
            u8::MAX => rule.met_by_talk = true,
            code => {
                let full = || file.at(name).problem("a need may be met by 6 activities, and talk");
                *slots.next().ok_or_else(full)? = Some(Activity(code));
            }
        }
    }
    Ok(rule)
}
