"""Drives a search from Python with `pbil ask` and `pbil tell`.

    python3 drive.py roast.pbil.jsonl

Stop it whenever you like, and run it again to go on. Any further arguments are the command that
runs PBIL Lab, such as `npx pbil`.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

PROBLEM = str(Path(__file__).with_name("roast.ts"))
LOG = sys.argv[1] if len(sys.argv) > 1 else "roast.pbil.jsonl"
PROGRAM, *ARGUMENTS = sys.argv[2:] or ["pbil"]
BUDGET = 48
AT_A_TIME = 8


def pbil(*words):
    command = [shutil.which(PROGRAM) or PROGRAM, *ARGUMENTS, *words, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def taste(celsius, minutes, airflow):
    """Stands in for a real measurement. The best is 90, at 212 degrees for 12.5 minutes with medium airflow."""
    if celsius < 185:
        return "failed"  # The beans never crack.
    roast = (celsius - 212) / 8 + (minutes - 12.5) / 2
    stale = {"low": 4, "medium": 0, "high": 2}[airflow]
    return 90 - 3 * roast**2 - 0.5 * (minutes - 12.5) ** 2 - stale


def ask():
    flags = ["--count", str(AT_A_TIME), "--max-evaluations", str(BUDGET), "--seed", "1"]
    return pbil("ask", PROBLEM, "--log", LOG, *flags)["solutions"]


# A script that was stopped may have left solutions without scores.
solutions = pbil("show", LOG)["waiting"] if Path(LOG).exists() else []
while solutions := solutions or ask():
    pbil("tell", LOG, *(f"{each['id']}={taste(**each['values'])}" for each in solutions))
    solutions = []

best = pbil("show", LOG)["best"]
print(f"{best['fitness']:.2f} with {best['values']}")
