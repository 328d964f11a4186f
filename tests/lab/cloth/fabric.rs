//! Stiffness and weight in physical units.

use super::*;

fn settled(lines: &[&str]) -> Lab {
    let mut lab = Lab::new(&[&[HANGING, "damping = 7"], lines].concat());
    let speeds: Vec<f32> = lab.run(3.0).vertices().iter().map(|vertex| vertex.velocity.length()).collect();
    let mean = speeds.iter().sum::<f32>() / speeds.len() as f32;
    assert!(mean < 0.02, "it still moves at {mean} m/s");
    lab
}

#[test]
fn rubber_sags_the_same_whatever_the_substeps_and_the_mesh() {
    for (hung, depth, between_meshes) in [
        ("pins = 'corners'; classic_solver = true", 0.0, 0.0065),
        ("pins = 'top_corners'; tilt_deg = 90; classic_solver = true", 1.0, 0.0155),
        ("pins = 'corners'", 0.0, 0.0125),
        ("pins = 'top_corners'; tilt_deg = 90", 1.0, 0.0165),
    ] {
        let sag = |cells: u32, substeps: u32| {
            -settled(&["fabric = 'rubber'", hung, &format!("cells = {cells}; substeps = {substeps}")]).lowest() - depth
        };
        let coarse = sag(16, 10);
        assert!(coarse > 0.1);
        assert_near("sag at 25 and 10 substeps", sag(16, 25), coarse, 0.0015);
        assert_near("sag at 48 and 16 cells", sag(48, 10), coarse, between_meshes);
    }
}

#[test]
fn at_rest_the_pins_carry_the_weight() {
    for (cloth, density) in [
        ("cells = 20", 0.2),
        ("cells = 20; fabric = 'rubber'; substeps = 25", 1.1),
        ("cells = 30; fabric = 'cotton'; density = 0.35", 0.35),
        ("cells = 16; fabric = 'silk'; pins = 'rings'; tilt_deg = 90; pleats = 2", 0.06),
    ] {
        for (solver, tolerance) in [("classic_solver = true", 0.0015), ("classic_solver = false", 0.0025)] {
            let (force, weight) = (settled(&["size = 1.5", solver, cloth]).pin_force(), density * 1.5 * 1.5 * G);
            assert_near("pin forces", force.z, weight, tolerance);
            assert!(force.xy().length() < 0.003 * weight, "{force}");
        }
    }
}

#[test]
fn a_hanging_sheet_stretches_by_hookes_law() {
    let (density, length, compliance) = (0.8, 1.5, 0.005);
    let fabric = format!("density = {density}; stretch_compliance = {compliance}; shear_compliance = 1000");
    let mut lab = settled(&[&fabric, &format!("size = {length}; cells = 32; pins = 'top'; tilt_deg = 90")]);
    let load = density * G * length;
    assert_near("extension", -lab.vertex(0, 16).position.z - length / 2.0, compliance * load * length / 2.0, 1.5e-4);
    let middle = *lab.vertex(16, 16);
    assert_near("strain half way", Sheet::strain_at(lab.world(), &middle), compliance * load / 2.0, 1.5e-4);
    let energy = compliance * load * load * length * length / 6.0;
    assert_near("elastic energy", Sheet::elastic_energy(lab.world()) as f32, energy, 0.0105);
}

/// Peirce's cantilever test, by which textile laboratories measure stiffness.
#[test]
fn an_overhang_droops_as_its_bending_length_says() {
    let (density, compliance, size) = (0.2, 50.0, 0.5);
    for (cells, tolerance) in [(12, 0.0225), (24, 0.0335)] {
        let fabric = format!(
            "density = {density}; bend_compliance = {compliance}; stretch_compliance = 1e-4; shear_compliance = 1"
        );
        let solver = format!("cells = {cells}; size = {size}; pins = 'left'; substeps = 40; damping = 8");
        let mut lab = Lab::new(&[HANGING, &fabric, &solver]);
        (0..=cells).for_each(|row| lab.vertex(row, 1).pinned = true);
        // The hinge at the clamp stands for a whole cell of cloth, half of it behind the clamp.
        let clamp = lab.vertex(cells / 2, 0).position.midpoint(lab.vertex(cells / 2, 1).position);
        let chord = lab.run(2.0).vertex(cells / 2, cells).position - clamp;
        let (droop, overhang) = ((-chord.z).atan2(chord.x), size * (1.0 - 0.5 / cells as f32));
        let measured = overhang * ((droop / 2.0).cos() / (8.0 * droop.tan())).cbrt();
        assert_near("bending length", measured, (compliance * density * G).recip().cbrt(), tolerance);
    }
}

#[test]
fn a_hanging_fabric_follows_hookes_law_on_any_mesh() {
    let fabrics = [("cotton", 0.2, 2e-4, 0.0025), ("silk", 0.06, 5e-4, 0.0015), ("rubber", 1.1, 4e-3, 0.0355)];
    for ((fabric, density, compliance, tolerance), cells) in fabrics.into_iter().flat_map(|it| [(it, 16), (it, 128)]) {
        let mut lab = Lab::new(&[
            HANGING,
            &format!("fabric = '{fabric}'; cells = {cells}; pins = 'top'; tilt_deg = 90; damping = 20"),
        ]);
        let extension = -lab.run(0.8).vertex(0, cells / 2).position.z - 1.0;
        assert_near(&format!("{fabric} at {cells} cells"), extension, density * G * 2.0 * compliance, tolerance);
    }
}

#[test]
fn ideal_cloth_stretches_no_more_than_the_docs_admit() {
    for (cells, is_classic, holds_centre, admitted) in
        [(16, true, false, 0.0115), (32, true, false, 0.0535), (32, false, false, 0.0115), (32, false, true, 0.0075)]
    {
        let cloth = format!("cells = {cells}; classic_solver = {is_classic}; driven = {holds_centre}; amplitude = 0");
        let mut lab = Lab::new(&[&cloth, "gravity_on = true; damping = 7"]);
        let rest = lab.positions();
        lab.run(3.0);
        let positions = lab.positions();
        let strain = |[a, b]: [usize; 2]| positions[a].distance(positions[b]) / rest[a].distance(rest[b]) - 1.0;
        let worst = lab.sheet().triangles.links().map(strain).fold(0.0, f32::max);
        println!("worst strain at {cells} cells: {worst}");
        assert!(worst > 0.0 && worst < admitted, "{cells} cells: {worst}");
    }
}

#[test]
fn zero_compliance_does_not_care_for_mass() {
    let sag = |density: f32| -settled(&[&format!("cells = 16; density = {density}")]).lowest();
    assert_near("sag of heavy and light PBD cloth", sag(5.0), sag(0.05), 0.01);
}

#[test]
fn a_cloth_that_is_stretched_beyond_meaning_stops_and_blames_the_right_setting() {
    use physics_lab::physics::{self, Fault, FaultCause};
    let soft = "gravity_on = true; gravity = 30; density = 5; stretch_compliance = 0.1; shear_compliance = 1";
    let shaken = "density = 5; stretch_compliance = 1; amplitude = 10; frequency = 3; gravity_on = false";
    for (settings, is_too_soft) in [(soft, true), (shaken, false)] {
        let mut lab =
            Lab::new(&["cells = 64; substeps = 1; iterations = 1; damping = 0; self_collision = true", settings]);
        let cause = (0..300).find_map(|_| {
            physics::step(lab.world());
            Fault::cause(lab.world())
        });
        assert_eq!(cause, Some(FaultCause::ClothOverstretched { times: 3, is_too_soft }));
    }
}
