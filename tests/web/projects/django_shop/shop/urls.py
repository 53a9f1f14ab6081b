import hashlib
import json
from pathlib import Path

from django.http import FileResponse, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_POST


def home(request):
    return JsonResponse({"link": request.build_absolute_uri(reverse("folder"))})


def echo(request, rest):
    return JsonResponse(
        {
            "rest": rest,
            "url": request.build_absolute_uri(),
            "query": list(request.GET.lists()),
            "twice": request.headers.get("x-twice"),
            "cookies": request.COOKIES,
            "client": request.META["REMOTE_ADDR"],
            "body": hashlib.sha256(request.body).hexdigest(),
        }
    )


@require_POST
def order(request):
    return JsonResponse(json.loads(request.body), status=201)


def upload(request):
    file = request.FILES["file"]
    digest = hashlib.sha256(file.read()).hexdigest()
    return JsonResponse([file.name, request.POST["note"], digest], safe=False)


def login(request):
    response = redirect("home")
    response.set_cookie("session", "a b", httponly=True)
    response.set_cookie("theme", "dark")
    return response


def events(request):
    lines = (f"data: {n}\n\n" for n in range(50))
    return StreamingHttpResponse(lines, content_type="text/event-stream")


def bug(request):
    raise KeyError


urlpatterns = [
    path("", home, name="home"),
    path("folder/", lambda request: HttpResponse("inside"), name="folder"),
    path("echo/<path:rest>", echo),
    path("orders", order),
    path("upload", upload),
    path("login", login),
    path("nothing", lambda request: HttpResponse(status=204)),
    path("file", lambda request: FileResponse(Path(__file__).open("rb"), headers={"ETag": '"1"'})),  # noqa: SIM115
    path("events", events),
    path("large", lambda request: JsonResponse(list(range(400_000)), safe=False)),
    path("teapot", lambda request: HttpResponse(status=418)),
    path("bug", bug),
]
