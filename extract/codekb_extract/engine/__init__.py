"""Runs readers on files: the worker processes, a cluster, and the fact cache."""
