"""Captures DistilBERT on definitions of five kinds of noun. Needs transformers. Usage: distilbert.py [data.noun]

The definitions and their kinds are those of WordNet 3.0, Copyright 2006 by Princeton University, whose licence lets
them be redistributed. Debian has them in `wordnet-base`.
"""

import random
import sys
from pathlib import Path

from eulerscope.torch import capture
from torch.utils.data import DataLoader
from transformers import AutoModel, AutoTokenizer

NAME = "distilbert/distilbert-base-uncased"
# By the number of WordNet's lexicographer file.
KINDS = {"05": "animal", "12": "feeling", "13": "food", "18": "person", "20": "plant"}
EACH = 100

nouns = Path(sys.argv[1] if sys.argv[1:] else "/usr/share/wordnet/data.noun").read_text().splitlines()
examples = []
for number, kind in KINDS.items():
    definitions = {
        line.partition("| ")[2].partition('; "')[0].strip() for line in nouns if line[9:11] == number and "| " in line
    }
    examples += [(text, kind) for text in random.Random(0).sample(sorted(definitions), EACH)]
# Batches of like lengths need little padding.
examples.sort(key=lambda example: len(example[0]))

tokenizer = AutoTokenizer.from_pretrained(NAME)
activations = capture(
    AutoModel.from_pretrained(NAME),
    DataLoader(examples, 20),
    unpack=lambda batch: (tokenizer(list(batch[0]), padding=True, return_tensors="pt"), batch[1]),
)
activations.save("distilbert.npz")
print(activations)
