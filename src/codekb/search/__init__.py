"""Models, stored vectors and ranking. Nothing heavy is imported until a model is needed."""
