#!/bin/sh
# usage: exits.sh STATUS COMMAND...
# Succeeds if the command ends with that status. Its messages go to standard output.
expected=$1
shift
"$@" 2>&1
status=$?
[ "$status" = "$expected" ] || { echo "exit status $status, not $expected" >&2; exit 1; }
