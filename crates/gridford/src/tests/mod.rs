//! Tests that need the engine's private parts. Those of its public face are in `tests/` beside `src/`.

mod any_angle;
mod cases;
mod checker;
mod clearance;
mod corruptions;
mod custom;
mod definitions;
mod dijkstra;
mod directions;
mod fixtures;
mod journeys;
mod models;
mod passage;
mod pathfinder;
mod reference;
mod solvers;
mod straight;
