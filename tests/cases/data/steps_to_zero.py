import math

tiny = math.ulp(0.0)
print(math.nextafter(-tiny, 0.0), math.nextafter(tiny, -0.0), math.nextafter(0.0, -0.0), math.nextafter(0.0, -tiny))
