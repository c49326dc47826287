"""The worked examples of the KbQAS paper get its structures and query tuples.

Its English categories are mapped onto the ten: QU-whichClass is Entity, QU-listClass is List, and QU-who-what
is Who or What. A relation is written without its preposition, which the paper keeps only for "related to".
"""

import pytest

from core.outcome import Question
from core.text import tokenise
from core.tuples import represent
from kb.knowledge import Knowledge

K50 = "lớp K50 khoa học máy tính"
IT = "khoa công nghệ thông tin"

VIETNAMESE = {
    "Phạm Đức Đăng học trường đại học nào và được hướng dẫn bởi ai ?": [
        "Or",
        "Normal, Entity, trường đại học, học, Phạm Đức Đăng, ?",
        "UnknTerm, Who, ?, hướng dẫn, Phạm Đức Đăng, ?",
    ],
    f"Liệt kê tất cả sinh viên học {K50} mà có quê ở Hà Nội": [
        "And",
        f"Normal, List, sinh viên, học, {K50}, ?",
        "Normal, List, sinh viên, có quê, Hà Nội, ?",
    ],
    "Liệt kê tất cả các sinh viên có quê quán ở Hà Nội": [
        "Normal",
        "Normal, List, sinh viên, có quê quán, Hà Nội, ?",
    ],
    "Danh sách tất cả các sinh viên có quê quán ở Hà Nội mà học lớp khoa học máy tính": [
        "And",
        "Normal, List, sinh viên, có quê quán, Hà Nội, ?",
        "Normal, List, sinh viên, học, lớp khoa học máy tính, ?",
    ],
    "Liệt kê tất cả các sinh viên học lớp khoa học máy tính": [
        "Normal",
        "Normal, List, sinh viên, học, lớp khoa học máy tính, ?",
    ],
    f"số lượng sinh viên học {K50} là 45 phải không ?": [
        "Affirm_3Term",
        f"ThreeTerm, ManyClass, sinh viên, học, {K50}, 45",
    ],
    "tồn tại sinh viên có quê ở Hà Tây và học khoa toán phải không ?": [
        "Affirm_MoreTuples",
        "Normal, YesNo, sinh viên, có quê, Hà Tây, ?",
        "Normal, YesNo, sinh viên, học, khoa toán, ?",
    ],
    f"sinh viên nào có điểm trung bình cao nhất {IT} ?": [
        "Compare",
        f"Normal, Entity, sinh viên, điểm trung bình, {IT}, cao nhất",
    ],
    f"Ai có quê quán ở Hà Tây và ai học {IT} ?": [
        "Combine",
        "UnknTerm, Who, ?, có quê quán, Hà Tây, ?",
        f"UnknTerm, Who, ?, học, {IT}, ?",
    ],
    # The paper's system failed on these two.
    f"số lượng sinh viên học {K50} lớn hơn 45 phải không ?": [
        "Clause",
        "Compare, YesNo, 45, ?, ?, lớn hơn",
        f"Normal, ManyClass, sinh viên, học, {K50}, ?",
    ],
    "Vũ Tiến Thành có quê và có mã sinh viên là gì ?": [
        "Or",
        "UnknTerm, What, ?, có quê, Vũ Tiến Thành, ?",
        "UnknTerm, What, ?, có mã sinh viên, Vũ Tiến Thành, ?",
    ],
}

ENGLISH = {
    "Who are the researchers in semantic web research area ?": [
        "UnknTerm",
        "UnknTerm, Who, ?, researchers, semantic web research area, ?",
    ],
    "Which universities are Knowledge Media Institute collaborating with ?": [
        "Normal",
        "Normal, Entity, universities, collaborating, Knowledge Media Institute, ?",
    ],
    "Who are the partners involved in AKT project ?": [
        "Normal",
        "Normal, Who, partners, involved, AKT project, ?",
    ],
    "Which researchers wrote publications related to semantic portals ?": [
        "Clause",
        "Normal, Entity, researchers, wrote, ?, ?",
        "Normal, Entity, publications, related, semantic portals, ?",
    ],
    "Which projects sponsored by eprsc are related to semantic web ?": [
        "And",
        "Normal, Entity, projects, sponsored, eprsc, ?",
        "Normal, Entity, projects, related, semantic web, ?",
    ],
    "Which presidents of the United States had more than three children ?": [
        "Clause",
        "Compare, Entity, ?, children, ?, more than three",
        "UnknRel, Entity, presidents, ?, United States, ?",
    ],
    "List drugs that lead to strokes and arthrosis": [
        "And",
        "Normal, List, drugs, lead, strokes, ?",
        "Normal, List, drugs, lead, arthrosis, ?",
    ],
    "List all the publications in knowledge media institute": [
        "UnknRel",
        "UnknRel, List, publications, ?, knowledge media institute, ?",
    ],
    "What are research areas ?": ["Definition", "Definition, What, ?, ?, research areas, ?"],
    "Is Tran Binh Giang a PhD student ?": ["Affirm", "UnknRel, YesNo, PhD student, ?, Tran Binh Giang, ?"],
    "Which projects are about ontologies and the semantic web ?": [
        "And",
        "UnknRel, Entity, projects, ?, ontologies, ?",
        "UnknRel, Entity, projects, ?, semantic web, ?",
    ],
    "Which publications are in knowledge media institute related to compendium ?": [
        "And",
        "UnknRel, Entity, publications, ?, knowledge media institute, ?",
        "Normal, Entity, publications, related, compendium, ?",
    ],
    "Who is interested in ontologies or in the semantic web ?": [
        "Or",
        "UnknTerm, Who, ?, interested, ontologies, ?",
        "UnknTerm, Who, ?, interested, semantic web, ?",
    ],
    # The paper's tokeniser or tagger failed on these.
    "Which U.S. states possess gold minerals ?": [
        "Normal",
        "Normal, Entity, U.S. states, possess, gold minerals, ?",
    ],
    "Which drugs have a water solubility of 2.78e-01mg/mL ?": [
        "Normal",
        "Normal, Entity, drugs, water solubility, 2.78e-01mg/mL, ?",
    ],
    "Which river does the Brooklyn Bridge cross ?": [
        "Normal",
        "Normal, Entity, river, cross, Brooklyn Bridge, ?",
    ],
    "Which states border Utah ?": ["Normal", "Normal, Entity, states, border, Utah, ?"],
    "Which experimental drugs interact with food ?": [
        "Normal",
        "Normal, Entity, experimental drugs, interact, food, ?",
    ],
    # Not in the paper.
    "Who wrote The Call of the Wild?": ["UnknTerm", "UnknTerm, Who, ?, wrote, The Call of the Wild, ?"],
    "Which shop stocks Tide?": ["Normal", "Normal, Entity, shop, stocks, Tide, ?"],
    "Which writers live in Paris, Texas?": ["Normal", "Normal, Entity, writers, live, Paris, Texas, ?"],
    "Which books have more than 300 pages?": ["Compare", "Normal, Entity, books, pages, ?, more than 300"],
}


@pytest.fixture(scope="module")
def knowledge():
    return Knowledge.load(None)


@pytest.mark.parametrize(("question", "expected"), (VIETNAMESE | ENGLISH).items())
def test_an_example_gets_the_papers_representation(knowledge, question, expected):
    code = "vi" if question in VIETNAMESE else "en"
    read = knowledge.public.interpreter(code).interpret(Question(question), knowledge.rules[code])
    found = represent(read.analysis)
    assert found is not None
    assert [found.structure, *(", ".join(part or "?" for part in each) for each in found.tuples)] == expected


@pytest.mark.parametrize("word", ["U.S.", "2.78e-01mg/mL"])
def test_abbreviations_and_measurements_stay_whole(word):
    assert [token.text for token in tokenise(f"of {word} ?")] == ["of", word, "?"]
