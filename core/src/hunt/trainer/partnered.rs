//! Q-learning for one hunter, beside a partner that the caller plays.
//!
//! Such a partner has aims that the hunter's state does not show, so one state stands for many
//! situations, and the next state's value is a poor guide. The goal of each update is therefore
//! Peng's λ-return, which mixes that value with how the episode really went on.
//!
//! Standing beside the target earns a little too. Pacing about there would catch it as soon, but a
//! person could not tell that from searching.

use heapless::Vec;
use rand_core::Rng;

use super::{RATE_PERIOD, REWARD, Trainer};
use crate::hunt::{Action, Error, Game, Hunter, Status, Tally};
use crate::learn::{Fraction, Next, QTable, Step, Value};

/// λ: the weight of what really followed.
const TRACE: Fraction = Fraction::ratio(9, 10);
/// The most turns that are learned from at once.
const TURNS: usize = 32;

/// What the second hunter did in one turn, and the best value of the state that followed.
struct Turn {
    row: u32,
    action: u32,
    later: i32,
    waited: bool,
}

impl Trainer {
    /// Plays one episode in which only the second hunter learns, and returns its tally.
    ///
    /// `partner` gives each action of the first hunter: a script's, say. Where it gives none, that
    /// hunter acts by its own table. All the luck is drawn from `rng`.
    pub fn train_with<R: Rng + ?Sized>(
        &mut self,
        table: &mut [i32],
        rng: &mut R,
        mut partner: impl FnMut(&Game, &mut R) -> Option<Action>,
    ) -> Result<Tally, Error> {
        if table.len() != self.rules.table_len() {
            return Err(Error::TableLength);
        }
        let mut table = QTable::new(table, self.rules.actions())?;
        table.set_ties(self.ties());
        let hunter = Hunter::Second;
        let row_of =
            |game: &Game, hunter: Hunter| game.state(hunter) + self.rules.first_row(hunter.index());
        let (mut game, mut turns) = (Game::new(&self.rules, rng), Vec::<Turn, TURNS>::new());
        while game.status() == Status::Hunting {
            let choose = |hunter, rng: &mut R| {
                let (row, offered) = (row_of(&game, hunter), game.offered(hunter));
                table.choose_among(row, offered, self.learning.exploration, rng)
            };
            let first = match partner(&game, rng) {
                Some(action) => action,
                None => Action::or_stay(choose(hunter.partner(), rng)?),
            };
            // Each state beside the target is rare, so waiting is tried there far more than by chance.
            let tries_waiting = is_beside(&game, hunter) && rng.next_u32() >> 30 != 0;
            let action = if tries_waiting { Action::Stay as u32 } else { choose(hunter, rng)? };
            let row = row_of(&game, hunter);
            let status = game.step([first, Action::or_stay(action)], rng);
            let later = table.best(row_of(&game, hunter), game.offered(hunter))?.0.to_bits();
            let waited = game.last_action(hunter) == Action::Stay && is_beside(&game, hunter);
            let _ = turns.push(Turn { row, action, later, waited });
            if status == Status::Hunting && !turns.is_full() {
                continue;
            }
            // Waiting for ever is worth half of a catch, whatever the discount.
            let wage = (REWARD - self.step.discounted(REWARD)) / 2;
            let mut followed = (status != Status::Caught).then_some(later);
            while let Some(Turn { row, action, later, waited }) = turns.pop() {
                let goal = followed.map_or(REWARD, |followed| {
                    let mixed = Step::new(TRACE, Fraction::ONE).towards(later, followed);
                    self.step.discounted(mixed).saturating_add(if waited { wage } else { 0 })
                });
                table.update(row, action, Value::from_bits(goal), Next::End, self.step)?;
                followed = Some(goal);
            }
        }
        let before = self.tally;
        self.tally.record(&game);
        if self.tally.episodes.is_multiple_of(RATE_PERIOD) {
            self.step = self.learning.step(self.tally.episodes);
        }
        Ok(self.tally - before)
    }
}

fn is_beside(game: &Game, hunter: Hunter) -> bool {
    let way = game.offset(game.hunter(hunter), game.target());
    let is_diagonal = game.rules().settings().diagonal && way.dx.abs() == 1 && way.dy.abs() == 1;
    way.steps() == 1 || is_diagonal
}
