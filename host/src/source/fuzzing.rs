//! The fuzz targets of the decoders, which are private. It is built only for fuzzing and tests.

use std::time::Duration;

use tacit_core::gaze::Point;

use super::driver::Connection;
use super::gazepoint::{Gazepoint, Listener};
use super::hid::{Port, Session};
use super::queue::Queue;
use super::{Device, Event, lsl, serial};

const ROOM: usize = 1 << 16;

/// Reads a descriptor after two bytes of its length, and then reports, each after one.
pub fn hid(input: &[u8]) {
    read_hid(input);
}

/// Reads a line with the name of a serial or Gazepoint source, and then what its tracker sends.
/// Nothing is opened.
pub fn stream(input: &[u8]) {
    read_stream(input);
}

/// Reads a line with the options of an LSL source, and then a stream's description.
pub fn lsl(input: &[u8]) {
    read_lsl(input);
}

fn read_lsl(input: &[u8]) -> Option<usize> {
    let (name, xml) = str::from_utf8(input).ok()?.split_once('\n')?;
    let stream = lsl::Description::parse(xml).ok()?;
    let layout = lsl::Layout::find(&stream, &lsl::Options::parse(name).ok()?).ok()?;
    let point = |value| layout.point(&vec![value; stream.channels.len()]);
    assert_eq!(point(f64::NAN), Ok(None));
    assert!(!layout.device.to_string().contains(char::is_control));
    Some(point(1.0).into_iter().flatten().count())
}

fn read_hid(input: &[u8]) -> Option<usize> {
    let (len, rest) = input.split_first_chunk()?;
    let (descriptor, mut rest) = rest.split_at_checked(u16::from_le_bytes(*len).into())?;
    let reports: Vec<Vec<u8>> = std::iter::from_fn(|| {
        let len = *rest.split_off_first()?;
        rest.split_off(..usize::from(len)).map(Vec::from)
    })
    .collect();
    let (count, queue) = (reports.len(), Queue::new(ROOM));
    let port = Replayed { descriptor: descriptor.into(), reports, sent: 0 };
    let mut session = Session::new(Box::new(port), Device::default()).ok()?;
    session.start(&queue).unwrap();
    (0..count).for_each(|_| assert!(session.read(&queue).unwrap().is_continue()));
    Some(drain(&queue).len())
}

/// A device that sends each report in turn, and also answers with it as a feature report.
struct Replayed {
    descriptor: Vec<u8>,
    reports: Vec<Vec<u8>>,
    sent: usize,
}

fn copy(report: &[u8], into: &mut [u8]) -> usize {
    into.iter_mut().zip(report).map(|(to, from)| *to = *from).count()
}

impl Port for Replayed {
    fn descriptor(&mut self) -> Result<Vec<u8>, String> {
        Ok(self.descriptor.clone())
    }

    fn get_feature(&mut self, report: &mut [u8]) -> Result<usize, String> {
        let stored = self.reports.iter().find(|stored| stored.first() == report.first());
        Ok(copy(stored.ok_or("stall")?, report))
    }

    fn set_feature(&mut self, _: &[u8]) -> Result<(), String> {
        Ok(())
    }

    fn input(&mut self, report: &mut [u8]) -> Result<usize, String> {
        self.sent += 1;
        Ok(copy(&self.reports[self.sent - 1], report))
    }
}

fn read_stream(input: &[u8]) -> Option<usize> {
    let (name, sent) = input.split_at(memchr::memchr(b'\n', input)?);
    let (kind, place) = str::from_utf8(name).ok()?.split_once(':')?;
    let read_in_pieces_of = |size| {
        let (queue, pieces) = (Queue::new(ROOM), sent[1..].chunks(size));
        if kind == "gazepoint" {
            Gazepoint::new(place).ok()?;
            let mut listener = Listener::new(place);
            pieces.for_each(|piece| listener.feed(piece, &queue));
        } else {
            let mut decoder = serial::Decoder::new(serial::Options::parse(place).ok()?, &queue);
            pieces.for_each(|piece| _ = decoder.feed(piece, &queue));
        }
        Some(drain(&queue))
    };
    let (whole, cut) = (read_in_pieces_of(usize::MAX)?, read_in_pieces_of(7)?);
    // An ISCAN frame is also checked against the next header, if that has come.
    assert!(whole == cut || place.to_lowercase().contains("iscan"));
    Some(whole.len())
}

/// The points on the queue. Their times must rise, and no text may steer a terminal.
fn drain(queue: &Queue) -> Vec<Option<Point>> {
    let mut samples = Vec::new();
    while let Some(event) = queue.take(Duration::ZERO) {
        match event {
            Event::Sample(sample) => samples.push(sample),
            Event::Connected(device) => assert!(!device.to_string().contains(char::is_control)),
            Event::Notice(problem) => assert!(!problem.to_string().contains(char::is_control)),
            other => panic!("a decoder reported {other:?}"),
        }
    }
    assert!(samples.is_sorted_by(|a, b| a.time_us < b.time_us));
    samples.iter().map(|sample| sample.point).collect()
}

#[test]
fn every_seed_gives_samples() {
    let seeds = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/seeds");
    for (target, read) in
        [("hid", read_hid as fn(&[u8]) -> _), ("lsl", read_lsl), ("trackers", read_stream)]
    {
        for seed in seeds.join(target).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            assert!(read(&std::fs::read(&seed).unwrap()) > Some(0), "{}", seed.display());
        }
    }
}
