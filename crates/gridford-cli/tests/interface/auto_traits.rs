//! The traits that no source shows, and that a private field could take away.

use std::collections::BTreeSet;
use std::fmt::Debug;

use crate::rust::Library;

fn can_be_shared<T: Debug + Send + Sync + Unpin>() {}

/// It compiles only if each type has those traits, and passes only if no public type is left out.
macro_rules! all_can_be_shared {
    ($library:ident: $($name:ident)*) => {
        $(can_be_shared::<$library::$name>();)*
        let library = Library::read(&stringify!($library).replace('_', "-"));
        assert_eq!(BTreeSet::from_iter(library.type_names()), BTreeSet::from([$(stringify!($name)),*]));
    };
}

#[test]
fn every_public_type_can_be_shown_and_shared_among_threads() {
    all_can_be_shared!(gridford:
        Answer Cell Clearance Corners Cost Curve Error Field FieldValues Flood Grid Ground Jump Leads Leg Mask Moves Needs
        Obstacle ParseGroundError ParsePlaceError Passage Place Places Plan Polyline Prepared Query Reach Role Route SlopeModel SlopeTable Snap WalkUnit
        Spacing Summary Teleport Tide TideTable Values Wait
        Charge Combine Custom FlowField Link Matrix Network Pathfinder
    );
    all_can_be_shared!(gridford_io:
        CellSize Clock Compression Crs DateOrder DecimalMark Encoding Error FieldFile Format Georeference HeightUnit Labels Legend
        Measured Pair Pairs Projection Raster ReadOptions TideOptions Tides
    );
}
