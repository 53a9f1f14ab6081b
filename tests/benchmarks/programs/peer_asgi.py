import functions_framework.aio


@functions_framework.aio.http
async def echo(request):
    return await request.json()
