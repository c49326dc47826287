"""Universities of any size, with the bundled one's schema, and questions about them with known answers."""

import random
from collections import Counter, defaultdict
from itertools import count, product
from pathlib import Path

from pyoxigraph import Literal, NamedNode, RdfFormat, Store, Triple, serialize

from core.ontology.vocabulary import OWL, RDFS, SKOS, TYPE, XSD
from ontologies import UNIVERSITY

BASE = "https://example.edu/university#"
LABEL = RDFS + "label"
TRIPLES_PER_STUDENT = 14.5  # with a student's share of the classes, lecturers and courses


def listed(text):
    return [each.strip() for each in text.split(",")]


# Family names in their rough shares of the population, so that namesakes are as common as in life.
FAMILY = {"Nguyễn": 38, "Trần": 11, "Lê": 9, "Phạm": 7, "Hoàng": 5, "Phan": 4, "Vũ": 4, "Đặng": 2, "Bùi": 2}
FAMILY |= dict.fromkeys(listed("Đỗ, Hồ, Ngô, Dương, Lý, Đinh, Trịnh, Đoàn, Lâm, Mai, Tạ, Hà, Cao, Lưu"), 1)
MIDDLE = {"Văn": 12, "Thị": 16} | dict.fromkeys(
    listed("""Minh, Ngọc, Đức, Thanh, Quang, Hữu, Thu, Xuân, Hồng, Quốc, Gia, Bảo, Tiến, Kim, Phương,
        Thùy, Hải, Công, Đình, Khánh, Mạnh, Trung, Tuấn, Diệu, Thị Thu, Thị Ngọc, Thị Kim, Thị Thanh"""),
    2,
)
GIVEN = listed("""Anh, Linh, Huy, Trang, Dũng, Hà, Nam, Hương, Hùng, Thảo, Minh, Phương, Tuấn, Hiếu, Ngọc,
    Long, Mai, Sơn, Hoa, Đạt, Lan, Khoa, Bình, Yến, Quân, Nhung, Thắng, Hạnh, Hưng, Dung, Tùng, Vân, Cường,
    Hiền, Phong, Chi, Kiên, Ngân, Việt, Quỳnh, Thành, Nga, Trung, Oanh, Vinh, Thủy, Khánh, Loan, Lâm, Uyên,
    Bách, Giang, Toàn, Châu, Phúc, Trâm, Nghĩa, Diệp, Khôi, Nhi, Tài, Huyền, Thịnh, Vy, Lộc, Hằng, Học""")
FIELDS = listed("""Cơ khí, Hóa dược, Sinh thái, Địa chất, Kiến trúc, Kế toán, Ngân hàng, Du lịch, Báo chí,
    Tâm lý, Xây dựng, Thủy lợi, Hàng hải, Năng lượng, Môi trường, Nông nghiệp, Lâm nghiệp, Thực phẩm,
    Dệt may, Luyện kim, Khí tượng, Thiên văn, Ngôn ngữ, Lịch sử, Triết học, Kinh tế, Thương mại, Vận tải,
    Âm nhạc, Mỹ thuật, Điều dưỡng, Thú y, Bảo hiểm, Đo lường, Tự động hóa, Truyền thông, Dầu khí, Thủy sản""")
SLANTS = listed("""ứng dụng, hiện đại, quốc tế, đại cương, công nghiệp, thực nghiệm, đô thị, bền vững,
    so sánh, nhiệt đới, tổng hợp, định lượng""")
APPROACHES = listed("Cơ sở, Nguyên lý, Phương pháp, Chuyên đề, Thực hành, Đồ án, Lý thuyết, Mô phỏng")
PROVINCES = listed("""An Giang, Bạc Liêu, Bắc Giang, Bắc Kạn, Bến Tre, Bình Dương, Bình Định, Bình Phước,
    Bình Thuận, Cà Mau, Cao Bằng, Đắk Lắk, Đắk Nông, Điện Biên, Đồng Nai, Đồng Tháp, Gia Lai, Hà Giang,
    Hà Nam, Hải Dương, Hậu Giang, Hòa Bình, Hưng Yên, Khánh Hòa, Kiên Giang, Kon Tum, Lai Châu, Lạng Sơn,
    Lào Cai, Lâm Đồng, Long An, Ninh Bình, Ninh Thuận, Phú Thọ, Phú Yên, Quảng Bình, Quảng Nam, Quảng Ngãi,
    Quảng Ninh, Quảng Trị, Sóc Trăng, Sơn La, Tây Ninh, Tiền Giang, Trà Vinh, Vĩnh Long, Yên Bái""")


class University:
    """The bundled university, and as many more faculties and students as make about this many triples."""

    def __init__(self, triples=0):
        bundled = Store()
        bundled.load(path=UNIVERSITY, format=RdfFormat.TURTLE)
        self.triples = sorted((quad.triple for quad in bundled), key=str)
        self._dice = random.Random(triples)
        self._numbers = count(1)
        self._members = defaultdict(list)
        self._values = defaultdict(lambda: defaultdict(list))
        self._owners = defaultdict(lambda: defaultdict(list))
        for triple in self.triples:
            self._index(triple)
        self._grow(int((triples - len(self.triples)) / TRIPLES_PER_STUDENT))

    def write(self, path: Path):
        prefixes = {"": BASE, "owl": OWL, "rdfs": RDFS, "skos": SKOS, "xsd": XSD}
        serialize(self.triples, path, RdfFormat.TURTLE, prefixes=prefixes)

    def members(self, *kinds):
        return [iri for kind in kinds for iri in self._members[BASE + kind]]

    def name(self, iri):
        return self._values[LABEL][iri][0]

    def values(self, prop, *owners):
        return {value for owner in owners for value in self._values[BASE + prop].get(owner, ())}

    def owners(self, prop, *values):
        return {owner for value in values for owner in self._owners[BASE + prop].get(value, ())}

    def _index(self, triple):
        subject, predicate, term = triple.subject.value, triple.predicate.value, triple.object
        if predicate == TYPE:
            self._members[term.value].append(subject)
        elif getattr(term, "language", None) != "en":
            is_number = isinstance(term, Literal) and term.datatype.value in (
                XSD + "integer",
                XSD + "decimal",
            )
            value = float(term.value) if is_number else term.value
            self._values[predicate][subject].append(value)
            self._owners[predicate][value].append(subject)

    def _add(self, kind, name, **facts):
        iri = f"{BASE}{kind.lower()}_{next(self._numbers)}"
        self._state(iri, {TYPE: BASE + kind, LABEL: Literal(name, language="vi")})
        self._state(iri, {BASE + prop: values for prop, values in facts.items()})
        return iri

    def _state(self, iri, facts):
        for prop, values in facts.items():
            for value in values if isinstance(values, list) else [values]:
                term = NamedNode(value) if isinstance(value, str) else value
                self.triples.append(Triple(NamedNode(iri), NamedNode(prop), term))
                self._index(self.triples[-1])

    def _one(self, kind):
        return self._dice.choice(self._members[BASE + kind])

    def _date(self, year, months=(1, 12)):
        return _typed(f"{year}-{self._dice.randint(*months):02}-{self._dice.randint(1, 28):02}", "date")

    def _person(self, kind, **facts):
        dice = self._dice
        family, middle = (dice.choices(list(names), list(names.values()))[0] for names in (FAMILY, MIDDLE))
        given = GIVEN[int(len(GIVEN) * dice.random() ** 1.5)]
        return self._add(kind, f"{family} {middle} {given}", hometown=self._one("Province"), **facts)

    def _grow(self, students):
        if students <= 0:
            return
        for name in PROVINCES:
            self._add("Province", name)
        for number in range(students // 100):
            building = f"K{number // 40 + 1}"
            if number % 40 == 0:
                place = self._add("Building", f"Tòa nhà {building}")
            seats = Literal(self._dice.randrange(30, 200, 10))
            self._add("Room", f"Phòng {101 + number % 40}-{building}", locatedIn=place, capacity=seats)
        departments = students // 450 + 1
        faculties = {
            field: self._add("Faculty", f"Khoa {field}", partOf=BASE + "SaoMai")
            for field in FIELDS[: round(departments**0.7)]
        }
        subjects = [(f"{field} {slant}", faculties[field]) for slant, field in product(SLANTS, faculties)]
        for subject, faculty in subjects[:departments]:
            self._department(subject, faculty, students // departments)

    def _department(self, subject, faculty, students):
        """With its major, club, lecturers, courses, classes and students."""
        dice = self._dice
        department = self._add("Department", f"Bộ môn {subject}", partOf=faculty)
        fee, score = Literal(dice.randrange(20, 60) * 10**6), _typed(dice.randrange(72, 112) / 4, "decimal")
        major = self._add("Major", subject, offeredBy=faculty, tuition=fee, admissionScore=score)
        club = self._add("Club", f"Câu lạc bộ {subject}")
        courses = [
            self._course(f"{way} {subject.lower()}{part}") for way in APPROACHES for part in (" 1", " 2")
        ]
        for first, second in zip(courses[::2], courses[1::2], strict=True):
            self._state(second, {BASE + "prerequisite": first})
        lecturers = [self._lecturer(department, course) for course in courses]
        self._state(department, {BASE + "head": lecturers[0]})
        if not self.values("dean", faculty):
            self._state(faculty, {BASE + "dean": lecturers[1]})
        sizes = Counter(number % (students // 40 + 1) for number in range(students))
        for number, size in sizes.items():
            name = f"Lớp K{50 + number % 4}{'ABCDEF'[number // 4]} {subject}"
            group = self._add("StudentClass", name, partOf=faculty, adviser=dice.choice(lecturers))
            members = [self._student(group, major, courses, club) for _ in range(size)]
            self._state(group, {BASE + "monitor": members[0]})
            self._state(dice.choice(lecturers), {BASE + "supervises": members[-3:]})

    def _course(self, name):
        return self._add(
            "Course",
            name,
            courseCode=Literal(f"MH{next(self._numbers)}"),
            credits=Literal(self._dice.randint(2, 5)),
            weekday=self._one("Weekday"),
            startTime=_typed(self._dice.choice(["07:00:00", "09:00:00", "13:00:00"]), "time"),
            heldIn=self._one("Room"),
            examDate=self._date(2027, (5, 6)),
        )

    def _lecturer(self, department, course):
        number = next(self._numbers)
        return self._person(
            "Lecturer",
            worksIn=department,
            teaches=course,
            academicTitle=self._one("AcademicTitle"),
            email=Literal(f"gv{number}@example.edu"),
            phone=Literal(f"024 5{number // 10_000:03} {number % 10_000:04}"),
            officeRoom=self._one("Room"),
            researchField=self._one("ResearchField"),
        )

    def _student(self, group, major, courses, club):
        dice, code = self._dice, str(30_000_000 + next(self._numbers))
        return self._person(
            "Student",
            studentId=Literal(code),
            email=Literal(f"{code}@example.edu"),
            studiesIn=group,
            major=major,
            birthDate=self._date(dice.randint(2003, 2008)),
            gpa=_typed(round(dice.triangular(1.5, 4, 2.9), 2), "decimal"),
            takes=dice.sample(courses, 4),
            memberOf=[club] * (dice.random() < 0.3),
            receives=[self._one("Scholarship")] * (dice.random() < 0.08),
        )


def _typed(value, datatype):
    return Literal(str(value), datatype=NamedNode(XSD + datatype))
