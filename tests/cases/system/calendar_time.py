# The calendar functions of time, in UTC.
import time

for seconds in (0, -1.5, 951782400, 1104537600, 1735603199.9, 4107542400, -11644473600):
    moment = time.gmtime(seconds)
    print(tuple(moment), time.asctime(moment))
    print(time.strftime("%a %A %b %B %c|%C %d %D %e %F %g %G %h %H %I %j %k %l %m %M", moment))
    print(time.strftime("%p %P %r %R %S %T %u %U %V %w %W %x %X %y %Y %z %Z %% %q", moment))
print(time.strftime("%-d %_m %^a %-H %10Y %Ey|%", time.gmtime(3600)))
print(time.gmtime(0), time.strftime("%Y %m %d %j", (2000,) + (0,) * 8))
print(time.mktime((2020, 14, 35, 25, 0, 0, 0, 0, 0)) - time.mktime((2021, 3, 8, 1, 0, 0, 0, 0, 0)))
for bad in ((2000, 13, 1, 0, 0, 0, 0, 1, 0), (2000, 1, 1), [1], (2000, 1, 1.0, 0, 0, 0, 0, 1, 0)):
    try:
        time.strftime("%c", bad)
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
start, used = time.perf_counter(), time.process_time()
time.sleep(0.02)
print(time.perf_counter() - start >= 0.02, time.process_time() >= used, time.time() > 1.7e9)
