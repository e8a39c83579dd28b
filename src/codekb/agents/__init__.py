"""The MCP server, through which coding agents reach the query layer."""
