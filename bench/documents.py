"""How long a 300-page book takes to read and check, beside pdfplumber's word extraction of the same pages.

Run as `python bench/documents.py [PAGES]`. Times are processor time, the worker process included. The exit
status is 1 if reading takes longer than pdfplumber, needs 600 MB, or grows faster than the book.
"""

import random
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

READ = """
from pathlib import Path
from coreclue.content.rulesets import load_ruleset
from coreclue.mystery.check.report import check
from coreclue.mystery.load import load_mystery
rules = load_ruleset()
mystery = load_mystery(Path(sys.argv[1]), rules).mystery
check(mystery, rules)
assert len(mystery.scenes) == int(sys.argv[2]), len(mystery.scenes)
"""
BASELINE = """
import pdfplumber
with pdfplumber.open(sys.argv[1]) as pdf:
    for page in pdf.pages:
        page.extract_words()
        page.close()
"""
PEAK = """
import resource
print(sum(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))
"""
MOST_MEGABYTES = 600
# Four times the pages may cost this many times as much.
MOST_GROWTH = 4.8
WORDS = "the of and a in lantern keeper water somebody footbridge nailed village refuses barge night gate oil under"
ABILITIES = ("Law", "Chemistry", "Evidence Collection", "Reassurance", "Architecture")


def typeset(folder: Path, pages: int) -> Path:
    """Two justified columns with running heads. Each page is a scene with a box, and every tenth has a picture."""
    import typst
    from PIL import Image

    chance = random.Random(0)

    def sentences(count: int) -> str:
        return " ".join(
            " ".join(chance.choices(WORDS.split(), k=14)).capitalize() + "." for _ in range(count)
        )

    Image.effect_mandelbrot((900, 600), (-2, -1, 1, 1), 50).save(folder / "plate.png")
    parts = [
        '#set page(columns: 2, numbering: "1", header: [_The Long House_])',
        "#set par(justify: true)\n#set text(10pt)",
    ]
    for page in range(pages):
        kind = "Introduction" if page == 0 else "Conclusion" if page == pages - 1 else "Core"
        parts += [
            f"#pagebreak(weak: true)\n= Room {page}",
            f"*Scene Type:* {kind} \\ *Lead-Outs:* Room {min(page + 1, pages - 1)}",
        ]
        parts += [f"{sentences(4)} *{name}* (core) shows that {sentences(2).lower()}" for name in ABILITIES]
        parts.append(f"#block(fill: luma(230), inset: 8pt)[*Rats*\n\n{sentences(4)}]")
        parts.append('#image("plate.png", width: 80%)' if page % 10 == 0 else sentences(10))
    (folder / "book.typ").write_text("\n\n".join(parts), encoding="utf-8")
    typst.compile(str(folder / "book.typ"), output=str(pdf := folder / f"{pages}.pdf"))
    return pdf


def measure(code: str, pdf: Path, pages: int) -> tuple[float, float]:
    """Seconds, and the megabytes of the process and its worker at their peaks."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-c", f"import sys\n{code}{PEAK}", str(pdf), str(pages)]
    peak = int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main(pages: int) -> int:
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as elsewhere:
        # Typeset in another process, since a child's peak memory starts from its parent's.
        small, large = elsewhere.map(typeset, [Path(folder)] * 2, (pages // 4, pages))
        quarter, _ = measure(READ, small, pages // 4)
        seconds, megabytes = measure(READ, large, pages)
        baseline, _ = measure(BASELINE, large, pages)
    print(f"Reading and checking {pages} pages: {seconds:.1f} s, {megabytes:.0f} MB")
    print(f"pdfplumber's words: {baseline:.1f} s. Ratio: {seconds / baseline:.2f}")
    print(f"A quarter of the pages: {quarter:.1f} s. Growth: {seconds / quarter:.1f} times")
    return int(seconds > baseline or megabytes > MOST_MEGABYTES or seconds / quarter > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 300))
