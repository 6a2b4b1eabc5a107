"""Prints the benchmarks as Markdown tables. Usage: ./dev.sh bench [PART...]"""

import argparse
import importlib
import tempfile
from pathlib import Path

# Each is a module with a `run`.
PARTS = "engine shapes sets pca files controller lab learn saved wide mixup study python".split()

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./dev.sh bench")
    advice = "by default, engine and shapes; files writes 5 GB at a time, and lab and python install PyTorch"
    parser.add_argument("parts", nargs="*", choices=PARTS, help=advice)
    for part in parser.parse_args().parts or PARTS[:2]:
        with tempfile.TemporaryDirectory() as scratch:
            importlib.import_module(part).run(Path(scratch))
