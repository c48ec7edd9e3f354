def show(lines):
    for line in lines.strip().splitlines():
        results = []
        for source in line.split("; "):
            try:
                results.append(repr(eval(source)))
            except Exception as error:
                results.append(f"{type(error).__name__}: {error}")
        print(*results, sep=" | ")


inf, nan = float("inf"), float("nan")


class Whole(int):
    pass


class Real(float):
    pass


show(r'''
1 // 0; 1.0 % 0; 0 ** -1; 2.0 ** 10000; 10**400 / 1; 1 << -1; 1 << 2**70; 1 << 2**62; -1 >> 2**70; (-1) ** 10**30
pow(2, -1, 4); pow(3, -1, -7); pow(2, 1, 0); pow(2.0, 1, 2); pow(2, 1, 'a'); pow(-5, 10**20, 2**61 - 1); pow(0, 0, 1)
int(' -1_0 '); int('٣٤'); int('0x_f', 0); int('010', 0); int('00', 0); int('0b1', 16); int(b'z', 36); int('1__0'); int(''); int('+-1')
int('a', 1); int(1, 2); int(base=2); int([]); int(1e22); int(nan); int(-inf); int('1' * 5000); str(10**4300); len(str(10**4299))
(256).to_bytes(); (-1).to_bytes(); (-128).to_bytes(signed=True); (128).to_bytes(signed=True); (0).to_bytes(0); (-258).to_bytes(3, 'little', signed=True)
int.from_bytes(b'\xff\0', signed=True); int.from_bytes([1, 2], 'little'); int.from_bytes(1); int.from_bytes('a'); bool.from_bytes(b'\2')
round(25, -1); round(-35, -1); round(5, -400); round(2.5); round(2.675, 2); round(-0.04, 1); round(1234.5, -2); round(1.7e308, -308); round(1e-300, 305); round('a')
(-255).bit_length(); (2**70 - 1).bit_count(); bin(-5); oct(2**64); hex(True); True & True; True | 2; -True; abs(-2**63); divmod(-7, 2); divmod(7.5, -2)
Whole('7') + 1; type(+Whole(1)); Whole(2**70) == 2**70; hash(Whole(-1)); Real('1.5') * 2; type(Real.fromhex('1')); f'{Real(2):.1f}'; Whole(3).real
float('1_0.5'); float('-iNf'); float('1_.5'); float('.'); float('１e２'); float(b' 1 '); float([]); float(10**400); float.from_number('1')
1e16; 1e15; 1e-5; 0.0001; -0.0; 5e-324; 562949953421312.25; 2**53 + 1 == 2.0**53; 10**400 > 1e308; 10**400 < inf; nan != 2**70
(0.1).hex(); (5e-324).hex(); float.fromhex('-0x.8p1'); float.fromhex('0x1.00000000000008001'); float.fromhex('1p9999'); float.fromhex('x'); (0.75).as_integer_ratio(); inf.as_integer_ratio()
hash(2**61); hash(-2**61); hash(0.5); hash(-1e300); hash(inf); hash(1 + 2j); (-8) ** (1 / 3); 10**-5; 1.1**100; (-2.0) ** 3
format(1, '.2'); format(1, 's'); format(1, ',x'); format(1, ',_'); format(1, '.'); format(1, 'ab'); format(1, '+c'); format(-1, 'c'); format(65, '^5c')
format(1234, '08,'); format(-255, '#012_X'); format(5, '*=+6'); format(True, '5'); format(10**20, ',d'); format(3, '.1%'); format(inf, '010,')
format(1234.56789, ',.6_f'); format(1e16, '#'); format(10.0, '.2'); format(1.0, '#.0e'); format(-0.001, 'z.1f'); format(0.0, '#g'); format(0.5, '.0f'); format(nan, '+F')
1j / 0; 0j**-1; 1e200j**5; (1 + 2j) ** 2; (1 + 2j) / (3 - 4j); 1 / 2j; 2**1j; abs(3 + 4j); 1 - 0j; -0j; complex(inf, nan) * 1j; (1 + 1j) / complex(inf, inf); 1j < 2j
complex('(1-j)'); complex('1e+2J'); complex('-inf+nanj'); complex('1 + j'); complex('1__0'); complex([]); complex(1, '1'); complex(imag=2); complex(1, -0.0)
format(1 + 2j, '#'); format(1.5j, '>12.2f'); format(1j, '05'); format(1j, '%'); 2 + 0j == 2; (1 + 2j).conjugate()
''')
