#!/bin/bash
# Builds the release archive for this platform under target/, and prints its path.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --locked --release --bin homhunt
version=$(target/release/homhunt --version)
name=${version/ /-}-$(rustc --print host-tuple)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p "$stage/$name/completions"
git archive HEAD README.md CHANGELOG.md CITATION.cff LICENSE-APACHE LICENSE-MIT docs examples results subjects |
    tar -x -C "$stage/$name"
cp target/release/homhunt "$stage/$name"
for pair in bash:homhunt.bash zsh:_homhunt fish:homhunt.fish; do
    target/release/homhunt completions "${pair%:*}" > "$stage/$name/completions/${pair#*:}"
done
cargo tree --locked --package homhunt --edges normal --prefix none --format '{p}: {l}' |
    grep -v '^homhunt' | sed 's/ (\*)$//' | sort -u > "$stage/$name/LIBRARIES.txt"

tar --create --gzip --owner=0 --group=0 --file "target/$name.tar.gz" -C "$stage" "$name"
echo "target/$name.tar.gz"
