"""Prints the verdicts of the built-in rules, and fails unless they are good enough."""

import json
import sys
from collections import Counter

with open(sys.argv[1]) as file:
    rules = json.load(file)["rules"]
verdicts = Counter(rule["verdict"] for rule in rules)
for rule in rules:
    if not rule["verdict"].startswith("proved"):
        print(rule)
print(dict(verdicts), sum(rule["instances"] for rule in rules), "instances")
proved = verdicts["proved"] + verdicts["proved at reduced width"]
assert len(rules) > 200, "rules are missing"
assert proved + verdicts["tested"] == len(rules), "a rule is refuted, unknown or unused"
assert proved >= 0.9 * len(rules), "too few rules are proved"
