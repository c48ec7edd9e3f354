import io
import plistlib
import xml.etree.ElementTree as ET
import xml.sax
from xml.dom import minidom

shelf = ET.fromstring("""<?xml version="1.0"?>
<!DOCTYPE shelf [<!ENTITY who "Zoë <i>Z</i>"><!ATTLIST book lang CDATA "en">]>
<shelf xmlns:x="urn:x"><book x:id='1&#48;'>A &amp; B by &who;<![CDATA[<raw>]]></book><!-- note --><book lang="fr"/></shelf>""")
for book in shelf:
    print(book.attrib, list(book.itertext()))
for encoding in "utf-8", "utf-16", "iso-8859-1":
    print(ET.fromstring(f"<?xml version='1.0' encoding='{encoding}'?><a>é\r\n</a>".encode(encoding)).text.encode())

for bad in ["", "text", "<a>", "<a", "<a>\n<b></a>", "<a/><b/>", "<a b=1/>", "<a b='' b=''/>", "<a>&x;</a>", "<a>1 & 2</a>",
            "<x:a/>", " <?xml version='1.0'?><a/>", b"<a>\xff</a>", "<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>"]:
    try:
        ET.fromstring(bad)
    except ET.ParseError as error:
        print(error.code, error)

# One byte at a time splits every token and character.
parser = ET.XMLPullParser(["end", "comment", "pi"])
for byte in "<a k='é'><!--c--><?p q?><b>x&lt;<![CDATA[]]]></b></a>".encode():
    parser.feed(bytes([byte]))
parser.close()
print([(event, node.text, node.attrib) for event, node in parser.read_events()])

print(minidom.parseString("<a xmlns='u'><!--c--><b k='v'>t</b><?go now?></a>").toprettyxml(indent=" "))


class Printer(xml.sax.ContentHandler):
    def startElement(self, name, attributes):
        print(name, dict(attributes), self._locator.getLineNumber(), self._locator.getColumnNumber())


xml.sax.parse(io.BytesIO(b"<a>\n  <b k='1'/></a>"), Printer())
print(plistlib.loads(plistlib.dumps({"list": [1, 2.5, b"x", True]})))
