//! Java programs as a target of homhunt: operators, schemata and JVM workers.
