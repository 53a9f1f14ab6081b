from mcp.server.mcpserver import MCPServer

server = MCPServer("peer", log_level="ERROR")


@server.tool()
async def echo(name: str) -> str:
    return name


app = server.streamable_http_app(streamable_http_path="/", stateless_http=True)
