//! The broadphase against brute force.

use bevy::{math::DVec2, prelude::*};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::physics::bodies::{
    Body, Shape,
    store::{BodyProperties, BodyRecord, Motion},
};

const STEP: f64 = 1.0 / 120.0;

/// Discs from 5 mm to 3 m, at up to 100 m/s, in a cloud that may be flat, tall or far from the origin.
fn discs() -> impl Strategy<Value = Vec<(f64, Motion)>> {
    let disc = (-5.3..1.0, -1.0..1.0, -1.0..1.0, -3.0..4.6, 0.0..6.3);
    (prop::collection::vec(disc, 1..120), -1.0..4.0, -1.0..4.0, prop::sample::select(&[0.0, -300.0, 3e6][..])).prop_map(
        |(discs, width, height, centre): (Vec<(f64, f64, f64, f64, f64)>, f64, f64, f64)| {
            let spread = DVec2::new(width, height).exp();
            let place = |(radius, x, y, speed, heading): (f64, f64, f64, f64, f64)| {
                let (position, velocity) =
                    (centre + spread * DVec2::new(x, y), DVec2::from_angle(heading) * speed.exp());
                (radius.exp(), Motion { position, velocity, ..default() })
            };
            discs.into_iter().map(place).collect()
        },
    )
}

/// The first `awake` discs move, and the others are static. Also returns the box that each is listed under.
fn listed(discs: &[(f64, Motion)], awake: usize, tiles: usize) -> (Broadphase, Store, Vec<Aabb>) {
    let mut store = Store { awake, dynamic: awake, tile_size: awake.div_ceil(tiles), ..default() };
    for (slot, &(radius, motion)) in discs.iter().enumerate() {
        let (inverse_mass, entity) = (f64::from(slot < awake), Some(Entity::PLACEHOLDER));
        let properties = BodyProperties { inverse_mass, radius, size: radius, entity, ..default() };
        store.push(BodyRecord::new(Body::new(Shape::Circle(radius), motion.position)), properties, motion);
    }
    let mut broadphase = Broadphase::default();
    broadphase.list_still(&mut store, None);
    let tiling = Tiling { workers: Workers::ONE, tiles: store.tile_count(), tile_size: store.tile_size };
    broadphase.find_pairs(&mut store, tiling, STEP);
    let box_of = |slot: usize| FatAabb::new(&store.motions[slot], &store.properties[slot], &broadphase.outlook, 0.0).1;
    let boxes = (0..discs.len()).map(box_of).collect();
    (broadphase, store, boxes)
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn every_two_awake_boxes_that_overlap_are_paired_once(discs in discs(), tiles in 1..6_usize) {
        let (broadphase, _, boxes) = listed(&discs, discs.len(), tiles);
        let all = (0..discs.len() as u32).flat_map(|a| (a + 1..discs.len() as u32).map(move |b| [a, b]));
        let expected = sorted(all.filter(|[a, b]| boxes[*a as usize].overlaps(&boxes[*b as usize])));
        assert_eq!(sorted(broadphase.awake_pairs().map(|[a, b]| [a.min(b), a.max(b)])), expected);
    }

    #[test]
    fn every_static_disc_that_reaches_into_a_box_is_paired_once(discs in discs(), tiles in 1..6_usize) {
        let awake = discs.len().div_ceil(2);
        let (broadphase, _, boxes) = listed(&discs, awake, tiles);
        let found = sorted(broadphase.still_pairs());
        for (fixed, moving) in (awake..discs.len()).flat_map(|fixed| (0..awake).map(move |moving| (fixed, moving))) {
            let (radius, centre, aabb) = (discs[fixed].0, discs[fixed].1.position, boxes[moving]);
            let must = centre.clamp(aabb.min.as_dvec2(), aabb.max.as_dvec2()).distance(centre) < radius;
            let may = aabb.overlaps(&boxes[fixed]);
            let times = found.iter().filter(|pair| **pair == [fixed as u32, moving as u32]).count();
            assert!((usize::from(must)..=usize::from(may)).contains(&times), "{fixed} and {moving}: {times} times");
        }
    }

    #[test]
    fn a_search_finds_the_listed_boxes_and_the_paths_of_escaped_bodies(discs in discs()) {
        let awake = discs.len().div_ceil(2);
        let (mut broadphase, store, boxes) = listed(&discs, awake, 1);
        let paths: Vec<_> = (0..discs.len()).map(|slot| swept_aabb(&store.motions[slot], &store.properties[slot], 5.0 * STEP)).collect();
        let mut found = Vec::new();
        // The second round shows that the first one's paths are forgotten.
        for escaped in [0..awake, 0..awake / 2] {
            broadphase.forget_escaped(&store);
            escaped.clone().for_each(|slot| broadphase.add_escaped(slot as u32, paths[slot]));
            for query in &paths {
                let by_box = (0..discs.len()).filter(|slot| boxes[*slot].overlaps(query));
                let by_path = escaped.clone().filter(|slot| paths[*slot].overlaps(query));
                broadphase.search(query, usize::MAX, &mut found);
                assert_eq!(sorted(found.iter().map(|slot| *slot as usize)), sorted(by_box.chain(by_path)));
            }
        }
    }
}
