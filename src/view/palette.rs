//! The colours of the whole window, in a dark and a light theme. The hues are Okabe and Ito's, which colour-blind readers
//! can tell apart; on white they are darkened until they read as text.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::color::Color;
use bevy_egui::egui::Color32;

/// A program has one window, and systems on any thread draw it.
static IS_LIGHT: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_light() -> bool {
    IS_LIGHT.load(Ordering::Relaxed)
}

pub(crate) fn set_light(is_light: bool) {
    IS_LIGHT.store(is_light, Ordering::Relaxed);
}

/// A colour for each theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink {
    pub(crate) dark: Color32,
    pub(crate) light: Color32,
}

impl Ink {
    /// From two numbers such as `0xe69f00`.
    pub(crate) const fn new(dark: u32, light: u32) -> Self {
        let ([_, red, green, blue], light) = (dark.to_be_bytes(), light.to_be_bytes());
        Self { dark: Color32::from_rgb(red, green, blue), light: Color32::from_rgb(light[1], light[2], light[3]) }
    }

    /// In the theme of the window.
    pub(crate) fn now(self) -> Color32 {
        if is_light() { self.light } else { self.dark }
    }

    /// Mixed with this share of the background.
    pub(crate) fn faded(self, share: f32) -> Self {
        Self {
            dark: self.dark.lerp_to_gamma(BACKGROUND.dark, share),
            light: self.light.lerp_to_gamma(BACKGROUND.light, share),
        }
    }
}

/// Behind the scene and the plots, and inside text boxes.
pub(crate) const BACKGROUND: Ink = Ink::new(0x121720, 0xffffff);
pub(crate) const PANEL: Ink = Ink::new(0x1d2430, 0xeff2f6);
/// Buttons and rails.
pub(crate) const RAISED: Ink = Ink::new(0x2e3849, 0xd6dde7);
/// Borders and separators.
pub(crate) const LINE: Ink = Ink::new(0x3a4659, 0xb0bac8);
pub(crate) const TEXT: Ink = Ink::new(0xe9eef5, 0x0c1016);
/// Units, hints and notes.
pub(crate) const MUTED: Ink = Ink::new(0xa3b0c2, 0x3f4b5c);
/// What stands out most from the background.
pub(crate) const STARK: Ink = Ink::new(0xffffff, 0x000000);

/// Behind the text of what is chosen or switched on.
pub(crate) const CHOSEN: Ink = Ink::new(0x0072b2, 0x93bdf0);

pub(crate) const ORANGE: Ink = Ink::new(0xe69f00, 0xa55f00);
pub(crate) const SKY: Ink = Ink::new(0x56b4e9, 0x006bb0);
pub(crate) const GREEN: Ink = Ink::new(0x009e73, 0x00775a);
pub(crate) const YELLOW: Ink = Ink::new(0xf0e442, 0x746400);
pub(crate) const BLUE: Ink = Ink::new(0x0072b2, 0x2a56a8);
pub(crate) const VERMILION: Ink = Ink::new(0xd55e00, 0xc03a00);
pub(crate) const PINK: Ink = Ink::new(0xcc79a7, 0xa63c7c);

pub(crate) const ACCENT: Ink = SKY;
pub(crate) const WARNING: Ink = ORANGE;
/// Vermilion and green as they read on a panel.
pub(crate) const ERROR: Ink = Ink::new(0xff8a5c, 0xc03a00);
pub(crate) const GOOD: Ink = Ink::new(0x3dd6a8, 0x00775a);

/// For the lines of a plot, the most distinct first.
pub(crate) const SERIES: [Ink; 7] = [SKY, ORANGE, GREEN, PINK, YELLOW, VERMILION, BLUE];

pub(crate) fn to_bevy(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}
