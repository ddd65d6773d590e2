"""Runs a program that cannot outlive this process, even if this process is killed."""

import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import IO

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    class _BasicLimits(ctypes.Structure):
        """JOBOBJECT_BASIC_LIMIT_INFORMATION."""

        _fields_ = (
            ("user_times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set_sizes", ctypes.c_size_t * 2),
            ("active_processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
        )

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (("basic", _BasicLimits), ("io", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4))

    _EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000
    _MAY_TERMINATE_AND_SET_QUOTA = 0x0101
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    def _succeeded(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    @contextmanager
    def _closing(result: int | None) -> Iterator[wintypes.HANDLE]:
        handle = wintypes.HANDLE(_succeeded(result))
        try:
            yield handle
        finally:
            _kernel.CloseHandle(handle)

    def _start(command: Sequence[str], env: Mapping[str, str]) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            command,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )

    @contextmanager
    def _tied(process: "subprocess.Popen[bytes]") -> Iterator[None]:
        """Windows ends a job's processes when its last handle is closed, and only this process has one."""
        limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
        with _closing(_kernel.CreateJobObjectW(None, None)) as job:
            size = ctypes.sizeof(limits)
            _succeeded(_kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size))
            with _closing(_kernel.OpenProcess(_MAY_TERMINATE_AND_SET_QUOTA, False, process.pid)) as handle:
                _succeeded(_kernel.AssignProcessToJobObject(job, handle))
            yield

else:
    # A background shell reads a pipe that only this process can write to. When the pipe closes, the shell kills
    # its process group, which is new and holds nothing but the program. macOS has no parent-death signal.
    _WATCHED = 'exec 3<&0; (read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'

    def _start(command: Sequence[str], env: Mapping[str, str]) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            ["/bin/sh", "-c", _WATCHED, "sh", *command],
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def _tied(process: "subprocess.Popen[bytes]") -> AbstractContextManager[object]:
        assert process.stdin
        return process.stdin


@contextmanager
def child(command: Sequence[str], env: Mapping[str, str]) -> Iterator[IO[bytes]]:
    """The program's output and errors, which the caller closes. It and its own children end with the block."""
    process = _start(command, env)
    try:
        with _tied(process):
            assert process.stdout
            yield process.stdout
    finally:
        process.kill()
        process.wait()
