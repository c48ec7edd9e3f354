class Animal:
    def go(self): print("breathe")
class Swimmer(Animal):
    def go(self):
        print("swim")
        super().go()
class Flyer(Animal):
    def go(self):
        print("fly")
        super().go()
class Duck(Swimmer, Flyer): pass

Duck().go()
