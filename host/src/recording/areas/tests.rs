use proptest::prelude::*;
use tacit_core::gaze::{Fixation, Screen};

use super::columns::parse_corners;
use super::{Areas, Labels, Shape};
use crate::test_support::seeded;

fn read(text: &str) -> Result<Areas, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Areas::read(&file).map_err(|error| error.to_string())
}

fn named_at(areas: &Areas, tolerance_mdeg: u32, time_us: i64, [x, y]: [f64; 2]) -> Option<&str> {
    let mut placed = areas.place(None, Screen::DESK, tolerance_mdeg, 5_000_000);
    let fixation = Fixation::new(time_us, time_us, Screen::DESK.point_at(x, y).unwrap());
    placed.locate(&fixation).map(|area| placed.names()[area])
}

#[test]
fn one_table_holds_every_shape_and_the_smallest_takes_a_fixation() {
    let areas = read(
        "name,x,y,width,height,radius,points\nface,100,100,400,400,,\neye,200,200,0,0,50,\n\
         hook,,,,,,600 100; 900 100; 900 400; 800 400; 800 200; 600 200\n",
    )
    .unwrap();
    let at = |x, y| named_at(&areas, 0, 0, [x, y]);
    assert_eq!([at(230., 230.), at(240., 240.), at(99., 240.)], [Some("eye"), Some("face"), None]);
    assert_eq!(
        [at(650., 150.), at(850., 350.), at(700., 300.)],
        [Some("hook"), Some("hook"), None]
    );
    // A degree is 41 px here, and is measured from the outline, not from the box around it.
    let near = |x, y| named_at(&areas, 1_000, 0, [x, y]);
    assert_eq!([near(700., 235.), near(700., 250.)], [Some("hook"), None]);
}

#[test]
fn a_box_or_a_circle_is_the_same_however_it_is_written() {
    let shape = |text: &str| read(text).unwrap().groups[""].moves[0].shape.clone();
    for text in [
        "name,left,top,right,bottom\na,10,20,50,60\n",
        "name,cx,cy,w,h\na,30,40,40,40\n",
        "name,x,y,w,h,r,g,b\na,10,20,40,40,255,0,0\n",
        "name,x,y,w,h,shape,points\na,10,20,40,40,star,100\n",
    ] {
        assert_eq!(shape(text), Shape::Rectangle([10.0, 20.0, 40.0, 40.0]), "{text}");
    }
    for text in [
        "name,x,y,radius\na,30,40,20\n",
        "name,left,top,radius\na,10,20,20\n",
        "name,type,x,y,w,h\na,Ellipse,10,20,40,40\n",
    ] {
        assert_eq!(shape(text), Shape::Ellipse([10.0, 20.0, 40.0, 40.0]), "{text}");
    }
}

#[test]
fn a_stimulus_is_matched_by_its_stem_and_never_by_a_trials_number() {
    let rows = ["Dog.png", "1", "a/cat.png", "b/cat.png"].map(|it| format!("{it},face,9,9,9\n"));
    let areas = read(&format!("stimulus,name,x,y,r\n{}", rows.concat())).unwrap();
    let owner = |stimulus: &str, trial: &str| {
        let (stimulus, trial) = (Some(stimulus.into()), Some(trial.into()));
        areas.owner_for(&Labels { stimulus, trial, recording: None })
    };
    for (stimulus, trial) in [("dog", "1"), ("C:\\stimuli\\DOG.JPG", "1"), ("", "dog")] {
        assert_eq!(owner(stimulus, trial), Some("Dog.png"));
    }
    assert_eq!([owner("3", "1"), owner("1.5", ""), owner("cat", "")], [None; 3]);
    assert_eq!([owner("1", "3"), owner("b/cat.png", "")], [Some("1"), Some("b/cat.png")]);
}

#[test]
fn a_region_ends_when_its_row_says() {
    let areas = read("name,x,y,r,start_ms,end_ms\na,99,99,9,400,800\na,99,99,9,0,400\n").unwrap();
    let at = |time_us| named_at(&areas, 0, time_us, [99.0, 99.0]);
    assert_eq!([at(100_000), at(500_000), at(900_000)], [Some("a"), Some("a"), None]);
}

#[test]
fn a_polygon_is_the_same_however_it_is_written() {
    let corners = vec![[0.0, 0.0], [100.5, 0.0], [50.0, 80.0]];
    for text in [
        "0 0; 100.5 0; 50 80",
        "0 0; 100,5 0; 50 80;",
        "0,0;100.5,0;50,80",
        "0,0 100.5,0 50,80",
        "0 0, 100.5 0, 50 80",
        "0 0 100.5 0 50 80",
        "[(0, 0), (100.5, 0), (50, 80)]",
    ] {
        assert_eq!(parse_corners(text).as_ref(), Some(&corners), "{text}");
    }
    for text in ["0 0; 100; 50 80", "0 0 100 0 50", "0 0; NaN 0; 50 80", "0 0; 1e300 0; 5 8"] {
        assert_eq!(parse_corners(text), None, "{text}");
    }
    let by_rows = read("AOI;X;Y\nroof;0;0\nroof;100,5;0\nroof;50;80\nroof;0;0\n").unwrap();
    assert_eq!(by_rows.groups[""].moves[0].shape, Shape::Polygon(corners));
}

#[test]
fn what_can_be_no_area_is_named() {
    for (text, problem) in [
        ("name,points\na,0 0; 90 0\n", "line 2: the polygon \"a\" has fewer than three corners"),
        ("name,points\na,0 0; 90 0; 90 0; 0 0\n", "fewer than three corners"),
        ("name,points\na,0 0; 10 10; 30 30\n", "on one line"),
        ("name,points\na,0 0; 90 0; 0 90; 90 90\n", "edges that cross"),
        ("name,points\na,0 0; 90 0; 90 90; 90 0\n", "no area"),
        ("name,x,y\na,0,0\nb,5,5\n", "a width and a height, or a radius"),
        ("name,x,y,width,height\na,0,0,,\n", "column \"width\""),
        ("subject,name,x,y,r\np1,a,0,0,9\np2,b,0,0,9\n", "line 3: column \"subject\""),
        ("image,trial,name,x,y,r\nd,1,a,0,0,9\nd,2,b,0,0,9\n", "line 3: column \"trial\""),
        ("image,name,x,y,r\nd,a,0,0,9\n,a,0,0,9\n", "of \"d\" and of all"),
        ("name,x,y,r,from_ms,to_ms\na,0,0,9,50,40\n", "ends before it starts"),
        ("name,x,y,radius\na,0,0,-9\n", "cannot be negative"),
        ("name,x_norm,y_norm,radius\na,0.5,0.5,0.1\n", "width or of its height"),
    ] {
        let refusal = read(text).unwrap_err();
        assert!(refusal.contains(problem), "{text}: {refusal}");
    }
}

#[test]
fn regions_for_another_screen_are_refused() {
    let small = Screen::new([1024, 768], [380, 300], 650).unwrap();
    let halves = read("name,x,y,w,h\nleft,0,0,960,1080\nright,960,0,960,1080\n").unwrap();
    assert!(halves.check_fit(None, Screen::DESK).is_ok());
    let refusal = halves.check_fit(None, small).unwrap_err().to_string();
    assert!(refusal.contains("line 3: the region \"right\" is off the screen of 1024x768"));

    let stated = read("name,x,y,w,h,screen_px\nleft,0,0,512,768,1024x768\n").unwrap();
    assert!(stated.check_fit(None, small).is_ok());
    assert!(stated.check_fit(None, Screen::DESK).unwrap_err().to_string().contains("1024x768"));

    let passing = read("name,x,y,r,from_ms\nball,-50,9,9,0\nball,50,9,9,9\n").unwrap();
    assert!(passing.check_fit(None, small).is_ok());
}

#[test]
fn a_region_can_move_by_the_trials_clock() {
    let areas = read("name,cx,cy,r,from_trial_ms\nball,99,99,20,0\nball,500,99,20,400\n").unwrap();
    let at = |time_us| named_at(&areas, 0, time_us, [99.0, 99.0]);
    assert_eq!([at(4_900_000), at(5_300_000), at(5_500_000)], [None, Some("ball"), None]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_rectangle_and_the_polygon_of_its_corners_take_the_same_fixations(
        [x, y, width, height] in [0..900u32, 0..500u32, 2..900u32, 2..500u32],
        looks in prop::collection::vec([0..1920u32, 0..1080u32], 30),
        is_clockwise: bool,
    ) {
        let mut corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        if !is_clockwise {
            corners.reverse();
        }
        let polygon = read(&format!("name,points\na,\"{corners:?}\"\n")).unwrap();
        let rectangle = read(&format!("name,x,y,w,h\na,{x},{y},{width},{height}\n")).unwrap();
        for look in looks.into_iter().map(|look| look.map(|at| f64::from(at) + 0.5)) {
            for tolerance in [0, 3_000] {
                prop_assert_eq!(named_at(&polygon, tolerance, 0, look), named_at(&rectangle, tolerance, 0, look));
            }
        }
    }
}
