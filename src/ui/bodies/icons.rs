//! The tools' icons, drawn in points around their centre, with y down.

use bevy_egui::egui::{Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::tool::Tool;
use crate::view::palette;

pub(super) fn paint(painter: &Painter, centre: Pos2, tool: Tool) {
    let pen = Stroke::new(1.5, palette::TEXT);
    let placed = |points: &[(f32, f32)]| points.iter().map(|point| centre + Vec2::from(*point)).collect();
    let line = |points: &[(f32, f32)]| _ = painter.add(Shape::line(placed(points), pen));
    let closed = |points: &[(f32, f32)]| _ = painter.add(Shape::closed_line(placed(points), pen));
    let circle = |x, y, radius| _ = painter.circle_stroke(centre + vec2(x, y), radius, pen);
    let dot = |x, y| _ = painter.circle_filled(centre + vec2(x, y), 2.5, pen.color);
    match tool {
        Tool::Select => closed(&[(-6., -10.), (8., 2.), (2., 3.), (5., 9.), (2., 10.), (-1., 4.), (-6., 8.)]),
        Tool::Throw => {
            circle(5., -4., 5.);
            line(&[(-11., 10.), (-9., 4.), (-6., 0.), (-2., -2.)]);
            line(&[(-5., 10.), (-3., 6.), (0., 3.)]);
        }
        Tool::Pan => {
            for (x, y) in [(1., 0.), (0., 1.), (-1., 0.), (0., -1.)] {
                line(&[(0., 0.), (10. * x, 10. * y)]);
                line(&[(7. * x - 3. * y, 7. * y - 3. * x), (10. * x, 10. * y), (7. * x + 3. * y, 7. * y + 3. * x)]);
            }
        }
        Tool::Erase => {
            closed(&[(-10., 3.), (2., -9.), (10., -1.), (0., 9.), (-4., 9.)]);
            line(&[(-5., -2.), (3., 6.)]);
        }
        Tool::Ball => {
            circle(0., 0., 9.);
            line(&[(0., 0.), (8., -4.)]);
        }
        Tool::Peg => {
            circle(0., 0., 9.);
            line(&[(-4., -4.), (4., 4.)]);
            line(&[(-4., 4.), (4., -4.)]);
        }
        Tool::Box => closed(&[(-9., -8.), (9., -8.), (9., 8.), (-9., 8.)]),
        Tool::Polygon => closed(&[(-1., -9.), (10., -3.), (7., 8.), (-6., 9.), (-10., -1.)]),
        Tool::Platform => {
            line(&[(-11., -4.), (11., 2.)]);
            for x in [-8., -3., 2., 7.] {
                line(&[(x + 2., 0.27 * x - 0.5), (x - 3., 0.27 * x + 5.)]);
            }
        }
        Tool::Rod | Tool::Rope | Tool::Spring => {
            dot(-10., -6.);
            dot(10., 4.);
            line(match tool {
                Tool::Rod => &[(-10., -6.), (10., 4.)],
                Tool::Rope => &[(-10., -6.), (-8., 1.), (-5., 6.), (-1., 9.), (3., 9.), (7., 7.), (10., 4.)],
                _ => &[
                    (-10., -6.),
                    (-7., -4.),
                    (-3., -8.),
                    (-5., 3.),
                    (2., -6.),
                    (0., 5.),
                    (7., -3.),
                    (6., 3.),
                    (10., 4.),
                ],
            });
        }
        Tool::Hinge => {
            circle(-4., 5., 4.5);
            dot(-4., 5.);
            line(&[(-3., 0.), (1., -10.)]);
            line(&[(1., 5.), (11., 5.)]);
        }
        Tool::Motor => {
            dot(0., 0.);
            line(&(0..=10).map(|step| (9. * Vec2::angled(0.5 * step as f32)).into()).collect::<Vec<_>>());
            line(&[(0., -12.), (4., -8.), (-1., -5.)]);
        }
        Tool::Pulley => {
            circle(0., -4., 6.);
            line(&[(-6., -4.), (-6., 9.)]);
            line(&[(6., -4.), (6., 5.)]);
            dot(-6., 9.);
            dot(6., 5.);
        }
        Tool::Ruler => {
            closed(&[(-11., -5.), (11., -5.), (11., 5.), (-11., 5.)]);
            for x in [-6., -2., 2., 6.] {
                line(&[(x, -5.), (x, 0.)]);
            }
        }
    }
}
