import hashlib

from flask import Flask, abort, redirect, request, send_file, stream_with_context, url_for


def create_app():
    app = Flask(__name__)

    @app.get("/")
    def home():
        return {"link": url_for("folder", _external=True)}

    @app.get("/folder/")
    def folder():
        return "inside"

    @app.route("/echo/<path:rest>", methods=["GET", "PUT", "DELETE"])
    def echo(rest):
        return {
            "rest": rest,
            "url": request.url,
            "query": list(request.args.items(multi=True)),
            "twice": request.headers.getlist("x-twice"),
            "cookies": request.cookies,
            "client": request.remote_addr,
            "body": hashlib.sha256(request.get_data()).hexdigest(),
        }

    @app.post("/orders")
    def order():
        return request.get_json(), 201

    @app.post("/upload")
    def upload():
        file = request.files["file"]
        return [file.filename, request.form["note"], hashlib.sha256(file.read()).hexdigest()]

    @app.get("/login")
    def login():
        response = redirect(url_for("home"), 303)
        response.set_cookie("session", "a b", httponly=True)
        response.set_cookie("theme", "dark")
        return response

    @app.get("/nothing")
    def nothing():
        return "", 204

    @app.get("/file")
    def file():
        return send_file(__file__, etag="1", last_modified=1e9)

    @app.get("/events")
    def events():
        lines = (f"data: {request.path} {n}\n\n" for n in range(50))
        return stream_with_context(lines), {"Content-Type": "text/event-stream"}

    @app.get("/large")
    def large():
        return list(range(400_000))

    @app.get("/teapot")
    def teapot():
        abort(418)

    @app.get("/bug")
    def bug():
        raise KeyError

    return app
