#!/bin/bash
# usage: fuzz.sh compile|apply DIRECTORY [LIBFUZZER OPTION...]
# Builds a fuzzer under ASan and UBSan in build/fuzz, and runs it. DIRECTORY keeps its corpus and
# any input that fails.
set -euo pipefail
mode=$1
mkdir -p "$2"
work=$(realpath "$2")
shift 2
cd "$(dirname "$0")/../.."
root=$PWD dir=build/fuzz inputs=tests/fuzz/Inputs

CC=$("${LLVM_CONFIG:-llvm-config-22}" --bindir)/clang
export CC CXX=$CC++
export EXTRA_FLAGS="-O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
-fno-sanitize-coverage=trace-cmp"
# LLVM's inline allocators poison memory that its compiled code does not know to unpoison.
export ASAN_OPTIONS=allow_user_poisoning=0:malloc_context_size=5
gen/configure $dir
ninja -f $dir/build.ninja -j "${JOBS:-1}" "$dir/$mode" >&2

python3 $inputs/seeds.py . "$mode" "$work/corpus"
cp $inputs/module.ll "$work"
cd "$work"
exec "$root/$dir/$mode" -max_len=4096 -timeout=120 -rss_limit_mb=4096 "$@" corpus
