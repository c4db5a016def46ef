//! The Stream Engine binding, against a stand-in library for each version.
#![cfg(all(unix, feature = "stream-engine"))]

mod support;

use support::StandIn;
use tobii_bridge::ErrorKind;
use tobii_bridge::stream_engine::{Device, Engine, FieldOfUse};

fn open(engine: Engine, field_of_use: FieldOfUse) -> Device {
    engine.open(&engine.device_urls().unwrap()[0], field_of_use).unwrap()
}

#[test]
fn each_version_is_called_with_its_own_signature_and_closed_in_order() {
    for (major, opening) in [(3, &[][..]), (4, &["analytical"])] {
        let stand_in = StandIn::stream_engine(major);
        let engine = Engine::load(Some(&stand_in.library)).unwrap();
        assert_eq!((engine.version().major, engine.system_time_us()), (major, Ok(5_000_000_000)));
        let mut device = open(engine, FieldOfUse::Analytical);
        let info = device.info().unwrap();
        assert_eq!((&*info.model, info.firmware.len()), ("Stand-in Engine", 256));
        device.read().unwrap();
        let &[gaze] = device.read().unwrap() else { panic!("not one sample") };
        assert_eq!((gaze.time_us, gaze.point), (5_000_004_000, Some([0.25, 0.5])));
        drop(device);
        let closing = ["subscribe", "unsubscribe", "destroy device", "destroy api"];
        assert_eq!(stand_in.calls(), [opening, &closing].concat());
    }
}

#[test]
fn stalls_garbage_and_unplugging_are_told_apart() {
    let stand_in = StandIn::stream_engine(4);
    let mut device = open(Engine::load(Some(&stand_in.library)).unwrap(), FieldOfUse::Interactive);
    stand_in.enter("garbage");
    assert_eq!(device.read().unwrap()[0].point, None);
    stand_in.enter("stalled");
    assert!(device.read().unwrap().is_empty());
    stand_in.leave("stalled");
    for state in ["subscriptions-survive", "forgetful"] {
        stand_in.enter(state);
        stand_in.enter("unplugged");
        assert_eq!(device.read().unwrap_err().kind(), ErrorKind::Connection);
        assert_eq!(device.reconnect().unwrap_err().code(), Some(5));
        stand_in.leave("unplugged");
        device.reconnect().unwrap();
        assert_eq!(device.read().unwrap().len(), 1);
    }
}

#[test]
#[allow(unsafe_code)]
fn only_a_newer_version_can_be_overridden() {
    let (old, new) = (StandIn::stream_engine(2), StandIn::stream_engine(5));
    assert_eq!(Engine::load(Some(&new.library)).unwrap_err().kind(), ErrorKind::Version);
    // SAFETY: the old stand-in is refused, and the new one has the functions of 4.x.
    let load = |stand_in: &StandIn| unsafe { Engine::load_unverified(Some(&stand_in.library)) };
    assert_eq!(load(&old).unwrap_err().kind(), ErrorKind::Version);
    let engine = load(&new).unwrap();
    assert_eq!(open(engine, FieldOfUse::Interactive).read().unwrap().len(), 1);
}
