OPS = {"load": 100, "sub": 200, "jump": 300,
       "print": 400, "halt": 0, "data": 0}
lines = [("",    "load",  "n"),
         ("top", "print", 0),
         ("",    "sub",   "one"),
         ("",    "jump",  "top"),
         ("",    "halt",  0),
         ("n",   "data",  3),
         ("one", "data",  1)]
labels = {line[0]: i for i, line in
          enumerate(lines) if line[0]}
memory = [OPS[op] + labels.get(arg, arg)
          for _, op, arg in lines]
print(memory)
