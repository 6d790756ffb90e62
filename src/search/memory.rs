//! The transposition table's dealings with raw memory.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

pub(super) use words::{Words, zeroed_words};

/// Straight from the system. `malloc` keeps a freed block of up to 32 MB, so old tables would count towards the peak.
#[cfg(unix)]
mod words {
    use std::ptr::{null_mut, slice_from_raw_parts};
    use std::sync::atomic::AtomicU64;

    pub(in crate::search) struct Words(*const [AtomicU64]);

    // SAFETY: it owns its atomics as a `Box` would.
    unsafe impl Send for Words {}
    // SAFETY: it lends nothing but atomics.
    unsafe impl Sync for Words {}

    /// Zeros that the system supplies page by page as they are first touched, so a large table costs no time up front.
    pub(in crate::search) fn zeroed_words(count: usize) -> Option<Words> {
        let bytes = std::alloc::Layout::array::<AtomicU64>(count).ok()?.size();
        let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
        // SAFETY: a new anonymous mapping, at a place of the system's choice, overlaps nothing.
        let start = unsafe { libc::mmap(null_mut(), bytes, access, kind, -1, 0) };
        (start != libc::MAP_FAILED).then(|| Words(slice_from_raw_parts(start.cast(), count)))
    }

    impl std::ops::Deref for Words {
        type Target = [AtomicU64];

        fn deref(&self) -> &[AtomicU64] {
            // SAFETY: the words are mapped until `self` is dropped, a page is aligned, and zero is a valid `AtomicU64`.
            unsafe { &*self.0 }
        }
    }

    impl Drop for Words {
        fn drop(&mut self) {
            // SAFETY: this is the whole mapping, and nothing refers to it any more.
            unsafe { libc::munmap(self.0.cast_mut().cast(), self.0.len() * size_of::<AtomicU64>()) };
        }
    }
}

/// Windows' heap takes a large block straight from the system, and gives it back when it is freed.
#[cfg(not(unix))]
mod words {
    use std::sync::atomic::AtomicU64;

    pub(in crate::search) type Words = Box<[AtomicU64]>;

    pub(in crate::search) fn zeroed_words(count: usize) -> Option<Words> {
        let layout = std::alloc::Layout::array::<AtomicU64>(count).ok().filter(|layout| layout.size() > 0)?;
        // SAFETY: the layout is not empty.
        let start = unsafe { std::alloc::alloc_zeroed(layout) }.cast::<AtomicU64>();
        // SAFETY: the global allocator gave `count` words in this slice's layout, and zero is a valid `AtomicU64`.
        (!start.is_null()).then(|| unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, count)) })
    }
}

/// Has glibc give back what it keeps of freed memory, which after a search on many threads is many megabytes.
pub(super) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it may be called on any thread at any time, and touches only free blocks.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Asks Linux for large pages, with which a probe seldom has to walk the page tables. `words` starts on such a page.
pub(super) fn prefer_large_pages(words: &[AtomicU64]) {
    #[cfg(target_os = "linux")]
    // SAFETY: the range is this slice's own, and the advice changes none of its contents.
    unsafe {
        libc::madvise(words.as_ptr().cast_mut().cast(), size_of_val(words), libc::MADV_HUGEPAGE);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = words;
}

/// Asks for the word's cache line, to be used shortly.
#[inline]
pub(super) fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(word.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}
