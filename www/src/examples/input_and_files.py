# A file that the program writes gets a tab.
animal = input("Which animal did you feed? ")

with open("diary.txt", "w") as diary:
    print("Fed the", animal, file=diary)

with open("diary.txt") as diary:
    print(diary.read())
