//! The coefficients between materials, looked up quickly.

use crate::physics::bodies::material::{Material, Materials, Surface};

/// The pairs of this many materials are worked out ahead; those of any further ones, when they meet.
const TABULATED: usize = 16;

#[derive(Clone)]
pub struct Surfaces {
    pub materials: Materials,
    pub any_sticky: bool,
    side: usize,
    table: Vec<Surface>,
}

impl Default for Surfaces {
    fn default() -> Self {
        Self::new(&Materials::default())
    }
}

impl Surfaces {
    pub fn new(materials: &Materials) -> Self {
        let tabulated = || materials.iter().take(TABULATED);
        let table = tabulated().flat_map(|a| tabulated().map(move |b| materials.surface(a, b))).collect();
        let any_sticky = materials.iter().any(|material| materials.get(material).sticky)
            || materials.pairs().any(|(_, pair)| pair.sticky == Some(true));
        Self { materials: materials.clone(), any_sticky, side: tabulated().count(), table }
    }

    pub fn between(&self, a: Material, b: Material) -> Surface {
        if a.index().max(b.index()) < self.side {
            self.table[a.index() * self.side + b.index()]
        } else {
            self.materials.surface(a, b)
        }
    }
}
