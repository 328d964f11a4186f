//! The properties of each kind of part.

use bevy::math::DVec2;

use super::drive;
use crate::{
    physics::bodies::{
        Fluid,
        Part::{self, Event, Force, Marker, Track},
        TrackShape,
    },
    scene::{
        bodies::rules::{self, Rule},
        invalid::Invalid,
        property::{Access, Properties, Property, Range, Value, Word, field},
    },
    text::t,
};

type Row = Property<Part>;

pub(crate) struct PartKind {
    /// Its list in a file. New ones are called by this and a number.
    pub(crate) key: &'static str,
    /// Two groups: those that the inspector shows, and the others.
    pub(crate) properties: Properties<Part>,
    /// The keys that name other things.
    pub(super) references: &'static [&'static str],
}

/// In the order in which a scene spawns them.
pub(super) const KINDS: [&PartKind; 7] = [
    &PartKind { key: "track", properties: &[TRACK, &[TRACK_POINTS]], references: &[] },
    &PartKind { key: "fluid", properties: &[FLUID, &[]], references: &[] },
    &PartKind { key: "force", properties: &[FORCE, &[REMOVED]], references: &["on"] },
    &PartKind { key: "drive", properties: &[drive::ROWS, &[]], references: &["body"] },
    &PartKind { key: "marker", properties: &[MARKER, &[]], references: &["body"] },
    &PartKind { key: "event", properties: &[EVENT, &[HAPPENED]], references: &["remove", "set"] },
    &PartKind { key: "label", properties: &[LABEL, &[]], references: &["body"] },
];

const POINT: Range = Range::Vector(rules::POSITION);
const TIME: Range = Range::Number(rules::TIME);

macro_rules! of_formulas {
    ($name:ident) => {
        field!(_, Track(crate::physics::bodies::Track { shape: TrackShape::Formulas { $name, .. }, .. }) => *$name)
    };
}

const TRACK: &[Row] = &[
    Row::new("x", t!("track-x"), Range::Formula("m"), of_formulas!(x)).required("\"s\""),
    Row::new("y", t!("track-y"), Range::Formula("m"), of_formulas!(y)).required("\"0.1*s^2\""),
    Row::new("s", t!("track-range"), Range::Vector(Rule { unit: "", ..rules::POSITION }), of_formulas!(range))
        .required("[-5, 5]"),
    Row::new("position", t!("track-position"), POINT, field!(_, Track(it) => it.position)),
    Row::new("material", t!("body-material"), Range::Material, field!(_, Track(it) => it.material)).always(),
];

pub(crate) const TRACK_POINTS: Row = Row::new(
    "points",
    t!("track-points"),
    Range::Points(rules::POSITION),
    Access {
        get: |part| match part {
            Track(crate::physics::bodies::Track { shape: TrackShape::Points(points), .. }) => {
                Some(Value::Points(points.clone()))
            }
            _ => None,
        },
        set: |part, value| {
            if let (Track(track), Value::Points(points)) = (part, value) {
                track.shape = TrackShape::Points(points);
            }
            Ok(())
        },
    },
)
.always();

const FLUID: &[Row] = &[
    Row::new("area", t!("fluid-area"), Range::Points(rules::POSITION), AREA).required("[[-2, -1], [2, 0]]"),
    Row::new(
        "density",
        t!("material-density"),
        Range::Number(rules::DENSITY),
        field!(_, Part::Fluid(it) => it.density),
    )
    .always(),
    Row::new(
        "linear_drag",
        t!("air-linear-drag"),
        Range::Number(rules::DAMPING),
        field!(_, Part::Fluid(it) => it.linear_drag),
    ),
];

const AREA: Access<Part> = Access {
    get: |part| if let Part::Fluid(fluid) = part { Some(Value::Points(fluid.area.into())) } else { None },
    set: |part, corners| {
        let [ax, ay, bx, by] = corners.numbers()[..] else { return Err(Invalid::NotTwoCorners) };
        if let Part::Fluid(fluid) = part {
            fluid.area = Fluid::water(DVec2::new(ax, ay), DVec2::new(bx, by)).area;
        }
        Ok(())
    },
};

const FORCE: &[Row] = &[
    Row::new("fx", t!("force-fx"), Range::Formula("N"), field!(_, Force(it) => it.fx)),
    Row::new("fy", t!("force-fy"), Range::Formula("N"), field!(_, Force(it) => it.fy)),
    Row::new("torque", t!("force-torque"), Range::Formula("N·m"), field!(_, Force(it) => it.torque)),
    Row::new("potential", t!("force-potential"), Range::Formula("J"), field!(_, Force(it) => it.potential)),
    Row::new("at", t!("part-at"), POINT, field!(_, Force(it) => it.at)),
    Row::new("frame", t!("force-frame"), Range::Words(FRAMES), FRAME),
    Row::new("from", t!("force-from"), TIME, field!(_, Force(it) => it.from)),
    Row::new("to", t!("force-to"), TIME, field!(_, Force(it) => it.to)).optional(1.0),
    Row::new("key", t!("force-key"), Range::Key, field!(_, Force(it) => it.key)),
];
const REMOVED: Row = Row::new("removed", t!("part-is-over"), Range::Flag, field!(_, Force(it) => it.is_removed));

const FRAMES: &[Word] =
    &[Word { key: "world", label: t!("force-frame-world") }, Word { key: "body", label: t!("force-frame-body") }];
const FRAME: Access<Part> = Access {
    get: |part| {
        if let Force(force) = part { Some(Value::Word(FRAMES[usize::from(force.turns_with_body)].key)) } else { None }
    },
    set: |part, word| {
        if let Force(force) = part {
            force.turns_with_body = word == Value::Word(FRAMES[1].key);
        }
        Ok(())
    },
};

const MARKER: &[Row] = &[Row::new("at", t!("part-at"), POINT, field!(_, Marker(it) => it.at)).always()];

pub(crate) const LABEL_AT: Row =
    Row::new("at", t!("body-position"), POINT, field!(_, Part::Label(it) => it.at)).always();

const LABEL: &[Row] = &[
    Row::new("text", t!("label-text"), Range::Text, field!(_, Part::Label(it) => it.text)),
    LABEL_AT,
    Row::new("colour", t!("body-colour"), Range::Colour, field!(_, Part::Label(it) => it.colour)),
];

const EVENT: &[Row] = &[
    Row::new("at", t!("event-at"), TIME, field!(_, Event(it) => it.at)).always(),
    Row::new("when", t!("event-when"), Range::Formula(""), field!(_, Event(it) => it.when)),
    Row::new("push", t!("event-push"), Range::Number(rules::IMPULSE), field!(_, Event(it) => it.push)),
    Row::new("pause", t!("event-pause"), Range::Flag, field!(_, Event(it) => it.pause)),
];
const HAPPENED: Row = Row::new("happened", t!("part-is-over"), Range::Flag, field!(_, Event(it) => it.has_happened));
