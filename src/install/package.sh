#!/bin/sh
# usage: package.sh BUILD FOLDER
# Makes FOLDER/lathe_VERSION_ARCH.deb of a finished build. DEBFULLNAME and DEBEMAIL name its
# maintainer.
set -eu
umask 022
version=$("$1/bin/lathe" --version | cut -d' ' -f2)
output_directory=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$(dirname "$0")/install.sh" "$1" "$work/debian/lathe/usr"

cd "$work/debian/lathe"
library=$(readlink usr/lib/liblathe.so)
set -- usr/bin/lathe usr/libexec/lathe-prove usr/lib/lathe.so "usr/lib/$library"
strip --strip-unneeded "$@"
strip --strip-debug usr/lib/lathe/*.o
gzip -9n usr/share/man/man1/lathe.1
size=$(du -sk --apparent-size usr | cut -f1)
mkdir DEBIAN
find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums
echo "activate-noawait ldconfig" >DEBIAN/triggers
echo "liblathe ${library##*.} lathe (>= $version)" >DEBIAN/shlibs

# dpkg-shlibdeps starts from a source package's root. The plugin takes LLVM's symbols from its host,
# so it is not warned about. The system's libraries take precedence over a compiler's own copies.
cd "$work"
touch debian/control
for file; do
  shift
  set -- "$@" "debian/lathe/$file"
done
depends=$(dpkg-shlibdeps -O --warnings=0 -l"/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)" "$@")
cat >debian/lathe/DEBIAN/control <<END
Package: lathe
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-Lathe developers} <${DEBEMAIL:-lathe@example.invalid}>
Installed-Size: $size
Depends: ${depends#shlibs:Depends=}
Recommends: gcc | c-compiler, libc6-dev, llvm-22, llvm-22-dev, pkgconf
Suggests: clang-22
Section: devel
Priority: optional
Description: declarative rewrite rules for LLVM IR
 Lathe turns LLVM 22 IR down to the types and operations that a target allows.
 The package holds the command, the plugin for opt and clang, and the C library.
END
dpkg-deb --root-owner-group --build debian/lathe "$output_directory"
