"""What saving adds to an analysis, the size of the file, and the time to verify it and to show it."""

from pathlib import Path

import measure
from sets import RESNET, RUN

ANALYSES = [
    ("3 pairs of ResNet-18's layer4", "pairs", RESNET, "--layer layer4 --classes 4,7,9"),
    ("its 45 pairs", "pairs", RESNET, "--layer layer4"),
    ("its 120 triples", "triples", RESNET, "--layer layer4 --no-floor"),
    ("45 pairs of one layer through 4 checkpoints", "training", RUN, "--layer fc3"),
]


def run(scratch: Path) -> None:
    heads = "Work", "Analysis", "With --save", "Size", "Verify", "With the sources", "Drop to screen"
    measure.table("Saved results, on 2 cores", *heads)
    for number, (work, name, source, flags) in enumerate(ANALYSES):
        saved = scratch / f"{number}.eulerscope"
        plain = measure.command(name, [source], 2, *flags.split())
        saving = measure.command(name, [source], 2, *flags.split(), "--save", str(saved))
        checks = [measure.command("verify", files, 2) for files in ([saved], [saved, source])]
        times = [f"{cost.seconds:.2f} s" for cost in (plain, saving, *checks, *measure.page([[saved]], 2))]
        measure.row(work, *times[:2], f"{saved.stat().st_size / 1e6:.2f} MB", *times[2:])
