"""Usage: publish.py BUNDLE FILE...    Copy each figures/NAME.SUFFIX out of its bundle."""

import sys
from pathlib import Path
from zipfile import ZipFile

with ZipFile(sys.argv[1]) as bundle:
    for target in map(Path, sys.argv[2:]):
        target.write_bytes(bundle.read(target.name.split(".", 1)[1]))
