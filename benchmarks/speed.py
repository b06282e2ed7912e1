"""Speed and memory, each beside a peer in the same run. Run it on a quiet machine.

python benchmarks/speed.py [SECTION ...]
"""

import sys
import warnings

SECTIONS = {
    "exchanges": ("speed_of_exchanges", "exchanges"),
    "batches": ("speed_of_exchanges", "batches"),
    "answers": ("speed_of_answers", "answers"),
    "conversation": ("speed_of_exchanges", "conversation"),
    "precision": ("speed_of_exchanges", "precision"),
    "decoding": ("speed_of_models", "decoding"),
    "training": ("speed_of_models", "training"),
    "annotation": ("speed_of_annotation", "annotation"),
    "start-up": ("speed_of_commands", "start_up"),
    "memory": ("speed_of_commands", "memory"),
    "scaling": ("speed_of_commands", "scaling"),
    "length": ("speed_of_commands", "length"),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore", FutureWarning)
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}. There are: {', '.join(SECTIONS)}.")
    for name in sys.argv[1:] or SECTIONS:
        module, function = SECTIONS[name]
        print(f"\n## {name}", flush=True)
        getattr(__import__(module), function)()
