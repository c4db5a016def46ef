//! How much flash and RAM are in use, on any board that starts through `cortex-m-rt`.

use tacit_core::link::Health;

/// What `cortex-m-rt` fills the stack with before `main`.
const PAINT: u32 = 0xcccc_cccc;

unsafe extern "C" {
    static _ram_start: u32;
    static _stack_start: u32;
    static _stack_end: u32;
    static __sidata: u32;
    static __sdata: u32;
    static __edata: u32;
}

pub fn in_use() -> Health {
    let (top, bottom) = (&raw const _stack_start, &raw const _stack_end);
    let deepest = (bottom as usize..top as usize).step_by(4).find(|&address| {
        // SAFETY: the linker script puts these aligned words in RAM, and they are only read.
        unsafe { (address as *const u32).read_volatile() != PAINT }
    });
    let mut health = Health::default();
    // The initial values of static data are the last thing in flash, which starts at 0.
    let data = &raw const __edata as u32 - &raw const __sdata as u32;
    health.flash_bytes = &raw const __sidata as u32 + data;
    health.static_bytes = bottom as u32 - &raw const _ram_start as u32;
    health.stack_bytes = top as u32 - deepest.unwrap_or(top as usize) as u32;
    health
}
