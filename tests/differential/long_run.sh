#!/bin/bash
# usage: long_run.sh [OPTION...]
# The long run of every script, on the build in build/. The options go to each: --seed, --jobs...
here=$(dirname "$(readlink -f "$0")")
PATH=$here/../../build/bin:$("${LLVM_CONFIG:-llvm-config-22}" --bindir):$PATH
export PYTHONDONTWRITEBYTECODE=1
status=0
while read -r -a command; do
  echo "${command[*]}"
  "$here/${command[0]}" "${command[@]:1}" "$@" </dev/null || status=1
done <<END
random_programs.py --count 100000
random_programs.py --count 10000 --optimize
random_programs.py --count 30000 --tables 300
stress_modules.py --count 2000
stress_modules.py --count 100 --tables 100
csmith_programs.py --count 350
integers.py
narrow_floats.py
big_endian.py
END
exit $status
