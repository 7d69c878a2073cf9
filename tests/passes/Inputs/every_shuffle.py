"""Writes each two-source shuffle of four lanes as an insert chain, with FileCheck lines for the one
instruction that it must become."""

from itertools import product

V = "<4 x i32>"

for number, mask in enumerate(product(range(8), repeat=4)):
    print(f"define {V} @f{number}({V} %a, {V} %b) {{")
    last = "poison"
    for k, lane in enumerate(mask):
        print(f"  %e{k} = extractelement {V} %{'ab'[lane // 4]}, i32 {lane % 4}")
        print(f"  %v{k} = insertelement {V} {last}, i32 %e{k}, i32 {k}")
        last = f"%v{k}"
    print(f"  ret {V} {last}\n}}\n; CHECK-LABEL: @f{number}(")

    first, other = ("%a", "%b") if mask[0] < 4 else ("%b", "%a")
    lanes = [lane ^ (mask[0] & 4) for lane in mask]
    if lanes == [0, 1, 2, 3]:
        print(f"; CHECK-NEXT: ret {V} {first}")
        continue
    spelled = f"<{', '.join(f'i32 {lane}' for lane in lanes)}>" if any(lanes) else "zeroinitializer"
    second = other if max(lanes) > 3 else "poison"
    print(f"; CHECK-NEXT: %v3 = shufflevector {V} {first}, {V} {second}, {V} {spelled}")
    print(f"; CHECK-NEXT: ret {V} %v3")
