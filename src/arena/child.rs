//! A child process whose pipes can never block the runner.

use std::io::{self, Read, Write};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::os::ProcessGroup;

/// Longer lines are delivered in pieces of this size.
const MAX_LINE_BYTES: usize = 1 << 16;
/// Reads that may wait for the runner; beyond them the child blocks, so a flood takes no memory of ours.
const QUEUED_READS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stream {
    Output,
    Errors,
}

pub(super) enum PipeEvent {
    /// Whole lines, and when they came: a busy runner must not make an engine late.
    Lines(Stream, String, Instant),
    /// Standard output has closed.
    Closed,
}

/// Dropping it kills the process and all that it started.
pub(super) struct Child {
    process: process::Child,
    group: ProcessGroup,
    input: Option<Sender<String>>,
    events: Receiver<PipeEvent>,
}

impl Child {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        let (mut process, group) =
            ProcessGroup::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };
        let (input, texts) = mpsc::channel::<String>();
        let (output, events) = mpsc::sync_channel(QUEUED_READS);
        let errors = output.clone();
        let child = Self { process, group, input: Some(input), events };
        thread::Builder::new().spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || forward_lines(stderr, Stream::Errors, &errors))?;
        thread::Builder::new().spawn(move || {
            forward_lines(stdout, Stream::Output, &output);
            output.send(PipeEvent::Closed).ok()
        })?;
        Ok(child)
    }

    /// A child that has gone is noticed when its answer is awaited.
    pub(super) fn send(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(if cfg!(windows) { text.replace('\n', "\r\n") } else { text });
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn receive(&self, patience: Duration) -> Option<PipeEvent> {
        match self.events.recv_timeout(patience) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(PipeEvent::Closed),
        }
    }

    /// How the process ended, if it has or does so within `patience`.
    pub(super) fn wait(&mut self, patience: Duration) -> Option<process::ExitStatus> {
        let deadline = Instant::now() + patience;
        loop {
            match self.process.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    pub(super) fn memory(&self) -> u64 {
        self.group.memory(&self.process)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Runs until the pipe or the receiver closes. A line ends with CR, LF or both.
fn forward_lines(mut pipe: impl Read, stream: Stream, events: &SyncSender<PipeEvent>) {
    let mut buffer = vec![0; MAX_LINE_BYTES];
    let mut filled = 0;
    loop {
        let count = match pipe.read(&mut buffer[filled..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read.unwrap_or(0),
        };
        let arrival = Instant::now();
        filled += count;
        let whole = match buffer[..filled].iter().rposition(|byte| matches!(byte, b'\r' | b'\n')) {
            Some(end) => end + 1,
            None if count == 0 || filled == buffer.len() => filled,
            None => continue,
        };
        let text = String::from_utf8_lossy(&buffer[..whole]).into_owned();
        if events.send(PipeEvent::Lines(stream, text, arrival)).is_err() || count == 0 {
            return;
        }
        buffer.copy_within(whole..filled, 0);
        filled -= whole;
    }
}
