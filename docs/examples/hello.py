"""krt deploy hello hello.py && krt invoke hello '{"name": "Ada"}'"""


def handler(event):
    name = (event or {}).get("name", "world")
    return {"greeting": f"Hello, {name}!"}
