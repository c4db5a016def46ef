//! Events that wait to be polled, in an object's tail.

/// Where they stand in their slots. When those are full, the oldest is dropped.
#[derive(Default)]
pub(crate) struct Queue {
    oldest: usize,
    waiting: usize,
    pub(super) dropped: u64,
}

impl Queue {
    pub(super) fn push<T: Copy>(&mut self, slots: &mut [T], event: T) {
        if self.waiting == slots.len() {
            self.dropped += 1;
            self.pop(slots);
        }
        if let Some(slot) = (self.oldest + self.waiting).checked_rem(slots.len()) {
            slots[slot] = event;
            self.waiting += 1;
        }
    }

    pub(super) fn pop<T: Copy>(&mut self, slots: &[T]) -> Option<T> {
        self.waiting = self.waiting.checked_sub(1)?;
        let oldest = *slots.get(self.oldest)?;
        self.oldest = (self.oldest + 1) % slots.len();
        Some(oldest)
    }
}
