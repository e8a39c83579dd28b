"""What to read for a task: choose nodes, cut their text, and pack it within a budget."""
