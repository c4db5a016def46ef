//! Recorded moves, as the model's inputs.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use tacit_core::hanabi::novice_fitting::INPUT_ONE;
use tacit_core::hanabi::{Agent, Game, Move, Novice};
use tacit_hanabi::record::{Record, games_in};

const PERSON: u8 = 1;

/// A list of inputs, without its zeros.
pub struct Inputs {
    pub len: usize,
    pub values: Vec<(usize, f32)>,
}

impl Inputs {
    fn new(inputs: &[i8]) -> Self {
        let values = inputs.iter().map(|&it| f32::from(it) / f32::from(INPUT_ONE)).enumerate();
        Self { len: inputs.len(), values: values.filter(|&(_, it)| it != 0.0).collect() }
    }
}

/// One move of a person. Its options are a play and a discard of each card, then the clues.
pub struct Turn {
    pub context: Inputs,
    pub cards: Vec<Inputs>,
    pub clues: Vec<Inputs>,
    pub may_discard: bool,
    /// The option that the person took.
    pub made: usize,
    /// The options that would have cost a strike.
    pub misplays: Vec<usize>,
}

impl Turn {
    fn new(novice: &Novice, game: &Game, made: Move) -> Self {
        let view = &game.view(PERSON);
        let fails = |&slot: &usize| !game.table().playable().contains(game.hand(PERSON)[slot]);
        let (position, slots) = (novice.position(view), 0..view.table().hand_len(PERSON));
        let own = slots.clone().flat_map(|slot| [Move::Play(slot), Move::Discard(slot)]);
        let mut options = own.chain(position.clues().map(|(action, _)| action));
        Self {
            context: Inputs::new(&position.context()),
            cards: slots.map(|slot| Inputs::new(&position.card(slot))).collect(),
            clues: position.clues().map(|(_, inputs)| Inputs::new(&inputs)).collect(),
            may_discard: view.allows(Move::Discard(0)),
            made: options.position(|it| it == made).expect("a record's moves are legal"),
            misplays: (0..game.hand(PERSON).len()).filter(fails).map(|slot| 2 * slot).collect(),
        }
    }
}

fn turns(record: &Record) -> Vec<Turn> {
    let (mut novice, mut turns) = (Novice::new(), Vec::new());
    for step in record.steps() {
        if step.event.seat == PERSON {
            turns.push(Turn::new(&novice, &step.before, step.event.action()));
        }
        novice.observe(&step.after.view(PERSON), &step.event);
    }
    turns
}

/// The person's turns in each game of the files.
pub fn read(paths: &[PathBuf]) -> anyhow::Result<Vec<Vec<Turn>>> {
    let mut games = Vec::new();
    for path in paths {
        let name = path.display();
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        for entry in games_in(&text) {
            games.push(turns(
                &entry.record.with_context(|| format!("{name}, line {}", entry.line))?,
            ));
        }
    }
    ensure!(games.len() >= 100, "{} games are too few to fit; give 100 or more", games.len());
    Ok(games)
}
