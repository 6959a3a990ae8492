"""Runs its arguments as a command that can open no socket but a local one. Needs only the standard library."""
import ctypes
import errno
import os
import signal
import struct
import sys

# The kernel's name for each architecture, and its number for socket().
ARCH, SOCKET = {"x86_64": (0xC000003E, 41), "aarch64": (0xC00000B7, 198)}[os.uname().machine]
IO_URING_SETUP, X32_CALLS, AF_UNIX = 425, 0x40000000, 1
LOAD, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x15, 0x35, 0x06
ALLOW, REFUSE = 0x7FFF0000, 0x00050000 | errno.EACCES
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS, MODE_FILTER = 22, 38, 2

# Classic BPF: an operation, the steps to skip if it holds and if it does not, and a value.
STEPS = [
    (LOAD, 0, 0, 4),  # the architecture, since another one numbers its calls differently
    (IF_EQUAL, 0, 7, ARCH),
    (LOAD, 0, 0, 0),  # the call
    (IF_AT_LEAST, 5, 0, X32_CALLS),
    (IF_EQUAL, 4, 0, IO_URING_SETUP),  # it can open sockets too
    (IF_EQUAL, 0, 2, SOCKET),
    (LOAD, 0, 0, 16),  # the first argument
    (IF_EQUAL, 0, 1, AF_UNIX),
    (RETURN, 0, 0, ALLOW),
    (RETURN, 0, 0, REFUSE),
]

steps = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in STEPS))
program = struct.pack("HP", len(STEPS), ctypes.addressof(steps))
prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
if prctl(PR_SET_NO_NEW_PRIVS, word(1), word(0), word(0), word(0)) or prctl(PR_SET_SECCOMP, word(MODE_FILTER), program):
    sys.exit("seccomp is not available")

# Python ignores these two, and the command would inherit that.
for number in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(number, signal.SIG_DFL)
os.execvp(sys.argv[1], sys.argv[1:])
