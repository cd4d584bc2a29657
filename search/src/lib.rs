//! Search strategies for higher-order mutants, over any target.
