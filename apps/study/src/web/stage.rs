//! What a participant is to do next.

use crate::record::Step;

use super::forms;
use super::state::{Person, Phase, State};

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

    /// The first form that comes before the matches and is not yet handed in.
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
        let came_too_late = person.matches_left == 0 && !person.has_played;
        if !person.is_active() || came_too_late {
            return Stage::Over;
        }
        match self.preliminary(person) {
            Some(Step::Check) if person.check.is_none() => return Stage::Waiting,
            Some(step) => return Stage::Form(step),
            None => {}
        }
        if let Some(id) = person.playing {
            let begun =
                self.live.get(&id).is_some_and(|live| matches!(live.phase, Phase::Playing(..)));
            return if begun { Stage::Playing(id) } else { Stage::Waiting };
        }
        let asks = |id: &&usize| !forms::questions(self, index, Step::Match(**id)).is_empty();
        if let Some(&id) = person.owed.iter().find(asks) {
            return Stage::Form(Step::Match(id));
        }
        if person.matches_left > 0 {
            return Stage::Waiting;
        }
        let closed = questions.closing.is_empty() || person.done.contains_key(&Step::Closing);
        if closed { Stage::Over } else { Stage::Form(Step::Closing) }
    }
}
