"""The process that does one PDF job. See `process` for the side that starts it."""

import os
import traceback
from pathlib import Path
from threading import Thread

import msgspec

from coreclue.documents.converted import Progress
from coreclue.documents.pdf import book
from coreclue.documents.pdf.process import Job, Report, receive, send
from coreclue.model.errors import BadInput


def do(job: Job, progress: Progress) -> object:
    path = Path(os.fsdecode(job.path))
    if job.do == "contents":
        return book.contents(path, progress)
    if job.do == "count":
        return book.Book(path).count
    if job.do == "picture":
        return book.page_picture(path, job.pages or "1")
    return book.convert(path, job.pages, progress)


def main() -> None:
    jobs, reports = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not get among the reports.
    os.dup2(2, 1)

    def end_with_parent() -> None:
        jobs.read()
        os._exit(1)

    if job := receive(jobs, Job):
        Thread(target=end_with_parent, daemon=True).start()
        try:
            result = do(job, lambda done, total: send(reports, Report(progress=(done, total))))
            send(reports, Report(result=msgspec.msgpack.encode(result)))
        except BadInput as problem:
            send(reports, Report(refusal=str(problem).encode(errors="replace").decode()))
        except Exception:
            traceback.print_exc()
    os._exit(0)


if __name__ == "__main__":
    main()
