"""`codekb install`: add the MCP server to the coding agents on this machine."""
