"""Fetching pages and papers into a graph's folder. Only `codekb add` touches the network."""
