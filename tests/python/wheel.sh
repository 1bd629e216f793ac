#!/usr/bin/env bash
# usage: wheel.sh WHEEL
# Installs the wheel in a folder of its own, and checks that it needs nothing but Python and NumPy.
set -euo pipefail
trap 'echo "wheel.sh: line $LINENO failed" >&2' ERR
wheel=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

[[ $wheel == *-cp311-abi3-manylinux* ]]
python -m pip install --quiet --disable-pip-version-check --no-deps --target site "$wheel"
export PYTHONPATH=$work/site

# Every manylinux system has the C and C++ libraries and zlib.
ldd site/breadth/_core.abi3.so site/breadth_command/breadth | grep '=>' | grep -v breadth.libs/ >others
[[ $(grep -cvE 'lib(c|m|z|dl|rt|pthread|stdc\+\+|gcc_s)\.so' others || true) == 0 ]]
grep -qi 'lesser general public license' site/*.dist-info/licenses/bundled/LGPL*
grep -q libJudy site/*.dist-info/licenses/bundled/README
[[ -f site/breadth/py.typed ]]

[[ $(site/bin/breadth maze --gen open:5x7 --count steps) == 10 ]]
[[ $(python -c 'import breadth; print(breadth.Rules({"ab": "ba"}).steps("aab", "baa"))') == 2 ]]

# A reference to None that was not taken ends the interpreter within some thousands of calls.
python -c 'import breadth
grid, rules = breadth.Grid([[1, 0, 1]]), breadth.Rules({"a": "b"})
for _ in range(50000):
    assert grid.steps((0, 0), (0, 2)) is rules.steps("b", "a") is None'
cd "$root"
python -B -m pytest -q tests/python/test_{grids,costs,spaces}.py
