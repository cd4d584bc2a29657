#!/bin/bash
# Runs all the tests, after installing the Debian packages that they need and the machine lacks.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/require.sh cc:gcc javac:default-jdk-headless mvn:maven git:git ps:procps node:nodejs npm:npm
cargo test --locked "$@"
