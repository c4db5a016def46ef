//! Streams described as real connectors describe them. `scripts/checks/lsl` has the library itself.

use proptest::prelude::*;

use super::*;
use crate::source::{Purpose, Source};

const NAN: f64 = f64::NAN;

/// Each channel is `label/eye/type/unit/coordinate system`, or the start of that.
fn layout(channels: &str, options: &str) -> Result<Layout, Problem> {
    let channel = |text: &str| {
        let names = ["label", "eye", "type", "unit", "coordinate_system"];
        let fields =
            names.iter().zip(text.split('/')).map(|(name, it)| format!("<{name}>{it}</{name}>"));
        format!("<channel>{}</channel>", fields.collect::<String>())
    };
    let (count, channels) = (channels.split(' ').count(), channels.split(' ').map(channel));
    let xml = format!(
        "<?xml version=\"1.0\"?><info><name>Eyes</name><channel_count>{count}</channel_count>\
         <desc><channels>{}</channels></desc></info>",
        channels.collect::<String>()
    );
    Layout::find(&Description::parse(&xml)?, &Options::parse(&format!("Eyes{options}"))?)
}

fn read(layout: &Layout, values: &[f64]) -> Option<(f64, f64)> {
    layout.point(values).unwrap().map(|point| point.to_fractions())
}

#[test]
fn each_connectors_gaze_and_lost_eyes_are_read() {
    let tobii = "left_x/left/ScreenX/screencoords left_y/left/ScreenY/screencoords p/left/pupilsize \
                 right_x/right/ScreenX/screencoords right_y/right/ScreenY/screencoords";
    let titta = "x.l/left/ScreenX/normalized y.l/left/ScreenY/normalized v.l/left/ValidFlag/bool \
                 p.l/left/ValidFlag/bool x.r/right/ScreenX/normalized y.r/right/ScreenY/normalized \
                 v.r/right/ValidFlag/bool";
    let pupil = "confidence/both/Confidence/normalized norm_pos_x/both/ScreenX/normalized/surface \
                 norm_pos_y/both/ScreenY/normalized/surface";
    let gazepoint =
        "FPOGX//gaze/percent BPOGX//gaze/percent BPOGY//gaze/percent BPOGV//gaze/boolean";
    let smi =
        "xl/left/ScreenX/pixels yl/left/ScreenY/pixels x/both/ScreenX/pixels y/both/ScreenY/pixels";
    let (eyelink, size) = ("leftEyeX leftEyeY rightEyeX rightEyeY", ",size=1600x1200");
    let cases: [(&str, &str, &[f64], &[f64]); 8] = [
        (tobii, "", &[0.125, 0.75, 3.0, 0.375, 0.75], &[NAN; 5]),
        (tobii, "", &[NAN, NAN, NAN, 0.25, 0.75], &[-1.0; 5]),
        (titta, "", &[0.25, 0.75, 1.0, 0.0, 0.9, 0.9, 0.0], &[0.5, 0.5, 0.0, 1.0, 0.5, 0.5, 0.0]),
        (pupil, "", &[0.9, 0.25, 0.25], &[0.2, 0.5, 0.5]),
        (gazepoint, "", &[0.9, 0.25, 0.75, 1.0], &[0.5, 0.5, 0.5, 0.0]),
        (smi, size, &[1.0, 1.0, 400.0, 900.0], &[0.0; 4]),
        (eyelink, size, &[0.0, 0.0, 400.0, 900.0], &[0.0, 0.0, -32_768.0, -32_768.0]),
        ("a b ok", ",x=2,y=A,valid=ok,size=4x4,origin=bottom", &[1.0; 3], &[1.0, 1.0, 0.0]),
    ];
    for (channels, options, seen, lost) in cases {
        let layout = layout(channels, options).unwrap();
        assert_eq!(
            [read(&layout, seen), read(&layout, lost)],
            [Some((0.25, 0.75)), None],
            "{channels}"
        );
    }
    assert_eq!(layout(smi, size).unwrap().device.screen_px, Some([1600, 1200]));
    assert!(layout(tobii, "").unwrap().point(&[400.0; 5]).is_err());
}

#[test]
fn what_a_stream_does_not_say_is_asked_for() {
    for (channels, options, words) in [
        ("a b", "", "which channels are the gaze; its channels are"),
        (" ", "", "its 2 channels have no labels"),
        ("x//ScreenX y//ScreenY", "", "does not give the unit"),
        ("x//ScreenX/pixels y//ScreenY/pixels", "", "size=1920x1080"),
        ("x//ScreenX/normalized/world y//ScreenY", "", "head camera"),
        ("a b", ",x=1,y=3", "has no channel \"3\""),
        ("a b", ",x=1", "Give both x and y"),
        ("a b", ",speed=2", "They are x, y"),
    ] {
        let problem = layout(channels, options).unwrap_err();
        assert!(
            problem.kind() == ProblemKind::BadName && problem.to_string().contains(words),
            "{problem}"
        );
    }
    for xml in ["<a>".repeat(100_000), "<info><channel_count>9999</channel_count></info>".into()] {
        assert_eq!(Description::parse(&xml).unwrap_err().kind(), ProblemKind::Garbled);
    }
}

#[test]
fn a_missing_library_is_named_with_its_flag() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings { lsl_library: Some(folder.path().into()), ..Settings::default() };
    let problem = Source::open("lsl:Eyes", Purpose::Live, &settings).unwrap_err();
    assert!(problem.kind() == ProblemKind::Library && problem.remedy().contains("--lsl-library"));
}

proptest! {
    #![proptest_config(crate::test_support::seeded(64))]

    #[test]
    fn a_point_is_near_the_screen_whatever_is_sent(values in prop::collection::vec(prop::num::f64::ANY, 0..6)) {
        let layout = layout("leftEyeX leftEyeY rightEyeX rightEyeY", ",size=1x1").unwrap();
        let (x, y) = layout.point(&values).ok().flatten().unwrap_or_default().to_fractions();
        prop_assert!(x.abs().max(y.abs()) <= 10.0);
    }
}
