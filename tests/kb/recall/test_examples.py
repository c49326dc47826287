from kb.recall.examples import Example, select


def test_the_last_lesson_on_a_question_wins():
    corrected = Example("học phí  đóng ở đâu", "bank", "written")
    assert select([Example("Học phí đóng ở đâu", "office", "written"), corrected]) == [corrected]


def test_past_the_limit_the_biggest_answer_loses_its_oldest_cases():
    rare = Example("Where is the gym?", "gym", "written")
    common = [Example(f"Fees of year {year}?", "fees", "written") for year in range(5)]
    assert set(select([rare, *common], limit=3)) == {rare, *common[-2:]}
