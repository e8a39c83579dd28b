"""`codekb explore`: pages on the graph, for a browser on this machine."""
