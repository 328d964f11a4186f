//! The tools' icons, drawn in points around their centre, with y down.

use bevy_egui::egui::{Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::{drawer::Ready, tool::Tool};
use crate::view::palette;

pub(super) fn paint(painter: &Painter, centre: Pos2, tool: Tool) {
    let pen = Stroke::new(1.5, palette::TEXT.now());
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
        Tool::Weld => {
            closed(&[(-10., -9.), (-2., -9.), (-2., 1.), (10., 1.), (10., 9.), (-10., 9.)]);
            line(&[(-8., 3.), (-4., 7.)]);
            line(&[(-8., 7.), (-4., 3.)]);
        }
        Tool::Slider => {
            line(&[(-11., -6.), (11., -6.)]);
            line(&[(-11., 6.), (11., 6.)]);
            closed(&[(-5., -3.), (3., -3.), (3., 3.), (-5., 3.)]);
        }
        Tool::Drum => {
            circle(-1., 3., 8.);
            circle(-1., 3., 3.5);
            line(&[(2.5, 3.), (2.5, -11.)]);
        }
        Tool::Rail => {
            line(&[(-11., -8.), (-7., 0.), (-2., 5.), (4., 7.), (11., 7.)]);
            circle(-3., 4., 4.5);
        }
        Tool::Force => {
            dot(-8., 6.);
            line(&[(-8., 6.), (9., -7.)]);
            line(&[(2., -7.), (9., -7.), (7., 0.)]);
        }
        Tool::Drive => {
            circle(0., 0., 9.);
            line(&[(-2., -5.), (4., 0.), (-2., 5.)]);
        }
        Tool::Event => closed(&[(3., -11.), (-7., 2.), (-1., 2.), (-3., 11.), (7., -2.), (1., -2.)]),
        Tool::Marker => {
            circle(0., 0., 7.);
            dot(0., 0.);
        }
        Tool::Track => {
            line(&(0..=20).map(|at| at as f32).map(|at| (1.1 * at - 11., -7. * (0.36 * at).cos())).collect::<Vec<_>>())
        }
        Tool::Water => {
            line(&[(-10., -8.), (-10., 8.), (10., 8.), (10., -8.)]);
            line(&[(-10., -2.), (-5., -4.), (0., -2.), (5., -4.), (10., -2.)]);
        }
        Tool::Wedge => closed(&[(-11., 8.), (10., 8.), (10., -7.)]),
        Tool::Label => {
            line(&[(-8., 9.), (0., -9.), (8., 9.)]);
            line(&[(-5., 3.), (5., 3.)]);
        }
        Tool::Ready(Ready::Floor) => {
            line(&[(-11., 2.), (11., 2.)]);
            [-8., -3., 2., 7.].into_iter().for_each(|x| line(&[(x + 2., 2.), (x - 3., 7.)]));
        }
        Tool::Ready(part @ (Ready::Cart | Ready::Car)) => {
            closed(match part {
                Ready::Car => &[(-11., 3.), (-11., -2.), (-7., -7.), (3., -7.), (11., -1.), (11., 3.)],
                _ => &[(-11., 3.), (-11., -3.), (11., -3.), (11., 3.)],
            });
            circle(-6., 6., 3.);
            circle(6., 6., 3.);
        }
        Tool::Ready(Ready::Pendulum) => {
            line(&[(-9., -10.), (1., -10.)]);
            line(&[(-4., -10.), (3., 3.)]);
            circle(5., 6., 4.);
        }
        Tool::Ready(Ready::Cradle) => {
            line(&[(-7., -9.), (11., -9.)]);
            for (top, x, y) in [(-3., -10., 3.), (2.5, 2.5, 6.), (8., 8., 6.)] {
                line(&[(top, -9.), (x, y)]);
                dot(x, y);
            }
        }
        Tool::Ready(Ready::Slope) => {
            closed(&[(-11., 9.), (5., 9.), (5., -2.)]);
            line(&[(-5., 0.), (9., -9.), (9., 3.)]);
            dot(-5., 0.);
            dot(9., 3.);
        }
        Tool::Ready(Ready::Chain) => [(-7., -6.), (0., 0.), (7., 6.)].into_iter().for_each(|(x, y)| circle(x, y, 4.5)),
        Tool::Ruler => {
            closed(&[(-11., -5.), (11., -5.), (11., 5.), (-11., 5.)]);
            for x in [-6., -2., 2., 6.] {
                line(&[(x, -5.), (x, 0.)]);
            }
        }
    }
}
