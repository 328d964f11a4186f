//! Asks the processor to fetch what will be needed soon. A large scene does not fit in a core's cache, and the processor
//! cannot foresee a walk that hops about inside large items. It changes no result, and does nothing except on x86-64.

const CACHE_LINE: usize = 64;

#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    fetch_bytes(std::ptr::from_ref(value).cast(), size_of_val(value));
}

/// The same for the fields of a `repr(C)` value that come before one of them.
#[inline(always)]
pub fn prefetch_before<T, F>(value: &T, field: &F) {
    let first = std::ptr::from_ref(value);
    fetch_bytes(first.cast(), std::ptr::from_ref(field).addr() - first.addr());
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
