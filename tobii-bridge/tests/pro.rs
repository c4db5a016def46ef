//! The Pro SDK binding, against a stand-in library for each version.
#![cfg(unix)]

mod support;

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use support::StandIn;
use tobii_bridge::ErrorKind;
use tobii_bridge::pro::{Event, Gaze, Sdk, Subscription, Tracker};

const PATIENCE: Duration = Duration::from_secs(20);

fn tracker(stand_in: &StandIn) -> Tracker {
    Sdk::load(Some(&stand_in.library)).unwrap().find_trackers().unwrap().remove(0)
}

fn listen(tracker: &Tracker) -> (Subscription, Receiver<Event>) {
    let (sender, events) = channel();
    (tracker.subscribe(move |event| drop(sender.send(event))).unwrap(), events)
}

fn until(events: &Receiver<Event>, wanted: impl Fn(&Event) -> bool) -> Event {
    let deadline = Instant::now() + PATIENCE;
    let coming = std::iter::from_fn(|| events.recv_timeout(PATIENCE).ok());
    coming.take_while(|_| Instant::now() < deadline).find(wanted).expect("the event never came")
}

fn gaze_where(events: &Receiver<Event>, wanted: impl Fn(&Gaze) -> bool) -> Gaze {
    match until(events, |event| matches!(event, Event::Gaze(gaze) if wanted(gaze))) {
        Event::Gaze(gaze) => gaze,
        _ => unreachable!(),
    }
}

#[test]
fn both_versions_give_the_same_eyes_and_times() {
    for major in [1, 2] {
        let stand_in = StandIn::pro_sdk(major);
        let (_subscription, events) = listen(&tracker(&stand_in));
        let gaze = gaze_where(&events, |gaze| gaze.device_time_us > 0);
        assert_eq!((gaze.device_time_us, gaze.system_time_us), (4000, 5_000_004_000));
        assert_eq!((gaze.left.point, gaze.right.point), (Some([0.125, 0.5]), Some([0.375, 0.5])));
        assert_eq!((gaze.left.pupil_mm, gaze.right.pupil_mm), (Some(3.0), Some(4.0)));
        assert_eq!(gaze.left.origin_mm, Some([30.0, 30.0, 600.0]));
        assert_eq!(gaze.right.origin_mm, Some([40.0, 40.0, 600.0]));
        assert_eq!(gaze.right.point_mm, Some([4.0, 5.0, 6.0]));
        assert_eq!(gaze.point(), Some([0.25, 0.5]));

        stand_in.enter("one-eye");
        let gaze = gaze_where(&events, |gaze| gaze.left.point.is_none());
        assert_eq!((gaze.left.pupil_mm, gaze.left.origin_mm), (None, None));
        assert!(gaze.point().is_some() && gaze.point() == gaze.right.point);
        stand_in.enter("garbage");
        gaze_where(&events, |gaze| gaze.point().is_none());
    }
}

#[test]
fn a_tracker_is_described_and_reached_by_address_without_a_search() {
    let stand_in = StandIn::pro_sdk(2);
    let sdk = Sdk::load(Some(stand_in.folder())).unwrap();
    assert_eq!(sdk.version().to_string(), "2.1.2.3");
    assert_eq!(sdk.system_time_us(), Ok(5_000_000_000));
    let tracker = sdk.tracker_at("tobii-prp://STAND-IN-1").unwrap();
    assert_eq!(tracker.info().model, "Stand-in Pro");
    assert_eq!((tracker.frequency_hz(), tracker.has_gaze()), (Ok(250.0), Ok(true)));
    let area = tracker.display_area().unwrap();
    assert_eq!((area.width_mm, area.height_mm), (528.0, 297.0));
    assert_eq!(area.corners_mm[..2], [[0.0, 297.0, 0.0], [528.0, 297.0, 0.0]]);
    assert_eq!(sdk.tracker_at("elsewhere").unwrap_err().kind(), ErrorKind::Connection);
    assert!(sdk.tracker_at("a\0b").is_err());
    assert!(stand_in.calls().is_empty());
}

#[test]
fn notifications_mean_the_same_in_both_versions() {
    for major in [1, 2] {
        let stand_in = StandIn::pro_sdk(major);
        let (_subscription, events) = listen(&tracker(&stand_in));
        stand_in.enter("unplugged");
        until(&events, |event| *event == Event::ConnectionLost);
        stand_in.leave("unplugged");
        until(&events, |event| *event == Event::ConnectionRestored);
        stand_in.enter("new-screen");
        until(&events, |event| *event == Event::DisplayAreaChanged);
    }
}

#[test]
fn faults_warnings_and_overflows_come_with_their_text() {
    for (major, count) in [(1, 2), (2, 3)] {
        let stand_in = StandIn::pro_sdk(major);
        let (_subscription, events) = listen(&tracker(&stand_in));
        stand_in.enter("faulty");
        let next = || until(&events, |event| !matches!(event, Event::Gaze(_)));
        let heard = std::iter::repeat_with(next).take_while(|it| *it != Event::DisplayAreaChanged);
        let expected = [
            Event::Faults("camera,illuminator".into()),
            Event::Warnings("too hot".into()),
            Event::BufferOverflow("gaze".into()),
        ];
        assert_eq!(Vec::from_iter(heard), expected[..count]);
    }
}

#[test]
fn a_licence_refusal_is_heard_and_a_licence_lifts_it() {
    let stand_in = StandIn::pro_sdk(2);
    stand_in.enter("unlicensed");
    let tracker = tracker(&stand_in);
    let (subscription, events) = listen(&tracker);
    let Event::StreamError(refusal) = until(&events, |_| true) else { panic!("no refusal") };
    assert_eq!(refusal.kind(), ErrorKind::Licence);
    assert!(refusal.to_string().contains("Insufficient license level"));
    drop(subscription);

    assert!(tracker.apply_licence(b"old").unwrap_err().to_string().contains("expired"));
    tracker.apply_licence(b"good").unwrap();
    let (_subscription, events) = listen(&tracker);
    assert!(matches!(until(&events, |_| true), Event::Gaze(_)));
}

#[test]
fn the_list_outlives_the_subscription_and_a_second_one_is_refused() {
    let stand_in = StandIn::pro_sdk(2);
    let (subscription, _events) = listen(&tracker(&stand_in));
    let again = Sdk::load(Some(&stand_in.library)).unwrap().tracker_at("tobii-prp://STAND-IN-1");
    assert!(again.unwrap().subscribe(drop).is_err());
    drop(subscription);
    let ending =
        ["gaze_data", "notifications", "stream_errors"].map(|s| format!("unsubscribe {s}"));
    assert_eq!(stand_in.calls()[4..7], ending);
    assert_eq!(stand_in.calls()[7..], ["free list"]);
}

#[test]
fn a_library_that_calls_back_too_late_reaches_nothing() {
    let stand_in = StandIn::pro_sdk(2);
    stand_in.enter("careless");
    let (subscription, events) = listen(&tracker(&stand_in));
    gaze_where(&events, |_| true);
    drop(subscription);
    events.try_iter().for_each(drop);
    std::thread::sleep(Duration::from_millis(100));
    assert_eq!(events.recv_timeout(Duration::ZERO), Err(RecvTimeoutError::Disconnected));
}

#[test]
fn a_panic_stops_at_the_callback() {
    let stand_in = StandIn::pro_sdk(1);
    let (sender, calls) = channel();
    let subscription = tracker(&stand_in).subscribe(move |_| {
        sender.send(()).unwrap();
        panic!("on purpose");
    });
    assert_eq!(calls.iter().count(), 1);
    assert!(subscription.unwrap().handler_panicked());
}

#[test]
fn a_missing_wrong_or_unknown_library_is_named() {
    let stand_in = StandIn::pro_sdk(3);
    assert_eq!(Sdk::load(Some(&stand_in.library)).unwrap_err().kind(), ErrorKind::Version);
    let other = StandIn::stream_engine(4);
    for (path, cause) in [
        (other.library.clone(), "has no function tobii_research_get_sdk_version"),
        (other.folder().join("absent.so"), "absent.so"),
        (other.folder().join("stand_in.c"), "stand_in.c"),
    ] {
        let error = Sdk::load(Some(&path)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Library);
        assert!(error.to_string().contains(cause), "{error}");
    }
}
