"""Starts real `coreclue` processes quickly, by forking one that has already loaded the program."""

import multiprocessing
import os

from tests.hosting import Host


def fork(arguments, errors, changed):
    """Gives the process, and a pipe from its standard output. Its standard error is added to the file `errors`."""
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([__name__, "tests.server.warm"])
    output, theirs = forks.Pipe(duplex=False)
    process = forks.Process(target=_run, args=[dict(os.environ), arguments, changed, theirs, errors])
    process.start()
    theirs.close()
    return process, output


def _run(variables, *arguments):
    # Imported here so that pytest's own process does not pay for loading it.
    from tests.server import warm

    os.environ.clear()
    os.environ.update(variables)
    warm.run(*arguments)


def first_line(output):
    with os.fdopen(os.dup(output.fileno())) as lines:
        return lines.readline()


class Forked:
    """A forked process, with as much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, errors):
        self._process, output = fork(arguments, errors, {})
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate
        with output:
            self.stdout = os.fdopen(os.dup(output.fileno()), "rb")

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def communicate(self, timeout=None):
        self._process.join(timeout)
        assert self.returncode is not None
        with self.stdout:
            return self.stdout.read(), None


class ForkedHost(Host):
    def launch(self, arguments):
        return Forked(arguments, self.errors)
