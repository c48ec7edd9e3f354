def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


import csv
import io


def read(text, **options):
    return list(csv.reader(io.StringIO(text, newline=""), **options))


def write(*rows, **options):
    csv.writer(file := io.StringIO(), **options).writerows(rows)
    return file.getvalue()


show(r"""
read('a,"b,""c""\r\nd",\r\n\r\n"x"y,é'), read("a\\;b; c", delimiter=";", escapechar="\\", skipinitialspace=True)
read('1,"2",', quoting=csv.QUOTE_NONNUMERIC), read(',"",1', quoting=csv.QUOTE_STRINGS), read('"open')
write(["a", 'b"c', "d,e", None, 1.5], [""], []), write(["a", 1, None], quoting=csv.QUOTE_NONNUMERIC)
write(["a,b"], quoting=csv.QUOTE_NONE, escapechar="\\"), write(["a", "b"], dialect="excel-tab")
list(csv.DictReader(["a,b", "1,2,3"])), csv.Sniffer().sniff("a;b\n1;2\n").delimiter, csv.list_dialects()
read('"a"b', strict=True)
list(csv.reader([b"a"]))
list(csv.reader(["a\nb"]))
write(["a,b"], quoting=csv.QUOTE_NONE)
write(1)
read("", delimiter=",,")
read("", delimiter='"')
read("", dialect="none")
""")
