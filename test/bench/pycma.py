"""pycma on the unit cube. It prints each generation as a line of JSON, and reads a line of costs. Usage: N SEED default|lq"""
import json
import sys
import time
import warnings

warnings.simplefilter("ignore")
import cma
import numpy as np

count, seed, kind = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
whole = json.loads(sys.argv[4])
random = np.random.default_rng(seed)
waited = 0.0
started = time.process_time()


def score(points):
    """Each line also has pycma's own processor time so far."""
    global waited
    before = time.process_time()
    print(json.dumps({"points": [list(point) for point in points], "seconds": before - started - waited}), flush=True)
    line = sys.stdin.readline()
    if not line:
        sys.exit()
    waited += time.process_time() - before
    return json.loads(line)


# An integer keeps the least spread that pycma gives one, in its own steps.
least = [min(0.2, 3 / count) / values if values else 0 for values in whole]
options = {"bounds": [0, 1], "seed": seed, "verbose": -9, "tolx": 1e-14, "minstd": least}
start = lambda: random.uniform(size=count)
if kind == "lq":
    cma.fmin_lq_surr2(lambda point: score([point])[0], start, 0.2, options, restarts=9)
else:
    cma.fmin2(None, start, 0.2, options, restarts=9, parallel_objective=score)
