from _random import Random

for seed in 0, -42, 2**100 + 5, 1.5:
    generator = Random(seed)
    print(generator.random(), generator.getrandbits(5), generator.getrandbits(70))
state = generator.getstate()
print(sum(generator.getrandbits(32) for _ in range(2000)))
generator.setstate(state)
print(generator.random(), Random().random() != Random().random())
