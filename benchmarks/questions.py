"""Different questions of every structure about a generated university, each with its right answer."""

import random
from collections import Counter
from itertools import chain, islice, product, zip_longest
from typing import NamedTuple

from benchmarks.university import BASE, University
from core.engine import MOST_OPTIONS
from core.outcome import LONGEST_QUESTION
from core.text import key_of, tokenise


class Asked(NamedTuple):
    shape: str
    text: str
    answer: set
    meant: tuple = ()  # the things to pick if the bot asks back

    @property
    def ranks_everything(self):
        return self.shape.startswith("rank_all")


def questions(university: University, each=20):
    """Up to so many of each shape, the shapes taking turns."""
    shapes = _Shapes(university)
    drawn = []
    for name in vars(_Shapes):
        if not name.startswith("_"):
            found = {}
            for _ in range(each * 3):
                if len(found) < each:
                    shapes.meant = []
                    text, answer = getattr(shapes, name)()
                    found.setdefault(text, Asked(name, text, answer, tuple(shapes.meant)))
            drawn.append(found.values())
    return list(filter(None, chain.from_iterable(zip_longest(*drawn))))


def awkward_questions(university):
    """Questions that load a tagger or a language, name thousands of namesakes, or are as long as may be."""
    dice = random.Random(0)
    asked = [each.text for each in questions(university, each=2)]
    words = " ".join(asked).split()
    repeated = [
        "học ",
        "Anh ",
        "anh học khoa ",
        "lớp trưởng của lớp của ",
        "Linh và Anh và ",
        "có quê ở Huế hoặc ",
    ]
    long = [
        " và ".join(asked),
        *(text * LONGEST_QUESTION for text in repeated),
        *(" ".join(dice.choices(words, k=size)) for size in (10, 20, 30, 300) for _ in range(5)),
    ]
    return [
        "Trường có bán trà sữa không?",
        "Which students come from Hanoi?",
        "Who juggles flaming torches?",
        "Anh học lớp nào?",
        "bạn Linh học cùng lớp với Anh phải không",
        "Sinh viên nào học cùng lớp với Anh?",
        "Sinh viên nào có cùng quê với sinh viên có điểm trung bình cao nhất?",
        "Liệt kê tất cả sinh viên",
        "Email của tất cả sinh viên",
        "Sinh viên nào không tham gia câu lạc bộ nào?",
        "Sinh viên nào đăng ký nhiều môn nhất?",
        "Sinh viên nào đăng ký hơn 3 môn?",
        "Có bao nhiêu sinh viên không đăng ký hơn 3 môn?",
        "Có bao nhiêu sinh viên sinh năm 2005?",
        "Điểm trung bình của các sinh viên trung bình là bao nhiêu?",
        *(text[: LONGEST_QUESTION - 1] for text in long),
    ]


def lessons(university, count, rules_each):
    """Lessons that each bring so many rules, and the question that the first of them is for."""
    taught = _taught_rules(university)
    for _ in range(count):
        asked, rules = zip(*islice(taught, rules_each), strict=True)
        yield {"question": asked[0], "rule": "\n\n".join(rules)}


def _taught_rules(university):
    """A question and a rule for each new turn of phrase, invented so that no two are alike."""
    syllables = [
        onset + rhyme for onset in "bdlmrsvx" for rhyme in ("oét", "uỵch", "oắng", "ươu", "ếch", "oạp")
    ]
    groups = [_lowered(university.name(iri)) for iri in university.members("StudentClass")]
    student, adviser, monitor = (f"<{BASE}{name}>" for name in ("Student", "adviser", "monitor"))
    frames = [  # a question, its pattern and what it asks for
        ("{group} {words}", '<things>:x "{words}"', f"how_many({{Concept {student}}})"),
        ("{words} {group}", '"{words}" <things>:x', f"role({{Relation {monitor}}})"),
        ("{group} có {words}", '<things>:x "có {words}"', f"role({{Relation {adviser}}})"),
    ]
    for number, phrase in enumerate(product(syllables, repeat=2)):
        question, pattern, head = frames[number % len(frames)]
        words, group = " ".join(phrase), groups[number % len(groups)]
        when = pattern.format(words=words)
        rule = f"rule taught-{number} for things\n  when {when}\n  then restrict({head}, link(none, x))"
        yield question.format(group=group, words=words), rule


class _Shapes:
    """Each public method draws one question, and works out its answer without the engine."""

    def __init__(self, university):
        self._dice = random.Random(0)
        self._members, self._name = university.members, university.name
        self._values, self._owners = university.values, university.owners
        people = university.members("Student", "PhDStudent", "Lecturer")
        self._bearers = Counter(_folded(self._name(iri)) for iri in people)
        self.meant = []

    def _draw(self, kind):
        iri = self._dice.choice(self._members(kind))
        self.meant.append(iri)
        return iri, self._name(iri)

    def _student(self):
        """A name with more bearers than the bot lists needs the class too, as it would for a person."""
        iri, name = self._draw("Student")
        if self._bearers[_folded(name)] > MOST_OPTIONS:
            (group,) = self._values("studiesIn", iri)
            name += f" {_lowered(self._name(group))}"
        return iri, name

    def _unit(self, kind):
        iri, name = self._draw(kind)
        return iri, _lowered(name)

    def _students_of(self, faculty):
        return self._owners("studiesIn", faculty, *self._owners("partOf", faculty))

    def _best(self, students, top=1):
        marks = sorted((mark for iri in students for mark in self._values("gpa", iri)), reverse=True)
        return self._owners("gpa", *marks[:top]) & set(students)

    def attribute(self):
        student, name = self._student()
        return f"Email của {name} là gì?", self._values("email", student)

    def link(self):
        student, name = self._student()
        return f"{name} có quê ở đâu?", self._values("hometown", student)

    def by_code(self):
        student, _ = self._draw("Student")
        (code,) = self._values("studentId", student)
        return f"Sinh viên nào có mã sinh viên là {code}?", {student}

    def without_diacritics(self):
        course, name = self._draw("Course")
        return _folded(f"môn {name} thi ngày nào"), self._values("examDate", course)

    def chat(self):
        major, name = self._draw("Major")
        return f"ad ơi cho em hỏi học phí ngành {name.lower()} bn ạ", self._values("tuition", major)

    def teacher(self):
        course, name = self._draw("Course")
        return f"Giảng viên nào dạy môn {name}?", self._owners("teaches", course)

    def class_list(self):
        group, name = self._unit("StudentClass")
        return f"Danh sách sinh viên {name}", self._owners("studiesIn", group)

    def long_list(self):
        province, name = self._draw("Province")
        lecturers = self._members("Lecturer")
        return f"Những sinh viên nào có quê ở {name}?", self._owners("hometown", province) - set(lecturers)

    def count(self):
        course, name = self._draw("Course")
        return f"Có bao nhiêu sinh viên đăng ký môn {name}?", {len(self._owners("takes", course))}

    def count_by_path(self):
        faculty, name = self._unit("Faculty")
        return f"Có bao nhiêu sinh viên học {name}?", {len(self._students_of(faculty))}

    def count_by_value(self):
        bound = self._dice.randrange(300, 400) / 100
        above = [iri for iri in self._members("Student") if max(self._values("gpa", iri), default=0) > bound]
        return f"Có bao nhiêu sinh viên có điểm trung bình trên {bound}?", {len(above)}

    def definition(self):
        course, name = self._draw("Course")
        return f"Môn {name} là gì?", {course}

    def who_is(self):
        student, name = self._student()
        return f"{name} là ai?", {student}

    def rank(self):
        group, name = self._unit("StudentClass")
        return f"Ai có điểm trung bình cao nhất {name}?", self._best(self._owners("studiesIn", group))

    def rank_by_path(self):
        faculty, name = self._unit("Faculty")
        best = self._best(self._students_of(faculty), 3)
        return f"Cho biết 3 sinh viên có điểm trung bình cao nhất {name}", best

    def rank_all(self):
        top = self._dice.randint(2, 9)
        return f"Cho biết {top} sinh viên có điểm trung bình cao nhất", self._best(
            self._members("Student"), top
        )

    def rank_all_by_count(self):
        kind, prop, text = self._dice.choice(
            [
                ("Course", "takes", "Môn nào có nhiều sinh viên đăng ký nhất?"),
                ("StudentClass", "studiesIn", "Lớp nào có nhiều sinh viên nhất?"),
                ("Major", "major", "Ngành nào có nhiều sinh viên nhất?"),
            ]
        )
        sizes = {iri: len(self._owners(prop, iri)) for iri in self._members(kind)}
        most = max(sizes.values())
        return text, {iri for iri, size in sizes.items() if size == most}

    def three_terms(self):
        (faculty, unit), (province, place) = self._unit("Faculty"), self._draw("Province")
        found = self._students_of(faculty) & self._owners("hometown", province)
        return f"Sinh viên nào của {unit} có quê ở {place}?", found

    def clause(self):
        course, name = self._draw("Course")
        found = self._values("supervises", *self._owners("teaches", course))
        return f"Những sinh viên nào được hướng dẫn bởi giảng viên dạy môn {name}?", found

    def chain(self):
        group, name = self._unit("StudentClass")
        found = self._values("phone", *self._values("adviser", group))
        return f"Số điện thoại của cố vấn học tập {name} là gì?", found

    def total(self):
        student, name = self._student()
        credits = [n for course in self._values("takes", student) for n in self._values("credits", course)]
        return f"Tổng số tín chỉ của các môn mà {name} đăng ký là bao nhiêu?", {sum(credits)} - {0}

    def combine(self):
        (major, first), (course, second) = self._draw("Major"), self._draw("Course")
        found = self._values("tuition", major) | self._owners("teaches", course)
        return f"Học phí ngành {first} là bao nhiêu và ai dạy môn {second}?", found

    def conjunction(self):
        (course, name), (province, place) = self._draw("Course"), self._draw("Province")
        found = self._owners("takes", course) & self._owners("hometown", province)
        return f"Sinh viên nào có quê ở {place} và đăng ký môn {name}?", found

    def negation(self):
        (group, name), (province, place) = self._unit("StudentClass"), self._draw("Province")
        found = self._owners("studiesIn", group) - self._owners("hometown", province)
        return f"Cho biết các sinh viên học {name} nhưng không có quê ở {place}", found

    def disjunction(self):
        (first, one), (second, other) = self._unit("Department"), self._unit("Department")
        return f"Giảng viên nào công tác tại {one} hoặc {other}?", self._owners("worksIn", first, second)

    def affirm(self):
        (student, name), (faculty, unit) = self._student(), self._unit("Faculty")
        return f"Có đúng là {name} học {unit} không?", {student in self._students_of(faculty)}

    def affirm_amount(self):
        (group, name), bound = self._unit("StudentClass"), self._dice.randint(5, 45)
        more = len(self._owners("studiesIn", group)) > bound
        return f"Số lượng sinh viên học {name} lớn hơn {bound} phải không?", {more}

    def affirm_exists(self):
        (faculty, unit), (province, place) = self._unit("Faculty"), self._draw("Province")
        found = self._students_of(faculty) & self._owners("hometown", province)
        return f"Tồn tại sinh viên có quê ở {place} và học {unit} phải không?", {bool(found)}


def _lowered(name):
    return name[0].lower() + name[1:]


def _folded(text):
    return key_of(tokenise(text))
