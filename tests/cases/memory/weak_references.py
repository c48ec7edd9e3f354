# References and proxies, alive and dead.
from _weakref import getweakrefcount, proxy, ref


class Items(list):
    def __hash__(self):
        return 7


items = Items([1, 2])
plain, stand_in = ref(items), proxy(items)
watchers = [ref(items, lambda _, n=n: print("callback", n)) for n in range(2)]
print(plain is ref(items), stand_in is proxy(items), plain == watchers[0], hash(plain), getweakrefcount(items))
stand_in.append(3)
stand_in[0] = 0
print(stand_in, stand_in + [4], len(stand_in), 3 in stand_in, list(stand_in), stand_in == items, isinstance(stand_in, list))
del items
print(plain(), plain == watchers[0], hash(plain), watchers[0].__callback__, repr(plain)[-5:])
for action in [lambda: stand_in.append, lambda: hash(watchers[0]), lambda: ref(1), lambda: ref([]), lambda: hash(stand_in)]:
    try:
        action()
    except Exception as error:
        print(repr(error))
