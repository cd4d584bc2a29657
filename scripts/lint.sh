#!/bin/bash
# The linters and type checkers of every language but Rust. It keeps its tools under target/lint.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/target/lint
mkdir -p "$tools"

scripts/require.sh shellcheck:shellcheck python3:python3-venv javac:default-jdk-headless mvn:maven npm:npm
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck

python3 -m venv "$tools/python"
"$tools/python/bin/pip" install --quiet --disable-pip-version-check ruff==0.14.0 mypy==1.18.2
git ls-files -z '*.py' | xargs -0 "$tools/python/bin/ruff" check --no-cache
git ls-files -z '*.py' | xargs -0 "$tools/python/bin/mypy" --strict --ignore-missing-imports --no-warn-unused-ignores --cache-dir "$tools/mypy"

npm install --silent --prefix "$tools" oxlint@1.20.0 typescript@5.9.3
git ls-files -z '*.js' | xargs -0 "$tools/node_modules/.bin/oxlint" --deny-warnings
git ls-files -z '*.js' | xargs -0 "$tools/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --strict --target es2022 --typeRoots "$tools/types"

# The fixtures under tests/ are left out: being awkward is what they are for.
mvn --quiet --batch-mode --file scripts/lint-classpath.xml dependency:build-classpath -Dmdep.outputFile="$tools/classpath"
compile() {
    find "$@" -name '*.java' -print0 |
        xargs -0 javac -Xlint:all -Werror -proc:none -encoding UTF-8 -d "$tools/classes" -cp "$(cat "$tools/classpath")"
}
compile targets/java/java
# javac cannot read the AspectJ subjects, so ajc checks those.
mapfile -t woven < <(grep -l aspectj-maven-plugin subjects/*/pom.xml | xargs dirname)
mapfile -t plain < <(printf '%s\n' subjects/* | grep -vxF "$(printf '%s\n' "${woven[@]}")")
compile "${plain[@]}" benches
find "${woven[@]}" -name '*.java' -print0 -o -name '*.aj' -print0 |
    xargs -0 java -cp "$(cat "$tools/classpath")" org.aspectj.tools.ajc.Main -17 -failOnWarning \
        -encoding UTF-8 -d "$tools/classes" -cp "$(cat "$tools/classpath")"
