#!/usr/bin/env bash
# Fails if two types in one namespace have the same name. No compiler sees both, and the linker
# would mix up their templates without a word.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Once formatted, a namespace and a type within it each start a line.
# shellcheck disable=SC2016
find core experiments -name '*.[ch]pp' -print0 | sort -z | xargs -0 awk '
  FNR == 1 { depth = 0 }
  /^namespace .*\{$/ { scope[depth + 1] = scope[depth] "::" ($2 == "{" ? FILENAME : $2); ++depth }
  /^\} +\/\/ namespace/ { --depth }
  /^(struct|class|union|enum) .*\{/ {
    name = substr(scope[depth], 3) "::" ($2 == "class" ? $3 : $2)
    if (name in defined_in) { print name " is in " defined_in[name] " and in " FILENAME; failed = 1 }
    defined_in[name] = FILENAME
  }
  END { exit failed }' >&2
