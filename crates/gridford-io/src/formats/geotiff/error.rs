//! What can be wrong with a TIFF.

use tiff_reader::TiffError;

use crate::prelude::*;

const REWRITE: &str = "write it anew with Deflate or LZW and a common number type";

pub(super) fn damaged(cause: &str) -> ParseError {
    ParseError::new(format!("this TIFF is damaged or cut short: {cause}"))
}

impl From<TiffError> for ParseError {
    fn from(error: TiffError) -> Self {
        let cause = printable(&error.to_string());
        match error {
            TiffError::Io(error, _) => error.into(),
            TiffError::UnsupportedCompression(_)
            | TiffError::UnsupportedPredictor(_)
            | TiffError::UnsupportedBitsPerSample(_)
            | TiffError::UnsupportedSampleFormat(_)
            | TiffError::DecodeOutputTooLarge { .. }
            | TiffError::DecodeOutputAllocationFailed { .. } => {
                Self::new(format!("this TIFF cannot be read: {cause}")).with_advice(REWRITE)
            }
            _ => damaged(&cause),
        }
    }
}
