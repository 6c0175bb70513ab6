"""A peer on several objectives: front-peers.py PEER VARIABLES OBJECTIVES CONSTRAINED EVALUATIONS SEED.

PEER is `tpe`, or the population of NSGA-II. It prints each batch as a line of JSON, and reads a line with the costs
and then the violation of each solution. Its last line is its own processor time in seconds.
"""
import json
import sys
import time

peer, variables = sys.argv[1], json.loads(sys.argv[2])
objectives, constrained, evaluations, seed = map(int, sys.argv[3:])
serving = 0


def score(batch):
    global serving
    since = time.process_time()
    print(json.dumps(batch, default=lambda value: value.tolist()), flush=True)
    rows = json.loads(input())
    serving += time.process_time() - since
    return rows


def tpe():
    import optuna

    def suggest(trial, name, variable):
        if variable["kind"] == "permutation":
            keys = {item: trial.suggest_float(f"{name}{item}", 0, 1) for item in variable["items"]}
            return sorted(keys, key=keys.get)
        if variable["kind"] in ("flag", "choice"):
            return trial.suggest_categorical(name, variable.get("choices", [False, True]))
        number = trial.suggest_int if variable["kind"] == "integer" else trial.suggest_float
        return number(name, variable["min"], variable["max"])

    def objective(trial):
        [row] = score([[suggest(trial, name, each) for name, each in variables.items()]])
        trial.set_user_attr("violation", row[-1:])
        return row[:-1]

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    violation = (lambda trial: trial.user_attrs["violation"]) if constrained else None
    sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True, constraints_func=violation)
    study = optuna.create_study(directions=["minimize"] * objectives, sampler=sampler)
    return lambda: study.optimize(objective, n_trials=evaluations)


def nsga2():
    import numpy as np
    from pymoo.algorithms.moo.nsga2 import NSGA2
    from pymoo.core import mixed, variable
    from pymoo.core.problem import Problem
    from pymoo.operators.crossover.ox import OrderCrossover
    from pymoo.operators.crossover.ux import UniformCrossover
    from pymoo.operators.mutation.bitflip import BitflipMutation
    from pymoo.operators.mutation.inversion import InversionMutation
    from pymoo.operators.sampling.rnd import BinaryRandomSampling, PermutationRandomSampling
    from pymoo.optimize import minimize

    def declared(each):
        if each["kind"] == "flag":
            return variable.Binary()
        if each["kind"] == "choice":
            return variable.Choice(options=each["choices"])
        return (variable.Integer if each["kind"] == "integer" else variable.Real)(bounds=(each["min"], each["max"]))

    listed = list(variables.values())
    kinds = {each["kind"] for each in listed}
    values_of = lambda x: x.tolist()
    if kinds == {"flag"}:
        space = dict(n_var=len(listed), xl=0, xu=1, vtype=bool)
        operators = dict(sampling=BinaryRandomSampling(), crossover=UniformCrossover(), mutation=BitflipMutation())
    elif kinds == {"permutation"}:
        space = dict(n_var=len(listed[0]["items"]), xl=0, xu=len(listed[0]["items"]) - 1, vtype=int)
        operators = dict(sampling=PermutationRandomSampling(), crossover=OrderCrossover(), mutation=InversionMutation())
        values_of = lambda x: [x.astype(int).tolist()]
    elif kinds == {"real"}:
        space = dict(n_var=len(listed), xl=[each["min"] for each in listed], xu=[each["max"] for each in listed])
        space.update(xl=np.array(space["xl"], dtype=float), xu=np.array(space["xu"], dtype=float))
        operators = {}
    else:
        space = dict(vars={name: declared(each) for name, each in variables.items()})
        duplicates = mixed.MixedVariableDuplicateElimination()
        mating = mixed.MixedVariableMating(eliminate_duplicates=duplicates)
        operators = dict(sampling=mixed.MixedVariableSampling(), mating=mating, eliminate_duplicates=duplicates)
        values_of = lambda x: [x[name] for name in variables]

    class Served(Problem):
        def _evaluate(self, batch, out, *args, **kwargs):
            rows = np.array(score([values_of(x) for x in batch]), dtype=float)
            out["F"] = rows[:, :-1]
            if constrained:
                out["G"] = rows[:, -1:]

    problem = Served(n_obj=objectives, n_ieq_constr=constrained, **space)
    return lambda: minimize(problem, NSGA2(pop_size=int(peer), **operators), ("n_eval", evaluations), seed=seed)


run = tpe() if peer == "tpe" else nsga2()
started = time.process_time()
run()
print(time.process_time() - started - serving)
