//! Tacit's agents on a BBC micro:bit. `docs/board.md` is the manual.

#![no_std]
#![no_main]

mod memory;
mod microbit_port;

#[cfg(not(feature = "emulated"))]
use defmt_rtt as _;
#[cfg(feature = "emulated")]
use defmt_semihosting as _;
use tacit_board_app::App;

/// Read in place from flash.
static POLICY: &[u8] = include_bytes!(env!("TACIT_POLICY"));

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut app = App::new(microbit_port::Microbit::take(), POLICY);
    defmt::info!("started, with a policy of {} bytes", POLICY.len());
    loop {
        defmt::info!("job: {}", app.mode());
        app.run_job();
    }
}

/// A board that restarts is one that the PC can recover from.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panic: restarting");
    cortex_m::peripheral::SCB::sys_reset()
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}
