//! Nodes that pick one child: by a value, by a score or by chance. Each keeps the position of its
//! running child in one byte.

use super::control::Positions;
use super::encoding::MAX_SCORES;
use super::node::Subtree;
use super::script::{Operand, equal, real};
use super::tick::{Frame, Walk};
use super::{Agent, Event, Status};
use crate::random;

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    /// Its parameters are the variable and then the cases.
    #[inline(never)]
    pub(super) fn switch(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let (variable, default) = (self.port(node.root, 0), node.root.count().saturating_sub(1));
        let matches = |case: u8| equal(variable?, self.port(node.root, usize::from(case) + 1)?);
        let chosen = (0..default).find(|&case| matches(case) == Ok(true)).unwrap_or(default);
        let running = self.running_child(frame, resuming);
        if let Some(other) = running.filter(|&other| other != chosen) {
            self.halt_child(node, other, frame, self.last_path);
        }
        self.keep(frame, [chosen]);
        self.tick_child(node.child(chosen), frame.inner(1), running == Some(chosen))
    }

    /// A reactive fallback in order of score. Its parameters are the margin and then the scores.
    #[inline(never)]
    pub(super) fn by_utility(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        const OUT: f32 = f32::NEG_INFINITY;
        let margin = match self.port(node.root, 0).and_then(real) {
            Ok(margin) => margin as f32,
            Err(fault) => return self.abandon(node, frame, resuming, fault),
        };
        let mut running = self.running_child(frame, resuming);
        let mut room = [OUT; MAX_SCORES];
        let scores = &mut room[..usize::from(node.root.count()).min(MAX_SCORES)];
        // Only a debugger needs the children here, and without one nothing walks through them.
        let mut children = node.children();
        for (position, score) in (0..u8::MAX).zip(&mut *scores) {
            let child = children.next().map_or(node.root, |child| child.root);
            let script = self.source(node.root, usize::from(position) + 1).1;
            match self.blackboard.score(script).and_then(Operand::real) {
                Ok(found) => {
                    let found = (found as f32).clamp(f32::MIN, f32::MAX);
                    self.agent.event(Event::Scored { node: self.index_of(child), score: found });
                    *score = if running == Some(position) { found + margin } else { found };
                }
                Err(fault) => drop(self.fail(child, fault)),
            }
        }
        let status = loop {
            // Of equals, the running child comes first, and then the earliest.
            let (mut best, mut top) = (None, OUT);
            for (position, &score) in (0..).zip(&*scores) {
                if score > top || (score == top && score > OUT && running == Some(position)) {
                    (best, top) = (Some(position), score);
                }
            }
            let Some(best) = best else { break Status::Failure };
            let resumed = running.take_if(|running| *running == best).is_some();
            let status = self.tick_child(node.child(best), frame.inner(1), resumed);
            if matches!(status, Status::Success | Status::Running) {
                self.keep(frame, [best]);
                break status;
            }
            scores[usize::from(best)] = OUT;
        };
        if let Some(displaced) = running {
            self.halt_child(node, displaced, frame, self.last_path);
        }
        status
    }

    #[inline(never)]
    pub(super) fn random_choice(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        resuming: bool,
    ) -> Status {
        let mut tried = Positions::default();
        let mut running = self.running_child(frame, resuming);
        while let Some(position) = running.or_else(|| self.draw(node, &tried)) {
            let resumed = running.take().is_some();
            let status = self.tick_child(node.child(position), frame.inner(1), resumed);
            if matches!(status, Status::Success | Status::Running) {
                self.keep(frame, [position]);
                return status;
            }
            tried.set(position, true);
        }
        Status::Failure
    }

    /// A halt has no generator, so in a catch that one starts, the first child with a weight wins.
    fn draw(&mut self, node: Subtree<'a>, tried: &Positions) -> Option<u8> {
        let tree = self.blackboard.tree;
        let weight = |position: u8| match tried.has(position) {
            false => tree.parameter(node.root, position.into()).cast_unsigned() & 0xff_ffff,
            true => 0,
        };
        let mut positions = 0..node.root.count();
        let total = positions.clone().map(weight).sum();
        let mut ticket = self.rng.as_deref_mut().map_or(0, |rng| random::below(rng, total));
        positions.find(|&position| {
            let won = ticket < weight(position);
            ticket = ticket.saturating_sub(weight(position));
            won
        })
    }
}
