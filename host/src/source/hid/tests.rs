//! The HID driver against simulated devices, each with a different report descriptor.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use tacit_core::gaze::{Point, Sample};

use super::denial::DENIED_REMEDY;
use super::descriptor::{Descriptor, Kind};
use super::*;
use crate::source::{Event, Source};

fn hex(text: &str) -> Vec<u8> {
    text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

/// The layout of Microsoft's GazeHid sample: micrometres, constant fields, a time in eight bytes.
const REFERENCE: &str = "05 12 09 01 a1 01
    09 10 a1 02 85 10  09 20 15 00 26 ff 00 66 01 10 55 0a 75 08 95 08 81 02
      17 80 7b e1 ff 27 80 84 1e 00 65 11 55 0c 75 20
      09 24 a1 00 09 21 09 22 95 02 81 03 c0
      09 25 a1 00 09 21 09 22 09 23 95 03 81 03 c0
      09 26 a1 00 09 21 09 22 09 23 95 03 81 03 c0  95 06 81 03 c0
    09 12 a1 02 85 12  15 00 27 ff ff ff 7f 75 10 95 05 b1 03
      a1 00 0a 04 02 0a 05 02 75 20 95 02 b1 03 c0 c0
    09 13 a1 02 85 13  65 00 55 00 95 01 25 04 75 08 0a 01 03 b1 02 0a 01 03 81 02
      27 ff ff 00 00 75 10 0a 00 03 b1 02 0a 00 03 81 02 c0
    09 14 a1 02 85 14 25 07 75 08 0a 00 04 b1 02 c0 c0";

/// No report numbers and no control. An eye comes first, then y before x, in 12 bits that start
/// in mid-byte and count quarters of a millimetre.
const PACKED: &str = "06 12 00 09 01 a1 01 65 11 55 0f
    16 00 f8 26 ff 07 75 0c 09 25 a1 00 09 21 95 01 81 02 c0
    a4 15 00 26 a0 0f 35 00 46 e8 03 09 24 a1 00 09 22 09 21 95 02 81 02 c0 b4
    75 04 81 01  15 00 26 ff 7f 75 10 1a 04 02 2a 05 02 95 02 b1 02 c0";

/// A mouse and a tracker in one, with four-byte usages, thousandths of an inch, a time in
/// milliseconds, and a control that is three bits in the middle of a byte.
const COMPOSITE: &str = "05 01 09 02 a1 01 85 01 09 30 09 31 15 81 25 7f 75 08 95 02 81 06 c0
    0b 01 00 12 00 a1 01 85 07  15 00 27 ff ff ff ff 66 01 10 55 fd 75 20 95 01 0b 20 00 12 00 81 02
    05 12 16 01 80 26 ff 7f 65 13 55 0d 75 10 09 24 a1 00 19 21 29 22 95 02 81 02 c0
    85 08 0a 05 02 0a 04 02 b1 02
    85 09 75 02 95 01 b1 01 15 00 25 07 75 03 0a 00 04 b1 02 b1 01 c0";

#[derive(Default)]
struct State {
    descriptor: Vec<u8>,
    features: Vec<Vec<u8>>,
    inputs: VecDeque<Vec<u8>>,
    written: Vec<Vec<u8>>,
    unplugged: bool,
    denied: bool,
    /// As on Windows, it opens, and then its reports are denied.
    withheld: bool,
    vendor_id: u16,
}

#[derive(Clone, Default)]
struct Simulated(Arc<Mutex<State>>);

impl Simulated {
    fn new(descriptor: &str, features: &[&str]) -> Self {
        let features = features.iter().map(|report| hex(report)).collect();
        Self(Arc::new(Mutex::new(State {
            descriptor: hex(descriptor),
            features,
            ..State::default()
        })))
    }

    /// Ready, at 90 Hz, on a screen of 528 by 297 mm.
    fn reference() -> Self {
        Self::new(REFERENCE, &["12 0 0 0 0 0 0 0 0 0 0 80 0e 08 00 28 88 04 00", "13 01 5a 00"])
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    fn send(&self, report: Vec<u8>) {
        self.state().inputs.push_back(report);
    }

    fn driver(&self) -> Hid {
        Hid { bus: Box::new(self.clone()), path: None }
    }

    fn source(&self) -> Source {
        Source::start(Box::new(self.driver()), 64).unwrap()
    }
}

impl Bus for Simulated {
    fn trackers(&mut self) -> Result<Vec<Listing>, String> {
        let device = Device::new("hid:0", "simulated\x1b", "");
        let tracker = Listing { path: "0".into(), vendor_id: self.state().vendor_id, device };
        Ok(if self.state().unplugged { vec![] } else { vec![tracker] })
    }

    fn open(&mut self, _: &str) -> Result<Box<dyn Port>, String> {
        let denied = self.state().denied;
        if denied {
            Err("Permission denied (os error 13)".into())
        } else {
            Ok(Box::new(self.clone()))
        }
    }
}

impl Port for Simulated {
    fn descriptor(&mut self) -> Result<Vec<u8>, String> {
        Ok(self.state().descriptor.clone())
    }

    fn get_feature(&mut self, report: &mut [u8]) -> Result<usize, String> {
        let state = self.state();
        let stored = state.features.iter().find(|stored| stored[0] == report[0]);
        report
            .copy_from_slice(stored.filter(|stored| stored.len() == report.len()).ok_or("stall")?);
        Ok(report.len())
    }

    fn set_feature(&mut self, report: &[u8]) -> Result<(), String> {
        self.state().written.push(report.into());
        Ok(())
    }

    fn input(&mut self, report: &mut [u8]) -> Result<usize, String> {
        std::thread::sleep(Duration::from_millis(2));
        let mut state = self.state();
        if state.withheld {
            let error = std::io::Error::new(std::io::ErrorKind::PermissionDenied, "Accès refusé");
            return Err(bus::words(hidapi::HidError::IoError { error }));
        }
        let next = state.inputs.pop_front().unwrap_or_default();
        report[..next.len()].copy_from_slice(&next);
        if state.unplugged { Err("no such device".into()) } else { Ok(next.len()) }
    }
}

fn reference_report(time_us: u64, x: i32, y: i32) -> Vec<u8> {
    [&[0x10][..], &time_us.to_le_bytes(), &x.to_le_bytes(), &y.to_le_bytes(), &[1; 48]].concat()
}

fn until<T>(source: &mut Source, wanted: impl Fn(Event) -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(20);
    let events = std::iter::from_fn(|| source.receive(deadline - Instant::now()));
    events.filter_map(wanted).next().expect("the event never came")
}

fn sample(source: &mut Source) -> Sample {
    until(source, |event| if let Event::Sample(sample) = event { Some(sample) } else { None })
}

fn problem(source: &mut Source, kind: ProblemKind) -> Problem {
    until(source, |event| match event {
        Event::Waiting(problem) | Event::Notice(problem) if problem.kind() == kind => Some(problem),
        _ => None,
    })
}

#[test]
fn the_reference_layout_is_started_read_and_stopped() {
    let tracker = Simulated::reference();
    let device = tracker.driver().list().unwrap().remove(0);
    assert_eq!((device.screen_mm, device.rate_hz), (Some([528, 297]), Some(90.0)));
    assert_eq!(device.name, "simulated ", "a device's text cannot steer the terminal");
    assert!(tracker.state().written.is_empty(), "listing starts nothing");

    let mut source = tracker.source();
    tracker.send(reference_report(1 << 40, 132_000, 222_750));
    tracker.send(hex("10 01 02"));
    tracker.send(hex("77 01 02"));
    tracker.send(reference_report((1 << 40) + 11_111, -264_000, 0));
    tracker.send(reference_report((1 << 40) + 22_222, i32::MAX, i32::MAX));
    let [first, second, third] = [(); 3].map(|()| sample(&mut source));
    assert_eq!(first.point, Point::from_fractions(0.25, 0.75));
    assert_eq!(second, Sample::new(first.time_us + 11_111, Point::from_fractions(-0.5, 0.0)));
    assert_eq!((third.point, source.counts().garbled), (None, 1));
    drop(source);
    assert_eq!(tracker.state().written, [[0x14, 1], [0x14, 0]]);
}

#[test]
fn packed_and_scaled_fields_are_read_without_report_numbers() {
    let tracker = Simulated::new(PACKED, &["00 90 01 2c 01"]);
    let fields: u64 = 0x123 | 900 << 12 | 400 << 24;
    tracker.send(fields.to_le_bytes()[..6].into());
    assert_eq!(sample(&mut tracker.source()).point, Point::from_fractions(0.25, 0.75));
}

#[test]
fn a_composite_device_in_inches_is_read_and_its_mouse_ignored() {
    let tracker = Simulated::new(COMPOSITE, &["08 10 27 20 4e"]);
    assert_eq!(tracker.driver().list().unwrap()[0].screen_mm, Some([508, 254]));
    let mut source = tracker.source();
    for report in ["07 f0 ff ff ff 88 13 4c 1d", "01 05 05", "07 fa ff ff ff 00 80 00 80"] {
        tracker.send(hex(report));
    }
    let first = sample(&mut source);
    assert_eq!(first.point, Point::from_fractions(0.25, 0.75));
    assert_eq!(sample(&mut source), Sample::lost(first.time_us + 10_000));
    assert_eq!(tracker.state().written, [[0x09, 0b100]]);
}

#[test]
fn calibration_is_asked_for_and_a_new_screen_is_noticed() {
    let tracker = Simulated::reference();
    let mut source = tracker.source();
    tracker.send(hex("13 04 5a 00"));
    assert!(problem(&mut source, ProblemKind::Calibration).message().contains("needs calibration"));
    tracker.state().features[0][11..15].copy_from_slice(&264_000_u32.to_le_bytes());
    tracker.send(hex("13 01 5a 00"));
    tracker.send(reference_report(0, 132_000, 0));
    assert_eq!(sample(&mut source).point, Point::from_fractions(0.5, 0.0));

    let tracker = Simulated::reference();
    tracker.state().features[0][11..].fill(0);
    let unset = problem(&mut tracker.source(), ProblemKind::Calibration);
    assert!(unset.message().contains("does not know its screen"));
}

#[test]
fn a_late_denied_silent_or_unplugged_device_is_explained_and_picked_up() {
    let tracker = Simulated::reference();
    tracker.state().unplugged = true;
    tracker.state().denied = true;
    let mut source = tracker.source();
    problem(&mut source, ProblemKind::NotFound);
    tracker.state().unplugged = false;
    assert_eq!(problem(&mut source, ProblemKind::Denied).remedy(), DENIED_REMEDY);
    tracker.state().denied = false;
    problem(&mut source, ProblemKind::Silent);
    tracker.send(reference_report(9_000_000, 0, 0));
    let before = sample(&mut source);
    tracker.state().unplugged = true;
    problem(&mut source, ProblemKind::Lost);
    tracker.state().unplugged = false;
    tracker.send(reference_report(0, 0, 0));
    assert!(sample(&mut source).time_us > before.time_us);
}

#[test]
fn a_device_that_opens_and_is_then_denied_is_not_taken_for_unplugged() {
    let tracker = Simulated::reference();
    tracker.state().withheld = true;
    assert_eq!(problem(&mut tracker.source(), ProblemKind::Denied).remedy(), DENIED_REMEDY);
}

#[test]
fn a_tobii_tracker_is_left_to_its_own_back_end_unless_it_is_named() {
    let tracker = Simulated::reference();
    tracker.state().vendor_id = 0x2104;
    let problem = tracker.driver().list().unwrap_err();
    assert!(problem.kind() == ProblemKind::NotFound && problem.remedy().contains("--source tobii"));
    assert_eq!(Hid { path: Some("0".into()), ..tracker.driver() }.list().unwrap().len(), 1);
}

#[test]
fn hidapi_has_one_thread_which_outlasts_its_callers_and_a_panic() {
    let thread = || bus::on_hid_thread(|| Ok(std::thread::current().id())).unwrap();
    let first = std::thread::spawn(thread).join().unwrap();
    assert!(bus::on_hid_thread::<()>(|| panic!("on purpose")).is_err());
    assert_eq!(thread(), first);
    assert_ne!(first, std::thread::current().id());
}

#[test]
fn a_hostile_descriptor_is_refused_at_a_stated_limit() {
    for (descriptor, limit) in [
        ("05 12 ".repeat(2049), "limit of 4096 bytes"),
        ("a1 00 ".repeat(33), "limit of 32"),
        ("77 ff ff ff ff 97 ff ff ff ff 81 02".into(), "limit of 16384 bytes"),
        ("05 12 19 01 2a ff ff 75 01 96 ff ff 81 02".into(), "limit of 4096 fields"),
        ("05 12 27 00".into(), "ends inside an item"),
        ("05 12 09 01 a1 01 c0".into(), "declares no gaze point"),
    ] {
        let problem = Simulated::new(&descriptor, &[]).driver().list().unwrap_err();
        assert!(problem.message().contains(limit), "{problem}");
    }
}

#[test]
fn offsets_agree_with_an_independent_parser() {
    for bytes in [REFERENCE, COMPOSITE].map(hex) {
        let theirs = hidparser::parse_report_descriptor(&bytes).unwrap();
        let ours = Descriptor::parse(&bytes).unwrap();
        assert!(ours.fields.len() >= 6);
        for field in &ours.fields {
            let reports =
                if field.kind == Kind::Input { &theirs.input_reports } else { &theirs.features };
            let number = Some(u32::from(field.report).into());
            let report = reports.iter().find(|report| report.report_id == number).unwrap();
            assert_eq!(report.size_in_bits, 8 * ours.report_bytes(field.kind, field.report));
            assert!(
                report
                    .fields
                    .iter()
                    .any(|other| matches!(other, hidparser::ReportField::Variable(other)
                if other.usage.id() == field.usage && other.bits.start as usize == field.offset))
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_udev_rules_command_accepts_trackers_and_not_a_mouse() {
    let command = crate::source::UDEV_RULE.split('\'').nth_back(1).unwrap();
    let mouse = COMPOSITE.lines().next().unwrap();
    for (descriptor, wanted) in
        [(REFERENCE, true), (PACKED, true), (COMPOSITE, true), (mouse, false)]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, hex(descriptor)).unwrap();
        let command =
            command.replace("/sys%p/device/report_descriptor", file.path().to_str().unwrap());
        let status = std::process::Command::new("sh").args(["-c", &command]).status().unwrap();
        assert_eq!(status.success(), wanted);
    }
}

proptest! {
    #![proptest_config(crate::test_support::seeded(512))]

    #[test]
    fn a_damaged_descriptor_gives_an_error_or_fields_that_fit_their_reports(
        descriptor in prop::sample::select(vec![REFERENCE, PACKED, COMPOSITE]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..5),
    ) {
        let mut bytes = hex(descriptor);
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        let Ok(descriptor) = Descriptor::parse(&bytes) else { return Ok(()) };
        for field in &descriptor.fields {
            let mut body = vec![0xA5; descriptor.report_bytes(field.kind, field.report)];
            prop_assert!(field.bits > 0 && field.offset + field.bits <= 8 * body.len());
            field.set_lowest_bit(&mut body);
            prop_assert!(field.read_micro(&body).is_none_or(f64::is_finite));
        }
    }
}
