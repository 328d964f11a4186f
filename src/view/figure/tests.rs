use super::*;
use crate::view::palette;

fn figure(name: &str, points: Vec<[f64; 2]>) -> Figure {
    let traces = vec![Trace::new(name, palette::SKY, Style::Line(2.0), points)];
    Figure { axes: [Axis::new(name, "s"), Axis::new("Height", "m")], traces, notes: vec![name.into()] }
}

#[test]
fn its_axes_are_labelled_and_its_words_stay_words() {
    let svg = figure("</text><script>&\u{0}", vec![[0.0, 0.0], [4.0, 2e6]]).to_svg();
    for part in
        [">Height (Mm)<", ">1.5<", ">4<", "&#60;/text&#62;&#60;script&#62;&#38;  (s)", "M96.00 396.00L690.00 16.00"]
    {
        assert!(svg.contains(part), "no {part} in {svg}");
    }
    assert!(!svg.contains("<script"));
}

#[test]
fn its_pixels_show_the_line_and_the_letters_on_white() {
    let picture = figure("Время", vec![[0.0, 0.0], [4.0, 2.0]]).to_picture();
    let pixel = |x: f64, y: f64| picture.pixels[(2.5 * y) as usize * picture.size.x as usize + (2.5 * x) as usize];
    assert_eq!([pixel(2.0, 2.0), pixel(393.0, 206.0)], [[255; 3], [0x00, 0x6b, 0xb0]]);
    let dark = (370..420)
        .flat_map(|x| (430..440).map(move |y| (x, y)))
        .filter(|(x, y)| pixel(f64::from(*x), f64::from(*y))[0] < 99);
    assert!(dark.count() > 30);
}

#[test]
fn any_numbers_can_be_drawn() {
    for size in [0.0, 1e-320, 1e-200, 1.0, 1e149, f64::INFINITY, f64::NAN] {
        for points in [vec![], vec![[size; 2]], vec![[-size, size], [size, size * (1.0 + 1e-15)]]] {
            let figure = figure("a", points);
            assert!(!figure.to_svg().contains("NaN") && figure.to_svg().len() < 9000, "{size}");
        }
    }
}
