//! Finds the roles that can never work for a citizen, and what keeps one from sleeping.

use tacit_core::town::{NameList, PlaceKind};
use tacit_core::tree::Op;

use super::Lack;
use super::leaves::{Destination, Leaf, Visit};
use super::means::Means;
use super::reach::{Days, Outline, Reach};
use crate::Names;

/// What a part of a tree comes to, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Nothing,
    Acts,
    Visits,
}

pub struct Judge<'a> {
    pub outline: &'a Outline<'a>,
    pub names: &'a Names,
    pub means: &'a Means<'a>,
}

impl Judge<'_> {
    pub fn roles(&self) -> Vec<Lack> {
        let in_the_tree = self.outline.reach(&[0], self.means, Days::Any);
        self.means.roles.iter().filter_map(|&role| self.role(role, &in_the_tree)).collect()
    }

    fn role(&self, role: u16, in_the_tree: &Reach<'_>) -> Option<Lack> {
        let (outline, branches) = (self.outline, self.outline.branches(role));
        let alone = outline.reach(branches, self.means, Days::Any);
        let nodes = || branches.iter().flat_map(|&branch| outline.subtree(branch));
        let acts = |reach: &Reach<'_>, node: usize| {
            let is_action =
                matches!(outline.rows[node].op, Op::Action | Op::Script | Op::SetBlackboard);
            is_action && self.effect(node, reach).is_ok_and(|effect| effect > Effect::Nothing)
        };
        let effects: Vec<_> = branches.iter().map(|&branch| self.effect(branch, &alone)).collect();
        let (sort, why) = if let Some(leaf) = effects.iter().find_map(|effect| effect.err()) {
            self.obstacle(leaf)
        } else if nodes().any(|node| acts(in_the_tree, node)) {
            return None;
        } else if nodes().any(|node| acts(&alone, node)) {
            ("turn", "an earlier branch or role always runs at its hours; list it first, or join an earlier point".into())
        } else {
            let never = |&node: &usize| alone.outcomes[node].is_some_and(|it| it.success == 0);
            self.obstacle(nodes().filter(|&node| outline.leaves[node].is_some()).find(never)?)
        };
        let is_partial = effects.iter().any(Result::is_err)
            && effects.iter().any(|it| it.is_ok_and(|it| it > Effect::Nothing));
        let which = if is_partial { "part of which" } else { "which" };
        let text =
            format!("has the role {}, {which} can never work: {why}", outline.role_name(role));
        Some(Lack { sort, serious: false, text })
    }

    /// Or else the leaf that always fails, with no other way round it.
    fn effect(&self, node: usize, reach: &Reach<'_>) -> Result<Effect, usize> {
        if reach.outcomes[node].is_none() {
            return Ok(Effect::Nothing);
        }
        let each = || self.outline.children[node].iter().map(|&child| self.effect(child, reach));
        match (&self.outline.leaves[node], self.outline.rows[node].op) {
            (Some(Leaf::Game), _) => Err(node),
            (Some(Leaf::Visit(visit)), _) => {
                visit.finds_a_spot(self.means).map(|_| Effect::Visits).ok_or(node)
            }
            (_, Op::Action | Op::Script | Op::SetBlackboard) => Ok(Effect::Acts),
            (_, Op::Inverter | Op::ForceSuccess) => {
                Ok(each().flatten().max().unwrap_or(Effect::Nothing))
            }
            (
                _,
                Op::Sequence | Op::ReactiveSequence | Op::SequenceWithMemory | Op::AsyncSequence,
            ) => each().try_fold(Effect::Nothing, |most, effect| Ok(most.max(effect?))),
            // A choice that fails is made up for by a later one that acts, or by any that visits.
            _ => each()
                .reduce(|so_far, effect| match (so_far, effect) {
                    (Ok(Effect::Visits), _) | (Err(_), Ok(Effect::Nothing) | Err(_)) => so_far,
                    (Ok(most), Ok(effect)) => Ok(most.max(effect)),
                    _ => effect,
                })
                .unwrap_or(Ok(Effect::Nothing)),
        }
    }

    /// The sort of thing that a leaf which always fails lacks, and that in words.
    fn obstacle(&self, node: usize) -> (&'static str, String) {
        let row = &self.outline.rows[node];
        match &self.outline.leaves[node] {
            Some(Leaf::Visit(visit)) => self.missing(visit),
            Some(Leaf::Game) => (
                "game",
                format!(
                    "{} is your game's own, and always fails in `town run`, `why` and `watch`",
                    row.tag
                ),
            ),
            Some(Leaf::Has(_)) if row.ports.to_lowercase().contains("partner") => {
                ("partner", "they have no partner; add a [[relation]] of kind \"lovers\"".into())
            }
            _ => ("condition", format!("`{}` never holds for them", row.label())),
        }
    }

    fn missing(&self, visit: &Visit) -> (&'static str, String) {
        let district =
            if visit.picks_neighbour { "a neighbouring district" } else { "their district" };
        let place = match visit.to {
            Destination::Bed => "a bed of their own".into(),
            Destination::Errand => "a place for their `errands`".into(),
            Destination::Kind(PlaceKind::HOME) => "a `home`".into(),
            Destination::Kind(PlaceKind::WORK) => "a place of `work`".into(),
            Destination::Kind(kind) => {
                format!(
                    "a place of kind \"{}\" in {district}",
                    self.names.word(NameList::PlaceKinds, kind.0)
                )
            }
        };
        if visit.places(self.means).is_empty() {
            return ("place", format!("it needs {place}"));
        }
        let marker =
            visit.marker.map_or("a marker other than a bed or a post".into(), |activity| {
                format!("a marker for \"{}\"", self.names.activity(activity))
            });
        ("marker", format!("it needs {marker} at {place}, or crowd=\"true\""))
    }

    pub fn sleep(&self) -> Option<Lack> {
        let outline = self.outline;
        // The action that is never left, if that is why.
        let sleepless = |means: &Means<'_>, days| {
            let reach = outline.reach(&[0], means, days);
            let trap = reach.outcomes[0].and_then(|outcome| outcome.trap);
            (trap.is_some() || !reach.sleeps).then_some(trap)
        };
        let trap = sleepless(self.means, Days::Ordinary)?;
        let sleeps_without = |dropped: &[u16]| {
            let roles =
                self.means.roles.iter().copied().filter(|role| !dropped.contains(role)).collect();
            sleepless(&Means { roles, ..self.means.clone() }, Days::Ordinary).is_none()
        };
        let culprit = match self.means.roles.iter().find(|&&role| sleeps_without(&[role])) {
            Some(&role) => format!("the role {}", outline.role_name(role)),
            None if sleeps_without(&self.means.roles) => "each of their roles".into(),
            None => "the main tree".into(),
        };
        let serious = sleepless(self.means, Days::OrdinaryInAGame).is_some();
        let why = match trap {
            _ if !serious => "depends on your game's own leaves, which always fail in `town run`, `why` and `watch`".into(),
            Some(node) => format!(
                "never leaves `{}`; give it `minutes`, or put it after a `Time` in a ReactiveSequence",
                outline.rows[node].label()
            ),
            None => "always has something else to do first; limit that with a `Time`".into(),
        };
        Some(Lack { sort: "sleep", serious, text: format!("never sleeps: {culprit} {why}") })
    }
}
