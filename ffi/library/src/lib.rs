//! What `tacit-ffi` lacks to be a whole library: somewhere for a panic to go.

#![no_std]

extern crate tacit_ffi;

/// No argument is meant to lead here. Without `std` there is nothing to unwind with.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    stop()
}

#[cfg(not(target_os = "none"))]
fn stop() -> ! {
    #[cfg_attr(target_env = "msvc", link(name = "msvcrt"))]
    #[cfg_attr(target_vendor = "apple", link(name = "System"))]
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}

/// A board's `abort` would pull in its C library's signals. A fault reaches its own handler.
#[cfg(target_os = "none")]
fn stop() -> ! {
    loop {
        // SAFETY: an undefined instruction only raises a fault.
        #[cfg(target_arch = "arm")]
        unsafe {
            core::arch::asm!("udf #0");
        }
        core::hint::spin_loop();
    }
}

/// Rust's precompiled helpers name this symbol although nothing unwinds. Sealing the archive hides
/// it, so that it cannot clash with that of a second Rust library.
#[cfg(not(any(target_os = "none", target_env = "msvc")))]
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {
    stop()
}
