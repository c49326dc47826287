"""The obvious stack, for comparison: tag the question, scan every label, and run one rdflib query.

It analyses nothing, so its answers are not checked. Like `kbqas ask --json`, it prints one line for each line
read, after a first line with the memory that rdflib took to load the graph.
"""

import json
import os
import sys
from pathlib import Path

from rdflib import RDFS, SKOS, Graph

# The thing's facts, with the names that an answer would have to show.
QUERY = """SELECT ?value ?label {{
    <{thing}> ?property ?value OPTIONAL {{ ?value rdfs:label ?label FILTER(LANG(?label) = "vi") }}
}}"""


def megabytes(pid):
    """What the process holds in memory now."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def main(path):
    graph = Graph().parse(path)
    print(json.dumps({"megabytes": megabytes(os.getpid())}), flush=True)

    from rapidfuzz import fuzz, process  # after the measurement, so that they do not count as rdflib's
    from underthesea import pos_tag

    named = list(graph.subject_objects(RDFS.label | SKOS.altLabel))
    labels = [label.lower() for _, label in named]
    for line in sys.stdin:
        words = [word for word, tag in pos_tag(json.loads(line)["question"]) if tag[0] in "NM"]
        _, _, best = process.extractOne(" ".join(words).lower(), labels, scorer=fuzz.WRatio)
        rows = graph.query(QUERY.format(thing=named[best][0]))
        print(json.dumps({"labels": [str(label or value) for value, label in rows]}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
