#![no_std]
#![no_main]

use defmt_rtt as _;
use microbit as _;
use tacit_core::hunt::{Game, Policy, Status, episode_rng};
use tacit_core::learn::Fraction;

// From `tacit hunt export`. It stays in flash.
static POLICY: &[u8] = include_bytes!(env!("TACIT_POLICY"));

#[cortex_m_rt::entry]
fn main() -> ! {
    let policy = defmt::unwrap!(Policy::open(POLICY));
    let mut rng = episode_rng(1, 0);
    loop {
        let mut game = Game::new(policy.rules(), &mut rng);
        while policy.step(&mut game, Fraction::ratio(1, 10), &mut rng) == Status::Hunting {}
        defmt::info!("{} after {} turns", game.status(), game.turn());
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
