//! State machines as a target of homhunt: formats, mutants and test generation.
