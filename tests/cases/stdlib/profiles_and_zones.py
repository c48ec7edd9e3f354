import cProfile
import contextlib
import io
import pstats
import queue
from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def twice():
    return fib(10) + fib(5)


with cProfile.Profile() as profile:
    twice()
for (_, line, name), (outermost, calls, _, _, callers) in sorted(pstats.Stats(profile).stats.items()):
    if name in ("fib", "twice"):
        print(line, name, outermost, calls, sorted((caller[2], *counts[:2]) for caller, counts in callers.items()))
with contextlib.redirect_stdout(io.StringIO()) as report:
    cProfile.run("fib(6)", sort="calls")
print([line.split()[0] for line in report.getvalue().splitlines() if "(fib)" in line])

for month in 1, 7:
    meeting = datetime(2024, month, 1, 12, tzinfo=ZoneInfo("Europe/Oslo"))
    print(meeting, meeting.tzname(), meeting.astimezone(ZoneInfo("America/New_York")))
print("Asia/Tokyo" in available_timezones(), queue.Empty)
try:
    ZoneInfo("Europe/Nowhere")
except ZoneInfoNotFoundError as error:
    print(error)
