"""From the tables of a build to a generation that readers see."""
