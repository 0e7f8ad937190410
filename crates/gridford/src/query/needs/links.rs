//! Whether it is only for want of a way back along a link that there is no route.

use crate::answer::{Needs, Route};
use crate::rules::Links;

/// `route_with` lists the cells of a route against the way of travel if it `is_reversed`.
pub fn way_back(links: &Links, is_reversed: bool, route_with: impl FnOnce(Links) -> Route) -> Option<Needs> {
    let route = (!links.are_alike_both_ways()).then(|| route_with(links.both_ways()))?;
    let mut taken = route.by_link.iter().map(|&at| [route.cells[at], route.cells[at + 1]]);
    let [first, last] = taken.find(|&[from, to]| links.costs(from, to, is_reversed).next().is_none())?;
    let [from, to] = if is_reversed { [first, last] } else { [last, first] };
    Some(Needs::WayBack { from, to })
}
