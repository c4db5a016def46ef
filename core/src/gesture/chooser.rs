//! Whether a character gestures.

use bytemuck::{Pod, Zeroable};
use rand_core::Rng;

use super::meaning::KINDS;
use super::{Kind, Meaning, Moment, Settings, Situation, Temperament};
use crate::random::below;

/// Each occasion and what it calls for, the most urgent first.
const OCCASIONS: [(Moment, Meaning); 12] = [
    (Moment::THREAT, Meaning::Danger),
    (Moment::HOPELESS, Meaning::Resign),
    (Moment::ITEM, Meaning::LookHere),
    (Moment::DOOR, Meaning::ThisWay),
    (Moment::WAITING, Meaning::Hurry),
    (Moment::VICTORY, Meaning::Taunt),
    (Moment::BLUNDER, Meaning::Sorry),
    (Moment::GIFT, Meaning::Thanks),
    (Moment::MEETING, Meaning::Hello),
    (Moment::LEISURE, Meaning::JoinIn),
    (Moment::OPENING, Meaning::WatchMe),
    (Moment::PERCH, Meaning::JustForFun),
];

/// An occasion that was declined is not weighed again for this long. Otherwise a character that
/// is asked on every frame would always give in.
const DECLINED_SECONDS: u8 = 6;

/// The clock of the cooldowns ticks every 1,024 ms, which takes no division.
const TICK_SHIFT: u32 = 10;

/// Decides whether one character gestures, and keeps its cooldowns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Chooser {
    counted_to_ms: u32,
    wait_ticks: [u8; KINDS],
    /// A bit for each kind whose wait follows an occasion declined, not a gesture made.
    declined: u8,
}

impl Chooser {
    /// The gesture that the character starts now, if any. It may be asked at any rate.
    pub fn choose<R: Rng + ?Sized>(
        &mut self,
        now_ms: u32,
        situation: &Situation,
        temperament: Temperament,
        settings: &Settings,
        rng: &mut R,
    ) -> Option<Meaning> {
        self.count_down(now_ms);
        for &(_, meaning) in OCCASIONS.iter().filter(|(cue, _)| situation.moment.has(*cue)) {
            let kind = meaning.kind();
            if !self.is_free(kind, situation, settings) {
                continue;
            }
            if below(rng, 255) < chance(kind, situation, temperament) {
                self.cool_down(kind, settings);
                return Some(meaning);
            }
            self.decline(kind);
        }
        None
    }

    /// The character's answer to a gesture that it has understood. The watcher in `situation` is
    /// the one who made it.
    ///
    /// Any urge at all is enough for an answer. Cooldowns apply, so that two characters do not
    /// greet each other for ever.
    pub fn answer(
        &mut self,
        now_ms: u32,
        seen: Meaning,
        situation: &Situation,
        temperament: Temperament,
        settings: &Settings,
    ) -> Option<Meaning> {
        self.count_down(now_ms);
        let reply = seen.reply()?;
        let kind = reply.kind();
        // Having chosen not to speak first is no reason to stay silent now.
        if self.has_declined(kind) {
            self.wait_ticks[kind as usize] = 0;
        }
        if temperament.urge(kind) == 0 || !self.is_free(kind, situation, settings) {
            return None;
        }
        self.cool_down(kind, settings);
        Some(reply)
    }

    fn is_free(&self, kind: Kind, situation: &Situation, settings: &Settings) -> bool {
        self.wait_ticks[kind as usize] == 0 && settings.is_on(kind) && situation.allows(kind)
    }

    fn has_declined(&self, kind: Kind) -> bool {
        self.declined & (1 << kind as u8) != 0
    }

    fn decline(&mut self, kind: Kind) {
        self.wait_ticks[kind as usize] = DECLINED_SECONDS;
        self.declined |= 1 << kind as u8;
    }

    fn cool_down(&mut self, kind: Kind, settings: &Settings) {
        let ticks = (u32::from(settings.cooldown_seconds(kind)) * 1000).div_ceil(1 << TICK_SHIFT);
        self.wait_ticks[kind as usize] = ticks as u8;
        self.declined &= !(1 << kind as u8);
    }

    fn count_down(&mut self, now_ms: u32) {
        let ticks = now_ms.wrapping_sub(self.counted_to_ms) >> TICK_SHIFT;
        self.counted_to_ms = self.counted_to_ms.wrapping_add(ticks << TICK_SHIFT);
        let ticks = u8::try_from(ticks).unwrap_or(u8::MAX);
        self.wait_ticks = self.wait_ticks.map(|wait| wait.saturating_sub(ticks));
    }
}

/// The chance out of 255 of taking an occasion that the situation allows.
#[inline(never)] // Inlined, parts of it are worked out ahead for every character, occasion or not.
fn chance(kind: Kind, situation: &Situation, temperament: Temperament) -> u32 {
    let mut chance = u32::from(temperament.urge(kind));
    if kind.is_idle() {
        let spare_time = Situation::PRESSED.saturating_sub(situation.pressure);
        chance = chance * u32::from(spare_time) / u32::from(Situation::PRESSED);
    }
    if kind == Kind::Provocation {
        // An eighth as likely in a level game as when well ahead.
        let lead = situation.lead.clamp(0, 56).unsigned_abs();
        chance = chance * (8 + u32::from(lead)) / 64;
    }
    chance
}
