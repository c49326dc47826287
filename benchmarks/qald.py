"""The structures and query tuples of questions whose words the ontology does not know, such as QALD's.

Run `python benchmarks/qald.py QUESTIONS.jsonl`. There are no gold tuples: the last line counts the questions
that were analysed at all, and a reader must judge whether each analysis is sensible.
"""

import argparse
import json
from pathlib import Path

from core.outcome import Question
from core.tuples import represent
from kb.knowledge import Knowledge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, help="one JSON object a line, with a `question`")
    lines = parser.parse_args().questions.read_text("utf-8").splitlines()
    knowledge, analysed = Knowledge.load(None), 0
    for line in lines:
        text = json.loads(line)["question"]
        analysis = knowledge.ask(Question(text)).analysis
        print(text)
        if found := analysis and represent(analysis):
            analysed += 1
            print(
                f"    {found.structure}:",
                *(f"({', '.join(part or '?' for part in each)})" for each in found.tuples),
            )
    print(f"{analysed} of {len(lines)} analysed")


if __name__ == "__main__":
    main()
