//! The options for ledges and links, which several rules share.

use gridford_io::internal::Distance;

use super::{FileOr, HeldLinks, LayerSource, Manifest, options};
use crate::prelude::*;

options! {
    /// For the rules whose steps a ledge can stop.
    pub struct Climbing in Rule {
        /// A grid of heights, for --climb and --drop
        heights: Option<LayerSource>,
        /// A step or a jump may end at most this much higher than it began, in the unit of --heights or as in 2m
        climb: Option<Distance> as "H",
        /// And at most this much lower
        drop: Option<Distance> as "H",
    }
}

options! {
    /// For the rules that take further steps.
    pub struct Linking in Rule {
        /// Portals, ferries or tunnels: a table of pairs such as from_row,from_col,to_row,to_col, which may have the
        /// columns cost [default: 1] and one_way [default: false]
        links: Option<FileOr<HeldLinks>>,
    }
}

impl Climbing {
    pub fn check(&self, given: &Manifest) -> Result<(), Message> {
        given.only_for("ledges", option("heights"), &["climb", "drop"])?;
        if self.heights.is_some() && self.climb.or(self.drop).is_none() {
            let (climb, drop) = (option("climb"), option("drop"));
            return Err(message!("{} is for ledges, so it needs {} or {}", option("heights"), climb, drop));
        }
        Ok(())
    }
}
