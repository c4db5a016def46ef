//! The port to the micro:bit, v1 and v2.
//!
//! The UART is driven through its registers, because the support crate offers no interrupt on
//! receiving, and the chip holds only six bytes.

use core::cell::RefCell;

use cortex_m::interrupt::{Mutex, free};
use embedded_hal::digital::InputPin;
use heapless::Deque;
use microbit::board::{Board, Buttons};
use microbit::display::nonblocking::{Display, GreyscaleImage};
use microbit::hal::Clocks;
use microbit::pac::{self, Interrupt, NVIC, TIMER0, TIMER1, interrupt};
use tacit_board_app::{Picture, Port};
use tacit_core::link::{Health, MAX_FRAME, Reply};

struct Received {
    bytes: Deque<u8, MAX_FRAME>,
    dropped: u32,
}

static RECEIVED: Mutex<RefCell<Received>> =
    Mutex::new(RefCell::new(Received { bytes: Deque::new(), dropped: 0 }));
static DISPLAY: Mutex<RefCell<Option<Display<TIMER1>>>> = Mutex::new(RefCell::new(None));

pub struct Microbit {
    buttons: Buttons,
    clock: TIMER0,
}

fn uart() -> &'static pac::uart0::RegisterBlock {
    // SAFETY: only this file uses the UART, and its interrupt touches only the receiving half.
    unsafe { &*pac::UART0::ptr() }
}

/// Writes a whole register.
macro_rules! set {
    ($register:expr, $value:expr) => {
        // SAFETY: the values given are those of the chip's reference manual.
        $register.write(|w| unsafe { w.bits($value) })
    };
}

/// Joins the UART to the pins that lead to USB, and names its interrupt.
#[cfg(feature = "v1")]
fn connect_uart() -> Interrupt {
    set!(uart().pseltxd, 24);
    set!(uart().pselrxd, 25);
    Interrupt::UART0
}

#[cfg(feature = "v2")]
fn connect_uart() -> Interrupt {
    set!(uart().psel.txd, 6);
    set!(uart().psel.rxd, 32 + 8); // P1.08
    Interrupt::UARTE0_UART0
}

impl Microbit {
    pub fn take() -> Self {
        let board = defmt::unwrap!(Board::take());
        // The baud rate needs the crystal's accuracy.
        Clocks::new(board.CLOCK).enable_ext_hfosc();
        let clock = board.TIMER0;
        clock.bitmode.write(|w| w.bitmode()._32bit());
        set!(clock.prescaler, 0);
        set!(clock.tasks_start, 1);

        let received = connect_uart();
        uart().baudrate.write(|w| w.baudrate().baud115200());
        uart().enable.write(|w| w.enable().enabled());
        uart().intenset.write(|w| w.rxdrdy().set());
        set!(uart().tasks_starttx, 1);
        set!(uart().tasks_startrx, 1);

        let display = Display::new(board.TIMER1, board.display_pins);
        free(|locked| DISPLAY.borrow(locked).replace(Some(display)));
        for interrupt in [received, Interrupt::TIMER1] {
            // SAFETY: no critical section is open, and what the handlers share is behind one.
            unsafe { NVIC::unmask(interrupt) };
        }
        Self { buttons: board.buttons, clock }
    }
}

impl Port for Microbit {
    const NAME: &str = if cfg!(feature = "emulated") {
        "emulated micro:bit v1"
    } else if cfg!(feature = "v1") {
        "micro:bit v1"
    } else {
        "micro:bit v2"
    };

    fn receive(&mut self) -> Option<u8> {
        free(|locked| RECEIVED.borrow(locked).borrow_mut().bytes.pop_front())
    }

    fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            uart().events_txdrdy.reset();
            set!(uart().txd, byte.into());
            while uart().events_txdrdy.read().bits() == 0 {}
        }
    }

    fn show(&mut self, picture: &Picture) {
        with_display(|display| display.show(&GreyscaleImage::new(picture)));
    }

    fn buttons(&mut self) -> [bool; 2] {
        [self.buttons.button_a.is_low() == Ok(true), self.buttons.button_b.is_low() == Ok(true)]
    }

    #[inline]
    fn ticks(&mut self) -> u32 {
        set!(self.clock.tasks_capture[0], 1);
        self.clock.cc[0].read().bits()
    }

    fn sleep(&mut self) {
        // With interrupts held off, a byte cannot slip in between the look and the wait.
        free(|locked| {
            if RECEIVED.borrow(locked).borrow().bytes.is_empty() {
                cortex_m::asm::wfi();
            }
        });
    }

    fn health(&mut self) -> Health {
        let mut health = crate::memory::in_use();
        health.dropped_bytes = free(|locked| RECEIVED.borrow(locked).borrow().dropped);
        health
    }

    fn replied(&mut self, reply: &Reply) {
        match reply {
            Reply::Status { health, .. } => {
                defmt::info!(
                    "RAM: {} bytes static, {} of stack",
                    health.static_bytes,
                    health.stack_bytes
                );
            }
            Reply::Refused(why) => defmt::warn!("refused: {}", why.as_str()),
            Reply::NotBegun => defmt::warn!("asked to go on with work that is not begun"),
            _ => {}
        }
    }
}

fn with_display(act: impl FnOnce(&mut Display<TIMER1>)) {
    free(|locked| DISPLAY.borrow(locked).borrow_mut().as_mut().map(act));
}

fn take_byte() {
    // Cleared first, since reading sets it again if another byte is waiting.
    uart().events_rxdrdy.reset();
    let byte = uart().rxd.read().bits() as u8;
    free(|locked| {
        let mut received = RECEIVED.borrow(locked).borrow_mut();
        if received.bytes.push_back(byte).is_err() {
            received.dropped = received.dropped.saturating_add(1);
        }
    });
}

fn take_bytes() {
    while uart().events_rxdrdy.read().bits() != 0 {
        take_byte();
    }
}

#[cfg(feature = "v1")]
#[interrupt]
fn UART0() {
    take_bytes();
}

#[cfg(feature = "v2")]
#[interrupt]
fn UARTE0_UART0() {
    take_bytes();
}

#[interrupt]
fn TIMER1() {
    with_display(Display::handle_display_event);
}
