"""Exact inference. `bayeshall.bayes.inference` is the way in; docs/engine.md says how the parts fit."""
