//! Arranges the slots: bodies that are near in space are near in memory, in tiles that threads can work on apart.

use bevy::math::DVec2;

use super::lanes::WIDTH;
use crate::physics::bodies::store::Store;

/// The most bodies in a tile, so that its contacts fit in one core's cache. The tiles depend on the bodies alone,
/// which is why the number of threads never changes a result.
const LARGEST_TILE: usize = 1536;
/// Fewer awake bodies make a single tile: handing work to another thread would cost more than it saves.
const FEWEST_TO_CUT: usize = 1000;
/// The tiles number a power of two or a multiple of this, so that threads get even shares.
const EVEN_SHARES: usize = 8;

pub fn arrange(store: &mut Store) {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Class {
        Awake,
        Asleep,
        Static,
    }
    let class = |slot: u32| match (store.properties[slot as usize].is_static(), store.records[slot as usize].island) {
        (true, _) => Class::Static,
        (false, Some(_)) => Class::Asleep,
        (false, None) => Class::Awake,
    };
    let mut order: Vec<u32> = (0..store.len() as u32).filter(|slot| !store.records[*slot as usize].removed).collect();
    order.sort_by_cached_key(|slot| (class(*slot), store.properties[*slot as usize].key));
    let awake = order.partition_point(|slot| class(*slot) == Class::Awake);
    let dynamic = order.partition_point(|slot| class(*slot) != Class::Static);

    let least = if awake < FEWEST_TO_CUT { 1 } else { awake.div_ceil(LARGEST_TILE).max(2) };
    let tiles = least.next_power_of_two().min(least.next_multiple_of(EVEN_SHARES));
    let tile_size = awake.div_ceil(tiles).max(1).next_multiple_of(WIDTH);
    cut_into_tiles(store, &mut order[..awake], tile_size);
    store.reorder(&order);
    (store.awake, store.dynamic, store.tile_size) = (awake, dynamic, tile_size);
}

/// Halves the bodies across the direction in which they spread most, until each part is one tile.
fn cut_into_tiles(store: &Store, slots: &mut [u32], tile_size: usize) {
    let tiles = slots.len().div_ceil(tile_size);
    if tiles <= 1 {
        // The components are written back in about this order.
        slots.sort_by_cached_key(|slot| store.properties[*slot as usize].key);
        return;
    }
    let position = |slot: &u32| store.motions[*slot as usize].position;
    let centre = slots.iter().map(position).sum::<DVec2>() / slots.len() as f64;
    let spread: DVec2 = slots.iter().map(|slot| (position(slot) - centre).abs()).sum();
    let axis = usize::from(spread.y > spread.x);
    let middle = tiles / 2 * tile_size;
    slots.select_nth_unstable_by(middle, |a, b| position(a)[axis].total_cmp(&position(b)[axis]).then(a.cmp(b)));
    let (low, high) = slots.split_at_mut(middle);
    cut_into_tiles(store, low, tile_size);
    cut_into_tiles(store, high, tile_size);
}
