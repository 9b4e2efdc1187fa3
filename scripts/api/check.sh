#!/bin/sh
# check.sh EXPORT-DATA MODULE-FOLDER fails if the module breaks a program written for that API.
set -eu
released=$(realpath "$1") module=$(realpath "$2") now=$(mktemp)
trap 'rm -f "$now"' EXIT
cd "$(dirname "$0")"
go run . "$module" >"$now"
# apidiff's status is 0 whatever it finds.
broken=$(go tool apidiff -incompatible "$released" "$now")
[ -z "$broken" ] || { printf 'These changes break programs that use the released API:\n%s\n' "$broken" >&2; exit 1; }
