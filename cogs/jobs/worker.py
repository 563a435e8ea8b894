"""Heavy, pure work in a process of its own, so that it delays no channel and its memory goes with it.

Run as a program, this is that process: a pickled call comes in, and its result or its refusal goes out.
"""

import asyncio
import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from cogs.jobs.shares import Shares
from rules.refusal import Refusal

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

AT_ONCE = 2
GIVE_UP_SECONDS = 30
_DATA_BYTES = 230_000_000  # with the code of Python and its libraries, 250 MB
_TOO_LARGE = "That needs more than the 250 MB of memory that I have for one request. Try something smaller."


class Workers:
    def __init__(self) -> None:
        self.shares = Shares()
        self._room = asyncio.Semaphore(AT_ONCE)
        self._waiting = 0

    @property
    def free(self) -> int:
        """How many calls could start now, each with a core to itself."""
        return max(0, min(AT_ONCE, os.cpu_count() or 1) - self._waiting)

    async def run(
        self, work: Callable[[*Arguments], T], *arguments: *Arguments, too_long: str, cpu_seconds: int = 30
    ) -> T:
        """`work` is a module's own function. Its refusal is raised here, as is `too_long` if it outlasts our patience.

        It must let a MemoryError through, which becomes a refusal too. Each call pays for starting Python and
        importing `work`'s module, so keep that module free of discord.py.
        """
        async with self.shares.turn():
            self._waiting += 1
            try:
                async with self._room, asyncio.timeout(GIVE_UP_SECONDS):
                    output = await _in_a_process(pickle.dumps((work, arguments)), cpu_seconds)
            except TimeoutError:
                raise Refusal(too_long) from None
            finally:
                self._waiting -= 1
        result: T | Refusal = pickle.loads(output)
        if isinstance(result, Refusal):
            raise result
        return result


async def _in_a_process(call: bytes, cpu_seconds: int) -> bytes:
    pipe = asyncio.subprocess.PIPE
    # -P keeps the working folder off the path, where another "rules" or "cogs" could shadow ours.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, str(cpu_seconds), stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        output, errors = await process.communicate(call)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if sys.platform == "linux" and process.returncode == -signal.SIGPROF:
        raise TimeoutError
    if process.returncode and b"memory allocation of" in errors:  # a library in Rust aborts, saying so
        raise Refusal(_TOO_LARGE)
    if process.returncode:
        raise RuntimeError(f"a worker failed:\n{errors.decode(errors='replace')}")
    return output


def _confine(cpu_seconds: int) -> None:
    """Only Linux enforces a cap on memory."""
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":
        import resource

        _, hosts_cap = resource.getrlimit(resource.RLIMIT_DATA)
        cap = _DATA_BYTES if hosts_cap == resource.RLIM_INFINITY else min(_DATA_BYTES, hosts_cap)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would hold a user's upload
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # its signal ends the process, even within a decoder


def _answer() -> bytes:
    try:
        work, arguments = pickle.load(sys.stdin.buffer)
        return pickle.dumps(work(*arguments))
    except Refusal as refusal:
        message = str(refusal)
    except MemoryError:
        message = _TOO_LARGE
    return pickle.dumps(Refusal(message))  # only here has the work's memory been let go


if __name__ == "__main__":
    _confine(int(sys.argv[1]))
    gc.set_threshold(20_000)  # loading makes many objects, and no garbage
    sys.stdout.buffer.write(_answer())
    gc.freeze()  # or Python would walk all of it again as it exits
