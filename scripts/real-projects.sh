#!/usr/bin/env bash
# Lays out published Java libraries as Maven projects, from their POM and their sources and
# test-sources jars, which Maven fetches.
#
#   scripts/real-projects.sh FOLDER [GROUP:ARTIFACT:VERSION ...]
#
# With no coordinates it lays out the three projects that the benchmarks use.
set -euo pipefail

if [[ $# -eq 0 ]]; then
    echo "usage: $0 FOLDER [GROUP:ARTIFACT:VERSION ...]" >&2
    exit 2
fi
mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift
if [[ $# -eq 0 ]]; then
    set -- commons-cli:commons-cli:1.5.0 org.apache.commons:commons-numbers-fraction:1.2 \
        org.apache.commons:commons-text:1.10.0
fi

work=$(mktemp -d "$folder/.download.XXXXXX")
trap 'rm -rf "$work"' EXIT

# fetch GROUP ARTIFACT VERSION: leaves the POM and both jars in $work.
fetch() {
    local items="" kind
    for kind in "<type>pom</type>" "<classifier>sources</classifier>" "<classifier>test-sources</classifier>"; do
        items+="<item><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version>$kind</item>"
    done
    cat >"$work/pom.xml" <<POM
<project><modelVersion>4.0.0</modelVersion>
<groupId>homhunt</groupId><artifactId>download</artifactId><version>1</version>
<build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
<configuration><outputDirectory>.</outputDirectory><artifactItems>$items</artifactItems></configuration>
</plugin></plugins></build></project>
POM
    (cd "$work" && mvn --batch-mode --quiet dependency:copy)
}

# unpack JAR FOLDER: the jar's Java files go to FOLDER/java, and the rest to FOLDER/resources.
unpack() {
    mkdir -p "$2/java" "$2/resources"
    (cd "$2/java" && jar xf "$1" && rm -rf META-INF && find . -type f ! -name '*.java' -delete)
    (cd "$2/resources" && jar xf "$1" && rm -rf META-INF/MANIFEST.MF META-INF/maven && find . -name '*.java' -delete)
    # Some jars hold what JMH generated, which the build will generate again.
    find "$2" -path '*/jmh_generated/*' -delete
    find "$2" -type d -empty -delete
}

# stay_offline PROJECT: tests run thousands of times, so none may call on another host.
stay_offline() {
    local tests=$1/src/test/java file
    while read -r file; do
        echo "leaving out ${file##*/}, which uses the network" >&2
        rm "$file"
    done < <(grep -rlE 'java\.net\.(InetAddress|Socket|ServerSocket)|UrlStringLookup\.INSTANCE\.lookup' "$tests")
    # Comparing URLs looks their hosts up, and a mutant may open one that the original rejects first.
    while read -r file; do
        sed -E 's#"https?://#"file:/#g' "$file" >"$work/edited" && mv "$work/edited" "$file"
    done < <(grep -rlE 'new URL\("https?://' "$tests")
}

# Five test classes of commons-text try every locale or buffer size, loop over random numbers, or start a
# JavaScript engine. They take over nine tenths of its suite's time, and would turn a kill matrix into a day's work for any tool.
leave_out_stress_tests() {
    if [[ $1 == */commons-text-1.10.0 ]]; then
        rm "$1"/src/test/java/org/apache/commons/text/{ExtendedMessageFormat,io/StringSubstitutorFilterReader}Test.java \
            "$1"/src/test/java/org/apache/commons/text/{numbers/DoubleFormat,numbers/ParsedDecimal,lookup/ScriptStringLookup}Test.java
    fi
}

for coordinates in "$@"; do
    IFS=: read -r group artifact version <<<"$coordinates"
    name=$artifact-$version
    if [[ ! -e $folder/$name ]]; then
        fetch "$group" "$artifact" "$version"
        unpack "$work/$name-sources.jar" "$work/$name/src/main"
        unpack "$work/$name-test-sources.jar" "$work/$name/src/test"
        stay_offline "$work/$name"
        leave_out_stress_tests "$work/$name"
        mv "$work/$name.pom" "$work/$name/pom.xml"
        mv "$work/$name" "$folder/$name"
    fi
    echo "$folder/$name"
done
