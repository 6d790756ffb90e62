//! What differs between systems: ending a child and all that it started, and measuring its memory.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::ProcessGroup;
#[cfg(windows)]
pub(super) use windows::ProcessGroup;
