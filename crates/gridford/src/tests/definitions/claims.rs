//! Which start a ray's cell belongs to.

use crate::rules::any_angle::Claim;

/// The claim of start `number`, where start 9 has this share in the value.
fn contested(number: i32, share: f64) -> Claim {
    Claim::mean([number, 9].map(Claim::of_start), [1.0 - share, share])
}

#[test]
fn a_ray_belongs_to_the_start_with_the_greater_share_or_else_the_lower_number() {
    assert_eq!([0.25, 0.5, 0.75].map(|share| contested(3, share).number), [3, 3, 9]);
    assert_eq!(contested(12, 0.5).number, 9);
    assert_eq!(contested(9, 0.25), Claim::of_start(9));
}

#[test]
fn a_narrow_lead_yields_to_a_smaller_share_of_a_clear_one() {
    // Start 3 leads by a half, so two thirds of it weigh as much as one third of a sure claim.
    let (narrow, sure) = (contested(3, 0.25), Claim::of_start(5));
    for (share, number) in [(0.66, 5), (0.67, 3)] {
        assert_eq!(Claim::mean([narrow, sure], [share, 1.0 - share]).number, number);
        assert_eq!(Claim::mean([sure, narrow], [1.0 - share, share]).number, number);
    }
    assert_eq!(Claim::mean([9, 3].map(Claim::of_start), [0.25, 0.75]), narrow);
}

#[test]
fn claims_rank_by_number_and_then_by_lead_whether_packed_or_not() {
    let claims = [
        Claim::of_start(0),
        Claim::of_start(3),
        contested(3, 0.25),
        contested(3, 0.5),
        Claim::of_start(4),
        Claim::NONE,
    ];
    assert!(claims.is_sorted_by(|a, b| a.rank() < b.rank() && a.packed() < b.packed()));
    assert_eq!(claims.map(|claim| Claim::unpacked(claim.packed())), claims);
    assert_eq!((Claim::NONE.number, Claim::NONE.packed()), (-1, u64::MAX));
    assert_eq!(Claim::mean([Claim::NONE, Claim::of_start(3)], [0.75, 0.25]).number, 3);
}
