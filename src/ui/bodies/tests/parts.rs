use super::*;
use crate::physics::{
    Clock, Parameters,
    bodies::{AppliedForce, Drive, Fluid, LinkKind, Marker, SceneEvent, Track, TrackShape},
};

#[test]
fn every_tool_of_a_family_makes_its_thing() {
    let mut lab = bench();
    lab.click_on([-3.0, 1.0]).click_on([-1.0, 1.0]).click_on([1.0, 1.0]).click_on([3.0, 1.0]);
    lab.take("Track").click_on([2.0, 3.0]).click_on([3.0, 2.0]).click_on([3.5, 3.0]).click_on([3.5, 3.0]);
    lab.take("Water").drag([-2.0, -0.5], [2.0, 0.5]);
    lab.take("More").take("Weld").click_on([-3.0, 1.0]).take("More").take("Slider").drag([-1.0, 1.0], [-1.0, 3.0]);
    lab.take("More").take("Drum").drag([1.22, 1.0], [1.0, 4.0]).take("More").take("Bead").click_on([3.0, 1.0]);
    lab.take("Forces").take("Drive").click_on([-1.0, 1.0]).take("Forces").take("Marker").click_on([1.0, 1.0]);
    lab.take("Forces").take("Event").click_on([-3.0, 1.0]);
    assert!(matches!(lab.named::<Track>("track1").shape, TrackShape::Points(points) if points.len() == 3));
    assert_eq!(lab.named::<Fluid>("fluid1").area, [DVec2::new(-2.0, -0.5), DVec2::new(2.0, 0.5)]);
    assert!(matches!(lab.named::<Link>("slider1").kind, LinkKind::Slider { axis: DVec2::Y, .. }));
    assert!(matches!(lab.named::<Link>("drum1").kind, LinkKind::Drum { radius: 0.25, clockwise: true, .. }));
    assert!(lab.named::<Body>("ball4").position.y > 1.9 && lab.named::<Body>("ball2").velocity.x > 0.0);
    assert_eq!(lab.named::<SceneEvent>("event1").remove, [lab.named("weld1")]);
    assert_eq!([lab.count::<Drive>(), lab.count::<Marker>(), lab.count::<Link>()], [1, 1, 4]);
    (0..10).for_each(|_| _ = lab.press(&[KeyCode::ControlLeft, KeyCode::KeyZ]));
    assert_eq!([lab.count::<Drive>(), lab.count::<Track>(), lab.count::<Link>()], [0; 3]);
}

#[test]
fn a_track_is_among_the_contacts() {
    let mut lab = bench();
    lab.take("Track").click_on([-2.0, 1.0]).click_on([0.0, 1.0]).click_on([2.0, 1.0]).click_on([2.0, 1.0]);
    lab.take("Box").drag([0.0, 1.0], [1.0, 2.0]).take("Select").click_on([0.5, 1.5]);
    assert!(lab.frames(3).shows("wood on wood: track1"));
}

#[test]
fn a_formula_is_checked_follows_a_new_name_and_keeps_what_it_needs() {
    let mut lab = bench();
    lab.click_on([2.0, 1.0]).click_on([0.0, 1.0]).take("Forces").take("Force").drag([0.0, 1.0], [1.0, 1.0]);
    assert!(lab.enter("Force x", "ball9.x").shows("would not work"));
    lab.enter("Force x", "3*ball1.x").take("Select").click_on([2.0, 1.0]).enter("Name", "far ball");
    assert_eq!(lab.named::<AppliedForce>("force1").fx, "3*{far ball.x}");
    assert_eq!(lab.press(&[KeyCode::Delete]).count::<Body>(), 2);
}

#[test]
fn a_force_on_a_key_pushes_while_it_is_down() {
    let mut lab = bench();
    lab.click_on([0.0, 1.0]).press(&[KeyCode::KeyG]).take("Forces").take("Force").drag([0.0, 1.0], [1.0, 1.0]);
    lab.take("None").take("→").press(&[KeyCode::Space]).frames(5);
    assert_eq!(lab.named::<Body>("ball1").velocity.x, 0.0);
    lab.key(KeyCode::ArrowRight, ButtonState::Pressed)
        .frames(5)
        .key(KeyCode::ArrowRight, ButtonState::Released)
        .frames(3);
    let reached = lab.named::<Body>("ball1").velocity.x;
    assert!(reached > 0.0 && lab.frames(5).named::<Body>("ball1").velocity.x == reached);
}

#[test]
fn a_slider_takes_the_run_back_and_moves_what_depends_on_it() {
    let mut lab = Harness::open("see-saw");
    lab.press(&[KeyCode::Space]).frames(5);
    let at = lab.find("1.5").center();
    lab.click_at(at).frames(1).write("2").tap(&[KeyCode::Enter]).frames(3);
    assert_eq!((lab.world().resource::<Clock>().steps, lab.named::<Body>("right").position.x), (0, 2.0));
    assert_eq!(lab.named::<Link>("right_rope").b.at.x, 2.0);
    lab.press(&[KeyCode::ControlLeft, KeyCode::KeyZ]);
    assert_eq!(
        (lab.world().resource::<Parameters>().get("d"), lab.named::<Body>("right").position.x),
        (Some(1.5), 1.5)
    );
}

#[test]
fn a_box_takes_a_prefix_or_a_formula_that_then_follows_g() {
    let mut lab = bench();
    lab.click_on([0.0, 1.0])
        .take("Select")
        .click_on([0.0, 1.0])
        .enter("Radius", "400 mm")
        .enter("Velocity x, y", "2*g");
    assert!(lab.shows("= 2*g"));
    lab.press(&[KeyCode::KeyG]);
    let ball = lab.named::<Body>("ball1");
    assert_eq!((ball.shape.bounding_radius(), ball.velocity.x), (0.4, 0.0));
}

#[test]
fn the_scene_menu_finds_a_scene_by_a_word_of_its_notes() {
    let mut lab = Harness::open("empty");
    lab.take("Scenes").write("jupiter").frames(3);
    assert!(lab.shows("A slingshot") && !lab.shows("Playground"));
    assert_eq!(lab.take("A slingshot").world().resource::<Clock>().step_seconds(), 600.0);
}
