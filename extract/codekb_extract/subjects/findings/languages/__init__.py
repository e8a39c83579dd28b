"""One module for each family of languages that the rules check."""
