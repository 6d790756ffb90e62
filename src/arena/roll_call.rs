//! Before a match: every engine must start and take the board, and Fivefold must accept its settings.

use std::time::Duration;

use rayon::prelude::*;

use super::process::{EngineProcess, Failure};
use super::result::ForfeitKind;
use super::{ArenaError, EngineConfig, MatchSettings};
use crate::protocol::client::{Reply, Request};
use crate::stop::Stop;

/// An engine that is slower to start than this gets the benefit of the doubt.
pub(super) const START_PATIENCE: Duration = Duration::from_secs(1);
const OWN_NAME: &str = "Fivefold";

/// What the roll call learnt of an engine.
pub(super) struct Identity {
    /// Unlike any other in the match.
    pub(super) name: String,
    pub(super) is_fivefold: bool,
}

pub(super) fn roll_call(settings: &MatchSettings) -> Result<Vec<Identity>, ArenaError> {
    let identities: Vec<_> = settings.engines.par_iter().map(|engine| introduce(engine, settings)).collect();
    let mut identities: Vec<Identity> = identities.into_iter().collect::<Result<_, _>>()?;
    let names: Vec<_> = identities.iter().map(|identity| identity.name.clone()).collect();
    for (number, identity) in (1..).zip(&mut identities) {
        if names.iter().filter(|&name| *name == identity.name).count() > 1 {
            identity.name += &format!(" #{number}");
        }
    }
    Ok(identities)
}

/// No process of the roll call plays a game, so an engine that mishandles `ABOUT` loses nothing.
fn introduce(config: &EngineConfig, settings: &MatchSettings) -> Result<Identity, ArenaError> {
    let launch = || EngineProcess::launch(config, settings, &Stop::new());
    let mut process = launch()?;
    let has_started = match process.start(settings.size, START_PATIENCE) {
        Err(Failure::Forfeit(ForfeitKind::Crash | ForfeitKind::Refusal, reason)) => {
            return Err(ArenaError::Start { command: config.command.clone(), cause: format!("it {reason}") });
        }
        answer => answer.is_ok(),
    };
    let own_name = if has_started { process.ask_name() } else { None };
    let is_fivefold = config.is_built_in() || own_name.as_deref() == Some(OWN_NAME);
    if is_fivefold {
        rehearse(&mut process, config, settings)?;
    }
    process.dismiss();
    let name = match config.name.clone().or(own_name) {
        Some(name) => name,
        None if has_started => config.file_name(),
        // One that is slow to take a board may still be quick to give its name.
        None => launch()?.ask_name().unwrap_or_else(|| config.file_name()),
    };
    Ok(Identity { name, is_fivefold })
}

/// `INFO` gets no reply, so Fivefold tells what it refuses when it next moves.
fn rehearse(process: &mut EngineProcess, config: &EngineConfig, settings: &MatchSettings) -> Result<(), ArenaError> {
    process.configure(config, settings.rule, 1);
    process.ask(&[Request::Info("max_node", &1), Request::Begin]);
    // Any other failure is left for the games to count.
    let _ = process.await_reply(Duration::from_millis(settings.start_ms), |reply| match reply {
        Reply::Moves(_) => Some(()),
        _ => None,
    });
    process.notes.refusal().map_or(Ok(()), |message| Err(ArenaError::refused(config, message)))
}
