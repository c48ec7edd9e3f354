class Dog:
    def speak(self):
        print("Woof")

rex = Dog()
say = rex.speak
say()
