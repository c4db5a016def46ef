//! Compiling a tree from any input, and an agent that uses all that its leaves offer.

use tacit_core::rand_core::{Rng, SeedableRng};
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::tree::{Agent, Control, Instance, Leaf, Status, Step, Value};
use tacit_tree::Source;

use super::{accepted, resealed};

/// The bytes of a compiled tree, unchecked, or of XML once it is compiled.
pub fn tree_bytes(input: &[u8]) -> Option<Vec<u8>> {
    if input.starts_with(b"TCIT") {
        return Some(resealed(input));
    }
    // An `include` would read this machine's files.
    let xml = str::from_utf8(input).ok().filter(|xml| !xml.contains("include"))?;
    Some(accepted(tacit_tree::infer(&[Source::new("tree.xml", xml)], None))?.0.bytes)
}

/// Reads and writes its ports, and answers at random.
pub struct RandomAgent(Xoshiro128PlusPlus);

impl Default for RandomAgent {
    fn default() -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(1))
    }
}

impl RandomAgent {
    /// Ticks, with a clock that once goes back, and then reads all that a debugger would.
    pub fn run(&mut self, instance: &Instance<'_>) {
        let (blackboard, mut rng) = (instance.blackboard(), self.0.clone());
        for tick in 0..24 {
            for entry in blackboard.tree().keys().filter(|entry| !entry.is_written).take(50) {
                let _ = blackboard.set(entry.key, self.value());
                let _ = blackboard.push(entry.key, self.value());
            }
            instance.tick(tick * tick * 50 % 20_000, &mut rng, self);
        }
        instance.for_each_running(|_| {});
        instance.for_each_timer(0, |_, _| {});
        blackboard
            .tree()
            .keys()
            .take(50)
            .for_each(|key| drop(tacit_tree::entry_json(blackboard, &key)));
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    fn value(&mut self) -> Value {
        let numbers = [0, 1, 2, -1, i64::MIN, i32::MAX.into()].map(Value::Int);
        let others = [0.5.into(), f64::MAX.into(), "a".into(), u64::MAX.into(), [1.0; 3].into()];
        self.pick(&[&numbers[..], &others].concat())
    }
}

impl Agent for RandomAgent {
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.action(leaf, true) != Status::Failure
    }

    fn action(&mut self, leaf: Leaf<'_>, _starting: bool) -> Status {
        for port in 0..=leaf.port_count() {
            std::hint::black_box((leaf.get(port), leaf.try_float(port), leaf.try_text(port)));
            if self.pick(&[true, false, false, false]) {
                std::hint::black_box((leaf.int(port), leaf.set(port, self.value()).is_ok()));
            }
        }
        self.pick(&[Status::Success, Status::Failure, Status::Running])
    }

    fn control(&mut self, node: Leaf<'_>, control: &mut Control) -> Option<Step> {
        let (child, status) =
            (self.0.next_u32() as u8 % control.children.max(1), self.action(node, true));
        Some(self.pick(&[
            Step::Tick(child),
            Step::Tick(child),
            Step::Halt(child),
            Step::Return(status),
        ]))
    }
}
