# Sums of long ints, and their quotients by short ones, around each boundary of a word.
checksum = 0
for bits in [*range(735, 840, 3), 1535, 1536, 1537, 4000]:
    for number in (2**bits - 1, 2**bits, 3 ** (bits * 2 // 3), 10 ** (bits // 3)):
        for divisor in (1, 2, 3, 10, 239, 2**20, 999999937, 2**30 - 1, 2**30, -7):
            quotient, remainder = number // divisor, number % divisor
            assert (quotient, remainder) == divmod(number, divisor)
            for result in (quotient + number, quotient - number, -number - quotient, number - number, remainder):
                checksum = hash((checksum, result))
print(checksum)
