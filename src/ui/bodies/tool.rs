//! The list of tools, with their words.

use bevy::prelude::World;
use bevy_egui::egui::{Align2, Painter, Rect, vec2};

use super::drawer::Ready;
use crate::{
    edit::Restrictions,
    text::{Phrase, t},
    view::paint,
};

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Select,
    Throw,
    Pan,
    Erase,
    Ball,
    Peg,
    Box,
    Polygon,
    Platform,
    Ruler,
    Rod,
    Rope,
    Spring,
    Pulley,
    Hinge,
    Motor,
    Weld,
    Slider,
    Drum,
    Rail,
    Force,
    Drive,
    Event,
    Marker,
    Track,
    Water,
    Wedge,
    Label,
    Ready(Ready),
}

impl Tool {
    pub(super) const GROUPS: [&[Self]; 3] = [
        &[Self::Select, Self::Throw, Self::Pan, Self::Erase],
        &[
            Self::Ball,
            Self::Peg,
            Self::Box,
            Self::Polygon,
            Self::Platform,
            Self::Wedge,
            Self::Track,
            Self::Water,
            Self::Ruler,
            Self::Label,
        ],
        &[Self::Rod, Self::Rope, Self::Spring, Self::Pulley, Self::Hinge, Self::Motor],
    ];

    /// Those that share a button, which opens their list.
    pub(super) const FAMILIES: [(Phrase, &[Self]); 3] = [
        (t!("tools-joints"), &[Self::Weld, Self::Slider, Self::Drum, Self::Rail]),
        (t!("tools-actions"), &[Self::Force, Self::Drive, Self::Event, Self::Marker]),
        (
            t!("tools-ready"),
            &[
                Self::Ready(Ready::Car),
                Self::Ready(Ready::Cart),
                Self::Ready(Ready::Pendulum),
                Self::Ready(Ready::Cradle),
                Self::Ready(Ready::Slope),
                Self::Ready(Ready::Chain),
                Self::Ready(Ready::Floor),
            ],
        ),
    ];

    pub(super) fn name(self) -> Phrase {
        match self {
            Self::Select => t!("tool-select"),
            Self::Throw => t!("tool-throw"),
            Self::Pan => t!("tool-pan"),
            Self::Erase => t!("tool-erase"),
            Self::Ball => t!("tool-ball"),
            Self::Peg => t!("tool-peg"),
            Self::Box => t!("tool-box"),
            Self::Polygon => t!("tool-polygon"),
            Self::Platform => t!("tool-platform"),
            Self::Ruler => t!("tool-ruler"),
            Self::Rod => t!("tool-rod"),
            Self::Rope => t!("tool-rope"),
            Self::Spring => t!("tool-spring"),
            Self::Pulley => t!("tool-pulley"),
            Self::Hinge => t!("tool-hinge"),
            Self::Motor => t!("tool-motor"),
            Self::Weld => t!("tool-weld"),
            Self::Slider => t!("tool-slider"),
            Self::Drum => t!("tool-drum"),
            Self::Rail => t!("tool-rail"),
            Self::Force => t!("tool-force"),
            Self::Drive => t!("tool-drive"),
            Self::Event => t!("tool-event"),
            Self::Marker => t!("tool-marker"),
            Self::Track => t!("tool-track"),
            Self::Water => t!("tool-water"),
            Self::Wedge => t!("tool-wedge"),
            Self::Label => t!("tool-label"),
            Self::Ready(part) => part.name(),
        }
    }

    pub(super) fn builds(self) -> bool {
        !matches!(self, Self::Select | Self::Throw | Self::Pan | Self::Ruler)
    }

    /// Where the hint stands on the canvas. The ball has its preview instead, and a student cannot move what is selected.
    pub(super) fn hint_plate(self, painter: &Painter, world: &World) -> Option<Rect> {
        let is_needless = self == Self::Ball || self == Self::Select && world.contains_resource::<Restrictions>();
        let top = painter.clip_rect().center_top() + vec2(0.0, 6.0);
        (!is_needless).then(|| Align2::CENTER_TOP.anchor_size(top, paint::tag_size(painter, self.hint())))
    }

    pub(super) fn hint(self) -> Phrase {
        match self {
            Self::Select => t!("tool-select-hint"),
            Self::Throw => t!("tool-throw-hint"),
            Self::Pan => t!("tool-pan-hint"),
            Self::Erase => t!("tool-erase-hint"),
            Self::Ball => t!("tool-ball-hint"),
            Self::Peg => t!("tool-peg-hint"),
            Self::Box => t!("tool-box-hint"),
            Self::Polygon => t!("tool-polygon-hint"),
            Self::Platform => t!("tool-platform-hint"),
            Self::Ruler => t!("tool-ruler-hint"),
            Self::Rod | Self::Rope | Self::Spring => t!("tool-link-hint"),
            Self::Pulley => t!("tool-pulley-hint"),
            Self::Hinge => t!("tool-hinge-hint"),
            Self::Motor => t!("tool-motor-hint"),
            Self::Weld => t!("tool-weld-hint"),
            Self::Slider => t!("tool-slider-hint"),
            Self::Drum => t!("tool-drum-hint"),
            Self::Rail => t!("tool-rail-hint"),
            Self::Force => t!("tool-force-hint"),
            Self::Drive => t!("tool-drive-hint"),
            Self::Event => t!("tool-event-hint"),
            Self::Marker => t!("tool-marker-hint"),
            Self::Track => t!("tool-track-hint"),
            Self::Water => t!("tool-water-hint"),
            Self::Wedge => t!("tool-wedge-hint"),
            Self::Label => t!("tool-label-hint"),
            Self::Ready(Ready::Car) => t!("ready-car-hint"),
            Self::Ready(_) => t!("ready-hint"),
        }
    }
}
