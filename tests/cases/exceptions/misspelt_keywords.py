for call in ['print(1, ende="")', "sorted([], revers=True)", "[].sort(keys=len)", "max([], defalt=0)", 'open("a", encodng="utf-8")',
             '"".split(max_split=1)', "print(colour=1)"]:
    try:
        eval(call)
    except TypeError as error:
        print(error)
