#!/bin/sh
# usage: install.sh BUILD PREFIX
# Lays a finished build out under PREFIX. No file holds PREFIX, so the tree can be moved.
set -eu
umask 022
here=$(dirname "$(realpath "$0")")
root=$here/../..
build=$(realpath "$1")
prefix=$(realpath -m "$2")
share=$prefix/share
# shellcheck source=/dev/null
. "$build/toolchain.sh"
version=$("$build/bin/lathe" --version | cut -d' ' -f2)
library=$(readlink "$build/lib/liblathe.so")

# copy FROM TO PATH...: copies each file or directory FROM/PATH to TO/PATH, with fresh permissions.
copy() (
  cd "$1"
  to=$2
  shift 2
  find "$@" -type f -exec sh -ec 'for file; do install -D -m 644 "$file" "$0/$file"; done' "$to" {} +
)

install -D "$build/bin/lathe" "$prefix/bin/lathe"
install -D "$build/libexec/lathe-prove" "$prefix/libexec/lathe-prove"
copy "$build" "$prefix" lib/lathe.so "lib/$library" lib/lathe
ln -sf "$library" "$prefix/lib/liblathe.so"
copy "$root/src" "$prefix/include" lathe.h
copy "$root" "$share/lathe" rules
copy "$root" "$share/doc/lathe" README.md CHANGELOG.md docs
install -D -m 644 "$here/completion.bash" "$share/bash-completion/completions/lathe"

mkdir -p "$prefix/lib/pkgconfig" "$share/man/man1"
cat >"$prefix/lib/pkgconfig/lathe.pc" <<END
prefix=\${pcfiledir}/../..
libdir=\${prefix}/lib
includedir=\${prefix}/include
plugin=\${libdir}/lathe.so

Name: Lathe
Description: Rewrites LLVM IR by declarative rules
Version: $version
Cflags: -I\${includedir} -I$LLVM_INCLUDE
Libs: -L\${libdir} -llathe $LLVM_SHARED
END
python3 "$here/manual.py" "$build/bin/lathe" >"$share/man/man1/lathe.1"
python3 "$here/highlighting.py" "$share"
