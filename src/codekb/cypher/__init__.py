"""The graph in Gimbal's vocabulary: for Cypher, and as files for other graph tools."""
