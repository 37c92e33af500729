"""Usage: publish.py BUNDLE FILE...

Copy each figures/NAME.SUFFIX out of its bundle, or remove it if the bundle has none.
"""

import sys
from pathlib import Path
from zipfile import ZipFile

with ZipFile(sys.argv[1]) as bundle:
    for target in map(Path, sys.argv[2:]):
        suffix = target.name.partition(".")[2]
        if suffix in bundle.namelist():
            target.write_bytes(bundle.read(suffix))
        else:
            target.unlink()
