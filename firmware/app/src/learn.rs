//! Learning the small hunt, with the whole Q-table in RAM.

use tacit_core::hunt::{Policy, Rules, Trainer};
use tacit_core::learn::Settings;
use tacit_core::link::{Reply, Request, VALUES_AT_ONCE};

use crate::Port;
use crate::app::{App, Event, in_own_frame, refusal};
use crate::picture::HuntAnimation;

const RULES: Rules = Rules::SMALL;
/// On its own, the board stops here and saves its battery.
const MAX_EPISODES: u64 = 20_000;

/// With no `first` request, it learns by itself and the lights show the hunters getting better.
/// After one, it learns only when told to, so that the PC knows exactly where it is.
#[inline(never)]
pub(crate) fn run<P: Port>(app: &mut App<P>, first: Option<Request>) {
    let (seed, driven) = match first {
        Some(Request::Learn { seed }) => (seed, true),
        _ => (app.port.ticks().into(), false),
    };
    let mut table = [0; RULES.table_len()];
    let mut trainer = in_own_frame(|| Trainer::new(&RULES, Settings::DEFAULT, seed));
    let mut animation = HuntAnimation::new(seed);
    if driven {
        app.acknowledge();
    }
    while let Some(event) = app.next() {
        match event {
            Event::Request(request) if driven => answer(app, &request, &mut trainer, &mut table),
            Event::Request(_) => app.decline(),
            Event::Redraw => advance(app, &mut animation, &table),
            Event::Idle if driven || trainer.tally().episodes >= MAX_EPISODES => app.port.sleep(),
            Event::Idle => drop(trainer.round(&mut table)),
        }
    }
}

#[inline(never)]
fn answer<P: Port>(app: &mut App<P>, request: &Request, trainer: &mut Trainer, table: &mut [i32]) {
    match *request {
        Request::Train(episodes) => match app.timed(|| trainer.train(table, episodes.into())) {
            (Ok(tally), ticks) => app.reply_with(|| Reply::Trained { tally, ticks }),
            (Err(error), _) => app.reply_with(|| refusal(error)),
        },
        Request::Table(from) => {
            let values = table.iter().skip(from as usize).take(VALUES_AT_ONCE);
            app.reply_with(|| Reply::Values(values.copied().collect()));
        }
        _ => app.decline(),
    }
}

#[inline(never)]
fn advance<P: Port>(app: &mut App<P>, animation: &mut HuntAnimation, table: &[i32]) {
    let mut bytes = [0; RULES.policy_len()];
    if let Ok(policy) = RULES.freeze(table, &mut bytes).and_then(Policy::reopen) {
        app.port.show(&animation.advance(&policy));
    }
}
