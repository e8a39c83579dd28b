"""One module for each language that the rules check, named like its reader's folder."""
