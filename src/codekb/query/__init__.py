"""The one query layer under the commands, the Python API and the MCP server."""
