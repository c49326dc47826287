"""Time and memory to load a three-sheet workbook, at 50,000 rows and at ten times that, and a Turtle file.

Run `python benchmarks/workbook.py [ROWS ...]`. Each load has a process of its own, so that peaks do not mix.
"""

import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from pyoxigraph import RdfFormat, Store

from core.ontology.vocabulary import XSD
from kb import sources
from kb.privacy import public_store, staff_only
from kb.sources.vocabulary import RANGE

SIZES = (50_000, 500_000)
TRIPLES = 1_000_000
FAMILY_NAMES = ("Nguyễn Văn", "Trần Thị", "Lê Minh", "Phạm Thu", "Hoàng Gia", "Vũ Đức")
GIVEN_NAMES = ("An", "Bình", "Chi", "Dũng", "Hà", "Hùng", "Lan", "Mai", "Nam", "Trang")
TOWNS = ("Hà Nội", "Huế", "Đà Nẵng", "Nghệ An", "Cần Thơ")


def write_workbook(path: Path, rows: int) -> None:
    from openpyxl import Workbook

    draw, book, classes = random.Random(0), Workbook(write_only=True), rows // 50 + 1
    sheet = book.create_sheet("Danh sách sinh viên")
    sheet.append(["DANH SÁCH SINH VIÊN"])
    sheet.append(["STT", "Mã SV", "Họ đệm", "Tên", "Ngày sinh", "Quê quán", "Lớp", "Điểm TB", "Điện thoại"])
    for row in range(rows):
        name = draw.choice(FAMILY_NAMES), draw.choice(GIVEN_NAMES)
        born = f"{draw.randint(1, 28):02}/{draw.randint(1, 12):02}/{draw.randint(2000, 2008)}"
        mark = f"{draw.uniform(1, 4):.2f}".replace(".", ",")
        sheet.append(
            [row + 1, f"{row:08}", *name, born, draw.choice(TOWNS), f"L{row % classes}", mark, f"09{row:08}"]
        )
    sheet = book.create_sheet("Lớp")
    for cells in (["Tên lớp", "Khoa"], *([f"L{number}", f"K{number % 20}"] for number in range(classes))):
        sheet.append(cells)
    sheet = book.create_sheet("Khoa")
    for cells in (["Mã khoa", "Tên khoa"], *([f"K{number}", f"Khoa số {number}"] for number in range(20))):
        sheet.append(cells)
    book.save(path)


def measure(path: Path) -> str:
    start, processor = time.perf_counter(), time.process_time()
    data = sources.read(path)
    loaded, processor = time.perf_counter(), time.process_time() - processor
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    public_store(data.store, staff_only(data.store))
    copied = time.perf_counter()
    times = (
        f"load {loaded - start:.1f} s ({processor:.1f} s of processor time), privacy {copied - loaded:.1f} s"
    )
    return f"{len(data.store):,} triples, {times}, {peak:.0f} MB at the peak of loading"


def measure_bare(path: Path) -> str:
    start, store = time.perf_counter(), Store()
    store.load(path=path, format=RdfFormat.TURTLE)
    return f"load {time.perf_counter() - start:.1f} s"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        turtle, workbook = Path(folder, "a.ttl"), Path(folder, "a.xlsx")
        with turtle.open("w") as file:
            file.write(f"<urn:p0> <{RANGE.value}> <{XSD}integer> .\n")
            file.writelines(
                f"<urn:s{number // 10}> <urn:p{number % 10}> {number} .\n" for number in range(TRIPLES)
            )
        print("Turtle, pyoxigraph alone:", pool.submit(measure_bare, turtle).result())
        print("Turtle:", pool.submit(measure, turtle).result())
        for rows in [int(word) for word in sys.argv[1:]] or SIZES:
            write_workbook(workbook, rows)
            print(f"{rows:,} rows:", pool.submit(measure, workbook).result(), flush=True)


if __name__ == "__main__":
    main()
