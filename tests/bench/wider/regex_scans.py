# Measures compiling regular expressions, and searching, splitting and substituting with them.
import re

state = 1
letters = []
for _ in range(150000):
    state = (state * 1103515245 + 12345) % 2 ** 31
    letters.append("acgt"[state >> 16 & 3])
strand = "".join(letters)
prose = "On 2024-03-09, ada@example.org wrote: the THE quick fox paid $12.50 (twice!) at http://example.org/a?b=1. " * 1500

found = [len(re.findall(pattern, strand)) for pattern in ("ag[act]gta|tac[agt]ct", "g{3,}a*t", "(ac)+g", "t.a.c.g")]
found.append(len(re.sub("t[ac]a", "<>", strand)))
found.append(sum(int(match["year"]) for match in re.finditer(r"(?P<year>\d{4})-\d\d-\d\d", prose)))
found.append(len(re.findall(r"[\w.]+@[\w.]+", prose)) + len(re.split(r"\W+", prose)))
found.append(len(re.sub(r"\b(\w+) \1\b", lambda match: match[1], prose, flags=re.I)))
found.append(sum(bool(re.match(rf"(?:x{n}|[a-f]{{{n % 5}}})+\s*(\d+)?$", "abc 12")) for n in range(600)))
print(found)
