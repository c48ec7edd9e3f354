# Measures logging, csv, datetime and textwrap, as a small reporting script uses them.
import csv
import datetime
import io
import logging
import textwrap

messages = io.StringIO()
logging.basicConfig(stream=messages, level=logging.INFO, format="%(levelname)s %(name)s %(message)s", force=True)
log = logging.getLogger("report")
sheet = io.StringIO()
writer = csv.writer(sheet)
start = datetime.date(2020, 1, 1)
for day in range(12000):
    writer.writerow([start + datetime.timedelta(days=day), f"shop, {day % 9}", day * 37 % 500 / 4])
sheet.seek(0)
by_month = {}
for date, shop, amount in csv.reader(sheet):
    month = datetime.date.fromisoformat(date).month
    by_month[month] = by_month.get(month, 0) + float(amount)
    log.debug("read %s", date)
    log.info("%s took %s", shop, amount)
print(by_month[2], len(textwrap.fill(messages.getvalue(), 60)))
