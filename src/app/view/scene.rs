//! Everything that views are made from.

use crate::app::notice::Notice;
use crate::app::play::Play;
use crate::app::profile::Profile;
use crate::app::puzzles::Puzzles;
use crate::app::study::Study;

pub(in crate::app) struct Scene<'a> {
    pub(in crate::app) play: &'a Play,
    pub(in crate::app) study: &'a Study,
    pub(in crate::app) puzzles: &'a Puzzles,
    pub(in crate::app) profile: &'a Profile,
    pub(in crate::app) trouble: Option<&'a Notice>,
    pub(in crate::app) guest_url: Option<&'a str>,
    pub(in crate::app) host_present: bool,
    pub(in crate::app) guest_present: bool,
}
