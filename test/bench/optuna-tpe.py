"""Optuna's TPE on a function in the parent process: one line of values out, one cost in."""
import json
import sys

import optuna

variables, evaluations, seed = json.loads(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])


def suggest(trial, name, variable):
    if variable["kind"] in ("flag", "choice"):
        return trial.suggest_categorical(name, variable.get("choices", [False, True]))
    number = trial.suggest_int if variable["kind"] == "integer" else trial.suggest_float
    return number(name, variable["min"], variable["max"], log=variable.get("log", False))


def objective(trial):
    print(json.dumps({name: suggest(trial, name, each) for name, each in variables.items()}), flush=True)
    return float(input())


optuna.logging.set_verbosity(optuna.logging.ERROR)
multivariate = "--multivariate" in sys.argv or all(each["kind"] == "flag" for each in variables.values())
sampler = optuna.samplers.TPESampler(seed=seed, **({"multivariate": True} if multivariate else {}))
optuna.create_study(sampler=sampler).optimize(objective, n_trials=evaluations)
