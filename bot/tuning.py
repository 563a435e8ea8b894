"""Setting the process up to stay quick and small."""

import ctypes
import gc
import platform
import sys

COLLECTION_THRESHOLDS = (20_000, 5, 10)  # so that a rush of short-lived objects does not set the collector off
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # glibc's numbers for them


def hand_back_freed_memory() -> None:
    """glibc would keep the room of the largest file that it has seen, and keep it again for each thread."""
    if platform.libc_ver()[0] == "glibc":
        for setting, value in ((_ARENA_MAX, 1), (_MMAP_THRESHOLD, 2**20), (_TRIM_THRESHOLD, 2**21)):
            ctypes.CDLL(None).mallopt(setting, value)


def settle() -> None:
    """For when all is loaded."""
    from rules.files import codec

    for stored in (codec.FIGHT, codec.TABLE, codec.ENTRY, codec.STEP, codec.SHEET):
        _ = stored.adapter  # built on first use, it would hold up every channel for a moment
    gc.freeze()  # all that is loaded by now stays, so the collector need not walk it again and again
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    sys.setswitchinterval(0.001)  # the loop waits this long for a busy thread, at each of an answer's many steps
