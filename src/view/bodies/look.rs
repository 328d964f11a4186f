//! How each material looks. Each has a pattern of its own, so that colour is never the only clue.

use bevy_egui::egui::Color32;

use crate::{physics::bodies::Material, view::palette::Ink};

/// Grained wood, dotted rubber and polished steel, at three levels of lightness, the plain ideal material, and hardened steel.
const BUILT_IN: [Color32; 5] = [
    Color32::from_rgb(224, 168, 98),
    Color32::from_rgb(196, 62, 68),
    Color32::from_rgb(182, 196, 214),
    Color32::from_rgb(214, 242, 246),
    Color32::from_rgb(132, 160, 204),
];
/// Custom materials take these in turn, and the shader's twelve patterns in turn.
const CUSTOM: [Color32; 5] = [
    Color32::from_rgb(112, 192, 236),
    Color32::from_rgb(92, 196, 150),
    Color32::from_rgb(206, 140, 204),
    Color32::from_rgb(226, 212, 104),
    Color32::from_rgb(140, 146, 240),
];
/// The last of those twelve.
const HARDENED_PATTERN: usize = 15;
/// What cannot move is mixed with this, and so stands back from what can.
const STATIC_SHADE: Ink = Ink::new(0x343a48, 0xa9b0bc);
const STATIC_MIX: f32 = 0.58;

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) colour: Color32,
    /// 0 is plain, 1 to 3 are the built-in materials', and the custom ones follow.
    pub(super) pattern: u16,
    pub(super) fixed: bool,
}

impl Look {
    pub(crate) fn of(material: Material, fixed: bool) -> Self {
        let index = material.index();
        let colour = BUILT_IN.get(index).copied().unwrap_or_else(|| CUSTOM[(index - BUILT_IN.len()) % CUSTOM.len()]);
        let colour = if fixed { colour.lerp_to_gamma(STATIC_SHADE.now(), STATIC_MIX) } else { colour };
        let pattern = match material {
            Material::IDEAL => 0,
            Material::HARDENED_STEEL => HARDENED_PATTERN,
            _ if material < Material::IDEAL => index + 1,
            _ => index - 1,
        };
        Self { colour, pattern: pattern as u16, fixed }
    }

    /// With a colour of its own, if it has one.
    pub(super) fn coloured(self, colour: Option<[u8; 3]>) -> Self {
        colour.map_or(self, |[red, green, blue]| Self { colour: Color32::from_rgb(red, green, blue), ..self })
    }

    /// The look of a body that is not placed yet.
    pub(super) fn ghostly(self) -> Self {
        Self { colour: self.colour.gamma_multiply(0.15), ..self }
    }

    pub(super) fn edge(self) -> Color32 {
        self.colour * Color32::from_gray(100)
    }
}
