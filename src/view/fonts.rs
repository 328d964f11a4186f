//! The fonts of the window and of exported figures.

use bevy_egui::egui::{FontData, FontDefinitions, FontFamily, FontTweak};

pub(crate) static TEXT: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;
/// Only this one has arrows and geometric shapes, so it backs the other.
pub(crate) static MONOSPACED: &[u8] = epaint_default_fonts::HACK_REGULAR;

#[cfg(not(any(test, target_family = "wasm")))]
static ICONS: &[u8] = epaint_default_fonts::EMOJI_ICON;
#[cfg(any(test, target_family = "wasm"))]
static ICONS: &[u8] = include_bytes!("../../assets/fonts/icons.ttf");

/// egui's own. A page goes without the pictures for users' emoji, which would be a fifteenth of its size.
pub(crate) fn definitions() -> FontDefinitions {
    let scaled = |font, scale| FontData::from_static(font).tweak(FontTweak { scale, ..FontTweak::default() });
    let all = [
        ("Ubuntu-Light", FontData::from_static(TEXT)),
        ("emoji-icon-font", scaled(ICONS, 0.9)),
        ("Hack", FontData::from_static(MONOSPACED)),
        // Tests go without it too, so that they find a sign that a page could not draw.
        #[cfg(not(any(test, target_family = "wasm")))]
        ("NotoEmoji-Regular", scaled(epaint_default_fonts::NOTO_EMOJI_REGULAR, 0.81)),
    ];
    let mut names: Vec<String> = all.iter().map(|(name, _)| (*name).to_owned()).collect();
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.extend(all.map(|(name, font)| (name.to_owned(), font.into())));
    fonts.families.insert(FontFamily::Proportional, names.clone());
    names[..3].rotate_right(1);
    fonts.families.insert(FontFamily::Monospace, names);
    fonts
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_embedded_font_has_its_licence() {
        for font in super::definitions().font_data.keys() {
            assert!(crate::text::LICENCES.iter().any(|licence| licence.font == Some(font)), "{font}");
        }
    }
}
