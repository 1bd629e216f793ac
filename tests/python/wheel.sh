#!/usr/bin/env bash
# usage: wheel.sh WHEEL
# Installs the wheel in a folder of its own, and checks that it needs nothing but Python and NumPy.
set -euo pipefail
trap 'echo "wheel.sh: line $LINENO failed" >&2' ERR
wheel=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

[[ $wheel == *-cp311-abi3-manylinux* ]]
python -m pip install --quiet --disable-pip-version-check --no-deps --target site "$wheel"
export PYTHONPATH=$work/site

# Every manylinux system has the C library and zlib.
ldd site/breadth/_core.abi3.so site/breadth_command/breadth | grep '=>' | grep -v breadth.libs/ >others
[[ $(grep -cvE 'lib(c|m|z|dl|rt|pthread)\.so' others || true) == 0 ]]
grep -qi 'lesser general public license' site/*.dist-info/licenses/bundled/LGPL*
grep -q libJudy site/*.dist-info/licenses/bundled/README
[[ -f site/breadth/py.typed ]]

[[ $(site/bin/breadth maze --gen open:5x7 --count steps) == 10 ]]
[[ $(python -c 'import breadth; print(breadth.Rules({"ab": "ba"}).steps("aab", "baa"))') == 2 ]]
