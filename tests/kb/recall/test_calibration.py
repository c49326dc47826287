import math

from kb.recall.calibration import Trial, safe_confidence

RIGHT = [Trial(2, right=True, untaught=False)] * 200
UNTAUGHT_AND_HELD_BACK = [Trial(-math.inf, right=False, untaught=True)] * 100


def test_it_stops_above_the_wrong_answers():
    mixed = [Trial(1, right=right, untaught=False) for right in (True, False)] * 30
    assert safe_confidence(RIGHT + mixed + UNTAUGHT_AND_HELD_BACK) == 2


def test_it_stops_above_answers_to_untaught_topics():
    lower = [Trial(1, right=True, untaught=False)] * 200
    guesses = [Trial(1, right=False, untaught=True)] * 20
    assert safe_confidence(RIGHT + lower + UNTAUGHT_AND_HELD_BACK) == 1
    assert safe_confidence(RIGHT + lower + guesses + UNTAUGHT_AND_HELD_BACK) == 2


def test_a_few_successes_show_nothing():
    assert safe_confidence(RIGHT[:10] + UNTAUGHT_AND_HELD_BACK) == math.inf
    assert safe_confidence(RIGHT + UNTAUGHT_AND_HELD_BACK[:10]) == math.inf
