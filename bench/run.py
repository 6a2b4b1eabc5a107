"""Prints the benchmarks as Markdown tables. Usage: ./dev.sh bench [engine] [sets] [pca] [files]"""

import argparse
import tempfile
from pathlib import Path

import engine
import files
import pca
import sets

PARTS = {"engine": engine.run, "sets": sets.run, "pca": pca.run, "files": files.run}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./dev.sh bench")
    parser.add_argument("parts", nargs="*", choices=PARTS, help="by default, engine; files writes 5 GB at a time")
    for part in parser.parse_args().parts or ["engine"]:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(scratch))
