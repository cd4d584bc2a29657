#!/bin/bash
# Runs every benchmark beside its peers, and writes results/benchmarks.md. It installs what it needs
# under target/bench. Model files given as arguments join the random machines.
set -euo pipefail
models=()
for model in "$@"; do models+=("$(realpath "$model")"); done
cd "$(dirname "$0")/.."
tools=$PWD/target/bench
mkdir -p "$tools"

scripts/require.sh /usr/bin/time:time javac:default-jdk-headless mvn:maven git:git python3:python3-venv
python3 -m venv "$tools/python"
"$tools/python/bin/pip" install --quiet --disable-pip-version-check aalpy==2.0.0 littledarwin==0.11.0
scripts/real-projects.sh "$tools" commons-cli:commons-cli:1.5.0 \
    org.apache.commons:commons-numbers-{angle,quaternion}:1.2 > /dev/null
cargo bench --locked --no-run --bench commands --bench machine_search --bench methods

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for states in 12 120 1200; do
    target/release/homhunt model random --states $states --inputs 8 --outputs 5 --seed 31 \
        --out "$work/random-$states.dot" > /dev/null
done
small=("$work"/random-{12,120}.dot "${models[@]}")

bench() {
    cargo bench --quiet --locked --bench "$1" -- "${@:2}"
}
section() {
    printf '\n## %s\n\n' "$1"
    "${@:2}"
}
{
    echo "# Benchmarks"
    echo
    echo "Written by \`benches/all.sh\`, with $(target/release/homhunt --version) and $(javac -version), on $(nproc) cores of"
    echo "$(sed -n 's/^model name\s*: //p' /proc/cpuinfo | head -1). [The manual](../docs/benchmarks.md) has the method."
    section "commons-cli 1.5.0, beside PIT, LittleDarwin, and javac with JUnit" \
        "$tools/python/bin/python" -B benches/java/compare.py "$tools/commons-cli-1.5.0" --share-builds \
        --parts pairs pit littledarwin homs
    section "Searching machines, beside a plain replay" bench machine_search "${small[@]}"
    section "W and Wp, beside AutomataLib" bench methods automatalib "${small[@]}" "$work/random-1200.dot"
    section "W and Wp, beside AALpy" bench methods aalpy "$tools/python/bin/python" "${small[@]}"
    section "Every command on machines" bench commands
    section "Every command on Java projects" bench commands --projects "$tools"/commons-numbers-{angle,quaternion}-1.2
} | tee "$work/table.md"
mv "$work/table.md" results/benchmarks.md
