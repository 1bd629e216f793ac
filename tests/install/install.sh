#!/usr/bin/env bash
# usage: install.sh CHECK SOURCE BUILD LIBDIR
# Uses a finished build as its users would, in a folder outside the checkout.
set -euo pipefail
check=$1 source=$2 build=$3 libdir=$4

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$source/tests/install/client" .
printf '3 3\n111\n001\n111\n' >maze.txt
prefix=$work/prefix
lib=$prefix/$libdir
set -x

# It moves after installing, so nothing may hold the path that it was installed to.
install_breadth() {
    cmake --install "$build" --prefix "$work/elsewhere" >/dev/null
    mv "$work/elsewhere" "$prefix"
}

solves() {
    local steps
    steps=$("$@" maze.txt)
    [[ $steps == 4 ]]
}

# clients_work STATIC SHARED
clients_work() {
    solves "$1"
    solves "$2"
    [[ $(readelf -d "$1") != *libbreadth* ]]
    [[ $(readelf -d "$2") == *"[libbreadth-io.so.1]"* ]]
}

build_clients() {
    cmake -S client -B made "$@"
    cmake --build made -j "$(nproc)"
    clients_work made/client_static made/client_shared
}

declared_functions() {
    cat "$prefix"/include/breadth/*.h | tr '\n' ' ' |
        grep -oE 'BREADTH_API [a-z][^(;]*\(' | grep -oE 'breadth_\w+\($' | tr -d '(' | sort
}

defined_symbols() {
    nm --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort
}

check_files() {
    install_breadth
    solves "$prefix/bin/breadth" maze --count steps
    grep -q '^\.TH' "$prefix/share/man/man1/breadth.1"
    bash -c 'source "$0" && complete -p breadth' "$prefix/share/bash-completion/completions/breadth"

    declared_functions >api
    defined_symbols --dynamic "$lib"/libbreadth{,-io}.so | diff api -
    defined_symbols --extern-only "$lib"/libbreadth{,-io}.a | diff api -

    local header strict=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$prefix/include")
    for header in "$prefix"/include/breadth/*.h; do
        echo "#include <breadth/${header##*/}>" >alone.c
        cc -std=c99 "${strict[@]}" alone.c
        c++ -std=c++11 "${strict[@]}" -x c++ alone.c
    done
}

check_find_package() {
    install_breadth
    build_clients -DCMAKE_PREFIX_PATH="$prefix"
}

check_pkg_config() {
    install_breadth
    export PKG_CONFIG_PATH=$lib/pkgconfig LD_LIBRARY_PATH=$lib
    local shared static
    read -ra shared < <(pkg-config --cflags --libs breadth-io)
    read -ra static < <(pkg-config --cflags --libs --static breadth-io |
        sed -E 's/-l(breadth[-a-z]*)/-l:lib\1.a/g')
    cc client/client.c "${shared[@]}" -o shared
    cc client/client.c "${static[@]}" -o static
    clients_work ./static ./shared
    c++ -x c++ client/client.c "${shared[@]}" -o from_cpp
    solves ./from_cpp
}

# From a snapshot, so that changes that are not yet committed are tested too.
check_fetch_content() {
    export GIT_CONFIG_GLOBAL=/dev/null
    unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
    git init -q -b main repository
    cp -r "$source"/{CMakeLists.txt,LICENSE,cmake,data,docs,include,src} repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@invalid commit -qm Snapshot
    build_clients -DBREADTH_URL="file://$work/repository"
}

check_deb() {
    command -v dpkg-shlibdeps || exit 77
    cpack --config "$build/CPackConfig.cmake" -B package
    dpkg-deb -x package/breadth_*.deb root
    solves root/usr/bin/breadth maze --count steps
    local depends needed
    depends=$(dpkg-deb -f package/breadth_*.deb Depends)
    for needed in libc6 'libg?omp' libjudy libutf8proc libpng zlib1g libexif libjpeg libgif libyaml libtiff libnauty; do
        [[ $depends =~ $needed ]]
    done
    [[ $depends != *mpi* ]]
}

"check_$check"
