//! Generates JUnit tests: call sequences, guided by footprints, with the original's values expected.

pub mod sequence;
