//! Which start a cell belongs to, where its value comes from two cells at once.
//!
//! To follow the greater share alone would bend the borders between starts to the eight moves. So each cell also
//! keeps how far its start leads the others, and a ray takes the mean of that, as it does of the values.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Claim {
    pub number: i32,
    /// From 0, on a border, to 1, where no other start has any part in the value.
    lead: f32,
}

impl Claim {
    /// It yields to any other.
    pub const NONE: Self = Self { number: -1, lead: -1.0 };

    pub fn of_start(number: i32) -> Self {
        Self { number, lead: 1.0 }
    }

    /// That of a ray which takes these `shares` of two cells.
    #[inline(always)]
    pub fn mean([one, other]: [Self; 2], shares: [f64; 2]) -> Self {
        let leads = [shares[0] * f64::from(one.lead), shares[1] * f64::from(other.lead)];
        let (number, lead) = match leads[0].total_cmp(&leads[1]) {
            _ if one.number == other.number => (one.number, leads[0] + leads[1]),
            Ordering::Greater => (one.number, leads[0] - leads[1]),
            Ordering::Less => (other.number, leads[1] - leads[0]),
            Ordering::Equal => (one.number.min(other.number), 0.0),
        };
        Self { number, lead: lead as f32 }
    }

    /// As one number, which is ordered as its [rank](Self::rank) is. That of [`Self::NONE`] is the greatest.
    pub fn packed(self) -> u64 {
        let lead = if self == Self::NONE { 0 } else { self.lead.to_bits() };
        u64::from(self.number as u32) << u32::BITS | u64::from(!lead)
    }

    pub fn unpacked(bits: u64) -> Self {
        let claim = Self { number: (bits >> u32::BITS) as i32, lead: f32::from_bits(!(bits as u32)) };
        if claim.number < 0 { Self::NONE } else { claim }
    }

    /// Of all the claims that bring a cell its exact value, it takes the first in this order.
    #[inline(always)]
    pub fn rank(self) -> impl Ord {
        // The bits of a lead ascend with it.
        (self == Self::NONE, self.number, std::cmp::Reverse(self.lead.to_bits()))
    }
}
