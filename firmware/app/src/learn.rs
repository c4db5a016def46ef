//! Learning the small hunt, with the whole Q-table in RAM.

use tacit_core::hunt::{Policy, Rules, Trainer};
use tacit_core::learn::Settings;
use tacit_core::link::{Reply, Request, VALUES_AT_ONCE};

use crate::Port;
use crate::app::{App, Prompt, apart, refusal};
use crate::hunt::Show;

const RULES: Rules = Rules::SMALL;
/// On its own, the board stops here and saves its battery.
const ENOUGH_EPISODES: u64 = 20_000;

/// With no `first` request, it learns by itself and the lights show the hunters getting better.
/// After one, it learns only when told to, so that the PC knows exactly where it is.
#[inline(never)]
pub(crate) fn run<P: Port>(app: &mut App<P>, first: Option<Request>) {
    let (seed, driven) = match first {
        Some(Request::Learn { seed }) => (seed, true),
        _ => (app.port.ticks().into(), false),
    };
    let mut table = [0; RULES.table_len()];
    let mut trainer = apart(|| Trainer::new(&RULES, Settings::DEFAULT, seed));
    let mut show = Show::new(seed);
    if driven {
        app.reply(&Reply::Done { ticks: 0 });
    }
    while let Some(prompt) = app.next() {
        match prompt {
            Prompt::Request(request) if driven => answer(app, &request, &mut trainer, &mut table),
            Prompt::Request(_) => app.reply(&Reply::NotBegun),
            Prompt::Beat => advance(app, &mut show, &table),
            Prompt::Idle if driven || trainer.tally().episodes >= ENOUGH_EPISODES => {
                app.port.sleep()
            }
            Prompt::Idle => drop(trainer.round(&mut table)),
        }
    }
}

#[inline(never)]
fn answer<P: Port>(app: &mut App<P>, request: &Request, trainer: &mut Trainer, table: &mut [i32]) {
    let reply = match *request {
        Request::Train(episodes) => match app.timed(|| trainer.train(table, episodes.into())) {
            (Ok(tally), ticks) => Reply::Trained { tally, ticks },
            (Err(error), _) => refusal(error),
        },
        Request::Table(from) => {
            Reply::Values(table.iter().skip(from as usize).take(VALUES_AT_ONCE).copied().collect())
        }
        _ => Reply::NotBegun,
    };
    app.reply(&reply);
}

#[inline(never)]
fn advance<P: Port>(app: &mut App<P>, show: &mut Show, table: &[i32]) {
    let mut bytes = [0; RULES.policy_len()];
    if let Ok(policy) = RULES.freeze(table, &mut bytes).and_then(Policy::reopen) {
        app.port.show(&show.advance(&policy));
    }
}
