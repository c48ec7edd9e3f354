import codecs
import io

for encoding, text in ("cp932", "日本語ｶﾅ−"), ("cp936", "中文"), ("cp949", "한글똠"), ("cp950", "繁體十"):
    data = (text + "!").encode(encoding)
    print(data, data.decode(encoding), (data + b"\x90").decode(encoding, "replace"))
    print(list(codecs.iterdecode((bytes([byte]) for byte in data), encoding)), codecs.getreader(encoding)(io.BytesIO(data)).readline())
    with open("file.txt", "w", encoding=encoding) as file:
        file.write(text * 3000 + "\nend")
    with open("file.txt", encoding=encoding) as file:
        print(len(file.readline()), file.seek(file.tell()) > 0, file.read())

for attempt in lambda: "a🙂".encode("gbk"), lambda: b"a\x81".decode("cp932"), lambda: b"\x81 ".decode("cp949"):
    try:
        attempt()
    except UnicodeError as error:
        print(error)
print("é🙂".encode("cp932", "xmlcharrefreplace"))
