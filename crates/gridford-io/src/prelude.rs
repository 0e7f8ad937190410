//! What nearly every reader needs: what it is given and what it makes, and the means to refuse and to phrase.

pub(crate) use gridford::internal::soft::{self, Grow};
pub(crate) use gridford::{Cell, Grid};

pub(crate) use crate::error::{Error, ParseError, Result, bail, bail_at};
pub(crate) use crate::format::Format;
pub(crate) use crate::options::ReadOptions;
pub(crate) use crate::raster::{Georeference, Raster};
pub(crate) use crate::units::HeightUnit;
pub(crate) use crate::words::{Mention, Message, counted, in_bytes, listed, message, one_of, option, plain};
pub(crate) use crate::words::{printable, quoted, simplified};
