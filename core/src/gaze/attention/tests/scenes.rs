//! Small scenes, each of which shows one thing that attention must get right.

use super::*;

const UP: [f32; 3] = [0.0, 1.0, 0.0];

/// The point that is `right` degrees off the z axis, at a depth.
fn at(right: f32, depth: f32) -> [f32; 3] {
    [right.to_radians().tan() * depth, 0.0, depth]
}

fn ball(id: u32, right: f32, depth: f32, radius_deg: f32) -> Target {
    Target::sphere(id, at(right, depth), radius_deg.to_radians() * depth)
}

fn towards(right: f32) -> Sight {
    Sight::ray([0.0; 3], at(right, 1.0), UP).unwrap()
}

/// What is looked at in each frame of some seconds, given the scene at each time.
fn film(
    rate: u16,
    seconds: u16,
    scene: impl Fn(f32) -> (Sight, Vec<Target>),
) -> Vec<Option<Focus>> {
    let mut attention = Attention::new(Settings::DEFAULT);
    let frame = |frame| {
        let (sight, targets) = scene(f32::from(frame) / f32::from(rate));
        attention.update(i64::from(frame) * 1_000_000 / i64::from(rate), &sight, &targets).unwrap()
    };
    (0..rate * seconds).map(frame).collect()
}

/// The ids that follow each other.
fn story(film: &[Option<Focus>]) -> Vec<Option<u32>> {
    let mut ids: Vec<_> = film.iter().map(|it| it.map(|it| it.id)).collect();
    ids.dedup();
    ids
}

fn at_once(sight: Sight, targets: &[Target]) -> Option<u32> {
    Attention::new(Settings::DEFAULT).update(0, &sight, targets).unwrap().map(|it| it.id)
}

#[test]
fn a_stare_at_a_near_character_is_not_credited_to_one_behind_it() {
    let (near, far) = (ball(1, 1.0, 3.0, 6.0), ball(2, 0.0, 20.0, 1.0));
    assert_eq!(at_once(towards(0.0), &[far, near]), Some(1));
    assert_eq!(at_once(towards(0.0), &[far, near.with_role(Role::Scenery)]), None);
    assert_eq!(at_once(towards(0.0), &[far, near.with_role(Role::Absent)]), Some(2));
    assert_eq!(at_once(towards(0.0), &[far, near.with_role(Role::Clear)]), Some(2));
}

#[test]
fn one_who_peeps_round_a_wall_is_found_though_hundreds_stand_behind_it() {
    let wall = Target::cuboid(0, [-5.0, 0.0, 10.0], [5.2, 5.0, 0.0]).with_role(Role::Scenery);
    let mut targets: Vec<_> = (2..400).map(|n| ball(n, 0.0, 11.0 + n as f32, 0.5)).collect();
    targets.push(wall);
    assert_eq!(at_once(towards(0.0), &targets), None);
    targets.push(ball(1, 0.9, 15.0, 0.6));
    assert_eq!(at_once(towards(0.0), &targets), Some(1));
}

#[test]
fn what_is_behind_the_eye_or_round_it_is_passed_over() {
    let room = Target::cuboid(1, [0.0; 3], [20.0; 3]);
    let others = [room, Target::sphere(2, [0.0, -0.1, 0.1], 0.5), ball(3, 0.0, -4.0, -3.0)];
    assert_eq!(at_once(towards(0.0), &others), None);
    assert_eq!(at_once(towards(0.0), &[room, ball(4, 0.0, 9.0, 0.0)]), Some(4));
}

#[test]
fn the_tolerance_is_at_the_players_eye_whatever_the_camera() {
    let axes = [[0.0, -1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]];
    let fov = |vertical_fov_deg: f32| {
        let height = 100.0 * (vertical_fov_deg / 2.0).to_radians().tan();
        (Lens::Perspective { vertical_fov_deg }, height)
    };
    for (lens, height) in [fov(5.0), fov(100.0), (Lens::Orthographic { height: 30.0 }, 30.0)] {
        // The camera looks down at a speck that it draws at nine tenths across, and a fifth down.
        let camera = Camera::new([0.0, 50.0, 0.0], axes, lens, 2.0);
        let speck = |across: f32| Target::sphere(1, [-across * height, 0.0, 0.3 * height], 0.0);
        let seen = |off_deg: f64, speck| {
            let point = Point::from_fractions(0.9 + off_deg / Screen::DESK.size_deg().0, 0.2);
            at_once(Sight::through(&camera, Screen::DESK, point).unwrap(), &[speck])
        };
        assert_eq!([seen(-1.9, speck(0.8)), seen(-2.1, speck(0.8))], [Some(1), None], "{lens:?}");
        assert_eq!(seen(4.6, speck(1.02)), None, "it is out of the picture");
    }
}

#[test]
fn noise_between_two_neighbours_does_not_flicker_but_a_move_is_followed() {
    let pair = || std::vec![ball(1, -1.0, 10.0, 0.9), ball(2, 1.0, 10.0, 0.9)];
    for rate in [30, 60, 240] {
        let shaken = film(rate, 5, |t| (towards(0.4 * (t * 1e4).sin()), pair()));
        assert_eq!(story(&shaken[usize::from(rate / 4)..]).len(), 1, "{rate}");
        let slid = film(rate, 3, |t| (towards((t - 1.0).min(1.0)), pair()));
        assert_eq!(story(&slid), [Some(1), Some(2)]);
    }
}

#[test]
fn pursuit_goes_to_the_target_that_moves_alike_though_another_is_nearer_the_ray() {
    for (rate, speed) in [(30, 5.0), (60, 20.0), (144, 10.0)] {
        let frames = film(rate, 2, |t| {
            let posts = (2..12).map(|n| ball(n, 2.0 * n as f32 + 1.0, 30.0, 0.4));
            (towards(speed * t), posts.chain([ball(1, speed * t - 1.5, 10.0, 0.5)]).collect())
        });
        assert_eq!(story(&frames), [Some(1)], "{rate} {speed}");
        assert!(frames[frames.len() / 2..].iter().all(|it| it.unwrap().is_pursued));
    }
}

#[test]
fn a_look_outlasts_a_blink_and_a_passer_by_and_grows_into_a_stare() {
    let frames = film(50, 4, |t| {
        let sight = if (1.0..1.2).contains(&t) { towards(9.0).lost() } else { towards(0.0) };
        (sight, std::vec![ball(1, 0.0, 10.0, 0.5), ball(2, 20.0 * (t - 2.0), 5.0, 2.0)])
    });
    assert_eq!(story(&frames), [Some(1), None, Some(1)]);
    let regards = [29, 30, 149, 150].map(|frame| frames[frame].unwrap().regard);
    assert_eq!(regards, [Regard::Glance, Regard::Look, Regard::Look, Regard::Stare]);
    assert!(frames.iter().flatten().all(|it| it.since_us == 0 && !it.is_pursued));
}

#[test]
fn a_long_loss_ends_the_look_and_a_saccade_names_nothing_on_its_way() {
    let row = || (0..5).map(|n| ball(n, 4.0 * n as f32, 10.0, 1.0)).collect::<Vec<_>>();
    let lost = |t| if (1.0..2.0).contains(&t) { towards(0.0).lost() } else { towards(0.0) };
    let frames = film(50, 3, |t| (lost(t), row()));
    assert_eq!(story(&frames), [Some(0), None, Some(0)]);
    assert_eq!(frames[149].unwrap().since_us, 2_000_000);
    for rate in [60, 240] {
        let frames = film(rate, 2, |t| (towards((300.0 * (t - 1.0)).clamp(0.0, 16.0)), row()));
        assert_eq!(story(&frames), [Some(0), None, Some(4)]);
    }
}

#[test]
fn a_game_that_asks_twice_a_second_still_sees_a_stare() {
    let frames = film(2, 5, |t| {
        let pair = std::vec![ball(1, 0.0, 10.0, 1.0), ball(2, 9.0, 10.0, 1.0)];
        (towards(if t < 1.0 { 0.0 } else { 9.0 }), pair)
    });
    assert_eq!(frames[2].map(|it| it.id), Some(2));
    assert_eq!(frames[9].map(|it| (it.id, it.regard)), Some((2, Regard::Stare)));
}

#[test]
fn clicks_teach_the_offset() {
    let mut attention = Attention::new(Settings::DEFAULT);
    let targets = [ball(1, 0.0, 10.0, 0.5), ball(2, 2.5, 10.0, 0.5)];
    for right in [-20.0, 5.0, 30.0, 0.0] {
        assert_eq!(attention.confirm(&towards(right + 2.5), at(right, 7.0)), Ok(true));
    }
    assert_eq!(attention.confirm(&towards(0.0), at(20.0, 7.0)), Ok(false));
    assert_eq!(attention.update(0, &towards(2.5), &targets).unwrap().unwrap().id, 1);
}

#[test]
fn a_faulty_pose_is_named_and_changes_nothing() {
    let mut attention = Attention::new(Settings::DEFAULT);
    let good = ball(1, 0.0, 10.0, 1.0);
    let before = attention.update(0, &towards(0.0), &[good]).unwrap();
    for (target, words) in [
        (Target::sphere(9, [0.0, f32::NAN, -3.0], 1.0), "centre of target 9 is NaN or infinite"),
        (Target::sphere(9, [0.0; 3], -1.0), "size of target 9 is out of range"),
        (good.turned([0.0, 0.0, f32::INFINITY, 1.0]), "rotation of target 1 is NaN or infinite"),
    ] {
        for sight in [towards(40.0), towards(0.0).lost()] {
            let error = attention.update(9_000_000, &sight, &[good, target]).unwrap_err();
            assert_eq!(std::format!("{error}"), std::format!("the {words}"));
            assert_eq!(attention.focus(), before);
        }
    }
    let fault = |result: Result<Sight, Error>| result.map(drop).map_err(|it| (it.field, it.fault));
    assert_eq!(fault(Sight::ray([f32::NAN; 3], UP, UP)), Err(("origin", Fault::NotFinite)));
    assert_eq!(fault(Sight::ray(UP, [0.0; 3], UP)), Err(("direction", Fault::NoDirection)));
    assert_eq!(fault(Sight::ray(UP, UP, UP)), Ok(()));
    let flat = Camera::new(UP, [UP, [1.0, 0.0, 0.0], UP], Lens::Orthographic { height: 1.0 }, 1.0);
    assert_eq!(
        fault(Sight::through(&flat, Screen::DESK, None)),
        Err(("up axis", Fault::NoDirection))
    );
}
