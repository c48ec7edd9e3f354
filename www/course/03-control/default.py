def volume(chosen):
    return chosen or 5

muted = volume(0)
unset = volume(None)
print(muted, unset)
