#!/bin/sh
# usage: client.sh BUILD NAME OUT [FLAG...]
# Compiles NAME.c as a user's program that links BUILD's library.
set -eu
here=$(dirname "$0") build=$1 name=$2 out=$3
shift 3
# shellcheck source=/dev/null
. "$build/toolchain.sh"
# shellcheck disable=SC2086 # these hold several flags
$CC -std=c23 -D_GNU_SOURCE -g -Wall -Wextra -Werror $EXTRA_FLAGS "$@" -I"$here/../../../src" \
  -isystem "$LLVM_INCLUDE" "$here/$name.c" -L"$build/lib" -Wl,-rpath,"$build/lib" -llathe \
  $LLVM_SHARED -o "$out"
