//! `gridford._native`. The Python package puts arrays and places into a few plain forms, and this takes those.

mod answer;
mod caller;
mod chunks;
mod judge;
mod keywords;
mod layer;
mod prelude;
mod read;
mod request;
mod route;
mod signals;
mod sites;
mod solve;
mod source;
mod wording;
mod write;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        chunks::kernels::{Kernels, is_free, marked, painted},
        chunks::whole_grid::{WholeGrid, range_of_codes},
        chunks::{held_field::HeldField, join::Join, survey::survey},
        judge::judge,
        layer::{solve_areas, write_layer},
        read::{grid_mapping_as_proj, metres_in_axis_unit, read},
        request::keywords_by_kind,
        route::{checksum, length_of, lonlat_of, write_route},
        sites::write_matrix,
        solve::{solve, solve_untranslated},
        source::Placement,
        write::{write_field, write_picture},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_CELLS: usize = gridford::Grid::MAX_CELLS;

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| gridford_cli::internal::run(words))
    }
}
