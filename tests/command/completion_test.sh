#!/usr/bin/env bash
# Usage: completion_test.sh COMMAND [COMPLETION_FILE]
set -u
program=$1
# shellcheck source=scripts/completion.bash
source "${2:-$(dirname "${BASH_SOURCE[0]}")/../../scripts/completion.bash}"
status=0

# Takes the offers, and then the words typed so far.
expect() {
  COMP_WORDS=("$program" "${@:2}")
  COMP_CWORD=$(($# - 1))
  _lightsout "$program" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  [[ ${COMPREPLY[*]} == "$1" ]] && return
  echo "'${*:2}' was completed to '${COMPREPLY[*]}', and not to '$1'" >&2
  status=1
}

expect "nullity" nu
expect "--topology" nullity --top
expect "--topology --top-row" solve --top
expect "--output" nullity 5 --out
expect "grid cylinder torus moebius klein" nullity --topology ""
expect "king knight" nullity --rule k
expect "king knight" nullity --rule = k
expect "brain-teaser" solve --preset b
expect "formula" nullity --method f
expect "any lit unlit alternate" reach --only ""
expect "portable" info --isa p
expect "" solve --mask ""
expect "" solve ""
exit "$status"
