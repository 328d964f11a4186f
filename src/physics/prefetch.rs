//! Asks the processor to fetch what will be needed soon. A large scene does not fit in a core's cache, and the processor
//! cannot foresee a walk that hops about inside large items. It changes no result, and does nothing except on x86-64.

const CACHE_LINE: usize = 64;
/// A walk that does little with each item fetches so many ahead. Main memory takes about as long to answer.
const ITEMS_AHEAD: usize = 32;

#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    fetch_bytes(std::ptr::from_ref(value).cast(), size_of_val(value));
}

/// Brings in a whole list by reading from it. `number` gives any number that an item holds. A processor may ignore a flood
/// of requests to fetch, but not a read.
#[inline(always)]
pub fn read_through<T>(items: &[T], number: impl Fn(&T) -> f32) {
    if cfg!(target_arch = "x86_64") {
        let one_per_line = items.iter().step_by((CACHE_LINE / size_of::<T>()).max(1));
        std::hint::black_box(one_per_line.fold(0, |bits, item| bits ^ number(item).to_bits()));
    }
}

/// How far ahead a walk through a list fetches, in bytes. Beyond the end of the list that is harmless.
#[derive(Clone, Copy)]
pub struct Ahead(usize);

impl Ahead {
    pub const fn by<Item>(items: usize) -> Self {
        Self(items * size_of::<Item>())
    }

    /// Fetches that part of the later item which this value is of the present one.
    #[inline(always)]
    pub fn fetch<T>(self, value: &T) {
        fetch_bytes(std::ptr::from_ref(value).cast::<i8>().wrapping_add(self.0), size_of::<T>());
    }

    /// The same for the fields of a `repr(C)` item from one up to another.
    #[inline(always)]
    pub fn fetch_between<A, B>(self, first: &A, end: &B) {
        let first = std::ptr::from_ref(first).cast::<i8>();
        fetch_bytes(first.wrapping_add(self.0), std::ptr::from_ref(end).addr() - first.addr());
    }
}

/// Fetches a later item of a walk.
#[inline(always)]
pub fn prefetch_later<Item>(item: &Item) {
    prefetch_later_field(item, item);
}

/// The same for one of its fields.
#[inline(always)]
pub fn prefetch_later_field<Item, Field>(_item: &Item, field: &Field) {
    Ahead::by::<Item>(ITEMS_AHEAD).fetch(field);
}

#[inline(always)]
fn fetch_bytes(first: *const i8, count: usize) {
    (0..count.div_ceil(CACHE_LINE)).for_each(|line| fetch_line(first.wrapping_add(line * CACHE_LINE)));
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn fetch_line(address: *const i8) {
    fearless_simd::kernel!(
        #[inline(always)]
        fn fetch(_sse2: Sse2, address: *const i8) {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fetch(sse2, address);
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn fetch_line(_address: *const i8) {}
