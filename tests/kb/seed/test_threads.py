import subprocess
import sys

import pytest

AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from kb.seed import language

tag, words = language(sys.argv[1]).tag, sys.argv[2].split()
sys.setswitchinterval(1e-4)
with ThreadPoolExecutor(8) as pool:
    tagged = list(pool.map(lambda _: list(tag(words)), range(64)))
assert tagged == [list(tag(words))] * 64, tagged
"""


@pytest.mark.parametrize(
    ("code", "text"), [("vi", "con mèo thích ăn cá"), ("en", "who wrote the yellow books")]
)
def test_questions_that_arrive_while_the_tagger_loads_are_tagged_alike(code, text):
    subprocess.run([sys.executable, "-c", AT_ONCE, code, text], check=True)
