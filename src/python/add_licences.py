"""Add the licences of a wheel's bundled libraries to it, from their Debian packages.

usage: add_licences.py UNPACKED_WHEEL
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

PREFACE = """\
This wheel holds these shared libraries, in breadth.libs. They are the builds of the Debian or
Ubuntu packages below, changed only in how they find one another, and each may be replaced by
another build. `apt-get source NAME=VERSION` gives the source. Their licences are in this folder.

"""


def query(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def package_of(library: Path) -> str:
    original = re.sub(r"-[0-9a-f]{8}(?=\.so)", "", library.name)  # auditwheel adds a hash
    return query("--search", f"*/{original}").partition(":")[0]


def add_licences(wheel: Path) -> None:
    folder = next(wheel.glob("*.dist-info")) / "licenses" / "bundled"
    folder.mkdir(parents=True)
    index = PREFACE
    for library in sorted((wheel / "breadth.libs").iterdir()):
        package = package_of(library)
        source = query("--show", "--showformat=${source:Package}=${source:Version}\n", package)
        index += f"{library.name}: {package}.txt, from {source.splitlines()[0]}\n"
        notice = Path("/usr/share/doc", package, "copyright").read_text(encoding="utf-8")
        (folder / f"{package}.txt").write_text(notice, encoding="utf-8")
        # A package refers to the system's copy of a well-known licence.
        for name in re.findall(r"/usr/share/common-licenses/([\w.+-]*\w)", notice):
            shutil.copyfile(Path("/usr/share/common-licenses", name), folder / name)
    (folder / "README").write_text(index, encoding="utf-8")


if __name__ == "__main__":
    add_licences(Path(sys.argv[1]))
