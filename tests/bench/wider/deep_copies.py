# Measures copy.deepcopy and pickle on dataclasses and nested containers.
import copy
import pickle
from dataclasses import dataclass, field


@dataclass
class Order:
    customer: str
    lines: list = field(default_factory=list)
    paid: bool = False


shop = {"orders": [Order(f"c{n}", [(k, k * 1.5) for k in range(5)]) for n in range(30)], "open": True, "codes": {1, 2}}
same = 0
for _ in range(250):
    same += copy.deepcopy(shop) == shop
    same += pickle.loads(pickle.dumps(shop)) == shop
print(same)
