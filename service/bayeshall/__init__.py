"""Exact, explained and audited Bayesian-network queries for a course."""
