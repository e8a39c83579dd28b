"""What the graph knows about. Each folder is one subject, and is found by being here.

A subject may export `READERS`, `finish(source, facts)`, `collect(run)` and `state(plan)`: see
docs/architecture.md.
"""
