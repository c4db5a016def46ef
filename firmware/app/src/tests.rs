//! The buttons and the lights, which the emulator lacks, on a scripted stand-in for a board.

use std::collections::VecDeque;
use std::vec::Vec;

use tacit_core::hunt::{Rules, Trainer};
use tacit_core::learn::Settings;
use tacit_core::link::{Deframer, Health, Mode, Reply, Request, TICKS_PER_SECOND, frame};

use crate::{App, Picture, Port, picture};

/// Each look at the clock takes a millisecond, and a button goes down at a set time.
#[derive(Default)]
struct StandIn {
    incoming: VecDeque<u8>,
    sent: Vec<u8>,
    pictures: Vec<Picture>,
    milliseconds: u32,
    press: (usize, u32),
}

impl Port for StandIn {
    const NAME: &str = "stand-in";

    fn receive(&mut self) -> Option<u8> {
        self.incoming.pop_front()
    }

    fn send(&mut self, bytes: &[u8]) {
        self.sent.extend(bytes);
    }

    fn show(&mut self, picture: &Picture) {
        self.pictures.push(*picture);
    }

    fn buttons(&mut self) -> [bool; 2] {
        [0, 1].map(|button| button == self.press.0 && self.milliseconds > self.press.1)
    }

    fn ticks(&mut self) -> u32 {
        self.milliseconds += 1;
        self.milliseconds.wrapping_mul(TICKS_PER_SECOND / 1000)
    }

    fn sleep(&mut self) {}

    fn health(&mut self) -> Health {
        Health::default()
    }
}

/// Runs the present job until `button` is pressed, and returns what the lights showed.
fn watch(app: &mut App<StandIn>, seconds: u32, button: usize) -> Vec<Picture> {
    app.port.press = (button, app.port.milliseconds + seconds * 1000);
    app.run_job();
    std::mem::take(&mut app.port.pictures)
}

fn is_catch(picture: &Picture) -> bool {
    [picture[1][2], picture[3][2], picture[2][1], picture[2][3]].iter().sum::<u8>() == 12
}

#[test]
fn the_buttons_go_round_the_jobs_and_the_lights_show_each() {
    let mut table = [0; Rules::SMALL.table_len()];
    Trainer::new(&Rules::SMALL, Settings::DEFAULT, 1).train(&mut table, 5_000).unwrap();
    let mut bytes = [0; Rules::SMALL.policy_len()];
    let port = StandIn { press: (0, u32::MAX), ..StandIn::default() };
    let mut app = App::new(port, Rules::SMALL.freeze(&table, &mut bytes).unwrap());
    // In a minute of pictures, random hunters would make about three.
    let catches = |pictures: Vec<Picture>| pictures.into_iter().filter(is_catch).count();

    assert!(catches(watch(&mut app, 60, 1)) >= 10);
    assert_eq!(app.mode(), Mode::Learn);
    assert!(catches(watch(&mut app, 60, 1)) >= 10);
    assert_eq!(app.mode(), Mode::Hanabi);
    assert_eq!(watch(&mut app, 1, 0).last(), Some(&picture::LETTER_H));
    assert_eq!(app.mode(), Mode::Learn);
}

#[test]
fn a_damaged_policy_shows_a_cross_and_is_named() {
    let mut port = StandIn { press: (0, u32::MAX), ..StandIn::default() };
    port.incoming.extend(frame(1, &Request::Hunt { seed: 0, first: 0, episodes: 1 }).unwrap());
    let mut app = App::new(port, b"TCIT");
    assert_eq!(watch(&mut app, 1, 0).last(), Some(&picture::CROSS));
    let mut deframer = Deframer::new();
    let reply = app.port.sent.iter().find_map(|&byte| deframer.push(byte));
    assert!(matches!(reply, Some((1, Ok(Reply::Refused(why)))) if why.contains("cut short")));
}
