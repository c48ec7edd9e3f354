import copy
import pickle
import time as clock
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo


class Summer(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=1) + self.dst(moment)

    def dst(self, moment):
        return timedelta(hours=4 <= moment.month <= 9)

    def tzname(self, moment):
        return "100%"


class Day(date):
    pass


noon = datetime(2024, 2, 29, 12, 30, 5, 250000)
india = timezone(timedelta(hours=5, minutes=30))
span = timedelta(weeks=1, hours=-0.5, microseconds=2.5)
print([span, -span, span * 1.5, span / 7, span // timedelta(hours=5), span % timedelta(hours=5)])
print(-span, timedelta.max, timedelta.max.total_seconds(), timedelta(1) / timedelta(hours=5))
print(noon + span, noon - datetime.min, noon.date() - span, repr(Day(2023, 12, 31) + span))
print([noon.replace(second=0, microsecond=0, fold=1, tzinfo=india), time(1, fold=1, tzinfo=UTC)])
print(noon.astimezone(india), noon.replace(month=7).astimezone(Summer()), india, noon.timestamp())
print(noon.replace(tzinfo=UTC) == noon.astimezone(india), len({noon.astimezone(UTC), noon.astimezone(india), noon}))
print(noon.isoformat("_", "milliseconds"), noon.ctime(), noon.isocalendar(), noon.timetuple())
print(f"{noon.replace(tzinfo=Summer()):%a %-d %^b %Y %I:%M%p %f %z %:z %Z %j %U %V %% %Q}", f"{date(5, 1, 1):%Y %F}")
print(datetime.fromtimestamp(-1.5), datetime.fromtimestamp(1e9, india), date.fromisocalendar(2020, 53, 7))
print(datetime.strptime("1/2/03", "%d/%m/%y"), copy.replace(noon, year=2000), date.fromordinal(730120))
print(clock.strftime("%c|%e|%5H|%Z", clock.gmtime(86400 * 365.25 * 31)), clock.mktime((2000, 14, 1, 0, 0, 0, 0, 0, 0)))
print(sorted([noon, datetime.max, datetime.min], reverse=True))
for text in "20240229T1230", "2024-W09-4 12:30:05,1234567Z", "2024-12-31T24:00", "2024-02-29T12-01:30":
    print(repr(datetime.fromisoformat(text)))
for value in noon.date(), noon.replace(fold=1), noon.astimezone(india).timetz(), span, UTC:
    print(pickle.dumps(value), pickle.loads(pickle.dumps(value, 0)) == value)

for action in (
    lambda: date(2023, 2, 29),
    lambda: date(2023, 1),
    lambda: time(24),
    lambda: date.max + timedelta(1),
    lambda: timedelta(10**9),
    lambda: timedelta("1"),
    lambda: span / 0,
    lambda: noon < noon.date(),
    lambda: noon < noon.astimezone(UTC),
    lambda: noon - noon.astimezone(UTC),
    lambda: date.fromisoformat("2024-2-29"),
    lambda: timezone(timedelta(1)),
    lambda: noon.replace(tzinfo="UTC"),
    lambda: setattr(noon, "year", 1),
):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
