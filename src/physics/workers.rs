//! Runs the same work on every tile, on one thread or several.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::{ThreadPool, Yield};

/// A waiting thread offers its core to others only after so many looks for work: a call to the system makes it late.
const LOOKS_PER_YIELD: u32 = 64;

/// The threads that work may be handed to. No result depends on them.
#[derive(Clone, Copy)]
pub struct Workers {
    threads: usize,
    /// So many of them begin with a part of the work in hand. The others help when they have done their own.
    owners: usize,
    /// Whether each takes its own tiles from the last to the first.
    is_backwards: bool,
}

/// Data that can be cut between two tiles.
pub trait Tiled: Sized + Send {
    /// Cuts after `tiles` tiles, which hold `slots` bodies or blocks of vertices.
    fn cut(self, tiles: usize, slots: usize) -> (Self, Self);
}

/// One item for each slot.
impl<T: Send> Tiled for &mut [T] {
    fn cut(self, _: usize, slots: usize) -> (Self, Self) {
        self.split_at_mut(slots)
    }
}

/// One item for each tile.
pub struct PerTile<'a, T>(pub &'a mut [T]);

impl<T: Send> Tiled for PerTile<'_, T> {
    fn cut(self, tiles: usize, _: usize) -> (Self, Self) {
        let (low, high) = self.0.split_at_mut(tiles);
        (Self(low), Self(high))
    }
}

impl Tiled for () {
    fn cut(self, _: usize, _: usize) -> (Self, Self) {
        ((), ())
    }
}

impl<A: Tiled, B: Tiled> Tiled for (A, B) {
    fn cut(self, tiles: usize, slots: usize) -> (Self, Self) {
        let (a, b) = (self.0.cut(tiles, slots), self.1.cut(tiles, slots));
        ((a.0, b.0), (a.1, b.1))
    }
}

/// How many tiles there are, and how many slots in each.
#[derive(Clone, Copy)]
pub struct Tiling {
    pub workers: Workers,
    pub tiles: usize,
    pub tile_size: usize,
}

impl Workers {
    pub const ONE: Self = Self { threads: 1, owners: 1, is_backwards: false };

    /// Runs `work` on a pool, with a second thread standing by.
    pub fn of(pool: &ThreadPool, work: impl FnOnce(Self) + Send) {
        let (threads, finished) = (pool.current_num_threads(), Signal::default());
        pool.join(|| finished.after(|| work(Self { threads, owners: threads, ..Self::ONE })), || finished.wait());
    }

    pub fn are_several(self) -> bool {
        self.threads > 1
    }

    /// Gives each of two jobs half of the owners.
    fn join<R: Send>(self, jobs: [impl FnOnce(Self) -> R + Send; 2]) -> [R; 2] {
        let (half, is_reversed) =
            (Self { owners: self.owners.div_ceil(2), ..self }, self.is_backwards && self.owners == 1);
        let [first, second] = reversed_if(is_reversed, jobs);
        let results = if self.are_several() {
            let finished = Signal::default();
            rayon::join(|| (first(half), finished.wait()).0, || finished.after(|| second(half))).into()
        } else {
            [first(half), second(half)]
        };
        reversed_if(is_reversed, results)
    }
}

fn reversed_if<T>(is_reversed: bool, [a, b]: [T; 2]) -> [T; 2] {
    if is_reversed { [b, a] } else { [a, b] }
}

/// Tells a thread that a job has ended. The pool would let it sleep until then, and waking it takes as long as a tile.
#[derive(Default)]
struct Signal(AtomicBool);

impl Signal {
    /// It is given even if the job panics.
    fn after<R>(&self, job: impl FnOnce() -> R) -> R {
        struct Giver<'a>(&'a Signal);
        impl Drop for Giver<'_> {
            fn drop(&mut self) {
                self.0.0.store(true, Ordering::Relaxed);
            }
        }
        let _giver = Giver(self);
        job()
    }

    /// Does the pool's other jobs meanwhile.
    fn wait(&self) {
        let mut looks = 0;
        while !self.0.load(Ordering::Relaxed) {
            looks = (looks + 1) % LOOKS_PER_YIELD;
            match rayon::yield_now() {
                Some(Yield::Executed) => {}
                _ if looks == 0 => std::thread::yield_now(),
                _ => std::hint::spin_loop(),
            }
        }
    }
}

impl Tiling {
    /// For a list of `count` items that is not cut where the bodies are.
    pub fn of_parts(workers: Workers, count: usize, size: usize) -> Self {
        Self { workers, tiles: count.div_ceil(size), tile_size: size }
    }

    /// Lets each thread begin with the tile that it had last, which is still in its cache.
    pub fn turn_round(&mut self) -> Self {
        self.workers.is_backwards ^= true;
        *self
    }

    /// Calls `work` with each tile's first slot and its part of `data`.
    pub fn each<T: Tiled>(self, data: T, work: impl Fn(usize, T) + Sync) {
        self.fold(data, |(), ()| (), work);
    }

    /// Like [`Self::each`], and merges the results in a fixed order.
    pub fn fold<T: Tiled, R: Default + Send>(
        self,
        data: T,
        merge: fn(R, R) -> R,
        work: impl Fn(usize, T) -> R + Sync,
    ) -> R {
        self.fold_regions(data, merge, |_, _| R::default(), work)
    }

    /// The same. The tiles are halved again and again, and `before_cut` is called with each *region* that is about to be.
    pub fn fold_regions<T: Tiled, R: Default + Send>(
        self,
        data: T,
        merge: fn(R, R) -> R,
        before_cut: impl Fn(usize, &mut T) -> R + Sync,
        work: impl Fn(usize, T) -> R + Sync,
    ) -> R {
        self.fold_from(0, data, merge, (&before_cut, &work))
    }

    fn fold_from<T: Tiled, R: Default + Send>(
        self,
        first: usize,
        mut data: T,
        merge: fn(R, R) -> R,
        work: (&(impl Fn(usize, &mut T) -> R + Sync), &(impl Fn(usize, T) -> R + Sync)),
    ) -> R {
        let (half, (before_cut, of_tile)) = (self.tiles / 2, work);
        match self.tiles {
            0 => R::default(),
            1 => of_tile(first, data),
            _ => {
                let of_whole = before_cut(first, &mut data);
                let (low, high) = data.cut(half, half * self.tile_size);
                let halves = [(first, half, low), (first + half * self.tile_size, self.tiles - half, high)];
                let [low, high] = self.workers.join(halves.map(|(first, tiles, data)| {
                    move |workers| Self { workers, tiles, ..self }.fold_from(first, data, merge, work)
                }));
                merge(of_whole, merge(low, high))
            }
        }
    }
}

/// Fills a tile's list anew. It is moved out meanwhile, since its length shares a cache line with those of other threads' lists.
#[inline(always)]
pub fn refill<T>(list: &mut Vec<T>, fill: impl FnOnce(&mut Vec<T>)) {
    let mut own = std::mem::take(list);
    own.clear();
    fill(&mut own);
    *list = own;
}

/// Where [`Tiling::fold_regions`] cuts the regions around a tile, from the largest on. A cut has the number of the tile after it.
pub fn cuts_around(tile: usize, tiles: usize) -> impl Iterator<Item = usize> {
    let mut region = 0..tiles;
    std::iter::from_fn(move || {
        let cut = (region.len() > 1).then(|| region.start + region.len() / 2)?;
        *(if tile < cut { &mut region.end } else { &mut region.start }) = cut;
        Some(cut)
    })
}

#[cfg(test)]
mod tests {
    use std::{
        panic::{AssertUnwindSafe, catch_unwind},
        sync::{Barrier, Mutex},
    };

    use rayon::ThreadPoolBuilder;

    use super::*;

    fn pool(threads: usize) -> ThreadPool {
        ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
    }

    fn check_order(tiling: Tiling) {
        let mut cuts = vec![Vec::new(); tiling.tiles];
        let order = tiling.fold_regions(
            &mut cuts[..],
            |low: Vec<usize>, high| [low, high].concat(),
            |first, region| {
                let cut = first + region.len() / 2;
                region.iter_mut().for_each(|cuts| cuts.push(cut));
                Vec::new()
            },
            |tile, cuts| {
                assert!(cuts_around(tile, tiling.tiles).eq(cuts[0].iter().copied()));
                vec![tile]
            },
        );
        assert!(order.into_iter().eq(0..tiling.tiles));
    }

    #[test]
    fn each_tile_comes_after_the_cuts_around_it_in_either_direction_on_any_threads() {
        let check = |workers| {
            for mut tiling in (1..20).map(|tiles| Tiling::of_parts(workers, tiles, 1)) {
                check_order(tiling);
                check_order(tiling.turn_round());
            }
        };
        check(Workers::ONE);
        (2..6).for_each(|threads| Workers::of(&pool(threads), check));
    }

    #[test]
    fn two_threads_go_to_and_fro_in_their_own_halves() {
        Workers::of(&pool(2), |workers| {
            let (mut tiling, in_step, visits) =
                (Tiling::of_parts(workers, 8, 1), Barrier::new(2), Mutex::new(Vec::new()));
            for tiling in [tiling, tiling.turn_round()] {
                tiling.each((), |tile, ()| {
                    visits.lock().unwrap().push((rayon::current_thread_index(), tile));
                    in_step.wait();
                });
            }
            let visits = visits.into_inner().unwrap();
            let own = visits.iter().filter(|(thread, _)| *thread == rayon::current_thread_index());
            assert!(own.map(|(_, tile)| *tile).eq([0, 1, 2, 3, 3, 2, 1, 0]), "{visits:?}");
        });
    }

    #[test]
    fn a_panic_in_any_tile_leaves_no_thread_waiting() {
        let pool = pool(3);
        for failing in 0..8 {
            let work = |workers| Tiling::of_parts(workers, 8, 1).each((), |tile, ()| assert_ne!(tile, failing));
            assert!(catch_unwind(AssertUnwindSafe(|| Workers::of(&pool, work))).is_err());
        }
    }
}
