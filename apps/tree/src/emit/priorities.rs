//! Links the leaves of a root that is a list of priorities, which the core then ticks in one loop.

use tacit_core::tree::Op;
use tacit_core::tree::encoding::GENERAL;

type Record = [u8; 16];

fn is(record: &Record, op: Op) -> bool {
    record[0] & !GENERAL == op as u8
}

fn span(record: &Record) -> usize {
    u16::from_le_bytes([record[2], record[3]]).into()
}

/// A leaf needs no room in a path, so its link takes the place of that length.
fn set_link(record: &mut Record, position: usize, second: usize) {
    record[6..8].copy_from_slice(&[position as u8, second as u8]);
}

/// The number of guards in the sequence at the start of `records`, if the loop can tick them. It
/// looks for no end to them, so something else must follow.
fn guards(records: &[Record]) -> Option<usize> {
    let sequence = records.first().filter(|first| first[0] == Op::ReactiveSequence as u8)?;
    let is_guard =
        |step| [Op::Condition, Op::ScriptCondition, Op::Script].iter().any(|&op| is(step, op));
    let count = records[1..span(sequence)].iter().position(|step| !is_guard(step))?;
    (count > 0 && span(sequence) <= usize::from(u8::MAX)).then_some(count)
}

/// Links the root's children as far as they allow, and returns whether the first did.
pub(super) fn link(records: &mut [Record]) -> bool {
    let end = span(&records[0]);
    let (mut at, mut position) = (1, 0);
    while records[0][0] == Op::ReactiveFallback as u8
        && let Some(count) = guards(&records[at..end])
    {
        let next = at + span(&records[at]);
        let is_action = next < end && is(&records[next], Op::Action);
        let target = guards(&records[next..end]).map(|_| next + 1).or(is_action.then_some(next));
        for (guard, record) in records.iter_mut().enumerate().skip(at + 1).take(count) {
            set_link(record, position, target.map_or(0, |target| target - guard));
        }
        if at + count + 2 == next && is(&records[next - 1], Op::Action) {
            set_link(&mut records[next - 1], position, count);
        }
        (at, position) = (next, position + 1);
        if is_action {
            set_link(&mut records[next], position, 0);
        }
    }
    position > 0
}
