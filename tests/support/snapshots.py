"""What a folder holds, in a form that can be compared."""

import os
from pathlib import Path


def snapshot(folder):
    """Names, with the bytes of files and the texts of links."""
    files = {}
    for entry in os.scandir(folder) if os.path.isdir(folder) else []:
        if entry.is_symlink():
            files[entry.name] = os.readlink(entry)
        elif entry.is_dir():
            files[entry.name] = True
            files |= {f"{entry.name}/{name}": value for name, value in snapshot(entry).items()}
        else:
            files[entry.name] = Path(entry).read_bytes()
    return files


def without_hidden(files):
    return {name: value for name, value in files.items() if "/." not in "/" + name}
