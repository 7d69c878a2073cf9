#!/bin/bash
# usage: run-case.sh CASE OUTPUT_DIRECTORY
# CASE is a model-written program that returns the number of its first failed check, or 0. It must
# pass after each built-in target and pass. A target's output must also be legal, and unchanged by a
# second run.
set -euo pipefail
case_file=$1 output_directory=$2
mkdir -p "$output_directory"
cd "$output_directory"

# execute_case SPEC [CLANG_FLAG...]: legalizes standard input into once.ll, and runs that.
execute_case() {
  echo "$1"
  lathe apply -t "$1" -S -o once.ll
  clang -w "${@:2}" -fverify-intermediate-code --rtlib=compiler-rt once.ll -lm -o program
  ./program
}

check_idempotence() {
  lathe verify -t "$1" once.ll
  lathe apply -t "$1" -S <once.ll >twice.ll
  diff once.ll twice.ll
}

for target in scalar64 bpf simd128 pnacl spirv vec4; do
  execute_case "$target" <"$case_file"
  check_idempotence "$target"
done

echo 'target triple = "i686-linux-gnu"' | cat - "$case_file" | execute_case scalar32 -m32 -msse2
check_idempotence scalar32

for pass in 'scalarize;load-store' 'scalarize;min-bits=64' promote-ints combine-shuffles; do
  execute_case "$pass" <"$case_file"
done
