class Pet:
    def __del__(self):
        print("freed")

rex = Pet()
home = [rex]
del rex
home.clear()
print("done")
