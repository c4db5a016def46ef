//! Whether something besides the player swayed the results: the map, the round or the score.

use std::collections::{BTreeSet, HashSet};

use super::sampling::{Contrast, Row, Source, WITHIN};
use super::{Encounter, Finding, Study, Topic, groups};
use crate::plan::{BOTS, Game, HUMANNESS, PEOPLE};

/// Whether the values depend on their key, if there are several keys.
fn depends<K: Ord>(question: String, keyed: Vec<(K, Row)>, sources: &[Source]) -> Option<Finding> {
    let groups = groups(keyed.iter().map(|(key, row)| (key, row.value)));
    let against_rest = |group: &K| {
        let sided = keyed.iter().map(|(key, row)| Row { side: usize::from(key != group), ..*row });
        Contrast::new(&Vec::from_iter(sided), sources).ranked()
    };
    let keys = BTreeSet::from_iter(keyed.iter().map(|(key, _)| key));
    (groups.len() > 1).then(|| {
        let contrasts = Vec::from_iter(keys.into_iter().map(against_rest));
        Topic::Circumstances.ask(question).among(&groups).of_any(&contrasts)
    })
}

impl Study<'_> {
    pub(super) fn test_circumstances(&self, findings: &mut Vec<Finding>) {
        if self.plan.matches.game == Game::Clips {
            return;
        }
        // Where the maps are what is compared, they are not a sample.
        let but_maps = &[Source::People, Source::Matches];
        let (mut lengths, mut seen) =
            (self.keyed(|one| Some((&one.scheduled.map, one.played.seconds))), HashSet::new());
        lengths.retain(|(_, row)| seen.insert(row.met.map(|one| one.played.id)));
        findings.extend(depends("Does match length depend on the map?".into(), lengths, but_maps));
        for side in [BOTS, PEOPLE] {
            let vote = |one: &Encounter| {
                one.value(HUMANNESS).filter(|_| one.with_person() == (side == PEOPLE))
            };
            let on = |what| format!("Does the humanness of {side} depend on {what}?");
            let maps = self.keyed(|one| Some((&one.scheduled.map, vote(one)?)));
            findings.extend(depends(on("the map"), maps, but_maps));
            let rounds = self.keyed(|one| Some((one.scheduled.round, vote(one)?)));
            findings.extend(depends(on("the round"), rounds, WITHIN));
            let results = self.keyed(|one| {
                Some((one.other.summary.score?.partial_cmp(&one.own.summary.score?)?, vote(one)?))
            });
            findings.extend(depends(on("who won"), results, WITHIN));
            let mut by_verdict = |what, amount: fn(&Encounter) -> Option<f64>| {
                let amounts = self.keyed(|one| Some((vote(one)? > 0.0, amount(one)?)));
                findings.extend(depends(on(what), amounts, WITHIN));
            };
            by_verdict("match length", |one| Some(one.played.seconds));
            by_verdict("their score", |one| one.other.summary.score);
            let own_fault = if self.plan.matches.game == Game::Hanabi {
                "their misplays"
            } else {
                "their self-inflicted deaths"
            };
            by_verdict(own_fault, |one| one.other.summary.mistakes);
        }
    }
}
