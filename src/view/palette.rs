//! The colours of the whole window. The hues are Okabe and Ito's, which colour-blind readers can tell apart.

use bevy::color::Color;
use bevy_egui::egui::Color32;

/// Behind the scene and the plots, and inside text boxes.
pub(crate) const BACKGROUND: Color32 = Color32::from_rgb(0x12, 0x17, 0x20);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1d, 0x24, 0x30);
/// Buttons and rails.
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x2e, 0x38, 0x49);
/// Borders and separators.
pub(crate) const LINE: Color32 = Color32::from_rgb(0x3a, 0x46, 0x59);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xe9, 0xee, 0xf5);
/// Units, hints and notes.
pub(crate) const MUTED: Color32 = Color32::from_rgb(0xa3, 0xb0, 0xc2);

pub(crate) const ORANGE: Color32 = Color32::from_rgb(0xe6, 0x9f, 0x00);
pub(crate) const SKY: Color32 = Color32::from_rgb(0x56, 0xb4, 0xe9);
pub(crate) const GREEN: Color32 = Color32::from_rgb(0x00, 0x9e, 0x73);
pub(crate) const YELLOW: Color32 = Color32::from_rgb(0xf0, 0xe4, 0x42);
pub(crate) const BLUE: Color32 = Color32::from_rgb(0x00, 0x72, 0xb2);
pub(crate) const VERMILION: Color32 = Color32::from_rgb(0xd5, 0x5e, 0x00);
pub(crate) const PINK: Color32 = Color32::from_rgb(0xcc, 0x79, 0xa7);

pub(crate) const ACCENT: Color32 = SKY;
pub(crate) const WARNING: Color32 = ORANGE;
/// Vermilion and green, lightened until they read as text on a panel.
pub(crate) const ERROR: Color32 = Color32::from_rgb(0xff, 0x8a, 0x5c);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x3d, 0xd6, 0xa8);

/// For the lines of a plot, the most distinct first.
pub(crate) const SERIES: [Color32; 7] = [SKY, ORANGE, GREEN, PINK, YELLOW, VERMILION, BLUE];

pub(crate) fn to_bevy(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}
