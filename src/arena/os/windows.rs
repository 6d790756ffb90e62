//! Job objects.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, GetCurrentProcess};

/// A child and its descendants, in a job that the system ends when its handle closes, however the runner dies.
pub(crate) struct ProcessGroup {
    job: OwnedHandle,
}

impl ProcessGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        adopt_the_runner();
        let group = Self::new()?;
        // In its own group the child does not hear Ctrl-C, which would look like a crash.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        group.adopt(child.as_raw_handle());
        Ok((child, group))
    }

    fn new() -> io::Result<Self> {
        // SAFETY: null asks for default security and no name.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        if job.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open and has no other owner.
        let group = Self { job: unsafe { OwnedHandle::from_raw_handle(job) } };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (address, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the address and size describe the structure that this class of information takes.
        match unsafe { SetInformationJobObject(job, JobObjectExtendedLimitInformation, address, size) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(group),
        }
    }

    /// Fails for a child that has exited already, which the caller learns from its pipe.
    fn adopt(&self, process: HANDLE) {
        // SAFETY: only handles are passed, and the system checks them.
        if unsafe { AssignProcessToJobObject(self.job.as_raw_handle(), process) } == 0 {
            log::warn!("a process could not join its job: {}", io::Error::last_os_error());
        }
    }

    /// The child's peak working set, which is Piskvork's measure.
    pub(crate) fn memory(&self, child: &Child) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the call writes at most `size` bytes to `counters`.
        unsafe { K32GetProcessMemoryInfo(child.as_raw_handle(), &raw mut counters, size) };
        counters.PeakWorkingSetSize as u64
    }
}

/// A child runs for an instant before it joins its own job. The runner's job, which it is born into, covers that.
fn adopt_the_runner() {
    static EVERYONE: OnceLock<Option<ProcessGroup>> = OnceLock::new();
    // SAFETY: the call has no preconditions.
    EVERYONE.get_or_init(|| ProcessGroup::new().ok().inspect(|group| group.adopt(unsafe { GetCurrentProcess() })));
}
