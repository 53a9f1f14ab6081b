import hashlib
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

from fastapi import BackgroundTasks, FastAPI, Form, HTTPException, Request, Response, UploadFile
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, RedirectResponse, StreamingResponse
from pydantic import BaseModel


@asynccontextmanager
async def lifespan(app):
    yield {"greeting": "started"}


app = FastAPI(lifespan=lifespan)
app.add_middleware(GZipMiddleware, minimum_size=100_000)
app.add_middleware(CORSMiddleware, allow_origins=["https://friend.example"], allow_methods=["*"])


class Order(BaseModel):
    item: str
    count: int


@app.get("/")
def home(request: Request):
    return {"greeting": request.state.greeting, "link": str(request.url_for("folder"))}


@app.get("/folder/")
def folder():
    return "inside"


@app.api_route("/echo/{rest:path}", methods=["GET", "PUT", "DELETE"], include_in_schema=False)
async def echo(rest: str, request: Request):
    return {
        "rest": rest,
        "url": str(request.url),
        "query": request.query_params.multi_items(),
        "twice": request.headers.getlist("x-twice"),
        "cookies": request.cookies,
        "client": request.client.host,
        "body": hashlib.sha256(await request.body()).hexdigest(),
    }


@app.post("/orders", status_code=201)
def order(order: Order, tasks: BackgroundTasks):
    tasks.add_task(print, "ordered")
    return order


@app.post("/upload")
async def upload(file: UploadFile, note: Annotated[str, Form()]):
    return [file.filename, note, hashlib.sha256(await file.read()).hexdigest()]


@app.get("/login")
def login(request: Request):
    response = RedirectResponse(request.url_for("home"), 303)
    response.set_cookie("session", "a b", httponly=True)
    response.set_cookie("theme", "dark")
    return response


@app.get("/nothing")
def nothing():
    return Response(status_code=204)


@app.api_route("/file", methods=["GET", "HEAD"], include_in_schema=False)
def file():
    return FileResponse(Path(__file__), headers={"etag": '"1"', "last-modified": "never"})


@app.get("/events")
def events():
    return StreamingResponse((f"data: {n}\n\n" for n in range(50)), media_type="text/event-stream")


@app.get("/large")
def large():
    return list(range(400_000))


@app.get("/teapot")
def teapot():
    raise HTTPException(418)


@app.get("/bug")
def bug():
    raise KeyError
