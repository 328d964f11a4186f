//! Draws the ship.
