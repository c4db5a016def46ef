//! Teaches a Q-table to walk along a cliff, then freezes it: `cargo run --example cliff`.

use tacit_core::learn::{
    Array, Error, Fraction, Next, Policy, QTable, Settings, Value, frozen_len,
};
use tacit_core::{rand_core::SeedableRng, rand_xoshiro::Xoshiro128PlusPlus};

// Four rows of twelve cells. The bottom row between the start and the goal is the cliff.
const START: u32 = 36;
const GOAL: u32 = 47;

/// The game: where an action leads, and what it pays.
fn walk(cell: u32, action: u32) -> (u32, Value) {
    let (x, y) = (cell % 12, cell / 12);
    let to = match action {
        0 if y > 0 => cell - 12,
        1 if y < 3 => cell + 12,
        2 if x > 0 => cell - 1,
        3 if x < 11 => cell + 1,
        _ => cell,
    };
    if to > START && to < GOAL { (START, Value::from_num(-100)) } else { (to, -Value::ONE) }
}

fn main() -> Result<(), Error> {
    let mut table = QTable::<Array<48, 4>>::zeroed();
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut settings = Settings::default();
    settings.discount = Fraction::ratio(99, 100);

    for episode in 0..2000 {
        let (mut cell, step) = (START, settings.step(episode));
        while cell != GOAL {
            let action = table.choose(cell, settings.exploration, &mut rng)?;
            let (to, reward) = walk(cell, action);
            let next = if to == GOAL { Next::End } else { Next::State(to) };
            table.update(cell, action, reward, next, step)?;
            cell = to;
        }
    }

    let mut buffer = [0; frozen_len(48, 4, 5)];
    let bytes = table.freeze(b"cliff", &mut buffer)?;
    let policy = Policy::open(bytes)?;
    let (mut cell, mut path) = (START, String::new());
    while let Some(action) = policy.action(cell).filter(|_| path.len() < 48) {
        path.push(['^', 'v', '<', '>'][action as usize]);
        cell = walk(cell, action).0;
    }
    println!("a policy of {} bytes walks {path}", bytes.len());
    assert_eq!(path, "^>>>>>>>>>>>v", "the shortest way is along the edge");
    Ok(())
}
