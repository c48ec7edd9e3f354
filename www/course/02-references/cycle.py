import gc

class Pet:
    def __del__(self):
        print("freed")

rex = Pet()
rex.friend = rex
del rex
print("no name is left")
gc.collect()
