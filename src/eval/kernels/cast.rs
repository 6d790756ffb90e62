//! Arrays of integers as vectors, and back.

use super::{Accumulator, Column, Embedding, Site, View};

/// A type made of integers alone, with no padding, so that any bits of its size are one of its values.
pub(super) trait Integers: Copy {}

impl Integers for View {}
impl Integers for Embedding {}
impl Integers for Accumulator {}
impl Integers for Column {}
impl Integers for Site {}
impl<const N: usize> Integers for [u8; N] {}
impl<const N: usize> Integers for [i16; N] {}
impl<const N: usize> Integers for [i32; N] {}

#[inline(always)]
pub(super) fn cast<From: Integers, To: Integers>(value: &From) -> To {
    const { assert!(size_of::<From>() == size_of::<To>()) };
    // SAFETY: the sizes are equal, every byte of `value` is initialised, and any bits are a valid `To`.
    unsafe { std::mem::transmute_copy(value) }
}
