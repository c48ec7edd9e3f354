# A thread waits for a module that another is importing; importlib, pkgutil and runpy see the same files.
import importlib, importlib.util, os, pkgutil, runpy, sys, tempfile, threading

with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "slow.py")
    with open(path, "w") as file:
        file.write("import time\ntime.sleep(0.02)\nanswer = 42\n")
    sys.path.insert(0, folder)
    seen = []
    importers = [__import__, importlib.import_module, __import__]
    threads = [threading.Thread(target=lambda load=load: seen.append(load("slow").answer)) for load in importers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(seen, [module.name for module in pkgutil.iter_modules([folder])])
    print(importlib.reload(sys.modules.pop("slow") and importlib.import_module("slow")).answer)
    spec = importlib.util.spec_from_file_location("other", path)
    other = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(other)
    print(other.answer, runpy.run_path(path)["answer"], runpy.run_module("slow")["answer"])
    print(importlib.util.find_spec("no_such_module"))
