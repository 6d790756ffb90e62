//! The transposition table's dealings with raw memory.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

pub(super) use page::Page;

pub(super) const LARGE_PAGE: usize = 2 << 20;

/// Straight from the system. `malloc` keeps a freed block of up to 32 MB, so old tables would count towards the peak.
#[cfg(unix)]
mod page {
    use std::sync::atomic::AtomicU64;

    use memmap2::{MmapMut, MmapRaw};

    /// Zeroed words, aligned to their own size, and in memory by the time that `new` returns if the page is a large one.
    pub(in crate::search) struct Page {
        mapping: MmapRaw,
        offset: usize,
    }

    impl Page {
        /// `bytes` is a power of two. Twice that is mapped, to align it; what is never touched takes no memory.
        pub(in crate::search) fn new(bytes: usize) -> Option<Self> {
            let mapping = MmapRaw::from(MmapMut::map_anon(2 * bytes).ok()?);
            // With large pages a probe seldom has to walk the page tables.
            #[cfg(target_os = "linux")]
            if bytes == super::LARGE_PAGE {
                mapping.advise(memmap2::Advice::HugePage).ok();
            }
            let page = Self { offset: mapping.as_ptr().addr().wrapping_neg() % bytes, mapping };
            page[0].store(0, std::sync::atomic::Ordering::Relaxed);
            Some(page)
        }
    }

    impl std::ops::Deref for Page {
        type Target = [AtomicU64];

        #[inline]
        fn deref(&self) -> &[AtomicU64] {
            // SAFETY: the offset is aligned and under half of the mapping, which lives as long as `self` and is reached
            // in no other way. It began as zeros, which are valid atomics.
            unsafe {
                let start = self.mapping.as_mut_ptr().add(self.offset);
                std::slice::from_raw_parts(start.cast(), self.mapping.len() / 2 / size_of::<AtomicU64>())
            }
        }
    }
}

/// Windows' heap takes a large block straight from the system, and gives it back when it is freed.
#[cfg(not(unix))]
mod page {
    use std::sync::atomic::AtomicU64;

    const CACHE_LINE: usize = 64;
    const SPARE_WORDS: usize = CACHE_LINE / size_of::<AtomicU64>();

    /// Zeroed words, aligned to a cache line, and in memory by the time that `new` returns.
    pub(in crate::search) struct Page(Vec<AtomicU64>);

    impl Page {
        pub(in crate::search) fn new(bytes: usize) -> Option<Self> {
            let (mut words, count) = (Vec::new(), bytes / size_of::<AtomicU64>() + SPARE_WORDS);
            words.try_reserve_exact(count).ok()?;
            words.resize_with(count, AtomicU64::default);
            Some(Self(words))
        }
    }

    impl std::ops::Deref for Page {
        type Target = [AtomicU64];

        #[inline]
        fn deref(&self) -> &[AtomicU64] {
            let start = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<AtomicU64>();
            &self.0[start..][..self.0.len() - SPARE_WORDS]
        }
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
