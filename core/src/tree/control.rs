//! The game's own controls and decorators. The game is asked for one step at a time, so it never
//! calls back into a tick. As in a parallel, any of the children may be left running.

use super::node::Subtree;
use super::tick::{Frame, Walk};
use super::{Agent, Fault, Leaf, Status};

/// What one of the game's controls or decorators does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Step {
    /// Tick the child at this position, and ask again. A child gets one tick at most in each of the
    /// tree's: asking for a second ends this one, with the node still running.
    Tick(u8),
    /// Halt the child at this position if it is running, and ask again.
    Halt(u8),
    /// End the node's tick. Unless the status is `Running`, its children are halted.
    Return(Status),
}

/// What the game knows of one of its controls or decorators, when asked for a [`Step`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Control {
    /// Whether the node begins in this tick, and was not left running by the last.
    pub starting: bool,
    /// How many children it has.
    pub children: u8,
    /// The position and status of the child that it last ticked in this tick.
    pub last: Option<(u8, Status)>,
    /// The clock of this tick.
    pub now_ms: u64,
    /// The game's to change. It is kept for each node in each agent's state, from 0, and outlasts a
    /// run.
    pub memory: u64,
    running: Positions,
}

impl Control {
    /// Whether the child at this position is running.
    pub fn is_running(&self, child: u8) -> bool {
        self.running.has(child)
    }
}

/// A set of children.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Positions([u8; 32]);

impl Positions {
    pub(super) fn has(&self, position: u8) -> bool {
        self.0[usize::from(position / 8)] >> (position % 8) & 1 != 0
    }

    pub(super) fn set(&mut self, position: u8, is_in: bool) {
        let byte = &mut self.0[usize::from(position / 8)];
        *byte = *byte & !(1 << (position % 8)) | u8::from(is_in) << (position % 8);
    }
}

impl<'a, A: Agent + ?Sized> Walk<'a, A> {
    #[inline(never)]
    pub(super) fn control(&mut self, node: Subtree<'a>, frame: Frame, resuming: bool) -> Status {
        let at = self.memory + self.blackboard.tree.memory_of(node.root);
        let mut control = Control {
            starting: !resuming,
            children: node.numbered().count() as u8,
            last: None,
            now_ms: self.now_ms,
            memory: u64::from_le_bytes(self.load(at)),
            running: Positions::default(),
        };
        if resuming {
            // A running child may go unticked, and must still be in the new path.
            let len = node.root.path_len();
            self.copy(self.last_path + frame.at(), self.next_path + frame.at(), len);
        }
        for position in 0..control.children {
            let [status] = self.kept(frame.beside(position.into()), resuming).unwrap_or([0]);
            self.keep(frame.beside(position.into()), [status]);
            control.running.set(position, status == Status::Running as u8);
        }
        let status = self.take_steps(node, frame, &mut control);
        let status = status.unwrap_or_else(|fault| self.fail(node.root, fault));
        self.store(at, control.memory.to_le_bytes());
        if status != Status::Running {
            self.halt_together(node, frame, self.next_path, u8::MAX);
        }
        status
    }

    fn take_steps(
        &mut self,
        node: Subtree<'a>,
        frame: Frame,
        control: &mut Control,
    ) -> Result<Status, Fault> {
        let (children, mut ticked) =
            (usize::from(node.numbered().count() as u8), Positions::default());
        // Enough to halt, tick and halt each child, and to return.
        for _ in 0..=3 * children {
            let leaf = Leaf { blackboard: &self.blackboard, record: node.root };
            let step = self.agent.control(leaf, control);
            self.blackboard.fault.take().map_or(Ok(()), Err)?;
            let position = match step.ok_or(Fault::BadStep)? {
                Step::Return(status) => return Ok(status),
                Step::Tick(position) if ticked.has(position) => return Ok(Status::Running),
                Step::Tick(position) | Step::Halt(position) => position,
            };
            let child = node.child(position).ok_or(Fault::BadStep)?;
            let before = node.children().take(position.into()).map(|child| child.root.path_len());
            let inner = frame.inner(children).beside(before.sum());
            let own = frame.beside(position.into());
            let was_running = self.load(self.next_path + own.at()) == [Status::Running as u8];
            let mut runs = false;
            if step == Some(Step::Tick(position)) {
                let status = self.tick_child(Some(child), inner, was_running);
                ticked.set(position, true);
                (control.last, runs) = (Some((position, status)), status == Status::Running);
            } else if was_running {
                self.halt(child, inner, self.next_path);
            }
            control.running.set(position, runs);
            self.keep(own, [if runs { Status::Running as u8 } else { 0 }]);
        }
        Err(Fault::BadStep)
    }
}
