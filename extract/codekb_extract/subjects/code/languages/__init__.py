"""One module for each language, found by being here. Each exports `READERS`."""
