//! What can be wrong with a request.

/// Why a grid could not be made, or a query could not be answered.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("a grid of {rows} by {cols} needs {} values, but there are {found}", rows * cols)]
    WrongLength { rows: usize, cols: usize, found: usize },
    #[error("a grid of {rows} by {cols} is too large; the limit is {limit} cells")]
    TooLarge { rows: usize, cols: usize, limit: usize },
}
