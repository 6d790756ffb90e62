//! Process groups.
#![allow(unsafe_code)]

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// A child and its descendants, in a process group that ends with this value or with the runner.
///
/// The group's leader is a shell that waits on a pipe from the runner and then kills the group. The kernel closes the
/// pipe however the runner dies, so this holds after SIGKILL too, which no handler of ours would see.
pub(crate) struct ProcessGroup {
    watchdog: Child,
    /// Wrappers such as `timeout` leave for a group of their own, which has this id.
    child: Option<libc::pid_t>,
}

const WATCHDOG: &str = "trap '' HUP INT TERM; read child && { read end; kill -s KILL -- -$child; }; kill -s KILL 0";

impl ProcessGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let mut group = Self { watchdog, child: None };
        let child = command.process_group(group.id()).spawn()?;
        group.child = Some(child.id() as libc::pid_t);
        if let Some(pipe) = &mut group.watchdog.stdin {
            let _ = pipe.write_all(format!("{}\n", child.id()).as_bytes());
        }
        Ok((child, group))
    }

    fn id(&self) -> libc::pid_t {
        self.watchdog.id() as libc::pid_t
    }

    /// The peak resident bytes of the child and its living descendants, summed.
    #[cfg(not(target_os = "macos"))]
    pub(crate) fn memory(&self, child: &Child) -> u64 {
        let mut pending = vec![child.id()];
        let mut bytes = 0;
        while let Some(process) = pending.pop() {
            bytes += peak_resident_bytes(process).unwrap_or(0);
            for thread in std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
                let children = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
                pending.extend(children.split_whitespace().filter_map(|id| id.parse::<u32>().ok()));
            }
        }
        bytes
    }

    /// The child's resident bytes.
    #[cfg(target_os = "macos")]
    pub(crate) fn memory(&self, child: &Child) -> u64 {
        // SAFETY: the structure holds only integers, and the call writes at most the size that it is given.
        unsafe {
            let mut task: libc::proc_taskinfo = std::mem::zeroed();
            let size = size_of_val(&task) as libc::c_int;
            libc::proc_pidinfo(child.id() as libc::c_int, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
            task.pti_resident_size
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        for group in self.child.into_iter().chain([self.id()]) {
            // SAFETY: no memory is passed.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
        let _ = self.watchdog.wait();
    }
}

#[cfg(not(target_os = "macos"))]
fn peak_resident_bytes(process: u32) -> Option<u64> {
    let status = std::fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name));
    let kibibytes: u64 = field("VmHWM:").or_else(|| field("VmRSS:"))?.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}
