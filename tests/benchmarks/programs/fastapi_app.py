"""One FastAPI app, for warmrun and for uvicorn."""

from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Person(BaseModel):
    name: str


@app.post("/")
async def greet(person: Person):
    return {"greeting": f"Hello, {person.name}!"}
