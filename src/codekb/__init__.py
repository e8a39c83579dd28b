"""A tested knowledge graph of code."""
