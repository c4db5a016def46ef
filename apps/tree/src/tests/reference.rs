//! A behaviour tree written the usual way, as objects that hold their own state, to compare with.

use tacit_core::tree::Op;
use tacit_core::tree::Status::{self, Failure, Running, Success};

use super::{Call, Script};

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) op: Op,
    /// A leaf's number, a count, or a time.
    pub(super) value: usize,
    pub(super) children: Vec<Node>,
    running: bool,
    /// A position, a count, or when it started.
    counter: usize,
    finished: Vec<Option<Status>>,
    ready_at: usize,
}

impl Node {
    pub(super) fn new(op: Op, value: usize, children: Vec<Self>) -> Self {
        Self { op, value, children, running: false, counter: 0, finished: Vec::new(), ready_at: 0 }
    }

    pub(super) fn xml(&self) -> String {
        let (tag, port) = match self.op {
            Op::Condition => ("If", "n"),
            Op::Action => ("Do", "n"),
            Op::Parallel => ("Parallel", "failure_count='-1' success_count"),
            Op::ParallelAll => ("ParallelAll", "max_failures"),
            Op::Repeat => ("Repeat", "num_cycles"),
            Op::RetryUntilSuccessful => ("RetryUntilSuccessful", "num_attempts"),
            Op::Delay => ("Delay", "delay_msec"),
            Op::Timeout | Op::Cooldown | Op::Sleep => (self.op.name(), "msec"),
            op => (op.name(), "name"),
        };
        let children: String = self.children.iter().map(Self::xml).collect();
        format!("<{tag} {port}='{}'>{children}</{tag}>", self.value)
    }

    pub(super) fn halt(&mut self, script: &mut Script) {
        if std::mem::take(&mut self.running) && self.op == Op::Action {
            script.call(Call::Halted, self.value);
        }
        self.children.iter_mut().for_each(|child| child.halt(script));
    }

    pub(super) fn tick(&mut self, now: usize, script: &mut Script) -> Status {
        if !self.running && !matches!(self.op, Op::SequenceWithMemory | Op::FallbackWithMemory) {
            self.counter =
                if matches!(self.op, Op::Timeout | Op::Delay | Op::Sleep) { now } else { 0 };
            self.finished = vec![None; self.children.len()];
        }
        let status = self.decide(now, script);
        self.running = status == Running;
        if !self.running {
            self.halt(script);
        }
        status
    }

    fn decide(&mut self, now: usize, script: &mut Script) -> Status {
        let due = now >= self.counter + self.value;
        let was_running = self.children.first().is_some_and(|child| child.running);
        match self.op {
            Op::Condition => (script.call(Call::Asked, self.value) == Success).into(),
            Op::Action => {
                script.call(if self.running { Call::Resumed } else { Call::Started }, self.value)
            }
            Op::Sequence | Op::SequenceWithMemory | Op::ReactiveSequence => {
                self.in_order(Success, now, script)
            }
            Op::Fallback | Op::FallbackWithMemory | Op::ReactiveFallback => {
                self.in_order(Failure, now, script)
            }
            Op::Parallel | Op::ParallelAll => self.parallel(now, script),
            Op::IfThenElse | Op::WhileDoElse => {
                if self.counter == 0 || self.op == Op::WhileDoElse {
                    let asked = self.children[0].tick(now, script);
                    self.counter =
                        [Running, Success, Failure].iter().position(|&one| one == asked).unwrap();
                }
                if self.counter == 0 {
                    return Running;
                }
                let others =
                    self.children.iter_mut().enumerate().filter(|(at, _)| *at != self.counter);
                others.for_each(|(_, child)| child.halt(script));
                self.children.get_mut(self.counter).map_or(Failure, |child| child.tick(now, script))
            }
            Op::Sleep if due => Success,
            Op::Sleep | Op::Delay if !due => Running,
            Op::Timeout if due && self.running && self.value > 0 => Failure,
            Op::Cooldown if now < self.ready_at => Failure,
            op => match (op, self.children[0].tick(now, script)) {
                (_, Running) | (Op::KeepRunningUntilFailure, Success) => Running,
                (Op::Inverter, status) => (status == Failure).into(),
                (Op::ForceSuccess | Op::ForceFailure, _) => (op == Op::ForceSuccess).into(),
                (Op::Repeat, status @ Success) | (Op::RetryUntilSuccessful, status @ Failure) => {
                    self.counter += 1;
                    match self.counter < self.value {
                        true if was_running => self.decide(now, script),
                        true => Running,
                        false => status,
                    }
                }
                (Op::Cooldown, Success) => {
                    self.ready_at = now + self.value;
                    Success
                }
                (_, status) => status,
            },
        }
    }

    fn in_order(&mut self, go_on: Status, now: usize, script: &mut Script) -> Status {
        let reactive = matches!(self.op, Op::ReactiveSequence | Op::ReactiveFallback);
        for at in if reactive { 0 } else { self.counter }..self.children.len() {
            let status = self.children[at].tick(now, script);
            if status != go_on {
                self.children[at + 1..].iter_mut().for_each(|child| child.halt(script));
                self.counter = at;
                return status;
            }
        }
        self.counter = 0;
        go_on
    }

    fn parallel(&mut self, now: usize, script: &mut Script) -> Status {
        let count = |finished: &[Option<Status>], status| {
            finished.iter().filter(|&&one| one == status).count()
        };
        for at in 0..self.children.len() {
            if self.finished[at].is_none() {
                self.finished[at] =
                    Some(self.children[at].tick(now, script)).filter(|&status| status != Running);
            }
            if self.op == Op::Parallel && count(&self.finished, Some(Success)) >= self.value {
                return Success;
            }
            if self.op == Op::Parallel
                && self.children.len() - count(&self.finished, Some(Failure)) < self.value
            {
                return Failure;
            }
        }
        if count(&self.finished, None) > 0 {
            Running
        } else {
            (count(&self.finished, Some(Failure)) < self.value).into()
        }
    }
}
