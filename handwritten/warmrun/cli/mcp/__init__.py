"""`krt mcp`: an MCP server on stdin and stdout, in front of a gateway's MCP route."""
