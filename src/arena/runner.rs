//! A whole match: other threads play the games, and the calling thread stores and counts them.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use super::folder::MatchFolder;
use super::game::{self, PlayedGame};
use super::manifest::Manifest;
use super::pool::{EnginePool, play_concurrently};
use super::roll_call::{Identity, roll_call};
use super::schedule::Fixture;
use super::warnings::Warnings;
use super::{ArenaError, MatchSettings, OpeningSuite, Standings};
use crate::shard::Shard;

/// How this run goes about its games. None of it changes what they are.
pub(crate) struct RunOptions {
    pub(crate) concurrency: usize,
    pub(crate) shard: Shard,
    pub(crate) out: Option<PathBuf>,
    pub(crate) keeps_traffic: bool,
    /// Between an engine's move and the next command to it. None leaves it to the runner.
    pub(crate) pause: Option<Duration>,
}

pub(crate) struct Match {
    manifest: Manifest,
    identities: Vec<Identity>,
    suite: OpeningSuite,
    options: RunOptions,
    folder: Option<MatchFolder>,
    /// The games that earlier runs finished.
    played: HashSet<u64>,
    standings: Standings,
}

impl Match {
    /// Checks the settings and the engines, and takes up the games that `out` holds already.
    pub(crate) fn prepare(
        settings: MatchSettings,
        suite: OpeningSuite,
        options: RunOptions,
    ) -> Result<Self, ArenaError> {
        settings.check()?;
        let identities = roll_call(&settings)?;
        let mut manifest = Manifest::new(settings, identities.iter().map(|identity| identity.name.clone()).collect());
        let folder =
            options.out.as_ref().map(|out| MatchFolder::open(out, &mut manifest, options.shard)).transpose()?;
        let mut standings = Standings::new(&manifest);
        let earlier = folder.as_ref().map(|folder| folder.results(&manifest)).transpose()?.unwrap_or_default();
        earlier.iter().for_each(|result| standings.add(result));
        let played = earlier.iter().map(|result| result.number).collect();
        Ok(Self { manifest, identities, suite, options, folder, played, standings })
    }

    /// The games of this shard that are finished, and all of them.
    pub(crate) fn progress(&self) -> (u64, u64) {
        let schedule = self.manifest.schedule();
        let own = schedule.fixtures().filter(|fixture| self.options.shard.owns(fixture.shard_key));
        own.fold((0, 0), |(done, all), fixture| (done + u64::from(self.played.contains(&fixture.number)), all + 1))
    }

    pub(crate) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Plays until the games run out, the sequential test decides, or Ctrl-C.
    ///
    /// After each game `on_game` gets the standings, and lines for the user: a forfeit, and new warnings.
    pub(crate) fn run(&mut self, mut on_game: impl FnMut(&Standings, Vec<String>)) -> Result<(), ArenaError> {
        if self.standings.is_decided() {
            return Ok(());
        }
        let Self { manifest, identities, suite, options, folder, played, standings } = self;
        let (settings, schedule) = (&manifest.settings, manifest.schedule());
        let is_due = |fixture: &Fixture| options.shard.owns(fixture.shard_key) && !played.contains(&fixture.number);
        let queue = Mutex::new(schedule.fixtures().filter(is_due));
        let play = |pool: &mut EnginePool| {
            let Some(fixture) = queue.lock().ok().and_then(|mut queue| queue.next()) else { return Ok(None) };
            game::play(settings, fixture.number, fixture.engines, &suite.for_round(fixture.round), pool)
        };
        let mut warnings = Warnings::default();
        play_concurrently(settings, identities, options, play, |game: PlayedGame| {
            folder.as_ref().map_or(Ok(()), |folder| folder.save(&game, manifest))?;
            standings.add(&game.result);
            on_game(standings, warnings.about(&game, &manifest.names));
            Ok(if standings.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }
}
