//! The features of eight pairs of rectangles at once. They are those that `Manifold::between` finds for one.

use fearless_simd::prelude::*;

use crate::physics::bodies::{
    solver::lanes::{Float, Mask, Vector},
    tolerance::GRAZE,
};

/// Pairs of rectangles as the first of each sees them.
pub struct BoxPairs<S: Simd> {
    pub half_sizes: [Vector<S>; 2],
    /// Of the second.
    pub position: Vector<S>,
    pub rotation: Vector<S>,
}

/// A face of the first rectangle, and the part of the second one's outline that lies over it.
pub struct BoxFeatures<S: Simd> {
    pub normal: Vector<S>,
    pub height: Float<S>,
    pub separation: Float<S>,
    /// In the second one's frame, in order along `normal.perp()`.
    pub points: [Vector<S>; 2],
    pub gaps: [Float<S>; 2],
    /// Not where only their corners pass each other.
    pub has_points: Mask<S>,
}

impl<S: Simd> BoxPairs<S> {
    /// The same pairs as the second of each sees them.
    #[inline(always)]
    pub fn reversed(&self) -> Self {
        Self {
            half_sizes: [self.half_sizes[1], self.half_sizes[0]],
            position: -self.rotation.unrotate(self.position),
            rotation: Vector { y: -self.rotation.y, ..self.rotation },
        }
    }

    #[inline(always)]
    pub fn reversed_where(&self, lanes: Mask<S>) -> Self {
        let (reversed, [first, second]) = (self.reversed(), self.half_sizes);
        Self {
            half_sizes: [second.or_else(lanes, first), first.or_else(lanes, second)],
            position: reversed.position.or_else(lanes, self.position),
            rotation: reversed.rotation.or_else(lanes, self.rotation),
        }
    }

    /// How far the first one's best face keeps the second out.
    #[inline(always)]
    pub fn separation(&self) -> Float<S> {
        let outside = self.outside();
        outside.x.max(outside.y)
    }

    #[inline(always)]
    pub fn features(&self, size: Float<S>) -> BoxFeatures<S> {
        let face = Side::towards(self.position, self.outside(), self.half_sizes[0]);
        let inwards = -self.rotation.unrotate(face.normal);
        let edge = Side::towards(inwards, inwards.abs(), self.half_sizes[1]);

        // The edge is cut down to the part that lies over the face. Facing sides run in opposite directions.
        let (middle, direction) = (edge.normal * edge.height, -edge.normal.perp());
        let along_face = face.normal.cross(self.position) - inwards.cross(middle);
        let slope = edge.normal.dot(inwards);
        let stretch = 1.0 / slope;
        let from = ((-face.half_length - along_face) * stretch).max(-edge.half_length);
        let to = ((face.half_length - along_face) * stretch).min(edge.half_length);
        let points = [middle + direction * from, middle + direction * to];
        let above = face.normal.dot(self.position) - face.height;
        BoxFeatures {
            normal: face.normal,
            height: face.height,
            separation: self.separation(),
            points,
            gaps: [above - inwards.dot(points[0]), above - inwards.dot(points[1])],
            has_points: ((to - from) * slope).simd_gt(size * GRAZE as f32)
                | (to - from).simd_ge(edge.half_length * 2.0),
        }
    }

    /// The gaps between them along the first one's axes.
    #[inline(always)]
    fn outside(&self) -> Vector<S> {
        let ([own, other], turn) = (self.half_sizes, self.rotation.abs());
        let reach = Vector { x: turn.x * other.x + turn.y * other.y, y: turn.x * other.y + turn.y * other.x };
        self.position.abs() - (own + reach)
    }
}

struct Side<S: Simd> {
    normal: Vector<S>,
    height: Float<S>,
    half_length: Float<S>,
}

impl<S: Simd> Side<S> {
    /// The side of a rectangle that looks in a direction, along the axis with the greater merit.
    #[inline(always)]
    fn towards(direction: Vector<S>, merits: Vector<S>, half_size: Vector<S>) -> Self {
        let (zero, one) = (Float::splat(direction.x.simd, 0.0), Float::splat(direction.x.simd, 1.0));
        let is_upright = merits.x.simd_gt(merits.y);
        let signs = [direction.x.simd_lt(0.0).select(-one, one), direction.y.simd_gt(0.0).select(one, -one)];
        Self {
            normal: Vector { x: is_upright.select(signs[0], zero), y: is_upright.select(zero, signs[1]) },
            height: is_upright.select(half_size.x, half_size.y),
            half_length: is_upright.select(half_size.y, half_size.x),
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::DVec2;
    use fearless_simd::{Level, dispatch};
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::physics::bodies::geometry::{Hull, Manifold, Placed};

    #[test]
    fn they_are_those_of_the_general_manifold() {
        let (mut random, mut touching) = (Xoshiro256PlusPlus::seed_from_u64(15), 0);
        for _ in 0..2000 {
            let mut draw =
                |from: f64, to: f64| DVec2::new(random.random_range(from..to), random.random_range(from..to));
            let (halves, position, rotation) =
                ([draw(0.1, 1.0), draw(0.1, 1.0)], draw(-2.0, 2.0), draw(-1.0, 1.0).normalize());
            let hulls = halves
                .map(|DVec2 { x, y }| Hull::new([[-x, -y], [x, -y], [x, y], [-x, y]].map(DVec2::from).into_iter()));
            let first = Placed { hull: Some(&hulls[0]), radius: 0.0, position: DVec2::ZERO, rotation: DVec2::X };
            let second = Placed { hull: Some(&hulls[1]), position, rotation, ..first };
            let expected = Manifold::between(first, second, 0.1);
            let [reference, incident] = expected.roles([first, second]);
            dispatch!(Level::new(), simd => {
                let all = |it: DVec2| Vector { x: Float::splat(simd, it.x as f32), y: Float::splat(simd, it.y as f32) };
                let one = |it: Vector<_>| DVec2::new(it.x[0].into(), it.y[0].into());
                let pairs = BoxPairs { half_sizes: halves.map(all), position: all(position), rotation: all(rotation) };
                let found = if expected.flipped { pairs.reversed() } else { pairs }.features(Float::splat(simd, 0.1));
                assert!(reference.rotation.rotate(one(found.normal)).distance(expected.normal) < 1e-5);
                assert!((f64::from(found.separation[0]) - expected.separation).abs() < 1e-5);
                assert_eq!(found.has_points.any_true(), expected.count == 2);
                for index in 0..expected.count {
                    assert!(incident.to_world(one(found.points[index])).distance(expected.points[index]) < 1e-5);
                    assert!((f64::from(found.gaps[index][0]) - expected.gap(index)).abs() < 1e-5);
                    touching += 1;
                }
            });
        }
        assert!(touching > 1000);
    }
}
