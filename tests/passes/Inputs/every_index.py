"""Writes a program that reads a vector at every run-time index, with each choice of the index's
bits known to be zero, known to be one or unknown. It exits with 1 if a lane is wrong."""

from itertools import product

checks = []
for lanes, width in product([2, 3, 5, 7, 12, 17], [2, 8]):
    vector, index = f"<{lanes} x i64>", f"i{width}"
    items = ", ".join(f"i64 {100 + k}" for k in range(lanes))
    for bits in product("01?", repeat=min(width, 5)):
        free, ones = (sum(1 << i for i, bit in enumerate(bits) if bit == kind) for kind in "?1")
        name = f"@f{lanes}.{width}.{free}.{ones}"
        print(f"define i64 {name}({vector} %v, {index} noundef %x) {{\n"
              f"  %some = and {index} %x, {free}\n  %i = or {index} %some, {ones}\n"
              f"  %r = extractelement {vector} %v, {index} %i\n  ret i64 %r\n}}")
        checks += [(f"{name}({vector} <{items}>, {index} {k})", 100 + k)
                   for k in range(lanes) if k & ~free == ones]

print("define i32 @main() {\n  %bad0 = or i1 false, false")
for n, (call, expected) in enumerate(checks):
    print(f"  %r{n} = call i64 {call}\n  %wrong{n} = icmp ne i64 %r{n}, {expected}\n"
          f"  %bad{n + 1} = or i1 %bad{n}, %wrong{n}")
print(f"  %status = zext i1 %bad{len(checks)} to i32\n  ret i32 %status\n}}")
