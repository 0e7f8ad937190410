//! Real elevation models.

use crate::run::{gridford_in, read_field, repository, shared};

/// The figures are those of scikit-image 0.26's `reconstruction`, seeded at the sides and at NoData.
#[test]
fn cairns_fills_as_scikit_image_fills_it() {
    let Some(real) = shared("real") else { return };
    let folder = tempfile::tempdir().unwrap();
    let cairns = real.join("cairns.tif");
    let arguments = format!("flood '{}' --from edge --moves 8 --field filled.npy --verify", cairns.display());
    assert_eq!(gridford_in(folder.path(), &arguments, "").status, 0);

    let (number_type, levels) = read_field(&folder.path().join("filled.npy"));
    let raised =
        levels.iter().zip(read_field(&cairns).1).filter(|(level, height)| **level != *height).count();
    let sum: f64 = levels.iter().flatten().sum();
    assert_eq!((number_type, raised, sum), ("float32", 91_168, -1_157_697_738.0));
}

#[test]
fn every_rule_is_proven_on_real_grids() {
    let Some(real) = shared("real") else { return };
    for arguments in [
        "jump zion_nlcd2011.tif --ground 41,42,43 --gap 5 --reach disc",
        "tide carpentaria_tidal_flat_lidar.tif --level -1 --rise 0.01 --draft 0.5 --moves 8",
        "tide kahului_harbour.asc --on-foot --level -20 --rise 0.1 --from bottom --to top",
        "flood elev_vinschgau.tif --ridge --moves 8",
        "flood sfincs_topobathy.tif --from edge --to 50,120",
        "cost zion_srtm.tif --walk",
        "cost zion_nlcd2011.tif --friction 11=inf,21=1,22=1,23=2,31=2,41=3,42=4,43=4,52=2,71=1.5,81=1,82=2,90=8,95=9",
        "cost nrw_dom1.tif --moves 16 --from 0,0 --to 200,300 --max 50000",
        "jump zion_nlcd2011.tif --ground 41,42,43 --gap 100m",
    ] {
        let run = gridford_in(&real, &format!("{arguments} --snap --verify --json"), "");
        assert_eq!(run.json()["verified"], true, "{arguments}");
    }
}

/// The tables are made for the examples, and are not the tides of these places.
#[test]
fn a_boat_and_a_walker_wait_for_the_tide_on_real_ground() {
    let Some(real) = shared("real") else { return };
    for (arguments, table) in [
        (
            "kahului_harbour.asc --crs 4326 --from 2,28 --to 25,14 --depart 2026-06-01T06:00 --speed 5kn --draft 2m \
             --margin 0.3m --datum-offset -0.34m",
            "harbour-tides.csv",
        ),
        (
            "carpentaria_tidal_flat_lidar.tif --from 96,12 --to 24,24 --depart 2026-06-01T05:00 --on-foot \
             --speed 3km/h --wade 10cm",
            "flat-tides.csv",
        ),
    ] {
        let table = repository().join("examples/tides").join(table);
        let arguments =
            format!("tide {arguments} --table '{}' --moves 8 --windows --verify --json", table.display());
        let answer = gridford_in(&real, &arguments, "").json();
        assert_eq!((&answer["reachable"], &answer["verified"]), (&true.into(), &true.into()), "{arguments}");
        assert!(answer["plan"]["waits"][0].is_object() && answer["windows"][0].is_object(), "{answer}");
    }
}

#[test]
fn a_harbour_in_unnamed_degrees_needs_a_system() {
    let Some(real) = shared("real") else { return };
    let stderr = |more| gridford_in(&real, &format!("cost kahului_harbour.asc --walk {more}"), "").stderr;
    assert!(stderr("").starts_with("error: kahului_harbour.asc") && stderr("").contains("--crs"));
    assert_eq!(stderr("--crs 4326"), "");
}

#[test]
fn every_real_grid_runs() {
    let Some(real) = shared("real") else { return };
    for entry in std::fs::read_dir(&real).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".hdr") {
            continue;
        }
        let crs = if name.ends_with(".asc") { "--crs 4326" } else { "" };
        let run = gridford_in(&real, &format!("flood {name} --snap --json --no-route {crs}"), "");
        assert!(run.status < 2 && run.json()["rule"] == "flood", "{name}: {}", run.stderr);
    }
}
