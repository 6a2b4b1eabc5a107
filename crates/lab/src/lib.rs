//! A small network that the controller reshapes while it trains.
