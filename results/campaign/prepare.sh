#!/usr/bin/env bash
# Lays out the two libraries that libraries.toml names, and generates any suite that suites/ lacks.
# HOMHUNT names the binary, if it is not on the PATH.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
projects=$here/projects

"$here/../../scripts/real-projects.sh" "$projects" commons-cli:commons-cli:1.5.0
mkdir -p "$projects/xstream-path" "$here/suites"
cp "$here/xstream.xml" "$projects/xstream-path/pom.xml"
mvn --batch-mode --quiet --file "$projects/xstream-path/pom.xml" dependency:unpack

for subject in "$here"/../../subjects/{good-fast-cheap,roman,cruise-control,elevator,movie-rental,coordinates,kettle,banking,telecom} \
    "$projects"/{xstream-path,commons-cli-1.5.0}; do
    suite=$here/suites/${subject##*/}
    if [[ ! -e $suite ]]; then
        "${HOMHUNT:-homhunt}" tests "$subject" --method mutation-adequate --out "$suite"
    fi
done
