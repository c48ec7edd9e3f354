# Measures json.dumps and json.loads on nested records, small and large.
import json

record = {"id": 12345, "name": "Zoë", "tags": ["a", "bb", "ccc"], "score": 0.125, "active": True, "parent": None}
table = [{**record, "id": n, "position": {"x": n * 0.5, "y": -n}} for n in range(1000)]
length = 0
for _ in range(20000):
    length += len(json.loads(json.dumps(record)))
for _ in range(25):
    length += len(json.loads(json.dumps(table, sort_keys=True)))
print(length, len(json.dumps(table, indent=2)))
