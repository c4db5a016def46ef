//! What a participant is to do next.

use super::questionnaires;
use super::state::{Person, Phase, State};
use crate::record::Step;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Form(Step),
    Waiting,
    Playing(usize),
    Over,
}

impl State {
    pub fn tutorial(&self, person: &Person) -> &str {
        let plan = &self.design.plan;
        let condition =
            plan.conditions.get(self.design.schedule.sessions[person.session].condition);
        condition.and_then(|one| one.tutorial.as_deref()).unwrap_or(&plan.procedure.tutorial)
    }

    /// The first form that comes before the matches and is not yet submitted.
    pub fn preliminary(&self, person: &Person) -> Option<Step> {
        let plan = &self.design.plan;
        let steps = [
            (Step::Consent, true),
            (Step::Before, !plan.questions.before.is_empty()),
            (Step::Tutorial, !self.tutorial(person).trim().is_empty()),
            (Step::Check, plan.gaze.is_some()),
        ];
        steps
            .into_iter()
            .find(|(step, due)| *due && !person.done.contains_key(step))
            .map(|(step, _)| step)
    }

    pub fn stage(&self, index: usize) -> Stage {
        let (person, questions) = (&self.people[index], &self.design.plan.questions);
        let has_matches_left = self.has_matches_left(person);
        let came_too_late = !has_matches_left && !self.has_played(person);
        if !person.is_active() || came_too_late {
            return Stage::Over;
        }
        match self.preliminary(person) {
            Some(Step::Check) if person.check.is_none() => return Stage::Waiting,
            Some(step) => return Stage::Form(step),
            None => {}
        }
        if let Some(id) = person.playing {
            let begun = matches!(self.phase(id), Some(Phase::Playing(..)));
            return if begun { Stage::Playing(id) } else { Stage::Waiting };
        }
        let asks =
            |id: &&usize| !questionnaires::questions(self, index, Step::Match(**id)).is_empty();
        if let Some(&id) = person.unanswered.iter().find(asks) {
            return Stage::Form(Step::Match(id));
        }
        if has_matches_left {
            return Stage::Waiting;
        }
        let closed = questions.closing.is_empty() || person.done.contains_key(&Step::Closing);
        if closed { Stage::Over } else { Stage::Form(Step::Closing) }
    }
}
