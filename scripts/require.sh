#!/bin/bash
# Takes PROGRAM:PACKAGE pairs, and installs the Debian package of each program that is missing.
set -euo pipefail

missing=()
for pair in "$@"; do
    command -v "${pair%%:*}" > /dev/null || missing+=("${pair#*:}")
done
[ ${#missing[@]} = 0 ] && exit

if ! command -v apt-get > /dev/null; then
    echo "Install what Debian calls ${missing[*]}, and run this again." >&2
    exit 1
fi
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}"
