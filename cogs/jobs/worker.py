"""Heavy, pure work in a process of its own, so that it delays no channel and its memory goes with it.

Run as a program, this is that process: a pickled call comes in, and its result or its refusal goes out.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from rules.refusal import Refusal

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

AT_ONCE, MOST_WAITING = 2, 8
GIVE_UP_SECONDS = 30


class Workers:
    def __init__(self) -> None:
        self._room = asyncio.Semaphore(AT_ONCE)
        self._waiting = 0

    @property
    def free(self) -> int:
        """How many calls could start now, each with a core to itself."""
        return max(0, min(AT_ONCE, os.cpu_count() or 1) - self._waiting)

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments, too_long: str) -> T:
        """`work` is a module's own function. Its refusal is raised here, as is `too_long` if it outlasts our patience.

        Each call pays for starting Python and importing `work`'s module, so keep that module free of discord.py.
        """
        if self._waiting >= MOST_WAITING:
            raise Refusal("I am working out several things already. Try again in a minute.")
        self._waiting += 1
        try:
            async with self._room, asyncio.timeout(GIVE_UP_SECONDS):
                output = await _in_a_process(pickle.dumps((work, arguments)))
        except TimeoutError:
            raise Refusal(too_long) from None
        finally:
            self._waiting -= 1
        result: T | Refusal = pickle.loads(output)
        if isinstance(result, Refusal):
            raise result
        return result


async def _in_a_process(call: bytes) -> bytes:
    pipe = asyncio.subprocess.PIPE
    # -P keeps the working folder off the path, where another "rules" or "cogs" could shadow ours.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        output, errors = await process.communicate(call)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise RuntimeError(f"a worker failed:\n{errors.decode(errors='replace')}")
    return output


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    work, arguments = pickle.load(sys.stdin.buffer)
    try:
        result = work(*arguments)
    except Refusal as refusal:
        result = Refusal(str(refusal))
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
