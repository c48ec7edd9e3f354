# The model is a list of pairs.
import random
rng = random.Random(4)

class Colliding:
    def __hash__(self):
        return 8

keys = [*range(-2, 12), *range(0, 640, 32), 1.0, True, 2.5, 2**61, None, "a", "b", (1, 2), (1.0, 2)]
keys += [Colliding() for _ in range(5)]
largest = 0
for _ in range(30):
    mapping, members, model = {}, set(), []
    for value in range(200):
        key, action = rng.choice(keys), rng.randrange(10)
        at = next((at for at, pair in enumerate(model) if pair[0] == key), None)
        assert (key in mapping) == (key in members) == (at is not None)
        if action < 6:
            mapping[key] = value
            members.add(key)
            if at is None:
                model.append((key, value))
            else:
                model[at] = model[at][0], value
        elif action < 8:
            assert mapping.pop(key, None) == (None if at is None else model.pop(at)[1])
            members.discard(key)
        elif action == 8 and model:
            members.remove(model[-1][0])
            assert mapping.popitem() == model.pop()
        else:
            mapping, members, others = {**mapping}, members.copy(), set(rng.sample(keys, 9))
            shared = [key for key, _ in model if key in list(others)]
            assert len(members & others) == len(shared) == len(members) - len(members - others)
            assert len(members ^ others) == len(members | others) - len(shared)
        assert list(mapping.items()) == model and len(members) == len(model)
        largest = max(largest, len(model))
print(largest)
